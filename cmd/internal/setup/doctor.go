package setup

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/doctor"
	"chesspost/internal/span"
)

// Doctor returns the command that tests the mail set-up.
func Doctor(configPath func() string) *cobra.Command {
	var wait string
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
			cfg, err := config.Load(configPath())
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			var failed []string
			doctor.Run(command.Context(), cfg, configPath(), timeout.Duration(), func(f doctor.Finding) {
				if printFinding(out, f); f.Verdict == doctor.Failed {
					failed = append(failed, f.Check)
				}
			})
			if len(failed) > 0 {
				return exit.Refused(errors.New("these checks failed: " + strings.Join(failed, ", ")))
			}
			fmt.Fprintln(out, "\nThe mailbox is ready.")
			return nil
		},
	}
	command.Flags().StringVar(&wait, "wait", "1m", "how long to wait for the test mail")
	return command
}

func printFinding(out io.Writer, f doctor.Finding) {
	const columns = "%-5s %-9s %s\n"
	fmt.Fprintf(out, columns, f.Verdict, f.Check, f.Text)
	for _, remedy := range f.Remedies {
		fmt.Fprintf(out, columns, "", "", "Remedy: "+remedy)
	}
}
