package cli

import (
	"cmp"
	"runtime/debug"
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
		cmd.Long = p.Text(id, "choices", message.List(lessonNames()))
	}
	if !cmd.HasParent() {
		cmd.Version = p.Print(buildVersion())
		cmd.SetVersionTemplate(p.Text("help:version", "version", "{{.Version}}") + "\n")
	}
	if cmd.HasSubCommands() {
		cmd.Args, cmd.RunE = unknownCommand, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	cmd.DisableFlagsInUseLine = true
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	cmd.Flags().SortFlags = false
	kind := ""
	if option.ByHand(cmd.Name()) {
		kind = ".by-hand"
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		text := func(variant string) string { return p.Language.Template("help:flag." + flag.Name + variant) }
		flag.Usage = cmp.Or(text("."+cmd.Name()), text(kind), text(""))
	})
	for _, sub := range cmd.Commands() {
		describe(sub, p)
	}
}

// helpOf returns a command's page of help. Cobra's own would be in English, and aligned by bytes.
func helpOf(cmd *cobra.Command, p message.Printer) string {
	use := message.New("help:use_flags", "use", cmd.UseLine())
	commands := report.Grid{Left: 3}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			use = message.New("help:use_command", "use", cmd.CommandPath())
			commands.Add("", sub.Name(), sub.Short)
		}
	}

	sections := []string{cmp.Or(cmd.Long, cmd.Short) + "\n", p.Text("help:usage") + "\n  " + p.Print(use) + "\n"}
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
		if rule := cmd.Flags().Lookup("rule"); rule != nil && topic == option.Topics[0] {
			sections = append(sections, p.Text("help:rules")+"\n"+explainRules(rule, p))
		}
	}
	if cmd.HasSubCommands() {
		sections = append(sections, p.Text("help:more", "command", cmd.CommandPath())+"\n")
	}
	return strings.Join(sections, "\n")
}

// anyCommand is the topic of the flags that are not in the table of options, such as --help.
const anyCommand = "general"

func flagsUnder(cmd *cobra.Command, topic string) (flags []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		own := anyCommand
		if o := option.Find(flag.Name); o.Name != "" {
			own = o.Topic(cmd.Name())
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

func buildVersion() any {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return message.New("help:from_source")
}
