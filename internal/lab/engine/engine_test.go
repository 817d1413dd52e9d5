package engine

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron/internal/lesson"
)

// A client calls an engine of its own, as the page does.
type client struct {
	*testing.T
	*Engine
}

func newClient(t *testing.T) client { return client{t, new(Engine)} }

// text returns a value as JSON, and bytes as they are.
func text(value any) json.RawMessage {
	encoded, ok := value.([]byte)
	if !ok {
		encoded, _ = json.Marshal(value)
	}
	return encoded
}

func ask[Answer any](c client, name string, request any) (answer Answer) {
	c.Helper()
	got, err := c.Call(c.Context(), name, text(request))
	if err == nil {
		err = json.Unmarshal(got, &answer)
	}
	if err != nil {
		c.Fatalf("%s: %v", name, err)
	}
	return answer
}

// refuses checks that a call fails in words that include want.
func (c client) refuses(name string, request any, want string) {
	c.Helper()
	if got, err := c.Call(c.Context(), name, text(request)); err == nil || !strings.Contains(Tell(err)["en"], want) {
		c.Errorf("%s gave %.200s and %v, want a refusal with %q", name, got, err, want)
	}
}

func (c client) lesson(name string) setup {
	c.Helper()
	l, _ := lesson.Find(name)
	s := c.open(l.Setup.File, string(lesson.Data(l.Setup.File)), Flags{"label": l.Setup.Labels})
	s.Settings = SettingsOf(l.Setup.Job())
	return s
}

func (c client) read(name, content string, flags Flags) Reading {
	c.Helper()
	return ask[Reading](c, "read", File{Name: name, Bytes: []byte(content), Flags: flags})
}

func (c client) open(name, content string, flags Flags) setup {
	c.Helper()
	got := c.read(name, content, flags)
	if got.Failure != nil {
		c.Fatal(got.Failure)
	}
	return setupOf(got.Data, Settings{"seed": 1})
}

func (c client) frame(s setup, step int) frame {
	c.Helper()
	return ask[frame](c, "frame", runRequest{Setup: text(s), View: plane, Step: step})
}

func (c client) download(s setup, what string) string {
	c.Helper()
	return string(ask[download](c, "download", runRequest{Setup: text(s), View: plane, What: what}).Bytes)
}

// setupOf learns from every column.
func setupOf(d *Data, c Settings) setup {
	s := setup{Data: *d, Settings: c}
	for j := range d.Columns {
		s.Inputs = append(s.Inputs, j)
	}
	return s
}

var plane = view{Axes: [2]int{0, 1}, Window: [4]float64{0, 1, 0, 1}}

func near(a []float64, b ...float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Abs(x-y) < 1e-9 })
}
