package perceptron

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/grow"
	"github.com/perceptron/perceptron/internal/jsonfile"
)

var learnerFormat = jsonfile.Header{Format: "perceptron-learner", Version: 3}

type learnerFile struct {
	jsonfile.Header
	Label    feature.Label    `json:"label"`
	Encoder  *feature.Encoder `json:"inputs"`
	Settings Options          `json:"settings"`
	Scaler   *feature.Scaler  `json:"scaling,omitempty"`
	Rows     int              `json:"rows"`
	Neurons  []train.State    `json:"neurons"`

	// The inputs that rows have brought. The neurons and the scaling have them after those of Encoder.
	Late    []grow.Late `json:"late_inputs,omitempty"`
	Arrived arrivals    `json:"arrived,omitzero"`
	Full    bool        `json:"full,omitzero"`

	Closed      bool         `json:"closed,omitzero"`
	NetDecimals int          `json:"net_decimals,omitzero"`
	Calibration *Calibration `json:"calibration,omitempty"`
	Threshold   Threshold    `json:"threshold,omitempty"`
	Shift       []float64    `json:"shift,omitempty"`
	LostTuning  bool         `json:"lost_calibration,omitzero"`
}

// Write writes the whole state of l as JSON. A learner read from it goes on bit for bit as l would.
func (l *Learner) Write(w io.Writer) error {
	// Learning does not wait for a slow writer.
	var text bytes.Buffer
	l.mu.RLock()
	encoder, late := l.inputs.Saved()
	err := jsonfile.Write(&text, learnerFile{
		Header: learnerFormat, Label: l.outline.Labels[0], Encoder: encoder, Settings: l.opt, Scaler: l.opt.Scaler,
		Rows: l.neurons.Shown, Neurons: l.neurons.States(), Late: late, Arrived: l.arrived, Full: l.full,
		Closed: l.closed, LostTuning: l.lostTuning, NetDecimals: l.outline.NetDecimals,
		Calibration: l.outline.Calibration, Threshold: l.outline.Threshold, Shift: l.outline.Shift,
	})
	l.mu.RUnlock()
	if err == nil {
		_, err = text.WriteTo(w)
	}
	return err
}

// Save writes l to a file, whole or not at all.
func (l *Learner) Save(path string) error { return atomicfile.Write(path, l.Write) }

// ReadLearner reads a learner that [Learner.Write] wrote, in this release or an earlier one.
func ReadLearner(r io.Reader) (*Learner, error) {
	var f learnerFile
	var l *Learner
	err := jsonfile.Read(r, learnerFormat, &f, func() (err error) {
		l, err = f.learner()
		return err
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func (f *learnerFile) learner() (*Learner, error) {
	if f.Encoder == nil {
		return nil, message.New("model:no_inputs")
	}
	if err := f.Encoder.Validate(); err != nil {
		return nil, err
	}
	// The weights are counted before any memory is set aside for them.
	started := f.Encoder.Width()
	width := roomFor(started, started+len(f.Late))
	if !f.fits(width) {
		return nil, message.New("learner:misfit")
	}
	f.Label.Classes = append([]string{}, f.Label.Classes...)
	if s := f.Scaler; s != nil {
		f.Settings.Scaler = &feature.Scaler{Centre: s.Centre[:started], Factor: s.Factor[:started]}
	}
	l, err := newLearner(f.Encoder, f.Label, f.Settings)
	if err != nil {
		return nil, err
	}
	if !l.inputs.Restore(f.Late) {
		return nil, message.New("learner:misfit")
	}
	l.width, l.arrived, l.opt.Scaler = width, f.Arrived, f.Scaler
	l.neurons.Shown, l.closed, l.lostTuning, l.full = f.Rows, f.Closed, f.LostTuning, f.Full
	o := &l.outline
	o.NetDecimals, o.Calibration, o.Threshold, o.Shift = f.NetDecimals, f.Calibration, f.Threshold, f.Shift
	return l, cmp.Or(o.validateDecision(len(f.Neurons)), l.restart(f.Neurons))
}

// fits reports whether every list is as long as neurons of that width need.
func (f *learnerFile) fits(width int) bool {
	misfit := func(s train.State) bool { return len(s["weights"]) != width }
	neurons := len(f.Neurons) == layer.Neurons([]feature.Label{f.Label}) && !slices.ContainsFunc(f.Neurons, misfit)
	inputs := len(f.Arrived.Inputs) == width || f.Arrived.Inputs == nil && len(f.Late) == 0
	arrived := inputs && len(f.Arrived.Classes) <= len(f.Neurons)
	return f.Rows >= 0 && neurons && arrived && checkScaler(f.Scaler, width) == nil
}

// LoadLearner reads a file that [Learner.Save] wrote.
func LoadLearner(path string) (*Learner, error) {
	f, err := os.Open(path)
	return load(path, f, err, ReadLearner)
}
