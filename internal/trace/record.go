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

func (t *Trace) record(k int) record {
	s := t.Steps[k]
	r := record{
		Step: k + 1, Pass: s.Pass, Row: s.Row + 1, Input: s.Input, Net: s.Net,
		Updated: s.Updated, Alpha: Alpha(s.Alpha), Layer: s.After,
	}
	if byMargin(t.options, s) {
		r.Y, r.Margin = s.Y, s.Margin
	} else {
		r.Output, r.Target, r.Error = s.Output, s.Target, s.Error
	}
	return r
}

// MarshalJSON writes a list with an object for each step.
func (t *Trace) MarshalJSON() ([]byte, error) {
	records := make([]record, len(t.Steps))
	for k := range records {
		records[k] = t.record(k)
	}
	return json.Marshal(records)
}

// writeCSV writes a column for each number. Of several neurons, n2 is the second's net input and w2_1 its first weight.
func (t *Trace) writeCSV(w io.Writer) {
	for k, s := range t.Steps {
		var names, cells []string
		add := func(name string, numbered bool, values ...float64) {
			for j, v := range values {
				cells = append(cells, spelling.FormatNumber(v+0))
				if k == 0 && numbered {
					names = append(names, name+strconv.Itoa(j+1))
				} else if k == 0 {
					names = append(names, name)
				}
			}
		}
		r, several := t.record(k), len(s.Net) > 1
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
		if k == 0 {
			fmt.Fprintln(w, strings.Join(names, ","))
		}
		fmt.Fprintln(w, strings.Join(cells, ","))
	}
}
