package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// noise returns random points with random classes.
func noise(rows, columns, classes int) setup {
	rng := rand.New(rand.NewPCG(1, 2))
	d := &Data{Name: "noise", Labels: []label{{"class", columns}}}
	for j := range columns {
		d.Columns = append(d.Columns, fmt.Sprint("p", j+1))
	}
	for c := range classes {
		d.Classes = append(d.Classes, class{Values: []string{fmt.Sprint("c", c)}})
	}
	for i := range rows {
		row := make([]cell, columns)
		for j := range row {
			row[j] = cell(rng.IntN(2000)) / 100
		}
		d.Rows, d.Y = append(d.Rows, row), append(d.Y, i%classes)
	}
	return setupOf(d, Settings{"seed": 1})
}

func TestWorkPastALimitIsRefused(t *testing.T) {
	c := newClient(t)
	with := func(s setup, c Settings) setup { s.Settings = c; return s }
	for _, test := range []struct {
		setup
		want string
	}{
		{noise(maxRows+1, 2, 2), "5001 points"},
		{noise(2, maxColumns+1, 2), "1001 inputs"},
		{noise(1000, 301, 2), "301000 cells"},
		{noise(100, 2, maxClasses+1), "31 classes"},
		{with(noise(9, 2, 2), Settings{"epochs": maxEpochs + 1}), "1001 epochs"},
		{with(noise(9, 100, 2), Settings{"lift": "poly:30"}), "limit of 4000 inputs"},
		{with(noise(9, 2, 2), Settings{"lift": "fourier:9223372036854775807"}), "limit of 4000 inputs"},
		{with(noise(9, 2, 2), Settings{"lift": "ferns"}), "limit of 4000 inputs"},
		{with(noise(4000, 2, 2), Settings{"lift": "fourier:1000"}), "limit of 500 inputs"},
		{with(noise(2000, 2, 30), Settings{"lift": "fourier:400"}), "one epoch would pass"},
	} {
		c.refuses("frame", frameRequest{text(test.setup), plane, 0}, test.want)
	}
}

func TestALongRunIsCutAndItsCommandSaysSo(t *testing.T) {
	c, s := newClient(t), noise(200, 394, 10)
	course, command := c.frame(s, -1).Course, ask[string](c, "download", downloadRequest{Setup: text(s), What: "command"})
	if !course.Cut || course.Settings.Epochs != 20 || !strings.Contains(command, "--epochs 20 ") {
		t.Errorf("cut %v after %d epochs: %s", course.Cut, course.Settings.Epochs, command)
	}
}

func TestDamagedSetupsAreRefused(t *testing.T) {
	c := newClient(t)
	for _, damage := range []func(*verdictRequest){
		func(r *verdictRequest) { r.Setup.Data.Y = r.Setup.Data.Y[1:] },
		func(r *verdictRequest) { r.Setup.Data.Y[0] = 2 },
		func(r *verdictRequest) { r.Setup.Data.Rows[0] = nil },
		func(r *verdictRequest) { r.Setup.Data.Labels = nil },
		func(r *verdictRequest) { r.Setup.Data.Labels[0].After = 3 },
		func(r *verdictRequest) { r.Setup.Data.Classes[0].Values = nil },
		func(r *verdictRequest) { r.Setup.Inputs = []int{1, 0} },
		func(r *verdictRequest) { r.Setup.Inputs = []int{0, 2} },
		func(r *verdictRequest) { r.View.Axes = [2]int{0, 0} },
		func(r *verdictRequest) { r.View.Axes = [2]int{0, 2} },
		func(r *verdictRequest) { r.Setup.Data.Categories = map[int][]string{0: {"one"}} },
		func(r *verdictRequest) { r.Setup.Origin = &origin{Positions: []int{0, 1}} },
		func(r *verdictRequest) { r.View.Asked = [][]cell{{1}} },
		func(r *verdictRequest) { r.View.Neuron = -1 },
	} {
		request := verdictRequest{noise(6, 2, 2), plane, nil}
		damage(&request)
		for _, path := range []string{"frame", "verdict", "look"} {
			c.refuses(path, request, "do not fit together")
		}
	}
	c.refuses("frame", []byte("{"), "cannot be read")
	c.refuses("frame", frameRequest{text(noise(6, 2, 1)), plane, 0}, "two classes")
	c.refuses("download", downloadRequest{Setup: text(noise(6, 2, 2)), What: "../model"}, "no download")
}

// A fuse is a context that is cancelled once it has been looked at so many times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestWorkStopsWhenItIsCancelled(t *testing.T) {
	var s Engine
	body := text(struct {
		frameRequest
		What string `json:"what"`
	}{frameRequest{text(noise(400, 40, 5)), plane, 0}, "trace"})
	for _, name := range []string{"frame", "verdict", "download"} {
		ctx := &fuse{Context: t.Context()}
		ctx.left.Store(20)
		if _, err := s.Call(ctx, name, body); !errors.Is(err, context.Canceled) || ctx.left.Load() < -10 {
			t.Errorf("%s ended with %v, %d looks after it was cancelled", name, err, -ctx.left.Load())
		}
	}
	if len(s.runs.newest) > 0 {
		t.Error("a cancelled run was cached")
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	var c cache
	var runs []*recording
	for seed := range maxCached + 5 {
		s := noise(4, 2, 2)
		s.Settings = Settings{"seed": uint64(seed), "epochs": 1}
		first, err := c.run(t.Context(), text(s))
		if again, _ := c.run(t.Context(), text(s)); err != nil || again != first {
			t.Fatalf("a run was not kept: %v", err)
		}
		runs = append(runs, first)
	}
	if len(c.newest) != maxCached || slices.ContainsFunc(c.newest, func(e cached) bool { return e.run == runs[4] }) {
		t.Errorf("%d runs are kept", len(c.newest))
	}
	large := *runs[0]
	large.weights = make([]float64, maxRecorded)
	if c.keep(cached{run: &large}); len(c.newest) != 1 {
		t.Errorf("%d runs are kept beside one that fills the cache", len(c.newest)-1)
	}
}
