package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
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
		c.refuses("frame", runRequest{Setup: text(test.setup), View: plane, Step: 0}, test.want)
	}
}

func TestALongRunIsCutAndItsCommandSaysSo(t *testing.T) {
	c, s := newClient(t), noise(200, 394, 10)
	course, command := c.frame(s, -1).Course, ask[string](c, "download", runRequest{Setup: text(s), What: "command"})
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
		func(r *verdictRequest) { r.View.Asked = [][]cell{{1}} },
		func(r *verdictRequest) { r.View.Neuron = -1 },
	} {
		request := verdictRequest{Setup: noise(6, 2, 2), View: plane}
		damage(&request)
		for _, path := range []string{"frame", "verdict", "look"} {
			c.refuses(path, request, "do not fit together")
		}
	}
	c.refuses("frame", []byte("{"), "cannot be read")
	c.refuses("frame", runRequest{Setup: text(noise(6, 2, 1)), View: plane, Step: 0}, "two classes")
	c.refuses("download", runRequest{Setup: text(noise(6, 2, 2)), What: "../model"}, "no download")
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
	body := text(runRequest{Setup: text(noise(400, 40, 5)), View: plane, What: "csv"})
	for _, name := range []string{"frame", "verdict", "download"} {
		ctx := &fuse{Context: t.Context()}
		ctx.left.Store(20)
		if _, err := s.Call(ctx, name, body); !errors.Is(err, context.Canceled) || ctx.left.Load() < -10 {
			t.Errorf("%s ended with %v, %d looks after it was cancelled", name, err, -ctx.left.Load())
		}
	}
	if s.latest.Load() != nil {
		t.Error("a cancelled run was cached")
	}
}

func TestAStepOfTheLatestRunCostsNoTraining(t *testing.T) {
	var e Engine
	for rows := 4; rows < 7; rows++ {
		s := text(noise(rows, 2, 2))
		first, err := e.run(t.Context(), s)
		if again, _ := e.run(t.Context(), s); err != nil || again != first || first.X.Rows != rows {
			t.Fatalf("the run on %d rows was not kept: %v", rows, err)
		}
	}
}
