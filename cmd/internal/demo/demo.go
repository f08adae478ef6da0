// Package demo shows chesspost at work with no config or network: sample players write to
// the real daemon through mail servers that live in memory.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
)

// eventsTimeout is many times what the events take, so it ends only a demo that is stuck.
const eventsTimeout = 3 * time.Minute

// Command returns the demo command.
func Command() *cobra.Command {
	c := &cobra.Command{
		Use:   "demo",
		Short: "Watch sample players play whole events by mail, or play a game yourself",
		Long: `Play two whole events through the real daemon, with sample players and mail servers that live
in memory. It needs no config or network. The story goes to standard error and the crosstables
to standard output. The mail, the site, a bulletin, the games, a config and the database are
left in a directory. A later demo there replaces them, with whatever you added to the database,
and touches nothing else.

With --play you have White against a sample player. Each line that you type is mailed as your
reply; or answer from your own mail program, with the settings shown. It ends with the game, at
the end of the input, or on Ctrl-C.

With --web it serves a club in mid-season on this computer, and prints two links for your
browser: one as the controller, and one as a player whose opponents answer. Ctrl-C stops it.`,
		Example: `  chesspost demo
  chesspost demo --dir demo
  chesspost demo --play --variant extinction
  chesspost demo --web`,
		Args: cobra.NoArgs,
	}
	dir := c.Flags().String("dir", "", "the `DIR` in which to leave everything (default: a new temporary one)")
	play := c.Flags().Bool("play", false, "play one game against a sample player")
	variantKey := c.Flags().String("variant", "progressive", "the `VARIANT` for --play")
	variantFile := c.Flags().String("variant-file", "", "the `FILE` that defines a variant of your own, for --play")
	c.MarkFlagsMutuallyExclusive("variant", "variant-file")
	web := c.Flags().Bool("web", false, "open a club in mid-season in your browser")
	c.RunE = func(c *cobra.Command, _ []string) error {
		switch {
		case !*play && c.Flags().Changed("variant"):
			return errors.New("--variant chooses the game for --play: give both, or neither")
		case !*play && *variantFile != "":
			return errors.New("--variant-file chooses the game for --play: give both, or neither")
		case *play && *web:
			return errors.New("--play is a game by mail, and --web a club in the browser: give one of them")
		case *web:
			listen, err := freeAddress()
			if err != nil {
				return err
			}
			return withClub(*dir, listen, c.ErrOrStderr(), func(cl *club) error {
				return serveSeason(c.Context(), cl, c.InOrStdin(), c.OutOrStdout())
			})
		case !*play:
			return withClub(*dir, "", c.ErrOrStderr(), func(cl *club) error {
				return runAndReport(c.Context(), cl, c.OutOrStdout(), eventsTimeout)
			})
		}
		variant, err := variantLine(*variantKey, *variantFile)
		if err != nil {
			return err
		}
		return withClub(*dir, "", c.ErrOrStderr(), func(cl *club) error {
			return playFriendly(c.Context(), cl, variant, c.InOrStdin(), c.OutOrStdout())
		})
	}
	return c
}

// runAndReport runs the sample events within a time limit, writes the outputs and prints the standings.
func runAndReport(ctx context.Context, c *club, out io.Writer, limit time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := runEvents(limited, c)
	if err == nil {
		err = c.writeOutputs(limited)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && limited.Err() != nil:
		return fmt.Errorf("the demo had not finished after %v, and was stopped; the daemon's log is %s",
			limit, c.folder.path(logName))
	case err != nil:
		return err
	}
	if err := c.printStandings(out); err != nil {
		return err
	}
	c.printNextSteps("games championship", "game show 1", "draw show championship", "standings extinction --format csv")
	c.commentary.print("\nOr play a game yourself, by mail or in the browser:\n  %s demo --play\n  %[1]s demo --web",
		program())
	return nil
}
