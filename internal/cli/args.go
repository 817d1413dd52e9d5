package cli

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/perceptron/perceptron/internal/message"
)

// flagError retells an error of package pflag.
func flagError(cmd *cobra.Command, err error) error {
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if e.GetSpecifiedShortnames() != "" {
			return message.New("cli:unknown_flag", "flag", "-"+e.GetSpecifiedShortnames())
		}
		return unknownFlag(cmd, "--"+e.GetSpecifiedName())
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return message.New("cli:needs_value", "flag", e.GetFlag().Name)
	}
	if e, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return message.New("cli:bad_flag", "flag", e.GetSpecifiedFlag())
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause, own := errors.AsType[*message.Message](err)
		if !own { // It is a switch of cobra's, such as --help.
			cause = message.New("cli:wants.bool")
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
	return suggest(message.New("cli:unknown_command", "name", args[0], "command", cmd.CommandPath()), cmd, args[0])
}

// unknownFlag refuses a flag. Cobra suggests only commands, so it is asked about one for each flag.
func unknownFlag(cmd *cobra.Command, typed string) error {
	flags := &cobra.Command{SuggestionsMinimumDistance: 1}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		flags.AddCommand(&cobra.Command{Use: "--" + flag.Name, Hidden: flag.Hidden, Run: func(*cobra.Command, []string) {}})
	})
	return suggest(message.New("cli:unknown_flag", "flag", typed), flags, typed)
}

// suggest gives err the hint of those commands of a parent that look like what was typed.
func suggest(err error, parent *cobra.Command, typed string) error {
	if alike := parent.SuggestionsFor(typed); len(alike) > 0 {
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
