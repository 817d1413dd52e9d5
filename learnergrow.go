package perceptron

import (
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
)

// ErrUnknownClass is the error for a class that a learner does not know and may not add.
var ErrUnknownClass error = message.New("learner:unknown_class", "class", "", "classes", "")

// AllowNewClasses says whether a class not met before is added, as it is at first, or is [ErrUnknownClass].
// Allow none where labels are typed by hand, so that a slip is not learnt as a class.
func (l *Learner) AllowNewClasses(allow bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = !allow
}

// AddClasses adds those that the learner lacks, even if it allows no new class in a row.
func (l *Learner) AddClasses(classes ...string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, class := range classes {
		if _, err := l.place(class, true); err != nil {
			return err
		}
	}
	return nil
}

// Notices returns what the learner has had to give up: a calibration or a threshold when a new class came,
// and new inputs that the model had no room for.
func (l *Learner) Notices() (notices []*message.Message) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.lostTuning {
		notices = append(notices, message.New("learner:lost_tuning"))
	}
	if l.full {
		notices = append(notices, l.inputs.Stopped())
	}
	return notices
}

// place returns the number of a class, which it adds if need be and it may.
func (l *Learner) place(class string, mayAdd bool) (int, error) {
	label := l.outline.Labels[0]
	known, place := len(label.Classes), l.classes.Find(class)
	switch {
	case place >= 0:
		return place, nil
	case strings.TrimSpace(class) == "":
		return 0, message.New("learner:no_class")
	case label.Rest:
		return 0, nil
	case !mayAdd:
		return 0, message.New("learner:unknown_class", "class", class, "classes", message.List(label.Classes))
	}
	if err := train.CheckSize(known+1, l.inputs.SettledWidth()); err != nil {
		return 0, err
	}
	label.Classes = append(slices.Clip(label.Classes), class)
	l.lostTuning = l.lostTuning || l.outline.Tuned()
	l.outline = Model{Labels: []feature.Label{label}, Strict: l.opt.Strict, NetDecimals: l.outline.NetDecimals}
	l.inputs.Classes = known + 1
	l.snapshot.Store(nil)

	states := l.neurons.States()
	if known == 2 {
		l.opt.Margin *= 2 * l.opt.leadShare(l.outline.Labels)
	}
	if known >= 2 {
		states = l.opt.withClasses(states, known+1)
		l.arrived.Classes = append(padded(l.arrived.Classes, known), l.now())
	}
	return known, l.restart(states)
}

// now returns the number of rows so far, with those behind the start.
func (l *Learner) now() int { return l.neurons.Earlier + l.neurons.Shown }

// grow gives the learner the inputs that a plain row brings, and reports whether the row must be encoded again.
func (l *Learner) grow(plain feature.Row) (changed bool, err error) {
	before := l.inputs.Width()
	if !l.inputs.AddRow(plain) {
		l.full = true
	}
	if l.inputs.Width() > l.width {
		l.widen()
		err = l.restart(l.neurons.States())
	}
	for j := before; j < l.inputs.Width(); j++ {
		l.arrived.Inputs[j] = l.now()
		if s, sibling := l.opt.Scaler, l.inputs.Sibling(j); s != nil && sibling >= 0 {
			s.Factor[j] = s.Factor[sibling]
		}
	}
	return l.inputs.Width() > before || len(plain.Cells) > 0 && l.encoder.HasText(), err
}

// scaleLate divides each late indexed input of the row in hand by its largest value so far.
func (l *Learner) scaleLate() {
	s := l.opt.Scaler
	if s == nil || l.encoder.Indexed == nil {
		return
	}
	for k := len(l.row.Values) - 1; k >= 0 && l.row.Input(k) >= l.encoder.Width(); k-- {
		j, size := l.row.Input(k), math.Abs(l.row.Values[k])
		if size > 0 && (s.Factor[j] == 0 || size*s.Factor[j] > 1) {
			s.Factor[j] = 1 / max(size, 1e-100)
		}
	}
}

// widen makes room for the late inputs. It doubles that room, so that a row seldom costs a copy of the weights.
func (l *Learner) widen() {
	l.width = roomFor(l.encoder.Width(), l.inputs.Width())
	l.arrived.Inputs = padded(l.arrived.Inputs, l.width)
	if s := l.opt.Scaler; s != nil {
		l.opt.Scaler = &feature.Scaler{Centre: padded(s.Centre, l.width), Factor: padded(s.Factor, l.width)}
	}
}

// roomFor returns the weights that a neuron has once so many inputs have grown to more.
func roomFor(started, inputs int) int {
	if inputs == started {
		return started
	}
	room := 16 + started/8
	for started+room < inputs {
		room *= 2
	}
	return started + room
}

// padded returns a copy of s that zeros make n long.
func padded[T any](s []T, n int) []T { return append(slices.Clip(s), make([]T, n-len(s))...) }

// restart gives l neurons for its present inputs, classes and settings, in the given states.
func (l *Learner) restart(states []train.State) error {
	shown := l.neurons.Shown
	l.startNeurons(train.Start{})
	l.neurons.Shown = shown
	if !l.neurons.Restore(states) {
		return message.New("learner:misfit")
	}
	return nil
}
