package file

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

// isSeveral reports whether path is a folder, or a pattern such as data/*.csv.
func isSeveral(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return strings.ContainsAny(path, "*?[")
	}
	return info.IsDir()
}

// openSeveral reads files, folders and patterns as one table.
func openSeveral(paths []string, opt format.Options) (table.Reader, error) {
	var members []member
	for _, pattern := range paths {
		matches := []string{pattern}
		if !exists(pattern) {
			matches, _ = filepath.Glob(pattern) // A malformed pattern matches nothing.
			matches = slices.DeleteFunc(matches, isHidden)
		}
		if len(matches) == 0 {
			return nil, format.Fault(pattern, 0, "table:no_file")
		}
		for _, root := range matches {
			found, err := findMembers(root)
			if err != nil {
				return nil, err
			}
			members = append(members, found...)
		}
	}
	source := strings.Join(paths, ", ")
	opt.More = nil
	if by := labellingOf(members, opt); by != format.ByFirstWord {
		return openCorpus(source, members, by, opt)
	}
	parts := make([]format.Part, len(members))
	for k, m := range members {
		parts[k] = m.part(format.FolderColumns(m.below))
	}
	return format.NewUnion(source, parts, opt, message.New("table:several", "n", len(parts)))
}

// A member is one of several files.
type member struct {
	path  string
	below string // its path from the folder that was named, with slashes; "." if it was named itself
	size  int64
}

// part returns m as a file whose rows all have those values in those columns.
func (m member) part(columns, values []string) format.Part {
	open := func(opt format.Options) (table.Reader, error) {
		r, err := Open(m.path, opt)
		if errors.Is(err, message.New("table:empty")) { // Spark writes a file for an empty partition.
			return nil, nil
		}
		return r, err
	}
	return format.Part{Folders: columns, Values: values, Size: m.size, Open: open}
}

// isHidden reports whether a file is one that Spark and pandas pass over, such as _SUCCESS or a checksum.
func isHidden(path string) bool {
	name := filepath.Base(path)
	return name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=")
}

// findMembers returns the file at root, or the files below it in the order of their names.
func findMembers(root string) (members []member, _ error) {
	if isSeveral(root) {
		root += string(filepath.Separator) // It may be a link.
	}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "_delta_log" || entry.Name() == ".hoodie":
			return format.Fault(root, 0, "foreign:versioned")
		case path != root && isHidden(path) && entry.IsDir():
			return fs.SkipDir
		case path != root && isHidden(path) || entry.IsDir():
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		below, _ := filepath.Rel(root, path) // It is below root.
		members = append(members, member{path, filepath.ToSlash(below), info.Size()})
		return nil
	})
	return members, err
}
