package file

import (
	"archive/zip"
	"path"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
)

func has(archive *zip.Reader, name string) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, name) })
}

func isWorkbook(archive *zip.Reader) bool {
	return has(archive, "[Content_Types].xml") && !has(archive, "xl/workbook.bin")
}

// identifyArchive tells a workbook from NumPy's arrays, and from a zip archive of one
// file, as pandas writes it and Kaggle serves it. It goes on with that file.
func (in *input) identifyArchive() error {
	archive, err := zip.NewReader(in.at, in.opt.Size)
	if err != nil || isWorkbook(archive) {
		return nil //nolint:nilerr // The reader of workbooks tells of the damage.
	}
	var names []string
	var member *zip.File
	for _, f := range archive.File {
		if !f.FileInfo().IsDir() && !strings.HasPrefix(path.Base(f.Name), ".") { // macOS adds hidden files.
			names, member = append(names, f.Name), f
		}
	}
	switch {
	case len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return path.Ext(name) != ".npy" }):
		in.format = "npz"
		return nil
	case has(archive, "mimetype") || has(archive, "xl/workbook.bin"):
		return format.Fault(in.name, 0, "foreign:workbook")
	case len(names) != 1 || in.zipped:
		return format.Fault(in.name, 0, "foreign:zip", "names", format.Quoted(names))
	}
	size := int64(min(member.UncompressedSize64, 1<<62))
	if err := format.CheckPacking(in.name, in.opt.Size, size); err != nil {
		return err
	}
	u := &unpacker{source: in.name, packed: &meter{done: in.opt.Size}}
	r, err := member.Open()
	if err != nil {
		return u.fault(err)
	}
	u.r, in.closers = r, append(in.closers, r.Close)
	in.at, in.opt.Size, in.zipped = nil, size, true
	return in.identify(u)
}
