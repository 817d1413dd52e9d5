package cli

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/exercise"
	"github.com/perceptron/perceptron/internal/lesson"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

func lessonNames() (names []string) {
	for _, l := range lesson.All() {
		names = append(names, l.Name)
	}
	return names
}

func (c *call) demo() error {
	lessons := lesson.All()
	switch {
	case len(c.args) == 0:
		list := report.Grid{Left: 3}
		for _, l := range lessons {
			list.Add("", l.Name, c.Print(l.Title()))
		}
		return c.tell(c.Text("cli:lessons")+"\n"+list.Take()+"\n", lessons[:1])
	case strings.EqualFold(c.args[0], "all"):
		return c.tell("", lessons)
	}
	if l, found := lesson.Find(strings.ToLower(c.args[0])); found {
		return c.tell("", []lesson.Lesson{l})
	}
	return request.Usage("cli:no_lesson", "name", c.args[0], "choices", message.Or(append(lessonNames(), "all")))
}

// tell prints some lessons after an opening, and writes their files if there is a folder for them.
func (c *call) tell(opening string, lessons []lesson.Lesson) error {
	var texts, notices []string
	var files []exercise.File
	folder := c.Value("out")
	for _, l := range lessons {
		page, err := l.Tell(c.ctx, c.Language)
		if err != nil {
			return err
		}
		text := heading(c.Print(message.At(l.Name, l.Title()))) + c.typeset(page)
		if folder != "" {
			own, notice, err := pageFiles(page, folder)
			if err != nil {
				return err
			}
			var names []string
			for _, f := range own {
				names = append(names, f.Name)
			}
			files, notices = append(files, own...), append(notices, notice)
			written := c.Text("cli:written_to", "folder", folder, "files", strings.Join(names, ", "))
			text += "\n" + wrap(report.Printable(written, ""))
		}
		texts = append(texts, text)
	}
	if folder == "" {
		texts = append(texts, wrap(c.Text("cli:add_out")))
	} else if err := c.writeFolder(folder, files); err != nil {
		return err
	}
	c.note(cmp.Or(notices...)) // Each would tell of the same missing font.
	_, err := io.WriteString(c.stdout, opening+strings.Join(texts, "\n"))
	return err
}

// typeset sets a blank line before each paragraph, and indents what belongs to it.
func (c *call) typeset(page *lesson.Page) string {
	var text strings.Builder
	for i, block := range page.Blocks {
		switch {
		case block.Command != nil:
			text.WriteString("  $ " + commandLine(block.Command, c.Value("out")) + "\n")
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

func commandLine(c *lesson.Command, folder string) string {
	path := func(file string) string {
		if folder == "" {
			return "examples/" + file
		}
		if file = filepath.ToSlash(filepath.Join(folder, file)); file[0] == '-' {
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

// pageFiles returns the data and the figures of a page. It refuses to replace data of the user's own in the folder.
func pageFiles(page *lesson.Page, folder string) (files []exercise.File, notice string, err error) {
	for _, name := range page.Files {
		path, data := filepath.Join(folder, name), lesson.Data(name)
		if found, err := os.ReadFile(path); err == nil && !bytes.Equal(found, data) {
			return nil, "", message.New("cli:not_lesson_data", "file", path)
		}
		files = append(files, exercise.File{Name: name, Text: data})
	}
	for _, f := range page.Figures {
		figure, err := f.Draw()
		if err != nil {
			return nil, "", err
		}
		var image bytes.Buffer
		if notice, err = report.WriteFigure(&image, f.File, figure); err != nil {
			return nil, "", err
		}
		files = append(files, exercise.File{Name: f.File, Text: image.Bytes()})
	}
	return files, notice, nil
}
