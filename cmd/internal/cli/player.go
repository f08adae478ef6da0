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
	return commandGroup("player", "Add and list members, and correct their details",
		a.playerAddCommand(), a.playerListCommand(), a.playerShowCommand(), a.playerEditCommand(),
		a.playerForgetCommand())
}

type playerJSON struct {
	ID           tourney.PlayerID   `json:"id"`
	OtherIDs     []tourney.PlayerID `json:"other_ids"`
	Name         string             `json:"name"`
	Email        string             `json:"email"`
	OtherEmails  []string           `json:"other_emails"`
	Postal       string             `json:"postal"`
	TimeZone     string             `json:"time_zone"`
	Language     rules.Language     `json:"language"`
	Leave        []tourney.Leave    `json:"leave"`
	Events       []tourney.EventID  `json:"tournaments"`
	Unsubscribed bool               `json:"unsubscribed"`
	// SharesWith are the others who have one of their addresses.
	SharesWith   []tourney.PlayerID `json:"shares_address_with"`
	Forgotten    bool               `json:"forgotten"`
	NoReceipts   bool               `json:"no_receipts"`
	DailyMail    bool               `json:"daily_mail"`
	MailLanguage rules.Language     `json:"mail_language"`
}

func (o *office) players() ([]playerJSON, error) {
	players, err := control.Players(o.Client)
	addressesOf := func(p tourney.Player) []string { return slices.Concat(strings.Fields(p.Email), p.OtherEmails) }
	owners := map[string][]tourney.PlayerID{}
	for _, p := range players {
		for _, address := range addressesOf(p) {
			owners[address] = append(owners[address], p.ID)
		}
	}
	return each(players, func(p tourney.Player) playerJSON {
		var sharers []tourney.PlayerID
		for _, address := range addressesOf(p) {
			sharers = append(sharers, owners[address]...)
		}
		slices.Sort(sharers)
		sharers = slices.DeleteFunc(slices.Compact(sharers), func(id tourney.PlayerID) bool { return id == p.ID })
		return playerJSON{
			ID: p.ID, OtherIDs: list(p.OtherIDs), Name: p.Name, Email: p.Email, OtherEmails: list(p.OtherEmails),
			Postal: p.Postal, TimeZone: p.TimeZone, Language: p.Language, MailLanguage: p.MailLanguage,
			Leave: list(p.Leave), Events: list(p.Events), SharesWith: list(sharers), Forgotten: p.Forgotten,
			Unsubscribed: p.Unsubscribed, NoReceipts: p.NoReceipts, DailyMail: p.DailyMail,
		}
	}), err
}

func (p playerJSON) notes() string {
	var notes []string
	if p.Unsubscribed {
		notes = append(notes, "unsubscribed")
	}
	if p.NoReceipts {
		notes = append(notes, "receipts off")
	}
	if p.DailyMail {
		notes = append(notes, "mail daily")
	}
	if len(p.SharesWith) > 0 {
		notes = append(notes, "shares an address with "+joined(p.SharesWith))
	}
	return strings.Join(notes, "; ")
}

func (a *app) playerListCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "list [ID]",
		Short: "List all members, or the players of one event",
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
		if slices.ContainsFunc(players, func(player playerJSON) bool { return player.notes() != "" }) {
			headings = append(headings, "NOTES")
		}
		tabulate(p, headings, players, func(player playerJSON) []string {
			email := cmp.Or(player.Email, onlyIf(player.Forgotten, "(forgotten)"),
				onlyIf(player.Postal == "", "(no address)"), "(by post)")
			row := []string{string(player.ID), player.Name, email, joined(player.Events), player.notes()}
			return row[:len(headings)]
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
		var owners []playerJSON
		for _, p := range players {
			if matches(string(p.ID)) {
				return p, nil
			}
			if matches(p.Email) || slices.ContainsFunc(p.OtherEmails, matches) {
				owners = append(owners, p)
			}
			ids = append(ids, string(p.ID))
		}
		if len(owners) == 1 {
			return owners[0], nil
		} else if len(owners) > 1 {
			return playerJSON{}, fmt.Errorf("%s is shared; give one of these ids: %s",
				args[0], joined(each(owners, func(p playerJSON) tourney.PlayerID { return p.ID })))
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
		"Time zone", zone.String(), "Mail in", player.MailLanguage.Name(), "Piece letters", player.Language.Name(),
		"Leave", joined(leave), "Events", joined(player.Events), "Notes", player.notes(),
	)
}

func (a *app) playerEditCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "edit PLAYER",
		Short: "Correct a player's name, addresses or settings",
		Long: `Correct a player's details in every event. Only what the flags name is changed. After --email the
old address no longer counts as the player's; --email '' makes them a player on paper. With
--postal unknown and no email they have no address, and are sent nothing.`,
		Example: `  chesspost player edit ann --email ann@example.net
  chesspost player edit ann --add-email ann@work.example.org --time-zone Europe/Berlin --mail-language de
  chesspost player edit bob --email ann@example.org --shares-address
  chesspost player edit ann --unsubscribed=false`,
	}
	person := personFlags(c)
	add := c.Flags().StringSlice("add-email", nil, "further `ADDRESSES` that the player may write from")
	remove := c.Flags().StringSlice("remove-email", nil, "further `ADDRESSES` that no longer count")
	shares := c.Flags().Bool("shares-address", false, "allow a new address that another person has too")
	unsubscribed := c.Flags().Bool("unsubscribed", false,
		"send no mail that is not about the player's own games; =false sends it again")
	noReceipts := c.Flags().Bool("no-receipts", false, "send no receipt for a plain turn; =false sends them again")
	daily := c.Flags().Bool("daily-mail", false,
		"gather prompts, reminders and results into one mail a day; =false sends each at once")
	c.MarkFlagsOneRequired("name", "email", "postal", "time-zone", "language", "mail-language", "add-email",
		"remove-email", "shares-address", "unsubscribed", "no-receipts", "daily-mail")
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
			MailLanguage: ifGiven(c, "mail-language", e.MailLanguage),
			AddEmails:    append(e.OtherEmails, *add...), RemoveEmails: *remove,
			SharesAddress: *shares, Unsubscribed: ifGiven(c, "unsubscribed", *unsubscribed),
			NoReceipts: ifGiven(c, "no-receipts", *noReceipts), DailyMail: ifGiven(c, "daily-mail", *daily),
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
		from, fromErr := eventfile.ParseDateNear(args[1], time.Now())
		to, toErr := eventfile.ParseDateNear(args[2], time.Now())
		return tourney.GrantLeave{Player: player, From: from, To: to, Exceptional: *exceptional}, cmp.Or(fromErr, toErr)
	})
}
