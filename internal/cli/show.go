package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
)

func showCommand() *cobra.Command {
	var (
		figure figureFlags
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "show MODEL",
		Example: "  perceptron show model.json --plot network.png",
		Args:    takes("cli:a_model_file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := figure.check(); err != nil {
				return err
			}
			m, err := perceptron.Load(args[0])
			if err != nil {
				return err
			}
			draw := func(opt chart.Options) (*chart.Figure, error) { return chart.Network(m, opt) }
			if err := figure.draw(cmd, draw); err != nil {
				return err
			}
			if asJSON {
				if err := reserveListing(m); err != nil {
					return err
				}
				return printJSON(cmd, struct {
					modelReport
					Settings    perceptron.Options      `json:"settings"`
					Calibration *perceptron.Calibration `json:"calibration,omitempty"`
					Importances []perceptron.Importance `json:"importances,omitempty"`
					Effects     []effectReport          `json:"effects,omitempty"`
					Words       []explain.Words         `json:"strongest_words,omitempty"`
				}{
					modelJSON(m), m.Training.Settings, m.Calibration, m.Importances(), effectsJSON(m),
					explain.New(m.Layer, m.Encoder, nil).Words(m.Labels, wordsShown),
				})
			}
			p := printer(cmd)
			return printText(cmd, append([]string{describeModel(m).text(p), weightsTable(p, m)}, wordTables(p, m)...)...)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "")
	figure.register(cmd)
	return cmd
}

func describeModel(m *perceptron.Model) (r report) {
	r.add("cli:trained", "n", m.Training.Rows, "columns", describeColumns(m.Encoder))
	for _, l := range m.Labels {
		if len(l.Classes) == 2 {
			r.add("cli:label_sign", "name", l.Name, "positive", l.Classes[1], "negative", l.Classes[0])
		} else {
			r.add("cli:label_argmax", "name", l.Name, "classes", message.List(l.Classes))
		}
	}
	r.add("cli:prepared", "steps", describePreparation(m, 0))
	r.add("cli:rule", "settings", describeRule(m))
	r = append(r, describeStop(m.Training))
	r.addDecision(m)
	return r
}

func importanceTable(p message.Printer, m *perceptron.Model) string {
	columns := grid{left: 1}
	columns.add(p.Text("ferns:column"), p.Text("ferns:importance"))
	for _, c := range m.Importances() {
		columns.add(c.Column, fmt.Sprintf("%.1f%%", 100*c.Share))
	}
	return columns.take() + p.Text("ferns:importance_is") + "\n"
}
