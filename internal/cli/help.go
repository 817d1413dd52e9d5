package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/report"
)

// describe gives cmd, its flags and its subcommands their help, from the catalogue.
func describe(cmd *cobra.Command, p message.Printer) {
	cmd.Short, cmd.Long = p.Text("help:summary."+cmd.Name()), ""
	if id := "help:details." + cmd.Name(); p.Language.Template(id) != "" {
		cmd.Long = p.Text(id, "choices", message.List(cmd.ValidArgs))
	}
	if cmd.HasSubCommands() {
		cmd.Args, cmd.RunE = unknownCommand, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	cmd.DisableFlagsInUseLine = true
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		id := "help:flag." + flag.Name
		flag.Usage = cmp.Or(p.Language.Template(id+"."+cmd.Name()), p.Language.Template(id))
	})
	for _, sub := range cmd.Commands() {
		describe(sub, p)
	}
}

// printUsage writes what follows the summary on a help page. Cobra's own would be in English, and aligned by bytes.
func printUsage(cmd *cobra.Command, p message.Printer) error {
	use := message.New("help:use_flags", "use", cmd.UseLine())
	commands := report.Grid{Left: 3}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			use = message.New("help:use_command", "use", cmd.CommandPath())
			commands.Add("", sub.Name(), sub.Short)
		}
	}

	sections := []string{p.Text("help:usage") + "\n  " + p.Print(use) + "\n"}
	if cmd.HasExample() {
		sections = append(sections, p.Text("help:examples")+"\n"+cmd.Example+"\n")
	}
	if cmd.HasSubCommands() {
		sections = append(sections, p.Text("help:commands")+"\n"+commands.Take())
	}
	for _, topic := range append(slices.Clone(option.Topics), anyCommand) {
		flags := report.Grid{Left: 3}
		for _, flag := range flagsUnder(cmd, topic) {
			flags.Add("", flagSynopsis(flag, p), flagHelp(flag, p))
		}
		if list := flags.Take(); list != "" {
			sections = append(sections, p.Text("help:topic."+topic)+"\n"+list)
		}
		if rule := cmd.Flags().Lookup("rule"); rule != nil && topic == option.Find("rule").Topic() {
			sections = append(sections, p.Text("help:rules")+"\n"+explainRules(rule, p))
		}
	}
	if cmd.HasSubCommands() {
		sections = append(sections, p.Text("help:more", "command", cmd.CommandPath())+"\n")
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), strings.Join(sections, "\n"))
	return err
}

// anyCommand is the topic of the flags that are not in the table of options, such as --help.
const anyCommand = "general"

func flagsUnder(cmd *cobra.Command, topic string) (flags []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		own := anyCommand
		if o := option.Find(flag.Name); o.Name != "" {
			own = o.Topic()
		}
		if own == topic && !flag.Hidden {
			flags = append(flags, flag)
		}
	})
	return flags
}

// explainRules gives a line to each rule that the help of the flag names.
func explainRules(flag *pflag.Flag, p message.Printer) string {
	rules := report.Grid{Left: 3}
	separates := func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') }
	var named []string
	for word := range strings.FieldsFuncSeq(flag.Usage, separates) {
		if text := p.Language.Template("help:rule." + word); text != "" && !slices.Contains(named, word) {
			rules.Add("", word, text)
			named = append(named, word)
		}
	}
	return rules.Take()
}

// flagSynopsis gives "-o, --output file".
func flagSynopsis(flag *pflag.Flag, p message.Printer) string {
	short := "    "
	if flag.Shorthand != "" {
		short = "-" + flag.Shorthand + ", "
	}
	value := p.Language.Template("help:value." + flag.Value.Type())
	if strings.Contains(flag.Usage, "`") {
		value, _ = pflag.UnquoteUsage(flag)
	}
	return short + "--" + flag.Name + " " + value
}

func flagHelp(flag *pflag.Flag, p message.Printer) string {
	_, text := pflag.UnquoteUsage(flag)
	switch {
	case flag.DefValue == "" || flag.DefValue == "false":
		return text
	case flag.Value.Type() == "string":
		return p.Text("help:default", "text", text, "value", strconv.Quote(flag.DefValue))
	}
	return p.Text("help:default", "text", text, "value", flag.DefValue)
}

// flagError retells an error of package pflag.
func flagError(_ *cobra.Command, err error) error {
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if e.GetSpecifiedShortnames() != "" {
			return message.New("cli:unknown_flag", "flag", "-"+e.GetSpecifiedShortnames())
		}
		return message.New("cli:unknown_flag", "flag", "--"+e.GetSpecifiedName())
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return message.New("cli:needs_value", "flag", e.GetFlag().Name)
	}
	if e, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return message.New("cli:bad_flag", "flag", e.GetSpecifiedFlag())
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause, own := errors.AsType[*message.Message](err)
		if !own {
			cause = message.New("cli:wants." + e.GetFlag().Value.Type())
		}
		return message.New("cli:bad_value", "flag", e.GetFlag().Name, "value", e.GetValue(), "cause", cause)
	}
	return err
}

// unknownCommand refuses any argument to a command that only holds others.
func unknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	err := message.New("cli:unknown_command", "name", args[0], "command", cmd.CommandPath())
	if alike := cmd.SuggestionsFor(args[0]); len(alike) > 0 {
		return message.WithHint(err, message.New("cli:did_you_mean", "names", message.Or(alike)))
	}
	return err
}

// takes checks that a command has one argument for each of the ids, which name them.
func takes(ids ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == len(ids) {
			return nil
		}
		var wanted []*message.Message
		for _, id := range ids {
			wanted = append(wanted, message.New(id))
		}
		return message.New("cli:takes", "command", cmd.Name(), "wanted", message.And(wanted), "n", len(args))
	}
}

func takesAtMost(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) <= most {
			return nil
		}
		return message.New("cli:takes_at_most", "command", cmd.Name(), "most", most, "n", len(args))
	}
}
