package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

func (a *app) tournamentCommand() *cobra.Command {
	return commandGroup("tournament", "Create, start and manage events",
		a.createCommand(), a.updateCommand(), a.deleteCommand(), a.enterCommand(), a.startCommand(), a.advanceCommand(),
		a.eventListCommand(), a.eventShowCommand(), a.pauseEventCommand(), a.resumeEventCommand(),
		a.substituteCommand(), a.importCommand(), a.exportCommand())
}

// checkable is a request that can be checked without a database.
type checkable interface {
	tourney.Request
	Check(ownAddress string) error
}

// checkIfNew finds a request's faults before a database is made for it. One that exists does so itself,
// since it may know a player whose address is not given.
func (o *office) checkIfNew(r checkable) error {
	if _, err := os.Stat(daemon.DatabasePath(o.cfg)); err == nil {
		return nil
	}
	return r.Check(o.cfg.Address)
}

// sendFromFile sends a request whose faults have their places in a file.
func (s *sender) sendFromFile(o *office, source *eventfile.List, r checkable) error {
	warn(s.command, source.Warnings...)
	if err := o.checkIfNew(r); err != nil {
		return source.Locate(err)
	}
	return source.Locate(s.send(o, r))
}

func (a *app) createCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "create FILE",
		Short: "Store an event from its tournament file",
		Long: `Store an event and its players from a tournament file. Nothing is sent until the event starts.
Keys that the file leaves out are taken from the config's event_defaults.
A fault in the file or its entry list is named with its line or row, and nothing is stored.`,
		Example: `  chesspost tournament create championship.yaml
  chesspost tournament create championship.yaml --dry-run`,
	}
	s, decoding := newSender(c), encodingFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		file, err := eventfile.Read(args[0], o.cfg.TimeZone, *decoding)
		if err != nil {
			return err
		}
		if err := file.Inherit(o.cfg.EventDefaults); err != nil {
			return err
		}
		o.create = !s.dryRun
		err = s.sendFromFile(o, &file.List, file.Creation())
		if s.dryRun && errors.Is(err, tourney.ErrNoDatabase) {
			change := fmt.Sprintf("Created %s, with %s, in a new database.",
				file.Settings.ID, english.Count(len(file.Entrants), "player"))
			return s.report(o, tourney.Outcome{Changes: []string{change}})
		}
		return err
	})
}

func (a *app) updateCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "update FILE",
		Short: "Change an event's settings from its edited file",
		Long: `Read an event's tournament file again and apply what has changed. Before the start, players who
are new in the file are entered. What has already shaped games (the variant, the start, stages
begun) cannot change. To correct a player's details, use "chesspost player edit".
The event keeps the event_defaults that it was created with, whatever the config says now.`,
		Example: `  chesspost tournament update championship.yaml --dry-run`,
	}
	s, decoding := newSender(c), encodingFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		file, err := eventfile.Read(args[0], o.cfg.TimeZone, *decoding)
		if err != nil {
			return err
		}
		if file.Settings.ID == "" {
			return file.Locate(file.Creation().Check(o.cfg.Address))
		}
		event, err := control.Event(o.Client, file.Settings.ID)
		if err != nil {
			return err
		}
		if err := file.Inherit(event.Defaults); err != nil {
			return err
		}
		return s.sendFromFile(o, &file.List, tourney.AmendEvent{Settings: file.Settings, Entrants: file.Entrants})
	})
}

func (a *app) deleteCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "delete ID",
		Short:   "Remove an event that has not started",
		Long:    `Remove an event that has not started, with its entries. Its players are not told.`,
		Example: `  chesspost tournament delete pfr-2027`,
	}
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.DeleteEvent{Event: tourney.EventID(args[0])}, nil
	})
}

func publicFlag(c *cobra.Command) *string {
	return c.Flags().String("public", "", "the public `NUMBER` that \"draw commit\" named, as it was published")
}

func (a *app) startCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "start ID",
		Short: "Draw the first stage and send its first mail",
		Long: `Draw the groups, pairings and start positions of the first stage, welcome the players and
prompt White in every game. After "chesspost draw commit", give the public number.`,
		Example: `  chesspost tournament start pfr-2027 --dry-run
  chesspost tournament start pfr-2027
  chesspost tournament start pfr-2027 --public '4 11 23 30 38 45'`,
	}
	public := publicFlag(c)
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.StartEvent{Event: tourney.EventID(args[0]), Public: *public}, nil
	})
}

func (a *app) advanceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "advance ID",
		Short: "Start the next stage with the qualifiers",
		Long: `Start the next stage, once the last has ended. A tie across the qualifying line is yours to
settle with --choose. The place of a qualifier who declines goes to the next in that group.
While a knockout is being played, --choose says who goes on from a match that is tied after its replay.`,
		Example: `  chesspost tournament advance pfr-2027 --dry-run
  chesspost tournament advance pfr-2027 --choose ann --decline bob`,
	}
	choose := c.Flags().StringSlice("choose", nil, "the tied `PLAYERS` who go through")
	decline := c.Flags().StringSlice("decline", nil, "the `PLAYERS` who give up their places")
	public := publicFlag(c)
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.AdvanceEvent{
			Event: tourney.EventID(args[0]), Choose: playerIDs(*choose), Decline: playerIDs(*decline), Public: *public,
		}, nil
	})
}

func (a *app) pauseEventCommand() *cobra.Command {
	return a.eventClocks(false, &cobra.Command{
		Use:     "pause ID",
		Short:   "Stop every clock of an event",
		Example: `  chesspost tournament pause pfr-2027 --reason 'Postal strike'`,
	})
}

func (a *app) resumeEventCommand() *cobra.Command {
	return a.eventClocks(true, &cobra.Command{
		Use:     "resume ID",
		Short:   "Start the clocks of a paused event again",
		Example: `  chesspost tournament resume pfr-2027`,
	})
}

func (a *app) eventClocks(resume bool, c *cobra.Command) *cobra.Command {
	reason := reasonFlag(c)
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.PauseEvent{Event: tourney.EventID(args[0]), Resume: resume, Reason: *reason}, nil
	})
}

func (a *app) substituteCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "substitute ID OUT [IN]",
		Short: "Give the games of a player who never began to another",
		Long: `Give the games of player OUT, who has not moved in this stage, to a substitute: player IN, whom
the office already knows, or the newcomer whom the flags describe.`,
		Example: `  chesspost tournament substitute pfr-2027 bob dee
  chesspost tournament substitute pfr-2027 bob --name 'Eve Sample' --email eve@example.org`,
	}
	person, reason, s := entrantFlags(c), reasonFlag(c), newSender(c)
	return a.withOffice(c, func(o *office, args []string) error {
		if len(args) == 3 {
			person.ID = args[2]
		}
		if person.ID+person.Name+person.Email == "" {
			return misuse(c, "name the substitute: a known player's id, or --name and --email")
		}
		in, err := entrantFrom(*person)
		if err != nil {
			return err
		}
		return asFlag(s.send(o, tourney.Substitute{
			Event: tourney.EventID(args[0]), Out: tourney.PlayerID(args[1]), In: in, Reason: *reason,
		}))
	})
}
