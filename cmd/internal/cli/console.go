package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
)

func (a *app) consoleCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "console",
		Short:   "Print a link that signs the director in on the web",
		Example: `  chesspost console`,
	}
	return a.withOffice(c, func(o *office, _ []string) error {
		if o.cfg.Web.Listen == "" {
			return errors.New("the config has no web.listen")
		}
		secret, err := control.SignInLink(o.Client, time.Now(), o.cfg.Director)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(c.OutOrStdout(), o.cfg.Web.Base()+"/signin/"+secret)
		return err
	})
}
