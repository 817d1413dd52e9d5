package cli

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
)

// takesAnswer checks the arguments of mark, whose DATA may be left out for --inputs.
func (c *call) takesAnswer(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && c.Value("inputs") != "" {
		return nil
	}
	return takes("cli:a_data_file", "cli:an_answer")(cmd, args)
}

func (c *call) mark() error {
	data, answer := "", c.args[len(c.args)-1]
	if len(c.args) == 2 {
		data = c.args[0]
	}
	if data == "-" && answer == "-" {
		return request.Usage("cli:stdin_twice")
	}
	first := filepath.Join(data, exercise.ScriptName(1))
	isSet := data != "" && exists(first)
	if !isSet {
		first = data
	}
	problem, err := c.problem(first, !isSet)
	if err != nil {
		return err
	}
	markFile := func(path string) (*exercise.Marks, error) { return c.markFile(problem, data, path) }
	if isSet {
		markFile = func(path string) (*exercise.Marks, error) { return c.markByNumber(data, path) }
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
func (c *call) problem(path string, notifies bool) (exercise.Problem, error) {
	values, err := ruleOf(path)
	if err != nil {
		return exercise.Problem{}, err
	}
	maps.Copy(values, c.Values)
	job, err := textbookJob("mark", values)
	if err != nil {
		return exercise.Problem{}, err
	}
	src := c.source(path)
	src.Options.Strict = true
	if !notifies {
		src.Notify = nil
	}
	run, err := pipeline.Train(c.ctx, src, job)
	if err != nil {
		return exercise.Problem{}, err
	}
	p := exercise.Problem{Data: run.Data.Dataset, Options: run.Model.Training.Settings}
	return p, p.Markable()
}

// ruleOf returns the flags that exercise noted at the top of a script, if it wrote the file.
func ruleOf(path string) (request.Values, error) {
	values, noted := request.Values{}, &cobra.Command{Use: "exercise"}
	if filepath.Ext(path) != ".m" || isSpecial(path) {
		return values, nil
	}
	script, _ := os.ReadFile(path) // Whoever reads its rows will say why it cannot be read.
	line, _, _ := bytes.Cut(script, []byte("\n"))
	_, flags, _ := strings.Cut(string(line), exercise.RuleComment)
	addFlags(noted, values)
	if err := noted.ParseFlags(strings.Fields(flags)); err != nil {
		return nil, message.At(path, flagError(noted, err))
	}
	return values, nil
}

// markByNumber marks an answer to that problem of a set whose number is the first in the answer's name.
func (c *call) markByNumber(set, path string) (*exercise.Marks, error) {
	number, _ := strconv.Atoi(regexp.MustCompile(`\d+`).FindString(spelling.Fold(filepath.Base(path))))
	data := filepath.Join(set, exercise.ScriptName(number))
	if !exists(data) {
		return nil, message.New("cli:which_problem", "folder", set)
	}
	problem, err := c.problem(data, false) // Its notices would be the same for each answer.
	if err != nil {
		return nil, err
	}
	return c.markFile(problem, data, path)
}

func (c *call) markFile(p exercise.Problem, data, path string) (*exercise.Marks, error) {
	r, err := c.open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	answer, err := exercise.ReadAnswer(c.ctx, c.nameOf(path), r, filepath.Base(data), c.Value("encoding"))
	if err != nil {
		return nil, err
	}
	return p.Mark(c.ctx, answer)
}
