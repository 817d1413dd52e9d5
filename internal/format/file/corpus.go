package file

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/table"
)

// A corpus is files of prose whose names, or whose folders' names, are their labels.
type corpus struct {
	table.Reader
}

func (c corpus) Info() table.Info {
	info := c.Reader.Info()
	info.Labels, info.Unused, info.Folders = info.Folders[:1], info.Folders[1:], nil
	info.Header = true // This tells its model from one of lines that start with their labels.
	return info
}

// openCorpus returns a reader of members, each of which has its class.
func openCorpus(source string, members []member, by format.Labelling, opt format.Options) (table.Reader, error) {
	opt.Format, opt.Labelling = "text", by
	parts := make([]format.Part, len(members))
	for k, m := range members {
		parts[k] = m.part([]string{"label"}, []string{m.class(by)})
		if by == format.ByFolder {
			parts[k] = m.part([]string{"label", "file"}, []string{m.class(by), m.path})
		}
	}
	notice := message.New("prose:by_file", "n", len(parts))
	if opt.EveryRow { // A prediction reads no label.
		notice = message.New("table:several", "n", len(parts))
	} else if by == format.ByFolder {
		notice = message.New("prose:by_folder", "n", len(parts))
	}
	r, err := format.NewUnion(source, parts, opt, notice)
	if err != nil {
		return nil, err
	}
	return corpus{r}, nil
}

func (m member) class(by format.Labelling) string {
	if by == format.ByFolder {
		return filepath.Base(filepath.Dir(m.path))
	}
	name := withoutPacking(filepath.Base(m.path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// labellingOf returns how the names of members label them, or ByFirstWord if they do not.
func labellingOf(members []member, opt format.Options) format.Labelling {
	inOtherFolder := func(m member) bool { return m.class(format.ByFolder) != members[0].class(format.ByFolder) }
	hasColumn := func(m member) bool { return strings.Contains(m.below, "=") }
	if len(members) < 2 || slices.ContainsFunc(members, hasColumn) {
		return format.ByFirstWord
	}
	switch shape, oneLiners := shapeOf(members, opt); {
	case shape == layout.Tabular, shape == layout.EvenWords && !oneLiners:
	case hasLabels(members[0].path, opt):
	case slices.ContainsFunc(members, inOtherFolder), opt.KnownFiles && opt.EveryRow:
		return format.ByFolder
	case !opt.EveryRow:
		return format.ByFile
	}
	return format.ByFirstWord
}

// shapeOf returns the shape of the first lines of some of members, joined, and whether those files have one line each.
func shapeOf(members []member, opt format.Options) (_ layout.Shape, oneLiners bool) {
	const files, linesEach = 20, 20
	var lines []string
	opt.Progress, oneLiners = nil, true
	for chunk := range slices.Chunk(members, 1+len(members)/files) {
		head, ok := plainHead(chunk[0].path, opt)
		if !ok {
			return layout.Tabular, false
		}
		own := slices.Collect(strings.Lines(head))
		lines = append(lines, own[:min(len(own), linesEach)]...)
		oneLiners = oneLiners && !strings.Contains(strings.TrimSpace(head), "\n")
	}
	return layout.ShapeOf(strings.Join(lines, ""), opt.Hints()), oneLiners
}

// plainHead returns the first lines of a file, unless it has a format of its own. Reading it will tell of any fault.
func plainHead(path string, opt format.Options) (head string, ok bool) {
	in, f, err := openInput(path, opt)
	if err != nil {
		return "", false
	}
	defer in.close() //nolint:errcheck // It was only read.
	if in.identify(f) != nil || in.format != "text" && (in.format != "csv" || in.extensionFormat() != "" || opt.Delimiter != "") {
		return "", false
	}
	head, _ = in.head(headSize)
	return wholeLines(head), true
}

// hasLabels reports whether the lines of a file start with labels of their own.
func hasLabels(path string, opt format.Options) bool {
	opt.Progress = nil
	r, err := Open(path, opt)
	if err != nil {
		return false
	}
	defer r.Close()
	if len(r.Info().Labels) == 0 {
		return false
	}
	const few = 10 // Fewer lines may start alike by chance.
	labels := r.Info().Sample(r.Info().Labels[0])
	return len(labels) >= few && len(slices.Compact(labels)) > 1
}
