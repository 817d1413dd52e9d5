package exercise

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// A File is one of a set's.
type File struct {
	Name string
	Text []byte
}

// ScriptName returns the name of the file of a problem, counted from 1.
func ScriptName(number int) string { return fmt.Sprintf("%02d.m", number) }

// Files returns a script for each problem of a set, then the sheet and the key, in Markdown or LaTeX.
func Files(ctx context.Context, set []Problem, format trace.Format, p message.Printer) ([]File, error) {
	sheet, key := newPage(format, p, "exercise:sheet"), newPage(format, p, "exercise:key")
	sheet.say(set[0].Rule()...)
	sheet.say(set[0].task())
	key.say(set[0].Rule()...)
	var files []File
	for k, problem := range set {
		files = append(files, File{ScriptName(k + 1), problem.script()})
		sheet.state(problem, k+1)
		key.state(problem, k+1)
		if problem.witness != nil {
			key.say(problem.proof()...)
		} else if err := key.solve(ctx, problem); err != nil {
			return nil, err
		}
	}
	return append(files, sheet.file("sheet"), key.file("key")), nil
}

// Rule states the rule and the start in full.
func (p Problem) Rule() (text []*message.Message) {
	o, start := p.Options.WithDefaults(1), p.start()
	say := func(id string, args ...any) { text = append(text, message.New(id, args...)) }
	off, compare := o.Transfer.Output(false), "≥"
	size := 1 - off
	if o.UsesMargin() {
		size, off = 1, -1
	}
	if o.Strict {
		compare = ">"
	}
	switch {
	case p.competes():
		say("exercise:neurons_compete")
	case p.neurons() > 1:
		say("exercise:neurons_alone", "off", off)
	}
	say("exercise:net", "w", tuples(start.Weights...), "b", tuples(start.Bias))
	switch margin := tuples([]float64{o.Margin}); {
	case p.competes() && o.Multiclass == perceptron.Argmax:
		say("exercise:best_rival", "margin", margin, "size", size)
	case p.competes():
		say("exercise:all_rivals", "margin", margin, "size", size)
	case o.UsesMargin():
		say("exercise:by_margin", "margin", margin)
	default:
		say("exercise:by_output", "compare", compare, "off", off)
	}
	rate := tuples([]float64{o.Rate})
	if o.NoBias || o.FixedBias {
		say("exercise:update_weights", "rate", rate)
	} else {
		say("exercise:update", "rate", rate)
	}
	switch o.Rule {
	case perceptron.Batch:
		say("exercise:batch")
	case perceptron.Dual:
		say("exercise:dual", "rate", rate)
	}
	say("exercise:stop")
	if p.Options.Epochs > 0 {
		say("exercise:epoch_limit", "n", o.Epochs)
	}
	if o.MaxUpdates > 0 {
		say("exercise:update_limit", "n", o.MaxUpdates)
	}
	return text
}

func (p Problem) task() *message.Message {
	switch {
	case p.witness != nil:
		return message.New("exercise:task_witness")
	case p.isBatch():
		return message.New("exercise:task_passes")
	}
	return message.New("exercise:task_steps")
}

// proof gives one point as a mean of the rows of each of two classes.
func (p Problem) proof() (text []*message.Message) {
	for class, name := range p.Data.Labels[0].Classes[:2] {
		var terms []string
		point := make([]big.Rat, p.Data.X.Cols)
		for _, s := range p.witness.Witness {
			if s.Class != class {
				continue
			}
			terms = append(terms, s.Share.RatString()+" × "+tuples(p.input(s.Row)))
			for j, v := range p.input(s.Row) {
				point[j].Add(&point[j], new(big.Rat).Mul(s.Share, big.NewRat(int64(v), 1)))
			}
		}
		var parts []string
		for j := range point {
			parts = append(parts, point[j].RatString())
		}
		sum := strings.Join(terms, " + ") + " = (" + strings.Join(parts, ", ") + ")"
		text = append(text, message.New("exercise:mean", "class", name, "sum", sum))
	}
	return append(text, message.New("exercise:overlap"))
}

// RuleComment opens the first line of a script, before the flags of its rule, so that mark need not be told them.
const RuleComment = "% perceptron rule:"

// script returns the problem as MATLAB code. Its start tells a reader that the textbook rule is meant.
func (p Problem) script() []byte {
	inputs, targets := make([][]float64, p.Data.X.Cols), make([]string, p.Data.X.Rows)
	for i := range targets {
		for j, v := range p.input(i) {
			inputs[j] = append(inputs[j], v)
		}
		targets[i] = p.class(i)
	}
	matrix := func(rows ...[]float64) string {
		return strings.NewReplacer("(", "", ")", "", ",", "").Replace(tuples(rows...))
	}
	rule := p.Options
	rule.Start, rule.Seed = nil, 1 // The script has the start, and the seed only chose the problem.
	text := fmt.Appendln(nil, RuleComment, strings.Join(request.Flags(pipeline.Job{Options: rule}, 1), " "))
	text = fmt.Appendf(text, "P = [%s];\nT = [%s];\n", matrix(inputs...), strings.Join(targets, " "))
	if p.Options.Rule == perceptron.Dual { // It takes no start.
		return text
	}
	start := p.start()
	bias := strings.ReplaceAll(matrix(start.Bias), " ", "; ")
	return fmt.Appendf(text, "W = [%s];\nb = [%s];\n", matrix(start.Weights...), bias)
}

func (p Problem) class(row int) string { return p.Data.Labels[0].Classes[p.Data.Y[0][row]] }

func tuples(rows ...[]float64) string { return (&trace.Digits{Exact: true}).Tuples(", ", rows...) }

// A page is a sheet or a key. In LaTeX it is a whole document.
type page struct {
	bytes.Buffer
	format  trace.Format
	printer message.Printer
}

func newPage(format trace.Format, p message.Printer, title string) *page {
	g := &page{format: format, printer: p}
	if format == trace.LaTeX {
		class := "article"
		if p.Language == message.Simplified || p.Language == message.Traditional {
			class = "ctexart"
		}
		fmt.Fprintf(g, "\\documentclass[a4paper]{%s}\n\\pagestyle{plain}\n\\begin{document}\n", class)
		if p.Language == message.Traditional {
			fmt.Fprintln(g, trace.TraditionalFont)
		}
	}
	g.heading("#", "section", p.Text(title))
	return g
}

func (g *page) heading(markdown, latex, text string) {
	if g.format == trace.LaTeX {
		fmt.Fprintf(g, "\\%s*{%s}\n\n", latex, text)
	} else {
		fmt.Fprintf(g, "%s %s\n\n", markdown, text)
	}
}

func (g *page) say(paragraphs ...*message.Message) {
	for _, text := range paragraphs {
		g.format.WriteText(g, g.printer.Print(text))
	}
}

// state writes the rows of a problem.
func (g *page) state(p Problem, number int) {
	g.heading("##", "subsection", g.printer.Text("exercise:problem", "n", number, "file", ScriptName(number)))
	lines := [][]string{strings.Split(g.printer.Text("exercise:rows"), "\t")}
	for i := range p.Data.X.Rows {
		lines = append(lines, []string{strconv.Itoa(i + 1), tuples(p.input(i)), p.class(i)})
	}
	g.format.WriteTable(g, lines)
}

// solve writes every step of a problem, and the answer.
func (g *page) solve(ctx context.Context, p Problem) error {
	steps, res, err := run(ctx, p.Data, p.Options)
	if err != nil {
		return err
	}
	err = steps.Write(g, g.format, res, g.printer)
	w, b := tuples(res.Last.Weights...), tuples(res.Last.Bias)
	g.say(message.New("exercise:answer", "updates", res.Updates, "w", w, "b", b))
	return err
}

func (g *page) file(name string) File {
	if g.format == trace.LaTeX {
		fmt.Fprintln(g, `\end{document}`)
	}
	return File{name + "." + string(g.format), g.Bytes()}
}
