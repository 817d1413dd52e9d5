package trace

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A record is a step for programs to read. The lists from Net to Margin have a value for each neuron.
type record struct {
	Step  int       `json:"step"`
	Pass  int       `json:"pass"`
	Row   int       `json:"row"`
	Input []float64 `json:"input"`
	Net   []float64 `json:"net"`

	Output []float64 `json:"output,omitempty"`
	Target []float64 `json:"target,omitempty"`
	Error  []float64 `json:"error,omitempty"`

	Y      []float64 `json:"y,omitempty"`
	Margin []float64 `json:"margin,omitempty"`

	Updated bool `json:"updated"`
	Alpha   any  `json:"alpha,omitempty"`
	perceptron.Layer
}

func recordOf(o perceptron.Options, k int, s perceptron.Step) record {
	r := record{
		Step: k + 1, Pass: s.Pass, Row: s.Row + 1, Input: s.Input, Net: s.Net,
		Updated: s.Updated, Alpha: alphas(s.Alpha), Layer: s.After,
	}
	if byMargin(o, s) {
		r.Y, r.Margin = s.Y, s.Margin
	} else {
		r.Output, r.Target, r.Error = s.Output, s.Target, s.Error
	}
	return r
}

// MarshalJSON writes a list with an object for each step.
func (t *Trace) MarshalJSON() ([]byte, error) {
	records := []record{}
	for k, s := range t.Steps {
		if t.lists(k) {
			records = append(records, recordOf(t.options, k, s))
		}
	}
	return json.Marshal(records)
}

// lists reports whether step k is to be written. The last step of a batch pass may bring the update of others.
func (t *Trace) lists(k int) bool {
	if !t.UpdatesOnly || t.Steps[k].Updated {
		return true
	}
	if t.options.Rule != perceptron.Batch || !t.endsPass[k] {
		return false
	}
	for i := k; i >= 0 && t.Steps[i].Pass == t.Steps[k].Pass; i-- {
		if t.Steps[i].Updated {
			return true
		}
	}
	return false
}

// Columns returns the numbers of s, step k from 0 of a run, under the names that they have in CSV.
// Of several neurons, n2 is the second's net input and w2_1 its first weight.
func Columns(o perceptron.Options, k int, s perceptron.Step) (names []string, values []float64) {
	add := func(name string, numbered bool, list ...float64) {
		for j, v := range list {
			names, values = append(names, name), append(values, v+0)
			if numbered {
				names[len(names)-1] += strconv.Itoa(j + 1)
			}
		}
	}
	r := recordOf(o, k, s)
	several := len(r.Net) > 1
	addRows := func(name string, rows [][]float64) {
		for neuron, row := range rows {
			if several {
				add(fmt.Sprint(name, neuron+1, "_"), true, row...)
			} else {
				add(name, true, row...)
			}
		}
	}
	add("step", false, float64(r.Step))
	add("pass", false, float64(r.Pass))
	add("row", false, float64(r.Row))
	add("p", true, r.Input...)
	add("y", several, r.Y...)
	add("n", several, r.Net...)
	add("a", several, r.Output...)
	add("t", several, r.Target...)
	add("e", several, r.Error...)
	add("margin", len(r.Margin) > 1, r.Margin...)
	add("updated", false, perceptron.Hardlim.Output(r.Updated))
	addRows("alpha", s.Alpha)
	addRows("w", r.Weights)
	add("b", several, r.Bias...)
	return names, values
}

func (t *Trace) writeCSV(w io.Writer) {
	for k, s := range t.Steps {
		names, values := Columns(t.options, k, s)
		if k == 0 {
			fmt.Fprintln(w, strings.Join(names, ","))
		}
		if !t.lists(k) {
			continue
		}
		cells := make([]string, len(values))
		for j, v := range values {
			cells[j] = spelling.FormatNumber(v)
		}
		fmt.Fprintln(w, strings.Join(cells, ","))
	}
}
