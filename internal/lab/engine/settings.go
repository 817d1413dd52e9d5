package engine

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// Settings are those of a run, as the page holds them. Each option of the rule that has the trait Lab stands under
// its name in camel case, such as noBias; one that is absent has the default of train. Three more are the page's own:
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
	if job.Options.Start != nil {
		s["start"] = job.Options.Start
	}
	return s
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

// job returns the run, with no start weights as yet. It passes over the settings that the rule has no use for.
func (s Settings) job() (pipeline.Job, error) {
	typed := map[string]string{"rule": cmp.Or(s.text("rule"), string(perceptron.Online))}
	for _, o := range option.Table {
		if isSetting(o) && o.Name != "rule" {
			typed[o.Name] = s.text(keyOf(o))
		}
	}
	if s.text("random") == "true" {
		typed["init"] = "random"
	}
	if lift := s.text("lift"); lift != "none" {
		typed["lift"] = strings.Replace(lift, "plain", "none", 1)
	}
	values, solves := request.Values{}, perceptron.Rule(typed["rule"]).Solves()
	for name, text := range typed {
		ofSteps := option.Find(name).Is(option.Steps) || slices.Contains([]string{"margin", "scale"}, name)
		if unused := text == "" || solves && ofSteps; !unused && values.Set(name, text) != nil {
			return pipeline.Job{}, errUnreadable
		}
	}
	job, err := request.New("train", values).Training(func(*message.Message) {})
	job.Options.Threads = 1
	return job, cmp.Or(err, job.Validate(), atMost(maxEpochs, job.Options.Epochs, "epochs"))
}
