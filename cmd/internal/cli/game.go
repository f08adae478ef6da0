package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/eventfile"
	"chesspost/internal/results"
	"chesspost/tourney"
)

func (a *app) gameCommand() *cobra.Command {
	return commandGroup("game", "Show a game, enter a turn or give a ruling",
		a.gameShowCommand(), a.journalCommand(), a.moveCommand(), a.promptCommand(), a.annotateCommand(),
		a.onBehalf(tourney.Resign, "Resign for a player who asked to"),
		a.onBehalf(tourney.OfferDraw, "Offer a draw for a player, or accept the open offer"),
		a.onBehalf(tourney.Claim, "Make a player's claim of a draw, or of a win on time"),
		a.resultCommand(), a.provisionalCommand(), a.takebackCommand(), a.extendCommand(),
		a.plainRuling(tourney.Annul, "Remove a game's result, so that play goes on",
			"The result was entered for the wrong game"),
		a.plainRuling(tourney.Reinstate, "Undo a loss on time", "The prompt never arrived"),
		a.plainRuling(tourney.Pause, "Stop a game's clock, and play no move until it is resumed",
			"An appeal is being heard"),
		a.plainRuling(tourney.Resume, "End a game's pause, or its wait for the director", "The appeal is settled"))
}

// gameRequest makes a command whose first argument is a game.
func (a *app) gameRequest(
	c *cobra.Command, build func(game tourney.GameID, rest []string) (tourney.Request, error),
) *cobra.Command {
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		game, err := parseGame(args[0])
		if err != nil {
			return nil, err
		}
		return build(game, args[1:])
	})
}

func (a *app) moveCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "move GAME TURN...",
		Short: "Enter the turn of the player to move",
		Long: `Enter the turn of the player to move. It is refereed like any other, and played whole or not at all.
For a player on paper, give the day on which they received our letter and the day of their
postmark: only the time between those counts. Add --player and --turn as their reply slip prints
them, and a slip that is typed against the wrong game, or a second time, is refused.`,
		Example: `  chesspost game move 12 'e5, Nc6'
  chesspost game move 12 --player ann --turn 3 'Nf3, d4, Bg5' --received 2027-01-18 --posted '21 Jan 2027'`,
	}
	var r tourney.EnterTurn
	flags := c.Flags()
	received := flags.String("received", "", "the `DATE` on which the player received our letter")
	posted := flags.String("posted", "", "the `DATE` of the reply's postmark")
	flags.StringVar((*string)(&r.Player), "player", "", "refuse the turn unless this `PLAYER` is to move")
	flags.IntVar(&r.Number, "turn", 0, "refuse the turn unless the one that is due has this `NUMBER`")
	flags.StringVar(&r.Chat, "chat", "", "the player's `TEXT` for the opponent")
	flags.BoolVar(&r.Draw, "draw", false, "offer a draw with the turn")
	flags.BoolVar(&r.Explain, "explain", false, "if the turn is refused, tell the player why")
	return a.gameRequest(c, func(game tourney.GameID, turn []string) (_ tourney.Request, err error) {
		r.Game, r.Turn = game, strings.Join(turn, " ")
		if r.Received, err = parseDate("--received", *received); err != nil {
			return nil, err
		}
		r.Posted, err = parseDate("--posted", *posted)
		return r, err
	})
}

// parseDate reads a date that may be left out.
func parseDate(name, text string) (tourney.Date, error) {
	if text == "" {
		return "", nil
	}
	date, err := eventfile.ParseDateNear(text, time.Now())
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return date, nil
}

func (a *app) promptCommand() *cobra.Command {
	return a.gameRequest(&cobra.Command{
		Use:     "prompt GAME",
		Short:   "Send the player to move the prompt again",
		Long:    "Send the player to move the prompt again. A clock that is running runs on.",
		Example: `  chesspost game prompt 12`,
	}, func(game tourney.GameID, _ []string) (tourney.Request, error) {
		return tourney.PromptAgain{Game: game}, nil
	})
}

// onBehalf makes the command for something that a player asked on paper.
func (a *app) onBehalf(command tourney.Command, short string) *cobra.Command {
	return a.gameRequest(&cobra.Command{
		Use:     string(command) + " GAME PLAYER",
		Short:   short,
		Example: fmt.Sprintf("  chesspost game %s 12 ann", command),
	}, func(game tourney.GameID, rest []string) (tourney.Request, error) {
		return tourney.EnterCommand{Game: game, Player: tourney.PlayerID(rest[0]), Command: command}, nil
	})
}

// ruling makes the command for a ruling. detail reads the argument after the game.
func (a *app) ruling(
	c *cobra.Command, action tourney.Action, detail func(r *tourney.Ruling, text string) error,
) *cobra.Command {
	reason, pairAgain := reasonFlag(c), new(bool)
	changeResults := []tourney.Action{tourney.SetResult, tourney.Annul, tourney.Reinstate, tourney.TakeBack}
	if slices.Contains(changeResults, action) {
		c.Flags().BoolVar(pairAgain, "pair-again", false,
			"if this changes who goes on in a knockout, cancel the later games that it affects")
	}
	return a.gameRequest(c, func(game tourney.GameID, rest []string) (tourney.Request, error) {
		r := tourney.Ruling{Game: game, Action: action, Reason: *reason, PairAgain: *pairAgain}
		if len(rest) > 0 {
			if err := detail(&r, rest[0]); err != nil {
				return nil, err
			}
		}
		return r, nil
	})
}

func (a *app) plainRuling(action tourney.Action, short, sampleReason string) *cobra.Command {
	return a.ruling(&cobra.Command{
		Use:     string(action) + " GAME",
		Short:   short,
		Example: fmt.Sprintf("  chesspost game %s 12 --reason '%s'", action, sampleReason),
	}, action, nil)
}

func (a *app) resultCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "result GAME RESULT",
		Short: "Rule on a game's result",
		Long: `End a game, or change its result. RESULT is 1-0, 0-1, 1/2-1/2, 0-0 for a game that both lose,
or void for one that is to count for nothing.`,
		Example: `  chesspost game result 12 1-0 --reason 'Adjudicated: White mates in the next series'
  chesspost game result 12 void --dry-run`,
	}
	quiet := c.Flags().Bool("quiet", false, "tell nobody, for a slip in an event that was over when it was imported")
	return a.ruling(c, tourney.SetResult, func(r *tourney.Ruling, text string) error {
		r.Quiet = *quiet
		if strings.EqualFold(strings.TrimSpace(text), "void") {
			r.Action = tourney.Void
		} else if r.Result = results.Parse(text); r.Result == "" {
			return fmt.Errorf("%q is not a result; write 1-0, 0-1, 1/2-1/2, 0-0 or void", text)
		}
		return nil
	})
}

func (a *app) provisionalCommand() *cobra.Command {
	return a.ruling(&cobra.Command{
		Use:   "provisional GAME RESULT",
		Short: "Give a slow game of a Swiss a result for pairing only",
		Long: `Give a game of a Swiss a result by which the next round is paired. The game and its clock go on, and only
its real result counts in the table. The round begins as soon as every game has one result or the other.`,
		Example: `  chesspost game provisional 12 1/2-1/2`,
	}, tourney.Provisional, func(r *tourney.Ruling, text string) error {
		if r.Result = results.Parse(text); r.Result == "" {
			return fmt.Errorf("%q is not a result; write 1-0, 0-1, 1/2-1/2 or 0-0", text)
		}
		return nil
	})
}

func (a *app) takebackCommand() *cobra.Command {
	return a.ruling(&cobra.Command{
		Use:   "takeback GAME [TURNS]",
		Short: "Take back the last turn, or several",
		Example: `  chesspost game takeback 12 --reason 'I misread the card'
  chesspost game takeback 12 2 --dry-run`,
	}, tourney.TakeBack, func(r *tourney.Ruling, text string) (err error) {
		if r.Turns, err = strconv.Atoi(text); err != nil || r.Turns < 1 {
			return fmt.Errorf("%q is not a number of turns; write 1 or more", text)
		}
		return nil
	})
}

func (a *app) extendCommand() *cobra.Command {
	return a.ruling(&cobra.Command{
		Use:     "extend GAME TIME",
		Short:   "Give the player to move more time",
		Example: `  chesspost game extend 12 3d --reason 'In hospital'`,
	}, tourney.Extend, func(r *tourney.Ruling, text string) (err error) {
		r.Extra, err = parseSpan("the extra time", text)
		return err
	})
}
