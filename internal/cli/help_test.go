package cli

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/request"
)

var update = flag.Bool("update", false, "write docs/flags.md anew")

// eachFlag visits the flags of every command under a topic, with the command's name.
func eachFlag(topic string, visit func(command string, f *pflag.Flag)) {
	c := &call{Request: &request.Request{Values: request.Values{}}}
	for _, cmd := range c.rootCommand().Commands() {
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
	for _, topic := range option.Topics {
		var lines []string
		commands := map[string][]string{}
		eachFlag(topic, func(command string, f *pflag.Flag) {
			line := fmt.Sprintf("| `%s` | %s", strings.TrimSpace(flagSynopsis(f, p)), strings.ReplaceAll(flagHelp(f, p), "*", `\*`))
			if commands[line] == nil {
				lines = append(lines, line)
			}
			commands[line] = append(commands[line], command)
		})
		slices.SortStableFunc(lines, func(a, b string) int { return strings.Compare(flagIn(a), flagIn(b)) })
		heading := strings.Replace(strings.TrimSuffix(p.Text("help:topic."+topic), ":"), "Flags", "Everyday flags", 1)
		page += "\n## " + heading + "\n\n| Flag | Meaning | Commands |\n|---|---|---|\n"
		for _, line := range lines {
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
