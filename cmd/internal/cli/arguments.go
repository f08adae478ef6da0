package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/span"
	"chesspost/internal/suggest"
	"chesspost/tourney"
)

func misuse(c *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%w; see \"%s --help\"", fmt.Errorf(format, args...), c.CommandPath())
}

// asUsage checks the arguments against the command's usage line, such as "enter ID [FILE]" or "drop MAIL...".
func asUsage(c *cobra.Command, args []string) error {
	var required []string
	words := strings.Fields(c.Use)[1:]
	for _, word := range words {
		if word[0] != '[' {
			required = append(required, strings.TrimSuffix(word, "..."))
		}
	}
	switch {
	case len(args) < len(required):
		return misuse(c, "missing %s", strings.Join(required[len(args):], " and "))
	case len(args) > len(words) && !strings.Contains(c.Use, "..."):
		return misuse(c, "%q is one argument too many (put quotes round one that has spaces)", args[len(words)])
	default:
		return nil
	}
}

// commandGroup returns a command that only holds others.
func commandGroup(name, short string, subcommands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: short, RunE: noSuchSubcommand,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	command.AddCommand(subcommands...)
	return command
}

// noSuchSubcommand is the body of a command group. Left to cobra, a mistyped subcommand would exit with 0.
func noSuchSubcommand(c *cobra.Command, args []string) error {
	names := each(c.Commands(), (*cobra.Command).Name)
	if len(args) == 0 {
		return misuse(c, "%q needs one of these after it: %s", c.Name(), strings.Join(names, ", "))
	}
	if _, isNumber := tourney.ParseGameID(args[0]); isNumber {
		return misuse(c, `the command comes first, as in "%s show %s"`, c.CommandPath(), args[0])
	}
	return fmt.Errorf(`there is no command %q%s "%s --help" lists them`,
		c.Name()+" "+args[0], cmp.Or(suggest.Hint(args[0], names), ";"), c.CommandPath())
}

// choice is a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if c.value = strings.ToLower(word); !slices.Contains(c.words, c.value) {
		return fmt.Errorf("choose from %s", strings.Join(c.words, ", "))
	}
	return nil
}

func (c *choice) json() bool { return c.value == "json" }

func formatFlag(c *cobra.Command, others ...string) *choice {
	format := &choice{value: "text", words: append([]string{"text", "json"}, others...)}
	c.Flags().Var(format, "format", "the form of the output")
	completeFlag(c, "format", format.words)
	return format
}

// completeFlag gives the shell a flag's values to complete.
func completeFlag(c *cobra.Command, flag string, words []string) {
	complete := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, complete))
}

func parseGame(text string) (tourney.GameID, error) {
	id, ok := tourney.ParseGameID(strings.TrimSpace(text))
	if !ok {
		return 0, fmt.Errorf(`there is no game %q; a game has a number, which "chesspost games ID" lists`, text)
	}
	return id, nil
}

func parseSpan(name, text string) (time.Duration, error) {
	length, err := span.Parse(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return length.Duration(), nil
}

func playerIDs(words []string) []tourney.PlayerID {
	return each(words, func(word string) tourney.PlayerID { return tourney.PlayerID(strings.TrimSpace(word)) })
}

// optional returns the argument at i, or "".
func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
