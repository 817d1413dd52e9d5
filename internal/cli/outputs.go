package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/atomicfile"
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
		c.stdout = outliveReader(c.stdout)
	}
	return c.checkOutputs(outputs, inputs)
}

func (c *call) checkOutputs(outputs, inputs []string) error {
	for k, path := range outputs {
		if err := c.checkOutput(path, slices.Concat(inputs, outputs[:k])); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) checkOutput(path string, others []string) error {
	out, _ := os.Stat(path)
	for _, other := range others {
		if out == nil && absolute(other) == absolute(path) {
			return request.Usage("cli:would_overwrite", "file", path, "other", other)
		}
	}
	if err := c.checkInputsSafe(path, out, others); err != nil {
		return err
	}
	return atomicfile.Check(path)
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
