package memory

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/perceptron/perceptron/internal/message"
)

// A Spool holds the bytes of a stream, to be read in any order: in memory if they are few, else in a temporary file.
type Spool struct {
	*io.SectionReader
	temp *Temp
}

const few = 4 << 20

// NewSpool reads r to its end. Size is its length, or 0 if that is not known.
func NewSpool(r io.Reader, size int64) (*Spool, error) {
	var start bytes.Buffer
	if size < few {
		start.Grow(int(size) + bytes.MinRead)
		if _, err := start.ReadFrom(io.LimitReader(r, few)); err != nil {
			return nil, err
		}
		if start.Len() < few {
			return &Spool{SectionReader: io.NewSectionReader(bytes.NewReader(start.Bytes()), 0, int64(start.Len()))}, nil
		}
	}
	temp, err := NewTemp()
	if err != nil {
		return nil, err
	}
	size, err = io.Copy(temp, io.MultiReader(&start, r))
	if err != nil {
		_ = temp.Close()
		return nil, err
	}
	return &Spool{io.NewSectionReader(temp, 0, size), temp}, nil
}

// Close frees the temporary file.
func (f *Spool) Close() error {
	if f.temp == nil {
		return nil
	}
	return f.temp.Close()
}

// A Temp is a private temporary file that is gone once it is closed.
type Temp struct {
	file  *os.File
	named bool
	size  int64
}

// NewTemp returns an empty file. Unless TMPDIR is set, it prefers /var/tmp, which is on a disk,
// to /tmp, which is often memory.
func NewTemp() (*Temp, error) {
	folder := "/var/tmp"
	if os.Getenv("TMPDIR") != "" || !filepath.IsAbs(folder) {
		folder = ""
	}
	f, err := os.CreateTemp(folder, "perceptron-")
	if err != nil && folder != "" {
		f, err = os.CreateTemp("", "perceptron-")
	}
	if err != nil {
		return nil, explain(err)
	}
	// Removed now, it is gone even if the process is killed. Windows refuses until it is closed.
	return &Temp{file: f, named: os.Remove(f.Name()) != nil}, nil
}

func explain(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return message.New("memory:no_temporary_file", "folder", filepath.Dir(failed.Path), "cause", failed.Err)
	}
	return err
}

// Size returns how many bytes [Temp.Write] has added.
func (t *Temp) Size() int64 { return t.size }

func (t *Temp) Write(p []byte) (int, error) {
	n, err := t.file.Write(p)
	t.size += int64(n)
	return n, explain(err)
}

// WriteAt implements [io.WriterAt].
func (t *Temp) WriteAt(p []byte, offset int64) (int, error) {
	n, err := t.file.WriteAt(p, offset)
	return n, explain(err)
}

// ReadAt implements [io.ReaderAt].
func (t *Temp) ReadAt(p []byte, offset int64) (int, error) {
	n, err := t.file.ReadAt(p, offset)
	return n, explain(err)
}

// Close removes the file.
func (t *Temp) Close() error {
	err := t.file.Close()
	if t.named {
		err = errors.Join(err, os.Remove(t.file.Name()))
	}
	return err
}
