package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/eventfile"
	"chesspost/internal/suggest"
	"chesspost/internal/zones"
	"chesspost/rules"
	"chesspost/tourney"
)

func (a *app) playerCommand() *cobra.Command {
	return commandGroup("player", "List players and correct their details",
		a.playerListCommand(), a.playerShowCommand(), a.playerEditCommand(), a.playerForgetCommand())
}

type playerJSON struct {
	ID          tourney.PlayerID   `json:"id"`
	OtherIDs    []tourney.PlayerID `json:"other_ids"`
	Name        string             `json:"name"`
	Email       string             `json:"email"`
	OtherEmails []string           `json:"other_emails"`
	Postal      string             `json:"postal"`
	TimeZone    string             `json:"time_zone"`
	Language    rules.Language     `json:"language"`
	Leave       []tourney.Leave    `json:"leave"`
	Events      []tourney.EventID  `json:"tournaments"`
}

func (o *office) players() ([]playerJSON, error) {
	players, err := control.Players(o.Client)
	return each(players, func(p tourney.Player) playerJSON {
		return playerJSON{
			p.ID, list(p.OtherIDs), p.Name, p.Email, list(p.OtherEmails), p.Postal,
			p.TimeZone, p.Language, list(p.Leave), list(p.Events),
		}
	}), err
}

func (a *app) playerListCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "list [ID]",
		Short: "List the players of every event, or of one",
		Example: `  chesspost player list
  chesspost player list pfr-2027 --format json`,
	}
	return view(a, c, func(o *office, args []string) ([]playerJSON, error) {
		players, err := o.players()
		if err != nil || len(args) == 0 {
			return players, err
		}
		event, err := control.Event(o.Client, tourney.EventID(args[0]))
		return slices.DeleteFunc(players, func(p playerJSON) bool {
			return !slices.Contains(p.Events, event.Settings.ID)
		}), err
	}, func(_ *office, p *page, players []playerJSON) {
		headings := []string{"ID", "NAME", "EMAIL", "EVENTS"}
		tabulate(p, headings, players, func(player playerJSON) []string {
			return []string{string(player.ID), player.Name, cmp.Or(player.Email, "(by post)"), joined(player.Events)}
		})
	})
}

func (a *app) playerShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "show PLAYER",
		Short: "Show a player's details and leave",
		Example: `  chesspost player show ann
  chesspost player show ann@example.org`,
	}
	return view(a, c, func(o *office, args []string) (playerJSON, error) {
		players, err := o.players()
		if err != nil {
			return playerJSON{}, err
		}
		var ids []string
		matches := func(name string) bool { return name != "" && strings.EqualFold(name, args[0]) }
		for _, p := range players {
			names := append([]string{string(p.ID), p.Email}, p.OtherEmails...)
			if slices.ContainsFunc(names, matches) {
				return p, nil
			}
			ids = append(ids, string(p.ID))
		}
		lacksID := func(p playerJSON) bool { return !slices.Contains(p.OtherIDs, tourney.PlayerID(args[0])) }
		if bearers := slices.DeleteFunc(players, lacksID); len(bearers) == 1 {
			return bearers[0], nil
		}
		hint := cmp.Or(suggest.Hint(args[0], ids), ";")
		return playerJSON{}, fmt.Errorf(`there is no player %q%s "chesspost player list" lists them`, args[0], hint)
	}, writePlayer)
}

func writePlayer(o *office, p *page, player playerJSON) {
	p.line("%s (%s)\n", player.Name, player.ID)
	zone := zones.Named(player.TimeZone, o.cfg.TimeZone)
	day := func(t time.Time) tourney.Date { return tourney.DateOf(t.In(zone)) }
	leave := each(player.Leave, func(l tourney.Leave) string {
		return fmt.Sprintf("%s to %s", day(l.From), day(l.To.Add(-time.Nanosecond)))
	})
	p.facts(
		"Email", player.Email, "Other emails", joined(player.OtherEmails),
		"Postal", strings.ReplaceAll(player.Postal, "\n", "; "),
		"Time zone", zone.String(), "Language", player.Language.Name(),
		"Leave", joined(leave), "Events", joined(player.Events),
	)
}

func (a *app) playerEditCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "edit PLAYER",
		Short: "Correct a player's name, addresses or settings",
		Long: `Correct a player's details in every event. Only what the flags name is changed. After --email the
old address no longer counts as the player's; --email '' makes them a player on paper.`,
		Example: `  chesspost player edit ann --email ann@example.net
  chesspost player edit ann --add-email ann@work.example.org --time-zone Europe/Berlin --language de`,
	}
	person := personFlags(c)
	add := c.Flags().StringSlice("add-email", nil, "further `ADDRESSES` that the player may write from")
	remove := c.Flags().StringSlice("remove-email", nil, "further `ADDRESSES` that no longer count")
	c.MarkFlagsOneRequired("name", "email", "postal", "time-zone", "language", "add-email", "remove-email")
	s := newSender(c)
	return a.withOffice(c, func(o *office, args []string) error {
		e, err := entrantFrom(*person)
		if err != nil {
			return err
		}
		return asFlag(s.send(o, tourney.EditPlayer{
			Player: tourney.PlayerID(args[0]), Name: ifGiven(c, "name", e.Name),
			Email: ifGiven(c, "email", e.Email), Postal: ifGiven(c, "postal", e.Postal),
			TimeZone: ifGiven(c, "time-zone", e.TimeZone), Language: ifGiven(c, "language", e.Language),
			AddEmails: append(e.OtherEmails, *add...), RemoveEmails: *remove,
		}))
	})
}

func ifGiven[T any](c *cobra.Command, flag string, value T) *T {
	if c.Flags().Changed(flag) {
		return &value
	}
	return nil
}

func (a *app) leaveCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "leave PLAYER [FROM] [TO]",
		Short: "Stop a player's clocks for some days",
		Long: `Stop a player's clocks from the day FROM to the day TO, both included, in the player's time zone.
Their opponents are told. With --cancel, give no dates.`,
		Example: `  chesspost leave ann 2027-07-01 2027-07-14
  chesspost leave ann '1 Mar 2027' '20 Apr 2027' --exceptional
  chesspost leave ann --cancel`,
	}
	cancel := c.Flags().Bool("cancel", false, "end the player's present leave, and remove any that is to come")
	exceptional := c.Flags().Bool("exceptional", false, "allow days that are past, or beyond the year's allowance")
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		player := tourney.PlayerID(args[0])
		switch {
		case *cancel && len(args) == 1:
			return tourney.CancelLeave{Player: player}, nil
		case *cancel || len(args) != 3:
			return nil, misuse(c, "give either the first and last days of the leave, or --cancel")
		}
		from, fromErr := eventfile.ParseDate(args[1])
		to, toErr := eventfile.ParseDate(args[2])
		return tourney.GrantLeave{Player: player, From: from, To: to, Exceptional: *exceptional}, cmp.Or(fromErr, toErr)
	})
}

func (a *app) announceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "announce ID [TEXT]",
		Short: "Write to every player of an event",
		Long:  `Send a text to every player of an event. Without TEXT it is read from --file, or from standard input.`,
		Example: `  chesspost announce pfr-2027 'The final starts on 1 June.' --subject 'Date of the final'
  chesspost announce pfr-2027 --file newsletter.txt`,
	}
	subject := c.Flags().String("subject", "", "the mail's `SUBJECT`")
	file := c.Flags().String("file", "", "the `FILE` that holds the text")
	decoding := encodingFlag(c)
	return a.request(c, func(_ *office, args []string) (_ tourney.Request, err error) {
		text := optional(args, 1)
		switch {
		case len(args) == 2 && *file != "":
			return nil, misuse(c, "give either the text or --file")
		case len(args) == 1, text == "-":
			if text, err = readInput(c, *file, 64<<10, *decoding); err != nil {
				return nil, err
			}
		}
		if text = strings.TrimSpace(text); text == "" {
			return nil, misuse(c, "the announcement is empty")
		}
		return tourney.Announce{Event: tourney.EventID(args[0]), Subject: *subject, Text: text}, nil
	})
}
