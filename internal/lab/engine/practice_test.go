package engine

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func keyTo(t task) map[string]string {
	cells := map[string]string{}
	for _, field := range t.Fields {
		cells[field] = fmt.Sprint(t.Values[field])
	}
	return cells
}

func TestPracticeTakesEachStepOfTheRunAndNoOther(t *testing.T) {
	c := newClient(t)
	for _, data := range []string{"x,y,t\n1,2,0\n3,-1,1\n-0.5,1,0\n2,2,1\n", "x,y,t\n1,2,a\n4,1,b\n2,-7,c\n"} {
		for _, settings := range []Settings{
			{"rate": 0.1}, {"rule": "batch", "transfer": "hardlims"}, {"rule": "margin", "margin": 1}, {"rule": "dual"},
			{"multiclass": "argmax"}, {"noBias": true}, {"lift": "poly:2"},
		} {
			s := c.open("a.csv", data, nil)
			s.Settings, settings["epochs"] = settings, 2
			last := c.frame(s, -1).Step
			for at := range last {
				next := ask[task](c, "task", practiceRequest{text(s), at, nil})
				key := keyTo(next)
				if got := ask[marking](c, "mark", practiceRequest{text(s), at, key}); got.Field != "" {
					t.Fatalf("%v, step %d: %v is marked %v", settings, at+1, key, got)
				}
				for _, field := range next.Fields {
					for _, typed := range []string{"?", "[9" + strings.TrimLeft(key[field], "[-")} {
						cells := maps.Clone(key)
						cells[field] = typed
						got := ask[marking](c, "mark", practiceRequest{text(s), at, cells})
						if got.Field != field || got.Unreadable != (typed == "?") {
							t.Fatalf("%v, step %d: %v is marked %v", settings, at+1, cells, got)
						}
					}
				}
			}
			if next := ask[*task](c, "task", practiceRequest{text(s), last, nil}); next != nil {
				t.Errorf("%v: after the end comes %v", settings, next)
			}
		}
	}
}

func TestPracticeNamesTheSlip(t *testing.T) {
	c := newClient(t)
	s := c.lesson("points")
	for _, test := range []struct {
		step        int
		cells       map[string]string
		field, slip string
	}{
		{0, map[string]string{"n": "0", "a": "0", "e": "0"}, "a", "n = 0"},
		{6, map[string]string{"w": "25, -35", "b": "-4"}, "w", "rate"},
		{6, nil, "w", ""},
		{6, map[string]string{"w": "（5，−7）", "b": "-4/5"}, "", ""},
	} {
		got := ask[marking](c, "mark", practiceRequest{text(s), test.step, test.cells})
		if got.Field != test.field || got.Unreadable || !strings.Contains(got.Slip["en"], test.slip) {
			t.Errorf("%v is marked %v", test.cells, got)
		}
	}
	s.Settings = Settings{"rule": "averaged"}
	c.refuses("task", practiceRequest{text(s), 0, nil}, "by hand")
}
