package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"chesspost/tourney"
)

func (a *app) withdrawCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "withdraw ID PLAYER",
		Short: "Take a player out of an event",
		Long: `Take a player out of an event. The stage's "withdrawal" setting, or --rule, says what becomes of
their games: void cancels them all, keep cancels the unfinished ones, forfeit gives those to the
opponents, and fide is void if fewer than half are finished, and else forfeit.`,
		Example: `  chesspost withdraw pfr-2027 bob --dry-run
  chesspost withdraw pfr-2027 bob --rule keep --reason 'Ill health'`,
	}
	reason := reasonFlag(c)
	rule := c.Flags().String("rule", "", "the `RULE` for this withdrawal alone: void, keep, forfeit or fide")
	completeFlag(c, "rule", []string{"void", "keep", "forfeit", "fide"})
	s := newSender(c)
	return a.withOffice(c, func(o *office, args []string) error {
		return asFlag(s.send(o, tourney.Withdraw{
			Event: tourney.EventID(args[0]), Player: tourney.PlayerID(args[1]),
			Reason: *reason, Rule: tourney.WithdrawalRule(strings.ToLower(*rule)),
		}))
	})
}

func (a *app) readmitCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "readmit ID PLAYER",
		Short: "Undo a withdrawal",
		Long: `Undo a withdrawal. Games that it cancelled after their end get their results back, and the others go
on from where they stood, with a full allowance. A result that you have since ruled stands.`,
		Example: `  chesspost readmit pfr-2027 bob --reason 'Home from hospital'`,
	}
	reason := reasonFlag(c)
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.Readmit{Event: tourney.EventID(args[0]), Player: tourney.PlayerID(args[1]), Reason: *reason}, nil
	})
}
