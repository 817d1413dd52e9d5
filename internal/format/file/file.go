// Package file finds the format of a file or a folder, and opens its reader.
package file

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/table"
)

// Open returns a reader of the file at path, or of the files in a folder or that match a pattern.
// With no path, it reads the files or matrices in opt.Inputs and opt.Targets.
func Open(path string, opt format.Options) (table.Reader, error) {
	if path == "" && opt.Inputs != "" {
		return openApart(opt)
	}
	if len(opt.More) > 0 || isSeveral(path) {
		return openSeveral(append([]string{path}, opt.More...), opt)
	}
	in, f, err := openInput(path, opt)
	if err != nil {
		return nil, err
	}
	return in.open(f)
}

func openInput(path string, opt format.Options) (*input, *os.File, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, format.Fault(path, 0, "table:no_file")
	}
	if err != nil {
		return nil, nil, err
	}
	in := &input{name: path, opt: opt, closers: closers{f.Close}}
	switch info, _ := f.Stat(); { // What cannot be described is read as a stream.
	case info == nil:
	case info.IsDir():
		f.Close()
		return nil, nil, format.Fault(path, 0, "table:folder")
	case info.Mode().IsRegular():
		in.opt.Size, in.at = info.Size(), f
	}
	return in, f, nil
}

// Read returns a reader of r. Name gives the extension, and is used in messages.
// Options.Size, if set, is the length of r, which is then read in any order if it can be.
func Read(name string, r io.Reader, opt format.Options) (table.Reader, error) {
	in := &input{name: name, opt: opt}
	if opt.Size > 0 {
		in.at, _ = r.(io.ReaderAt)
	}
	return in.open(r)
}

// An input is a file's bytes on their way to the reader of its format.
type input struct {
	name   string
	opt    format.Options
	r      *bufio.Reader
	at     io.ReaderAt // the same bytes, if they can be read in any order
	format string      // once it is known
	closers
	zipped bool // whether the bytes come from an archive
}

// headSize is how much of a file can tell its format.
const headSize = 32 << 10

func (in *input) setReader(r io.Reader) { in.r = bufio.NewReaderSize(r, headSize) }

// head returns the first n bytes, or all if there are fewer.
func (in *input) head(n int) (string, error) {
	head, err := in.r.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(head), err
}

func (in *input) open(r io.Reader) (table.Reader, error) {
	reader, err := in.read(r)
	if err != nil {
		_ = in.close() // The first error is the one to tell.
		return nil, err
	}
	return format.Wrapped{Reader: reader, Done: in.close}, nil
}

func (in *input) read(r io.Reader) (table.Reader, error) {
	if err := in.identify(r); err != nil {
		return nil, err
	}
	if err := in.checkUsed(); err != nil {
		return nil, err
	}
	switch variables, err := in.list(); {
	case err != nil:
		return nil, err
	case variables != nil:
		return variables.Reader(in.opt)
	case binaryReaders[in.format] != nil:
		return binaryReaders[in.format](in.name, in.section(), in.opt)
	}
	return textReaders[in.format](in.name, in.r, in.opt)
}

// list returns the variables of a file, or nil if its format has none.
func (in *input) list() (s *arrays.Set, err error) {
	switch {
	case binaryListers[in.format] != nil:
		s, err = binaryListers[in.format](in.name, in.section())
	case textListers[in.format] != nil:
		s, err = textListers[in.format](in.name, in.r)
	}
	if s != nil {
		in.closers = append(in.closers, s.Close)
	}
	return s, err
}

func (in *input) section() *io.SectionReader { return io.NewSectionReader(in.at, 0, in.opt.Size) }

// identify unpacks and decodes the bytes of r, and finds their format.
func (in *input) identify(r io.Reader) (err error) {
	if in.format, err = namedFormat(in.opt.Format); err != nil {
		return err
	}
	if s := in.opt.Samples; s != "" && s != table.InRows && s != table.InColumns {
		return format.Fault("", 0, "table:bad_samples", "value", string(s))
	}
	packed := &meter{r: r, total: in.opt.Size, report: in.opt.Progress}
	in.setReader(packed)
	if err := in.unpack(packed); err != nil {
		return err
	}
	if in.format == "" {
		if in.format, err = in.binaryFormat(); err != nil {
			return err
		}
	}
	if head, _ := in.head(128); in.format == "mat" && octaveStart().MatchString(head) {
		in.format = "octave"
	}
	if isBinary(in.format) {
		if err := in.spool(); err != nil || in.format != "xlsx" {
			return err
		}
		return in.identifyArchive()
	}
	if head, _ := in.head(1); head >= "\xfe" { // UTF-16
		in.opt.Size /= 2
	}
	text, err := format.Decode(in.r, in.opt)
	if err != nil {
		return err
	}
	in.setReader(text)
	if in.format == "" {
		in.format, err = in.textFormat()
	}
	return err
}

type closers []func() error

func (c *closers) close() (err error) {
	for _, closer := range *c {
		err = errors.Join(err, closer())
	}
	return err
}

// A meter counts the bytes that are read, and reports them.
type meter struct {
	r           io.Reader
	done, total int64
	report      func(done, total int64)
	err         error // the last that r gave
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	m.err = err
	if m.done += int64(n); m.report != nil && n > 0 {
		m.report(m.done, m.total)
	}
	return n, err
}
