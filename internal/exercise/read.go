package exercise

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/file"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// An Answer is a student's table, as it was written.
type Answer struct {
	Headings []string
	Lines    [][]string
}

// The limits of an answer.
const (
	mostBytes = 8 << 20
	mostLines = 10_000
)

// ReadAnswer reads a student's file. Problem is the name of the file that it answers. The encoding is taken only for a
// file that needs one, as a class's files differ.
func ReadAnswer(ctx context.Context, name string, r io.Reader, problem, encoding string) (*Answer, error) {
	data, err := io.ReadAll(io.LimitReader(r, mostBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > mostBytes:
		return nil, message.New("exercise:large_file", "file", name, "most", mostBytes>>20)
	}
	var opt table.Options
	if !utf8.Valid(data) {
		opt.Encoding = encoding
	}
	ending := strings.ToLower(filepath.Ext(name))
	if !slices.Contains([]string{".csv", ".tsv", ".txt", ".md", ".markdown"}, ending) {
		return readTable(ctx, name, string(data), opt)
	}
	decoded, err := format.Decode(bytes.NewReader(data), format.Options{Options: opt})
	if err == nil {
		data, err = io.ReadAll(decoded)
	}
	if err != nil {
		return nil, err
	}
	if ending == ".md" || ending == ".markdown" {
		return readPage(ctx, name, string(data), problem)
	}
	return readTyped(ctx, name, string(data), "")
}

// Other signs stand for the commas and spaces within a vector while the table is cut into cells.
var (
	hideInner = strings.NewReplacer(",", "﹐", " ", "␣")
	showInner = strings.NewReplacer("﹐", ",", "␣", " ")
)

// readTyped reads a table as people type it: a vector need not be quoted, a line may leave out empty cells at its end,
// and remarks such as "Name: Ann" or "Answer: w = (1, 2)" may stand around it.
func readTyped(ctx context.Context, name, text, delimiter string) (*Answer, error) {
	text = remark().ReplaceAllString(strings.ReplaceAll(text, "，", ","), "")
	lines := strings.Split(vector().ReplaceAllStringFunc(text, hideInner.Replace), "\n")
	mark := cmp.Or(delimiter, ",")
	headings, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		if has, wanted := strings.Count(line, mark), strings.Count(headings, mark); 0 < has && has < wanted {
			lines[i] = strings.TrimRight(line, "\r") + strings.Repeat(mark, wanted-has)
		}
	}
	opt := table.Options{Format: "csv", Delimiter: delimiter} // Its vectors could pass for prose, or for code.
	return readTable(ctx, name, strings.Join(lines, "\n"), opt)
}

// readTable returns the cells as they were written: (1,3) is no number with a decimal comma.
func readTable(ctx context.Context, name, text string, opt table.Options) (*Answer, error) {
	opt.Header, opt.Samples, opt.Decimal = new(true), table.InRows, "."
	opt.Size, opt.Memory = int64(len(text)), 8*mostBytes
	r, err := file.Read(name, strings.NewReader(text), format.Options{EveryRow: true, Options: opt})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	a := new(Answer)
	for _, heading := range r.Info().Names {
		a.Headings = append(a.Headings, showInner.Replace(heading))
	}
	t, err := r.Read(ctx, slices.Repeat([]table.Kind{table.Text}, len(a.Headings)), 0)
	if errors.Is(err, io.EOF) { // It has headings alone.
		return a, nil
	}
	if err != nil {
		return nil, err
	}
	a.Lines = make([][]string, t.Rows)
	for _, c := range t.Columns {
		for i, code := range c.Codes {
			a.Lines[i] = append(a.Lines[i], showInner.Replace(c.Levels[code]))
		}
	}
	return a, nil
}

var (
	vector         = spelling.Pattern(`\([^()"\n]*\)|\[[^][\n"]*\]|（[^（）"\n]*）`)
	remark         = spelling.Pattern(`(?m)^[^\d,;|\t\n]+[:：].*`)
	markdownTable  = spelling.Pattern(`(?m)(^.*\|.*\n?)+`)
	markdownMarkup = spelling.Pattern("(?m)^[ \t|:]*-[- \t|:]*\r?\n|^[ \t]*\\||\\|[ \t\r]*$|\\*\\*|`")
)

// readPage finds the table of steps in a page of Markdown: the one with the most headings that are known, and any
// others with the same. If a heading of the page ends in the name of the problem, as in a key, only its part is read.
func readPage(ctx context.Context, name, page, problem string) (*Answer, error) {
	if own := regexp.MustCompile(`(?m)^#.* ` + regexp.QuoteMeta(problem) + `\s*$`).FindStringIndex(page); own != nil {
		page, _, _ = strings.Cut(page[own[1]:], "\n#")
	}
	best := new(Answer)
	var unread error
	for _, text := range markdownTable().FindAllString(page, -1) {
		switch a, err := readTyped(ctx, name, markdownMarkup().ReplaceAllString(text, ""), "|"); {
		case err != nil:
			unread = cmp.Or(unread, err)
		case countKnown(a.Headings) > countKnown(best.Headings):
			best = a
		case slices.Equal(a.Headings, best.Headings):
			best.Lines = append(best.Lines, a.Lines...)
		}
	}
	if best.Headings == nil {
		return best, unread
	}
	return best, nil
}

// countKnown weighs headings by their columns. The rows of a problem have some too, but no working and no weights.
func countKnown(headings []string) (n int) {
	for _, heading := range headings {
		if column := columnOf(heading); column != "" && !isPlace(column) && column != "t" && column != "y" {
			n++
		}
	}
	return n
}
