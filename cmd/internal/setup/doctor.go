package setup

import (
	"errors"
	"fmt"
	"io"
	"net/mail"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/doctor"
	"chesspost/internal/span"
)

// Doctor returns the command that tests the mail set-up.
func Doctor(configPath func() string) *cobra.Command {
	var wait, to string
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Test the mail set-up",
		Long: "Log in to both servers, search every folder, send a mail to the mailbox itself and read it back.\n" +
			"Each failure comes with its remedy, and makes the exit status 1.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			timeout, err := span.Parse(wait)
			if err != nil {
				return fmt.Errorf("--wait: %w", err)
			}
			if parsed, err := mail.ParseAddress(to); to != "" && (err != nil || parsed.Address != to) {
				return fmt.Errorf("--to: %q is not an address such as ann@example.org", to)
			}
			cfg, err := config.Load(configPath())
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			var failed []string
			options := doctor.Options{Wait: timeout.Duration(), Outside: to}
			doctor.Run(command.Context(), cfg, configPath(), options, func(f doctor.Finding) {
				printFinding(out, f)
				if f.Verdict == doctor.Failed {
					failed = append(failed, f.Check)
				}
			})
			if len(failed) > 0 {
				return exit.Refused(errors.New("these checks failed: " + strings.Join(failed, ", ")))
			}
			fmt.Fprintln(out, "\nThe mailbox is ready.")
			if to == "" {
				fmt.Fprintln(out, "Whether it may write to others was not tried: see --to.")
			}
			return nil
		},
	}
	command.Flags().StringVar(&wait, "wait", "1m", "how long to wait for the test mail")
	command.Flags().StringVar(&to, "to", "", "also send a test mail to this address, at another provider")
	return command
}

func printFinding(out io.Writer, f doctor.Finding) {
	const columns = "%-5s %-9s %s\n"
	fmt.Fprintf(out, columns, f.Verdict, f.Check, f.Text)
	for _, remedy := range f.Remedies {
		fmt.Fprintf(out, columns, "", "", "Remedy: "+remedy)
	}
}
