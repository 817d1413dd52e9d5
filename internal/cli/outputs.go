package cli

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
)

// guardFiles refuses, before any work, an output that cannot be written or that would overwrite an input or another
// output. A command that has files to write then goes on to write them, even if nobody reads its report.
func (c *call) guardFiles(stdout io.Writer) error {
	inputs := slices.Concat(c.args, c.Files(option.Reads))
	if list := c.Value("inputs"); list != "" {
		inputs = append(inputs, strings.Split(list, ",")...) // a file for each class
	}
	outputs := slices.DeleteFunc(c.Files(option.Writes), func(path string) bool { return path == "-" })
	if err := c.checkInputsSafe(c.Text("cli:standard_output"), statOf(stdout), inputs); err != nil {
		return err
	}
	if len(outputs) > 0 || c.Value("out") != "" {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // Otherwise the system ends the process.
		c.stdout = pipeWriter{c.stdout}
	}
	return c.checkOutputs(outputs, inputs)
}

func (c *call) checkOutputs(outputs, inputs []string) error {
	for k, path := range outputs {
		others := slices.Concat(inputs, outputs[:k])
		out, _ := os.Stat(path)
		for _, other := range others {
			if out == nil && absolute(other) == absolute(path) {
				return request.Usage("cli:would_overwrite", "file", path, "other", other)
			}
		}
		if err := cmp.Or(c.checkInputsSafe(path, out, others), atomicfile.Check(path)); err != nil {
			return err
		}
	}
	return nil
}

func absolute(path string) string {
	path, _ = filepath.Abs(atomicfile.Resolve(path))
	return path
}

// checkInputsSafe refuses an output that is one of the inputs under any name: a link, standard input,
// or a file that a folder holds or a pattern matches.
func (c *call) checkInputsSafe(name string, out fs.FileInfo, inputs []string) error {
	if out == nil || !out.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		if input == "-" && os.SameFile(out, statOf(c.stdin)) {
			return request.Usage("cli:would_overwrite", "file", name, "other", c.Text("cli:standard_input"))
		}
		matches, _ := filepath.Glob(input)
		for _, path := range append(matches, input) {
			if holds(path, out) {
				return request.Usage("cli:would_overwrite", "file", name, "other", input)
			}
		}
	}
	return nil
}

// holds reports whether path is the file, or a folder with the file somewhere below it.
func holds(path string, file fs.FileInfo) (found bool) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return os.SameFile(info, file)
	}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error {
		info, _ := os.Stat(filepath.Join(path, name))
		found = found || os.SameFile(info, file)
		return nil
	})
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isSpecial reports whether there is something at path other than a regular file, such as a pipe.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func inFolder(path, folder string) bool {
	parent, _ := os.Stat(filepath.Dir(path))
	info, err := os.Stat(folder)
	return err == nil && info.IsDir() && os.SameFile(parent, info)
}

// statOf describes the file behind a stream, or returns nil.
func statOf(stream any) fs.FileInfo {
	f, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := f.Stat()
	return info
}

// writeOutput writes a file whole or not at all; or standard output, for "" and "-".
func (c *call) writeOutput(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(c.stdout)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := write(w); err != nil {
			return err
		}
		return c.ctx.Err()
	})
}

// writeFolder writes no file unless all of them can be written.
func (c *call) writeFolder(folder string, files []exercise.File) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return message.WithHint(err, message.New("cli:other_out"))
	}
	for _, f := range files {
		if err := atomicfile.Check(filepath.Join(folder, f.Name)); err != nil {
			return err
		}
	}
	for _, f := range files {
		err := c.writeOutput(filepath.Join(folder, f.Name), func(w io.Writer) error {
			_, err := w.Write(f.Text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A pipeWriter drops what nobody reads, as after | head.
type pipeWriter struct{ io.Writer }

func (w pipeWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		return len(p), nil
	}
	return n, err
}
