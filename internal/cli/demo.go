package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron/internal/lesson"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

func (c *call) demoCommand() *cobra.Command {
	return c.command(&cobra.Command{
		Use: "demo [LESSON]",
		Example: `  perceptron demo xor
  perceptron demo all --out lessons --lang zh-Hans`,
		Args:      takesAtMost(1),
		ValidArgs: lessonNames(),
	}, c.demo)
}

func lessonNames() (names []string) {
	for _, l := range lesson.All() {
		names = append(names, l.Name)
	}
	return names
}

func (c *call) demo() error {
	d := demo{call: c, out: c.Value("out")}
	if len(c.args) == 0 {
		return d.run(d.contents(), lesson.All()[:1])
	}
	name := strings.ToLower(c.args[0])
	if name == "all" {
		return d.run("", lesson.All())
	}
	if l, found := lesson.Find(name); found {
		return d.run("", []lesson.Lesson{l})
	}
	return request.Usage("cli:no_lesson", "name", c.args[0], "choices", message.Or(append(lessonNames(), "all")))
}

type demo struct {
	*call
	out   string
	noted bool // of a missing font
}

func (d *demo) contents() string {
	list := report.Grid{Left: 3}
	for _, l := range lesson.All() {
		list.Add("", l.Name, d.Print(l.Title()))
	}
	return d.Text("cli:lessons") + "\n" + list.Take() + "\n"
}

func (d *demo) run(opening string, lessons []lesson.Lesson) error {
	var pages []*lesson.Page
	for _, l := range lessons {
		page, err := l.Tell(d.ctx, d.Language)
		if err != nil {
			return err
		}
		if err := d.checkFolder(page); err != nil {
			return err
		}
		pages = append(pages, page)
	}
	for i, page := range pages {
		title := message.At(lessons[i].Name, lessons[i].Title())
		text := opening + heading(d.Print(title)) + d.typeset(page)
		if d.out != "" {
			written, err := d.save(page)
			if err != nil {
				return err
			}
			folder, files := report.Printable(d.out, ""), strings.Join(written, ", ")
			text += "\n" + wrap(d.Text("cli:written_to", "folder", folder, "files", files))
		} else if i == len(pages)-1 {
			text += "\n" + wrap(d.Text("cli:add_out"))
		}
		if _, err := io.WriteString(d.stdout, text); err != nil {
			return err
		}
		opening = "\n"
	}
	return nil
}

// typeset sets a blank line before each paragraph, and indents what belongs to it.
func (d *demo) typeset(page *lesson.Page) string {
	var text strings.Builder
	for i, block := range page.Blocks {
		switch {
		case block.Command != nil:
			text.WriteString("  $ " + d.commandLine(block.Command) + "\n")
		case block.Table != nil:
			table := report.Grid{Left: 2}
			for _, row := range block.Table {
				table.Add(append([]string{""}, row...)...)
			}
			text.WriteString(table.Take())
		case i > 0:
			text.WriteString("\n" + wrap(block.Text))
		default:
			text.WriteString(wrap(block.Text))
		}
	}
	return text.String()
}

func (d *demo) commandLine(c *lesson.Command) string {
	path := func(file string) string {
		if d.out == "" {
			return "examples/" + file
		}
		if file = filepath.ToSlash(filepath.Join(d.out, file)); file[0] == '-' {
			return "./" + file
		}
		return file
	}
	words := slices.Concat([]string{"perceptron", c.Verb, path(c.File)}, c.Flags)
	if c.Test != "" {
		words = append(words, "--test", path(c.Test))
	}
	return report.Printable(request.Join(words...), "")
}

// checkFolder keeps a lesson from replacing data of the user's own that has the same name.
func (d *demo) checkFolder(page *lesson.Page) error {
	for i := 0; d.out != "" && i < len(page.Files); i++ {
		path := filepath.Join(d.out, page.Files[i])
		if found, err := os.ReadFile(path); err == nil && !bytes.Equal(found, lesson.Data(page.Files[i])) {
			return message.New("cli:not_lesson_data", "file", path)
		}
	}
	return nil
}

// save writes the data and the figures of a page, and returns their names.
func (d *demo) save(page *lesson.Page) ([]string, error) {
	if err := os.MkdirAll(d.out, 0o777); err != nil {
		return nil, message.WithHint(err, message.New("cli:other_out"))
	}
	written := slices.Clone(page.Files)
	for _, file := range page.Files {
		err := d.writeOutput(filepath.Join(d.out, file), func(w io.Writer) error {
			_, err := w.Write(lesson.Data(file))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, f := range page.Figures {
		figure, err := f.Draw()
		if err != nil {
			return nil, err
		}
		notice, err := d.writeFigure(filepath.Join(d.out, f.File), figure)
		if err != nil {
			return nil, err
		}
		if notice != "" && !d.noted {
			d.note(notice)
			d.noted = true
		}
		written = append(written, f.File)
	}
	return written, nil
}
