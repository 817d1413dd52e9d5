package engine

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// Settings are those of a run, as the page holds them. Each option of the rule that has the trait Lab stands under
// its name in camel case, such as noBias; one that is absent or zero has the library's default. Three more are the
// page's own:
//
//	random  whether to start from random weights
//	start   the [weights] to start from
//	lift    as the flag; but none is no flag, and plain is its none
type Settings map[string]any

func isSetting(o option.Option) bool {
	return o.Is(option.Lab) && !o.ConcernsData()
}

// keyOf returns an option's name in camel case.
func keyOf(o option.Option) string {
	words := strings.Split(o.Name, "-")
	for k := 1; k < len(words); k++ {
		words[k] = strings.ToUpper(words[k][:1]) + words[k][1:]
	}
	return strings.Join(words, "")
}

// SettingsOf returns the settings that ask for a job's rule.
func SettingsOf(job pipeline.Job) Settings {
	s := Settings{}
	for _, o := range option.Table {
		if value := request.ValueIn(job, o); isSetting(o) && value != nil {
			s[keyOf(o)] = value
		}
	}
	if job.Options.RandomStart {
		s["random"] = true
	}
	if job.Options.Start != nil {
		s["start"] = job.Options.Start
	}
	return s
}

// with returns a copy of s with one setting changed.
func (s Settings) with(key string, value any) Settings {
	changed := Settings{}
	maps.Copy(changed, s)
	changed[key] = value
	return changed
}

// text returns a setting as it would be typed, or "".
func (s Settings) text(key string) string {
	switch value := s[key].(type) {
	case nil:
		return ""
	case string:
		return value
	}
	text, _ := json.Marshal(s[key])
	return strings.Trim(string(text), `"`)
}

// applying returns s without the settings that its rule has no use for, and that train would refuse.
func (s Settings) applying() Settings {
	if !perceptron.Rule(s.text("rule")).Solves() {
		return s
	}
	s = maps.Clone(s)
	for _, o := range option.Table {
		if o.Is(option.Steps) {
			delete(s, keyOf(o))
		}
	}
	for _, key := range []string{"margin", "scale", "random", "start"} {
		delete(s, key)
	}
	return s
}

// job returns the run, with no start weights as yet.
func (s Settings) job() (job pipeline.Job, err error) {
	s = s.applying()
	values := request.Values{}
	for _, o := range option.Table {
		if text := s.text(keyOf(o)); isSetting(o) && text != "" && values.Set(o.Name, text) != nil {
			return job, errUnreadable
		}
	}
	job = request.New("", values).Job
	job.Options.Rule = cmp.Or(job.Options.Rule, perceptron.Online)
	job.Options.RandomStart = s.text("random") == "true"
	job.Options.Threads = 1
	switch lift := s.text("lift"); lift {
	case "none":
	case "plain":
		job.Lift = pipeline.NoLift
	default:
		if job.Lift, err = request.ParseLift(lift); err != nil {
			return job, err
		}
	}
	return job, cmp.Or(job.Validate(), atMost(maxEpochs, job.Options.Epochs, "epochs"))
}

// start returns the weights that the user chose, or nil.
func (s Settings) start() (w *weights, err error) {
	if text := s.text("start"); text != "" && json.Unmarshal([]byte(text), &w) != nil {
		return nil, errUnreadable
	}
	return w, nil
}
