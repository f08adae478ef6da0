// Package cli is the command line: it parses, asks the office or the referee, and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"os/user"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/demo"
	"chesspost/cmd/internal/exit"
	"chesspost/cmd/internal/setup"
)

// version is set by a release build: -ldflags "-X chesspost/cmd/internal/cli.version=1.0.0".
var version string

// Main runs the command that os.Args names, and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	root := Root()
	failOnMistypedBuiltIns(root)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil, errors.Is(err, errShown):
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "chesspost: interrupted")
	default:
		fmt.Fprintln(os.Stderr, "chesspost:", strings.TrimSpace(printable(err.Error())))
		if who, unknown := user.Current(); unknown == nil && errors.Is(err, fs.ErrPermission) {
			fmt.Fprintf(os.Stderr, "It runs as the user %s. Name a file that this user may use, such as one in %s.\n",
				who.Username, os.TempDir())
		}
	}
	return exit.Code(err)
}

// errShown is a failed check whose output has already said why.
var errShown = exit.Refused(errors.New("the check failed"))

// Root returns the chesspost command, with every other below it.
func Root() *cobra.Command {
	var a app
	root := &cobra.Command{
		Use:   "chesspost",
		Short: "Run chess variant tournaments by email and by post",
		Long: `Chesspost runs correspondence tournaments of chess variants from an ordinary mailbox.

Results go to standard output; logs and progress go to standard error. The exit status is
0 for done, 1 for a request that was refused or a check that failed, and 2 for a command
that could not be run as asked. Mail that a command causes waits in the outbox for "run".`,
		Example: `  chesspost init
  chesspost tournament create championship.yaml
  chesspost tournament start pfr-2027
  chesspost run`,
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("chesspost {{.Version}}\n")
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error { return misuse(c, "%w", err) })
	root.PersistentFlags().StringVar(&a.configFlag, "config", "",
		"the config `FILE` (default: $CHESSPOST_CONFIG, else ./chesspost.yaml)")
	section(root, "Setting up and running",
		demo.Command(), setup.Init(a.configPath), setup.Login(a.configPath), setup.Doctor(a.configPath),
		a.runCommand(), a.statusCommand(), a.outboxCommand(), a.backupCommand(), a.restoreCommand(), a.verifyCommand(),
		a.consoleCommand(), a.signOutCommand(), a.handoverCommand(), a.takeoverCommand())
	section(root, "Events, games and players",
		a.tournamentCommand(), a.drawCommand(), a.gamesCommand(), a.gameCommand(),
		a.playerCommand(), a.withdrawCommand(), a.readmitCommand(), a.leaveCommand(), a.announceCommand(),
		a.lettersCommand())
	section(root, "The society's other business", a.ballotCommand(), a.solvingCommand())
	section(root, "Publishing",
		a.standingsCommand(), a.ratingsCommand(), a.pgnCommand(), a.publishCommand(), a.bulletinCommand(),
		a.diagramCommand())
	section(root, "The referee, which needs no config",
		checkCommand(), a.solveCommand(), perftCommand(), variantsCommand())
	a.completeEvents(root)
	return root
}

// failOnMistypedBuiltIns changes cobra's help and completion commands, which would exit with 0.
func failOnMistypedBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, c := range root.Commands() {
		switch c.Name() {
		case "completion":
			c.Args, c.RunE = nil, noSuchSubcommand
		case "help":
			c.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		}
	}
}

func section(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
