package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/file"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// takesAnswer checks the arguments of mark, whose DATA may be left out for --inputs.
func (c *call) takesAnswer(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && c.Value("inputs") != "" {
		return nil
	}
	return takes("cli:a_data_file", "cli:an_answer")(cmd, args)
}

func (c *call) mark() error {
	job, err := c.textbookJob()
	if err != nil {
		return err
	}
	data, answer := "", c.args[len(c.args)-1]
	if len(c.args) == 2 {
		data = c.args[0]
	}
	if data == "-" && answer == "-" {
		return request.Usage("cli:stdin_twice")
	}
	markFile := func(path string) (*exercise.Marks, error) { return c.markByNumber(job, data, path) }
	if isSet := data != "" && exists(filepath.Join(data, exercise.ScriptName(1))); !isSet {
		problem, err := c.problem(job, c.source(data))
		if err != nil {
			return err
		}
		markFile = func(path string) (*exercise.Marks, error) { return c.markFile(problem, data, path) }
	}
	if info, err := os.Stat(answer); err == nil && info.IsDir() {
		return c.markClass(answer, data, markFile)
	}
	marks, err := markFile(answer)
	if err != nil {
		return err
	}
	return c.print(c.Marks(marks))
}

// markClass marks each file of a folder but the data, and those that a system or an editor leaves there.
func (c *call) markClass(folder, data string, markFile func(string) (*exercise.Marks, error)) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	class := c.Class()
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || absolute(path) == absolute(data) {
			continue
		}
		if isSpecial(path) {
			class.Add(name, nil, message.New("cli:not_an_answer"))
			continue
		}
		marks, err := markFile(path)
		if c.ctx.Err() != nil {
			return c.ctx.Err()
		}
		class.Add(name, marks, err)
	}
	if len(class.Files) == 0 {
		return message.New("cli:no_answers", "folder", folder)
	}
	return c.print(class)
}

// problem returns the rows of a file with the settings that train takes for them, a script's own among them.
func (c *call) problem(job pipeline.Job, src pipeline.Source) (exercise.Problem, error) {
	src.Options.Strict = true
	run, err := pipeline.Train(c.ctx, src, job)
	if err != nil {
		return exercise.Problem{}, err
	}
	p := exercise.Problem{Data: run.Data.Dataset, Options: run.Model.Training.Settings}
	return p, p.Markable()
}

var problemNumber = regexp.MustCompile(`\d+`)

// markByNumber marks an answer to that problem of a set whose number is the first in the answer's name.
func (c *call) markByNumber(job pipeline.Job, set, path string) (*exercise.Marks, error) {
	number, _ := strconv.Atoi(problemNumber.FindString(spelling.Fold(filepath.Base(path))))
	data := filepath.Join(set, exercise.ScriptName(number))
	if !exists(data) {
		return nil, message.New("cli:which_problem", "folder", set)
	}
	src := c.source(data)
	src.Notify = nil // It would say the same of each problem.
	problem, err := c.problem(job, src)
	if err != nil {
		return nil, err
	}
	return c.markFile(problem, data, path)
}

func (c *call) markFile(p exercise.Problem, data, path string) (*exercise.Marks, error) {
	answer, err := c.readAnswer(path, filepath.Base(data))
	if err != nil {
		return nil, err
	}
	return p.Mark(c.ctx, answer)
}

// readAnswer reads a student's table, with its cells as they were written: (1,3) is no number with a decimal comma.
// Of the flags for reading, only the encoding is meant for it too, and only if it needs one, as a class's files differ.
func (c *call) readAnswer(path, problem string) (*exercise.Answer, error) {
	src := c.source(path)
	if src.Reader == nil {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		src.Reader = f
	}
	text, err := io.ReadAll(io.LimitReader(src.Reader, exercise.MostBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > exercise.MostBytes {
		return nil, message.New("cli:answer_too_large", "file", src.Name, "most", exercise.MostBytes>>20)
	}
	opt := format.Options{EveryRow: true, Options: table.Options{
		Header: new(true), Samples: table.InRows, Decimal: ".", Size: int64(len(text)), Memory: 8 * exercise.MostBytes,
	}}
	if !utf8.Valid(text) {
		opt.Encoding = c.Value("encoding")
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return exercise.ReadMarkdown(bytes.NewReader(text), problem, opt)
	case ".csv", ".tsv":
		opt.Format = "csv" // Vectors in its cells could pass for prose, or for code.
	}
	r, err := file.Read(src.Name, bytes.NewReader(text), opt)
	if err != nil {
		return nil, err
	}
	return exercise.ReadAnswer(c.ctx, r)
}
