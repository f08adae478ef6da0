package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/weblink"
	"chesspost/tourney"
)

func (a *app) consoleCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "console",
		Short: "Print a link that signs the director in to the console, in a browser",
		Long: `Print, on the last line, a link that signs the director in. It works once, within half an hour.
The pages are served by "run" when the config has web.listen, and need no public address.`,
		Example: `  chesspost console`,
	}
	return a.withOffice(c, func(o *office, _ []string) error {
		web := o.cfg.Web
		if web.Listen == "" {
			return fmt.Errorf("the web is off; add this line to %s, and start \"chesspost run\" again:\n"+
				"  web: {listen: 127.0.0.1:8080}", a.configPath())
		}
		secret, err := control.SignInLink(o.Client, time.Now(), o.cfg.Director)
		if errors.Is(err, tourney.ErrNoDatabase) {
			return fmt.Errorf(`%s has no database; start "chesspost run" first, which makes one`, o.cfg.DataDir)
		} else if err != nil {
			return err
		}
		if !o.ViaDaemon() {
			note(c, `The daemon is not running, so the link will not open until you start "chesspost run".`)
		} else if !web.Listening() {
			note(c, `Nothing answers at %s. Start "chesspost run" again, so that it reads web.listen.`, web.Listen)
		}
		if local := web.Local(); local != "" && local != web.Base() {
			note(c, "On this computer, it may begin with %s instead of %s.", local, web.Base())
		}
		_, err = fmt.Fprintf(c.OutOrStdout(), "Open this link to sign in as the director. It works once:\n%s\n",
			weblink.SignIn(web.Base(), secret))
		return err
	})
}

func (a *app) signOutCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "sign-out [PLAYER]",
		Short: "Sign a member, the director or a deputy out of the web, on every device",
		Long: `End someone's sessions on the web, as for a lost phone. Links that they have not used lapse too.
They can sign in again with a new link.`,
		Example: `  chesspost sign-out ann
  chesspost sign-out --official director@example.org`,
	}
	official := c.Flags().String("official", "", "the director's or a deputy's `ADDRESS`, instead of a player")
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		if (len(args) == 0) == (*official == "") {
			return nil, misuse(c, "name a player, or give --official")
		}
		return tourney.SignOut{Player: tourney.PlayerID(optional(args, 0)), Official: *official}, nil
	})
}
