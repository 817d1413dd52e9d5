package cluster

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/atomicfile"
	"github.com/perceptron/perceptron/internal/jsonfile"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
)

var checkpointFormat = jsonfile.Header{Format: "perceptron-checkpoint", Version: 3}

// A checkpoint is the state between two rounds. All else follows from the data and the options.
type checkpoint struct {
	jsonfile.Header
	Data    string `json:"data_sha256"`
	Options string `json:"options_sha256"`

	Limit   int               `json:"limit"` // of the run that wrote it; a later one may have another
	History []perceptron.Pass `json:"history"`
	Clean   bool              `json:"clean"` // whether the last round ends the run
	Last    perceptron.Layer  `json:"last"`
	Mean    *perceptron.Layer `json:"mean,omitempty"` // for the averaged rule
}

func (c *checkpoint) save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error { return jsonfile.Write(w, c) })
}

func loadCheckpoint(path string) (*checkpoint, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	c := new(checkpoint)
	if err := jsonfile.Read(f, checkpointFormat, c, func() error {
		if len(c.History) == 0 || c.History[len(c.History)-1].Number != len(c.History) {
			return message.New("spark:rounds_missing")
		}
		return nil
	}); err != nil {
		return nil, message.At(path, err)
	}
	return c, nil
}

// isVersion1 reports whether c is from before rank and gap inputs. Its run goes on as it began, and in that version.
func (c *checkpoint) isVersion1() bool { return c != nil && c.Version == 1 }

// hasFixedMargin reports whether c is from before the margin varied. Its run, too, goes on as it began.
func (c *checkpoint) hasFixedMargin() bool { return c != nil && c.Version < 3 }

// withFixedMargin returns o with the default margin of such a run: 0, or two steps of lead with ferns.
func (r *run) withFixedMargin(o perceptron.Options) perceptron.Options {
	switch e := r.features.Encoder; {
	case o.Rule != perceptron.Averaged || o.Margin != 0:
	case e.Ferns.Width() > 0:
		o.Margin = float64(len(e.Ferns.Tests)) * cmp.Or(o.Rate, 1)
		if layer.ManyClasses(r.features.Labels) && o.Multiclass != perceptron.OneVsRest {
			o.Margin *= 2
		}
	case !e.HasText():
		o.HasMargin = true
	}
	return o
}

// optionsSum covers every option that shapes the rounds, which their limit does not.
func (job *Job) optionsSum(version int) string {
	o, t := job.Options, job.Read
	o.Epochs = 0
	options := []any{
		o, job.From, fmt.Sprint(job.Lift), job.Partitions, job.Columns,
		t.Format, t.Header, t.Delimiter, t.Decimal, t.Encoding, t.Quote, t.Missing,
	}
	if version == 1 {
		options = job.optionsOfVersion1(o)
	}
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(options) // Validate has refused NaN, the one value that could fail.
	return hex.EncodeToString(sum.Sum(nil))
}

func (job *Job) optionsOfVersion1(o perceptron.Options) []any {
	kind, size := "", 0
	switch lift := job.Lift.(type) {
	case feature.Polynomial:
		kind, size = "poly", int(lift)
	case feature.RandomFourier:
		kind, size = "fourier", int(lift)
	}
	var from *perceptron.Model
	if job.From != nil {
		from = new(*job.From)
		from.Encoder = new(*from.Encoder)
		from.Encoder.Columns = slices.Clone(from.Encoder.Columns)
		for j := range from.Encoder.Columns {
			from.Encoder.Columns[j].Kind = ""
		}
	}
	c, t := job.Columns, job.Read
	return []any{
		o, from, kind, size, job.Partitions,
		c.Labels, c.Ignore, c.Categorical, c.Weight, c.Positive, c.Case, t.Format, t.Header, t.Delimiter, t.Decimal, t.Encoding,
	}
}

// dataSum covers every line and folder column, and where the data was cut, but not the names of its files.
func (r *run) dataSum() string {
	sum := sha256.New()
	fmt.Fprintln(sum, r.reading.Columns)
	for _, k := range r.order {
		p := &r.reading.Pieces[k]
		sum.Write(p.Sum[:])
		if len(r.reading.Folders) > 0 {
			fmt.Fprintf(sum, "%q%q", r.reading.Folders, r.reading.part(p).Values)
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func (job *Job) cannotResume(why *message.Message) error {
	return message.New("spark:cannot_resume", "file", job.Checkpoint, "why", why)
}

// resumed returns the checkpoint to go on from, or nil.
func (job *Job) resumed() (*checkpoint, error) {
	if !job.Resume {
		return nil, nil
	}
	switch c, err := loadCheckpoint(job.Checkpoint); {
	case errors.Is(err, fs.ErrNotExist):
		job.Notify(message.New("spark:no_checkpoint", "file", job.Checkpoint))
		return nil, nil
	case err != nil:
		return nil, err
	case c.Options != job.optionsSum(c.Version):
		return nil, job.cannotResume(message.New("spark:options_changed"))
	default:
		return c, nil
	}
}

// begin returns the state before the next round: the saved one, if there is any, or else the start.
func (r *run) begin() (*checkpoint, error) {
	saved, start := r.saved, r.start
	c := &checkpoint{
		Header: checkpointFormat, Data: r.dataSum(), Options: r.job.optionsSum(checkpointFormat.Version),
		Limit: r.options.Epochs, Last: start.Clone(),
	}
	if r.options.Rule == perceptron.Averaged {
		c.Mean = new(start.Clone())
	}
	switch {
	case saved == nil:
		return c, r.job.setAside()
	case !sameShape(&saved.Last, &c.Last) || !sameShape(saved.Mean, c.Mean):
		return nil, r.job.cannotResume(message.New("spark:weights_unfit"))
	case len(saved.History) > c.Limit:
		return nil, optionError("spark:past_limit", "file", r.job.Checkpoint, "n", len(saved.History), "limit", c.Limit)
	}
	r.job.Notify(message.New("spark:resuming", "n", len(saved.History)))
	saved.Limit = c.Limit
	return saved, nil
}

func sameShape(a, b *perceptron.Layer) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameLength := func(v, w []float64) bool { return len(v) == len(w) }
	return sameLength(a.Bias, b.Bias) && slices.EqualFunc(a.Weights, b.Weights, sameLength)
}

// setAside saves whatever is in the checkpoint's place from a forgotten --resume, unless it is from a run that ended.
func (job *Job) setAside() error {
	c, err := loadCheckpoint(job.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (c.Clean || len(c.History) >= c.Limit) {
		return nil
	}
	job.Notify(message.New("spark:set_aside", "file", job.Checkpoint+".old"))
	return os.Rename(job.Checkpoint, job.Checkpoint+".old")
}
