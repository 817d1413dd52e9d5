package cli

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
)

var update = flag.Bool("update", false, "write docs/flags.md anew")

// allCommands returns every command with its flags and its help.
func allCommands(c *call) []*cobra.Command {
	root := c.rootCommand(nil)
	for _, cmd := range root.Commands() {
		addFlags(cmd, c.Values)
	}
	describe(root, c.Printer)
	return root.Commands()
}

// eachFlag visits the flags of every command under a topic, with the command's name.
func eachFlag(topic string, visit func(command string, f *pflag.Flag)) {
	c := &call{Request: &request.Request{Values: request.Values{}}}
	for _, cmd := range allCommands(c) {
		if cmd.Hidden {
			continue
		}
		for _, f := range flagsUnder(cmd, topic) {
			visit(cmd.Name(), f)
		}
	}
}

func TestTheListOfFlagsIsCurrent(t *testing.T) {
	const path = "../../docs/flags.md"
	var p message.Printer
	page := "# Flags\n\n`perceptron COMMAND --help` lists the flags of one command. Every command also takes `--lang`, for " +
		"`en`, `zh-Hans` or `zh-Hant`.\nThis page is generated from the table of options, by `go test ./internal/cli -update`.\n"
	// A line stands under the first topic that has it, with all the commands that take it.
	lines, commands := map[string][]string{}, map[string][]string{}
	for _, topic := range option.Topics {
		eachFlag(topic, func(command string, f *pflag.Flag) {
			line := fmt.Sprintf("| `%s` | %s", strings.TrimSpace(flagSynopsis(f, p)), strings.ReplaceAll(flagHelp(f, p), "*", `\*`))
			if commands[line] == nil {
				lines[topic] = append(lines[topic], line)
			}
			commands[line] = append(commands[line], command)
		})
	}
	for _, topic := range option.Topics {
		slices.SortStableFunc(lines[topic], func(a, b string) int { return strings.Compare(flagIn(a), flagIn(b)) })
		heading := strings.Replace(strings.TrimSuffix(p.Text("help:topic."+topic), ":"), "Flags", "Everyday flags", 1)
		page += "\n## " + heading + "\n\n| Flag | Meaning | Commands |\n|---|---|---|\n"
		for _, line := range lines[topic] {
			page += line + " | " + strings.Join(commands[line], ", ") + " |\n"
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(path); string(saved) != page {
		t.Errorf("docs/flags.md is out of date (%v): run go test ./internal/cli -update", err)
	}
}

func flagIn(line string) string { return regexp.MustCompile(`--[-\w]+`).FindString(line) }

func TestAPlaceholderIsNotOneOfTheValues(t *testing.T) {
	amongChoices := regexp.MustCompile("`\\w+`(, \\w+,| or \\w+:)|: `\\w+`")
	for _, topic := range option.Topics {
		eachFlag(topic, func(command string, f *pflag.Flag) {
			if amongChoices.MatchString(f.Usage) {
				t.Errorf("%s --%s: %s", command, f.Name, f.Usage)
			}
		})
	}
}

func TestEveryFlagHasHelpAndAPlaceholderInEveryLanguage(t *testing.T) {
	helpIn := func(language message.Language) (usages []string) {
		c := &call{Request: &request.Request{Values: request.Values{}}}
		c.Language = language
		for _, cmd := range allCommands(c) {
			cmd.Flags().VisitAll(func(f *pflag.Flag) { usages = append(usages, f.Usage) })
		}
		return usages
	}
	english := helpIn(message.English)
	for _, language := range []message.Language{message.Simplified, message.Traditional} {
		for k, usage := range helpIn(language) {
			if usage == "" || strings.Count(usage, "`") != strings.Count(english[k], "`") {
				t.Errorf("%q is %q in %s", english[k], usage, language)
			}
		}
	}
}

func TestTheHelpOfExerciseListsJustTheFlagsThatItTakes(t *testing.T) {
	values := map[string]string{
		"rule": "margin", "transfer": "hardlims", "epochs": "5", "margin": "0", "multiclass": "argmax", "weights": "1,2",
		"init": "random", "class-weight": "balanced", "penalty": "l2", "arithmetic": "float64", "max-updates": "3",
	}
	for _, o := range option.Of("exercise") {
		if o.Group != option.Learning {
			continue
		}
		given := "--" + o.Name + "=" + cmp.Or(values[o.Name], "1")
		status := Run(t.Context(), []string{"exercise", "-o", t.TempDir(), given}, nil, io.Discard, io.Discard)
		if refused := status != 0; refused != o.HiddenBy("exercise") {
			t.Errorf("%s gives the status %d", given, status)
		}
	}
}
