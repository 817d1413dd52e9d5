package cli

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
)

// learnFlags are the settings of a run, with the roles of its columns.
type learnFlags struct {
	columnFlags
	options                          perceptron.Options
	scale, shuffle                   bool
	weights, bias, init, classWeight string
}

func (f *learnFlags) register(cmd *cobra.Command) {
	f.columnFlags.register(cmd)
	flags, o := cmd.Flags(), &f.options
	flags.StringVar((*string)(&o.Rule), "rule", string(perceptron.Averaged), "")
	flags.StringVar((*string)(&o.Transfer), "transfer", string(perceptron.Hardlim), "")
	flags.Float64Var(&o.Rate, "rate", 1, "")
	flags.IntVar(&o.Epochs, "epochs", 0, "")
	flags.Float64Var(&o.Margin, "margin", 0, "")
	flags.BoolVar(&o.Normalize, "normalize", false, "")
	flags.BoolVar(&o.NoBias, "no-bias", false, "")
	flags.StringVar((*string)(&o.Multiclass), "multiclass", "", "")
	flags.BoolVar(&f.scale, "scale", false, "")
	flags.BoolVar(&f.shuffle, "shuffle", false, "")
	flags.Uint64Var(&o.Seed, "seed", 1, "")
	flags.StringVar(&f.weights, "weights", "", "")
	flags.StringVar(&f.bias, "bias", "", "")
	flags.StringVar(&f.init, "init", "zero", "")
	flags.StringVar(&f.classWeight, "class-weight", "", "")
	flags.StringVar(&f.spec.Weight, "sample-weight", "", "")
	flags.StringVar((*string)(&o.Penalty), "penalty", "", "")
	flags.Float64Var(&o.Alpha, "alpha", 0, "")
	flags.Float64Var(&o.L1Ratio, "l1-ratio", 0, "")
}

// job returns the run that the flags ask for.
func (f *learnFlags) job(cmd *cobra.Command) (pipeline.Job, error) {
	job, err := f.columnFlags.job()
	if err != nil {
		return job, err
	}
	changed := cmd.Flags().Changed
	o := &job.Options
	*o = f.options
	o.Scale, o.Shuffle = given(cmd, "scale", &f.scale), given(cmd, "shuffle", &f.shuffle)
	for _, flag := range []string{"rate", "transfer", "normalize", "weights", "arithmetic"} {
		if changed(flag) && !changed("rule") {
			o.Rule = perceptron.Online
			note(cmd, message.New("cli:textbook_run", "flag", message.Option{Name: flag}))
			break
		}
	}

	// In Options a zero means the default, so one that was typed is put into other words.
	o.KeepStart = changed("epochs") && o.Epochs == 0
	switch {
	case o.Rate == 0:
		return job, usage("cli:zero_rate")
	case changed("alpha") && o.Alpha == 0:
		o.Penalty, o.L1Ratio = "", 0
	case changed("l1-ratio") && o.L1Ratio == 0 && o.Penalty == perceptron.ElasticNet:
		o.Penalty = perceptron.L2
	}
	o.Balanced = f.classWeight == "balanced"
	if !o.Balanced && f.classWeight != "" {
		if o.ClassWeights, err = parseClassWeights(f.classWeight); err != nil {
			return job, err
		}
	}
	if changed("weights") || changed("bias") {
		if changed("init") {
			return job, usage("cli:two_starts")
		}
		if o.Start, err = parseStart(f.weights, f.bias); err != nil {
			return job, err
		}
	}
	o.RandomStart = f.init == "random"
	if !o.RandomStart && f.init != "zero" {
		if job.From, err = perceptron.Load(f.init); err != nil {
			return job, message.New("cli:bad_init", "cause", err)
		}
		if !changed("rate") {
			o.Rate = 0 // The averaged rule goes on at the model's.
		}
	}
	return job, nil
}

var classWeight = regexp.MustCompile(`^(.+?)=([^,=]+)(,|$)`)

func parseClassWeights(s string) (map[string]float64, error) {
	weights := map[string]float64{}
	for rest := s; rest != ""; {
		match := classWeight.FindStringSubmatch(rest)
		ok := match != nil
		if ok {
			weights[strings.TrimSpace(match[1])], ok = spelling.ParseNumber(strings.TrimSpace(match[2]))
		}
		if !ok {
			return nil, usage("cli:bad_class_weight", "value", s)
		}
		rest = rest[len(match[0]):]
	}
	return weights, nil
}

// parseStart reads "1,2;3,4" and "0,0". MATLAB's [1 2; 3 4] does as well.
func parseStart(weights, bias string) (*perceptron.Layer, error) {
	start := new(perceptron.Layer)
	for row := range strings.SplitSeq(strings.Trim(weights, "[]; "), ";") {
		w, err := parseNumbers("weights", row)
		if err != nil {
			return nil, err
		}
		if len(w) > 0 {
			start.Weights = append(start.Weights, w)
		}
	}
	var err error
	start.Bias, err = parseNumbers("bias", bias)
	return start, err
}

func parseNumbers(flag, list string) ([]float64, error) {
	var values []float64
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]()，", r) }
	for field := range strings.FieldsFuncSeq(list, separates) {
		v, ok := spelling.ParseNumber(field)
		if !ok {
			return nil, usage("cli:bad_start", "flag", message.Option{Name: flag}, "value", field)
		}
		values = append(values, v)
	}
	return values, nil
}
