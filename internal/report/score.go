package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/ranking"
	"github.com/perceptron/perceptron/pipeline"
)

// The report of train stays within a screen. Eval and JSON have every class, label and fold.
const (
	mostClassesListed = 3
	mostLabelsJudged  = 2
	mostWarnings      = 2 * mostLabelsJudged
	mostConfused      = 40 // classes for which eval prints the confusion matrix as text
)

// A Score says how a model fares on some rows.
type Score struct {
	Rows     int           `json:"rows"`
	Accuracy measure       `json:"accuracy"`
	Baseline each[measure] `json:"baseline"`

	// In these four means, a rare class counts as much as a common one.
	BalancedAccuracy each[measure] `json:"balanced_accuracy"`
	MacroF1          each[measure] `json:"macro_f1"`
	AUC              each[measure] `json:"auc,omitempty"`
	AveragePrecision each[measure] `json:"average_precision,omitempty"`

	// These two are for a calibrated model.
	LogLoss each[measure] `json:"log_loss,omitempty"`
	Brier   each[measure] `json:"brier,omitempty"`

	Thresholds each[[]threshold] `json:"thresholds,omitempty"` // for two classes

	Classes   each[[]string]  `json:"classes"`
	Precision each[[]measure] `json:"precision"`
	Recall    each[[]measure] `json:"recall"`
	F1        each[[]measure] `json:"f1"`
	Confusion each[[][]int]   `json:"confusion"`
	Warnings  []string        `json:"warnings,omitempty"` // each with its next step

	form     Form
	counts   *pipeline.Score
	warnings []*message.Message
}

// A spread has the standard deviation of each mean over the folds.
type spread struct {
	Accuracy         float64       `json:"accuracy"`
	AUC              each[measure] `json:"auc"`
	AveragePrecision each[measure] `json:"average_precision"`
	BalancedAccuracy each[measure] `json:"balanced_accuracy"`
	MacroF1          each[measure] `json:"macro_f1"`
}

// Score returns the report of eval.
func (f Form) Score(counts *pipeline.Score, m *perceptron.Model) *Score {
	s := &Score{
		Rows: counts.Rows, Accuracy: measure(counts.Accuracy()),
		form: f, counts: counts, warnings: counts.Warnings(m),
	}
	for k := range counts.Labels {
		c := &counts.Labels[k]
		s.addLabel(c)
		if twoClassesEach := len(m.Bias) == len(m.Labels); twoClassesEach {
			s.AUC = append(s.AUC, measure(c.AUC()))
			s.AveragePrecision = append(s.AveragePrecision, measure(c.AveragePrecision()))
			s.Thresholds = append(s.Thresholds, thresholdsOf(c, m, k))
		}
		if m.Calibration != nil {
			s.LogLoss, s.Brier = append(s.LogLoss, measure(c.LogLoss())), append(s.Brier, measure(c.Brier()))
		}
	}
	s.Warnings = f.withNextSteps(s.warnings)
	return s
}

// withNextStep words a warning or an error on one line.
func (f Form) withNextStep(err error) string {
	if next := f.Hint(err); next != "" {
		return f.Print(message.Join("common:semicolon", []any{err, next}))
	}
	return f.Print(err)
}

// withNextSteps words warnings for JSON.
func (f Form) withNextSteps(warnings []*message.Message) (texts []string) {
	for _, warning := range warnings {
		texts = append(texts, f.withNextStep(warning))
	}
	return texts
}

func (s *Score) addLabel(c *pipeline.Confusion) {
	byClass := func(rate func(class int) float64) []measure {
		rates := make([]measure, len(c.Classes))
		for class := range rates {
			rates[class] = measure(rate(class))
		}
		return rates
	}
	s.Baseline = append(s.Baseline, measure(c.Baseline()))
	s.BalancedAccuracy = append(s.BalancedAccuracy, measure(c.BalancedAccuracy()))
	s.MacroF1 = append(s.MacroF1, measure(c.MacroF1()))
	s.Classes = append(s.Classes, c.Classes)
	s.Precision = append(s.Precision, byClass(c.Precision))
	s.Recall = append(s.Recall, byClass(c.Recall))
	s.F1 = append(s.F1, byClass(c.F1))
	var matrix [][]int
	if s.form.JSON || len(c.Classes) <= mostConfused {
		matrix = c.Matrix()
	}
	s.Confusion = append(s.Confusion, matrix)
}

func spreadOf(run *pipeline.Run) *spread {
	overFolds := func(of func(*pipeline.Score) float64) float64 {
		var values []float64
		for _, fold := range run.Folds {
			values = append(values, of(fold))
		}
		_, deviation := ranking.MeanAndSpread(values)
		return deviation
	}
	of := func(mean func(*pipeline.Confusion) float64) (deviations each[measure]) {
		for k := range run.Test.Labels {
			deviations = append(deviations, measure(overFolds(func(s *pipeline.Score) float64 { return mean(&s.Labels[k]) })))
		}
		return deviations
	}
	return &spread{
		Accuracy:         overFolds((*pipeline.Score).Accuracy),
		AUC:              of((*pipeline.Confusion).AUC),
		AveragePrecision: of((*pipeline.Confusion).AveragePrecision),
		BalancedAccuracy: of((*pipeline.Confusion).BalancedAccuracy),
		MacroF1:          of((*pipeline.Confusion).MacroF1),
	}
}

// Text gives the measures and then, for each label, a table of its classes, its confusion matrix and its thresholds.
func (s *Score) Text() string {
	var l lines
	l.put(s.withBaseline(message.New("cli:accuracy", s.accuracy()...)))
	for label := range s.Classes {
		l.put(s.balanced(label, new(spread)))
		l.put(s.ranking(label, new(spread)))
		if s.LogLoss != nil {
			l.add("cli:losses", "text", s.ofLabel(label,
				message.New("cli:log_loss_and_brier", "loss", s.LogLoss[label], "brier", s.Brier[label])))
		}
	}
	l.addWarnings(s.warnings)
	l.put(s.form.nextAfter(s.warnings))
	paragraphs := []string{l.text(s.form)}
	for label := range s.Classes {
		paragraphs = append(paragraphs, s.classTable(label), s.confusionTable(label))
		if s.counts.Labels[label].Ranking != nil {
			paragraphs = append(paragraphs, s.thresholdTable(label))
		}
	}
	return strings.Join(paragraphs, "\n")
}

func (s *Score) classTable(label int) string {
	c, table := &s.counts.Labels[label], Grid{Left: 1}
	table.Add(append([]string{c.Name}, s.form.headings("cli:rates")...)...)
	for k, class := range c.Classes {
		table.Add(class, strconv.Itoa(c.Actual[k]),
			percent(s.Precision[label][k]), percent(s.Recall[label][k]), percent(s.F1[label][k]))
	}
	return table.Take()
}

func (s *Score) confusionTable(label int) string {
	if s.Confusion[label] == nil {
		return s.form.Text("cli:too_wide") + "\n"
	}
	classes, table := s.Classes[label], Grid{Left: 1}
	table.Add(append([]string{s.form.Text("cli:true_predicted")}, classes...)...)
	for k, counts := range s.Confusion[label] {
		row := []string{classes[k]}
		for _, n := range counts {
			row = append(row, strconv.Itoa(n))
		}
		table.Add(row...)
	}
	return table.Take()
}

// accuracy returns the arguments of the messages that give an accuracy.
func (s *Score) accuracy() []any {
	return []any{"percent", percent(s.Accuracy), "right", s.counts.Right, "n", s.Rows}
}

// ofLabel puts the name of a label, if there are several, before a text.
func (s *Score) ofLabel(label int, text *message.Message) *message.Message {
	if len(s.Classes) == 1 {
		return text
	}
	return message.At(s.counts.Labels[label].Name, text)
}

// withBaseline adds to a line of accuracy that of always naming the commonest class. Several labels have no one baseline.
func (s *Score) withBaseline(line *message.Message) *message.Message {
	if len(s.Classes) > 1 {
		return line
	}
	actual := s.counts.Labels[0].Actual
	commonest := s.Classes[0][slices.Index(actual, slices.Max(actual))]
	return message.New("cli:with_baseline", "score", line, "percent", percent(s.Baseline[0]), "class", commonest)
}

// addClasses gives the precision and recall of each class, or of those that fare worst.
func (l *lines) addClasses(s *Score, label int) {
	names, precision, recall, f1 := s.Classes[label], s.Precision[label], s.Recall[label], s.F1[label]
	var classes []int
	for class, rows := range s.counts.Labels[label].Actual {
		if rows > 0 {
			classes = append(classes, class)
		}
	}
	id := "cli:classes"
	if len(classes) > mostClassesListed {
		slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(f1[a], f1[b]) })
		id, classes = "cli:weakest_classes", classes[:mostClassesListed]
	}
	var parts lines
	for _, k := range classes {
		parts.add("cli:class_rates", "class", names[k], "precision", percent(precision[k]), "recall", percent(recall[k]))
	}
	l.add(id, "text", s.ofLabel(label, message.Clauses(parts...)))
}

// withSpread shows a label's mean, with its standard deviation if there were folds.
func withSpread(label int, means, deviations each[measure], format func(measure) string) string {
	if deviations == nil || math.IsNaN(float64(deviations[label])) {
		return format(means[label])
	}
	return format(means[label]) + " ± " + format(deviations[label])
}

func (s *Score) balanced(label int, folds *spread) *message.Message {
	return message.New("cli:balanced_means", "text", s.ofLabel(label, message.New("cli:balanced_and_f1",
		"balanced", withSpread(label, s.BalancedAccuracy, folds.BalancedAccuracy, percent),
		"f1", withSpread(label, s.MacroF1, folds.MacroF1, percent))))
}

// ranking returns nil for a label that has none.
func (s *Score) ranking(label int, folds *spread) *message.Message {
	if s.counts.Labels[label].Ranking == nil {
		return nil
	}
	return message.New("cli:ranking", "text", s.ofLabel(label, message.New("cli:auc_and_precision",
		"class", s.Classes[label][1],
		"auc", withSpread(label, s.AUC, folds.AUC, area),
		"precision", withSpread(label, s.AveragePrecision, folds.AveragePrecision, area))))
}

func (l *lines) addWarnings(warnings []*message.Message) {
	for _, warning := range warnings[:min(len(warnings), mostWarnings)] {
		l.add("cli:warning", "text", warning)
	}
}

// nextAfter returns the next step of the first warning that has one, or nil.
func (f Form) nextAfter(warnings []*message.Message) *message.Message {
	for _, warning := range warnings {
		if next := f.Hint(warning); next != "" {
			return nextLine(next)
		}
	}
	return nil
}
