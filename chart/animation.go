package chart

import (
	"slices"

	"github.com/perceptron/perceptron"
)

// An animation has at most so many updates, and keeps at most so many weights for them.
const (
	maxMoments = 64
	maxKept    = 1 << 21 // weights, which also bound the time that frames of many inputs take
)

// A moment is the weights just after an update.
type moment struct {
	update, pass int
	row          int // -1 if all rows caused it
	perceptron.Layer
}

// A Recording follows a run, to animate it. Of a long run it keeps the first
// updates, where the boundary moves most, and the others at even steps.
type Recording struct {
	moments []moment
	updates int
	stride  int
}

// Record adds hooks to opt, after any that it has, that fill the recording. They serve one run.
func Record(opt *perceptron.Options) *Recording {
	r := &Recording{stride: 1}
	onStep, onEpoch := opt.OnStep, opt.OnEpoch
	if opt.Rule == perceptron.Batch {
		opt.OnEpoch = func(pass perceptron.Pass, l perceptron.Layer) {
			if onEpoch != nil {
				onEpoch(pass, l)
			}
			if pass.Updates > 0 {
				r.add(pass.Number, -1, l)
			}
		}
		return r
	}
	opt.OnStep = func(step perceptron.Step) {
		if onStep != nil {
			onStep(step)
		}
		if step.Updated {
			r.add(step.Pass, step.Row, step.After)
		}
	}
	return r
}

func (r *Recording) add(pass, row int, l perceptron.Layer) {
	room := max(2, min(maxMoments, maxKept/(len(l.Weights)*len(l.Weights[0]))))
	dropped := func(m moment) bool { return m.update > room/4 && m.update%r.stride != 0 }
	r.updates++
	if m := (moment{update: r.updates, pass: pass, row: row}); !dropped(m) {
		m.Layer = l.Clone()
		r.moments = append(r.moments, m)
	}
	if len(r.moments) > room {
		r.stride *= 2
		r.moments = slices.DeleteFunc(r.moments, dropped)
	}
}

// Animate returns the figure of [Training], with a frame before it for each recorded update.
func (r *Recording) Animate(res *perceptron.Result, d *perceptron.Dataset, opt Options) (*Figure, error) {
	s, err := sampleFor(res.Model, d, opt)
	if err != nil {
		return nil, err
	}
	last := s.outcome(res.Model)
	frame := func(m *perceptron.Model, sc *scene, passes int) []panel {
		return withErrors(s.panels(m, sc), res, passes, opt.Language)
	}
	f := newFigure(opt.Language, frame(res.Model, last, len(res.History))...)
	for _, at := range r.fromStart(res.Model) {
		m := *res.Model
		m.Layer = at.Layer
		if err := s.judge(&m); err != nil {
			return nil, err
		}
		sc := s.scene(&m)
		sc.camera, sc.title = last.camera, r.caption(at, opt.Language)
		sc.notes = slices.Concat(s.equations(&m, sc), sc.notes)
		if i := slices.Index(s.rows, at.row); at.row >= 0 && i >= 0 {
			sc.dots[i].marks |= current
		}
		passes := max(0, at.pass-1)
		if at.row < 0 {
			passes = at.pass
		}
		f.earlier = append(f.earlier, frame(&m, sc, min(passes, len(res.History))))
	}
	return f, nil
}

// fromStart returns the moments, after that of the start if the model records it.
func (r *Recording) fromStart(m *perceptron.Model) []moment {
	start := moment{row: -1, Layer: m.Clone()}
	switch settings := m.Training.Settings; {
	case r.updates == 0 || settings.RandomStart:
		return r.moments
	case settings.Start != nil:
		start.Layer = *settings.Start
	default:
		for _, w := range append(start.Weights, start.Bias) {
			clear(w)
		}
	}
	return slices.Concat([]moment{start}, r.moments)
}

func (r *Recording) caption(at moment, l Language) string {
	if at.update == 0 {
		return l.text("chart:start")
	}
	caption := l.text("chart:update", "k", count(at.update), "n", count(r.updates), "pass", count(at.pass))
	if at.row >= 0 {
		caption += l.text("chart:update_row", "row", count(at.row+1))
	}
	return caption
}
