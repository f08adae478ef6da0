package setup

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
)

// Login returns the command that signs in to a Microsoft mailbox.
func Login(configPath func() string) *cobra.Command {
	var browser bool
	command := &cobra.Command{
		Use:   "login",
		Short: "Sign in to a Microsoft mailbox (OAuth2)",
		Long: `Sign in to an Outlook.com or Microsoft 365 mailbox. You enter a code in a browser, on any device.
Many organisations block that. With --browser you open a link instead; if the browser is on another
machine, its last page will fail to load, and you paste that page's address here.
The token is saved and renews itself; a running daemon takes up a new one without a restart.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cfg, err := config.Load(configPath())
			if err != nil {
				return err
			}
			if !cfg.UsesOAuth2() {
				return exit.Refused(errors.New("this mailbox uses a password, so there is nothing to sign in to; " +
					"login is for servers with auth: oauth2"))
			}
			out := command.OutOrStdout()
			if browser {
				err = cfg.SignInWithBrowser(command.Context(), command.InOrStdin(), func(page string) {
					fmt.Fprintf(out, "Open this link, and sign in as %s:\n\n%s\n\n"+
						"If the browser ends on a page at localhost that does not load, paste its address here.\n",
						cfg.IMAP.Username, page)
				})
			} else {
				err = cfg.SignIn(command.Context(), func(page, code string) {
					fmt.Fprintf(out, "Open %s, enter the code %s, and sign in as %s.\n", page, code, cfg.IMAP.Username)
				})
			}
			if err != nil {
				return exit.Refused(err)
			}
			fmt.Fprintf(out, "Signed in; the token is in %s. Test the mailbox: chesspost doctor\n",
				cfg.OAuth2.TokenFile)
			return nil
		},
	}
	command.Flags().BoolVar(&browser, "browser", false, "sign in by a link instead of a code")
	return command
}
