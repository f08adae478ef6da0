package tourney

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// eventTx is the layer that knows of players, entries, stages and standings.
type eventTx struct{ gameTx }

// Player is a person, with their private details.
type Player struct {
	ID PlayerID `json:"id"`
	// OtherIDs are those that tournament files have given them besides.
	OtherIDs    []PlayerID `json:"other_ids,omitempty"`
	Name        string     `json:"name"`
	Email       string     `json:"email,omitempty"` // empty on paper; with no Postal either, nothing is sent
	OtherEmails []string   `json:"other_emails,omitempty"`
	Postal      string     `json:"postal,omitempty"`
	TimeZone    string     `json:"time_zone,omitempty"`
	// Language is that of their piece letters, and MailLanguage that of all else that they read. Empty is English.
	Language     rules.Language `json:"language,omitempty"`
	MailLanguage rules.Language `json:"mail_language,omitempty"`
	// BoardInWords is set if they have asked for no diagrams.
	BoardInWords bool `json:"board_in_words,omitempty"`
	// Vouched is set once a list of members, or their own mail, has given their details.
	// No event's file replaces those.
	Vouched bool      `json:"vouched,omitempty"`
	Leave   []Leave   `json:"leave,omitempty"`
	Events  []EventID `json:"events,omitempty"`
	// Unsubscribed is set if they want no mail that is not about their own games.
	Unsubscribed bool `json:"unsubscribed,omitempty"`
	// NoReceipts is set if they want no receipt for a plain turn.
	NoReceipts bool `json:"no_receipts,omitempty"`
	// DailyMail is set if they want their prompts, reminders and results in one mail a day.
	DailyMail bool `json:"daily_mail,omitempty"`
	// Forgotten is set once their details have been erased. They have no address, and are sent nothing.
	Forgotten bool `json:"forgotten,omitempty"`
}

// Players returns everyone whom the office knows, in order of id.
func (o *Office) Players() ([]Player, error) {
	return query(o, time.Time{}, func(t *officeTx) []Player { return playerTable.List(t.tx, "") })
}

// Spelling returns the language in whose piece letters the player is shown moves.
func (p Player) Spelling() rules.Language { return spelling(p.Language, p.MailLanguage) }

// spelling keeps to the English letters in English mail, as far as [rules.Language.Spelling] allows.
func spelling(letters, mail rules.Language) rules.Language {
	if mail == "" {
		return letters.Spelling()
	}
	return letters
}

func (p *Player) addresses() []string {
	if p.Email == "" {
		return nil
	}
	return append([]string{p.Email}, p.OtherEmails...)
}

func tidyAddress(address string) string { return strings.ToLower(strings.TrimSpace(address)) }

func tidyAddresses(addresses []string) []string {
	var tidy []string
	for _, address := range addresses {
		tidy = append(tidy, tidyAddress(address))
	}
	slices.Sort(tidy)
	return slices.Compact(tidy)
}

func tidyPostal(postal string) string {
	var lines []string
	for line := range strings.Lines(postal) {
		if line = english.OneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func tidyLanguage(language rules.Language) rules.Language {
	parsed, _ := rules.ParseLanguage(string(language)) // already checked, and empty is English
	return parsed
}

// EditPlayer corrects a player's details in every event. A nil field stays as it is.
type EditPlayer struct {
	Player   PlayerID
	Name     *string
	Email    *string // the old address stops counting as theirs
	Postal   *string
	TimeZone *string
	Language *rules.Language
	// MailLanguage takes the piece letters along, unless they are given too or were chosen apart.
	MailLanguage *rules.Language
	AddEmails    []string
	RemoveEmails []string
	// SharesAddress allows a new address that someone else has too.
	SharesAddress bool
	Unsubscribed  *bool
	NoReceipts    *bool
	DailyMail     *bool
}

func replace[T comparable](field *T, with *T, tidy func(T) T) {
	if with != nil {
		*field = tidy(*with)
	}
}

func (r EditPlayer) apply(t *officeTx) error {
	p, removed := t.player(r.Player), tidyAddresses(r.RemoveEmails)
	if p.Forgotten {
		return refused("forget.twice", "ID", p.ID)
	}
	old := *p
	for _, address := range removed {
		if !slices.Contains(p.OtherEmails, address) {
			return refused("player.no_such_address", "Address", address, "Name", p.Name)
		}
	}
	replace(&p.Name, r.Name, english.OneLine)
	replace(&p.Email, r.Email, tidyAddress)
	replace(&p.Postal, r.Postal, knownPostal)
	replace(&p.TimeZone, r.TimeZone, strings.TrimSpace)
	if r.MailLanguage != nil {
		if err := checkMailLanguage("mail_language", *r.MailLanguage); err != nil {
			return err
		}
		p.setMailLanguage(tidyLanguage(*r.MailLanguage))
	}
	replace(&p.Language, r.Language, func(l rules.Language) rules.Language { return l })
	p.NoReceipts, p.DailyMail = *cmp.Or(r.NoReceipts, &p.NoReceipts), *cmp.Or(r.DailyMail, &p.DailyMail)
	p.OtherEmails = slices.DeleteFunc(tidyAddresses(slices.Concat(p.OtherEmails, r.AddEmails)), func(a string) bool {
		return a == p.Email || slices.Contains(removed, a)
	})
	details := Entrant{
		Name: p.Name, Email: p.Email, OtherEmails: p.OtherEmails,
		Postal: p.Postal, TimeZone: p.TimeZone, Language: p.Language,
	}
	if !old.reachable() || r.Postal != nil && tidyPostal(*r.Postal) != "" {
		details.Postal = cmp.Or(p.Postal, noAddress)
	}
	if err := details.check("", t.options.Address); err != nil {
		return err
	}
	if games := t.runningFor(p.ID); !p.reachable() && len(games) > 0 {
		return refused("details.still_playing", "Name", p.Name, "ID", p.ID, "EventID", games[0].Event)
	}
	p.Language = tidyLanguage(p.Language)
	shared := func(address string) bool { return len(t.othersAt(address, p)) > 0 }
	if r.SharesAddress && !slices.ContainsFunc(p.addresses(), shared) {
		return refused("sharing.nothing_shared", "Name", old.Name, "ID", p.ID, "Address", p.Email)
	}
	if err := t.checkSharing(p, old.addresses(), r.SharesAddress); err != nil {
		return err
	}
	t.register(p, old.addresses())
	if r.Unsubscribed != nil {
		t.setUnsubscribed(p, *r.Unsubscribed)
		t.say("member.set_unsubscribed", "Name", p.Name, "ID", p.ID, "Unsubscribed", p.Unsubscribed)
	}
	if r.NoReceipts != nil || r.DailyMail != nil {
		t.stopGathering(p)
		t.say("settings.set", "Name", p.Name, "ID", p.ID, "Daily", p.DailyMail, "NoReceipts", p.NoReceipts)
	}
	languages := cmp.Or(r.Language, r.MailLanguage) != nil
	if languages {
		t.say("settings.languages", "Name", p.Name, "ID", p.ID,
			"Mail", p.MailLanguage.Name(), "Letters", p.Language.Name())
	}
	if (languages || cmp.Or(r.Unsubscribed, r.NoReceipts, r.DailyMail) != nil) &&
		p.Name == old.Name && p.Postal == old.Postal && slices.Equal(p.addresses(), old.addresses()) {
		return nil
	}
	if r.Name != nil {
		for _, id := range p.Events {
			entry := t.findEntry(id, p.ID)
			entry.Name = p.Name
			t.saveEntry(id, entry)
		}
	}
	if p.Name != old.Name {
		t.say("player.renamed", "Old", old.Name, "Name", p.Name)
	}
	if !p.reachable() {
		t.unqueueIf(func(n notice) bool { return n.Player == p.ID })
		t.say("details.unreachable", "Name", p.Name, "ID", p.ID)
		return nil
	}
	if p.Email != old.Email {
		t.readdress(p)
	}
	reached := p.addresses()
	if reached == nil {
		reached = []string{strings.ReplaceAll(p.Postal, "\n", ", ")}
	}
	t.say("player.edited", "Name", p.Name, "ID", p.ID, "Addresses", reached)
	return nil
}

// readdress gives a player with a new address every open turn afresh, as the old one may have lost them.
func (t *eventTx) readdress(p *Player) {
	t.unbundle(p.ID)
	for _, n := range t.waitingNotices() {
		if n.Player == p.ID && n.Printed.IsZero() && n.Topic != TopicPrompt && n.Topic != TopicReminder {
			t.unqueue(n.ID)
			id := t.queue(n)
			if asked := pendingTable.Get(t.tx, store.Text(n.Code)); asked != nil {
				asked.Notice = id
				t.savePending(*asked)
			}
		}
	}
	bounced := func(g *game) bool {
		return g.mover() == p.ID && (g.Clock.Bounce.active() || g.Hold.is(holdUnreachable))
	}
	if slices.ContainsFunc(t.runningFor(p.ID), bounced) {
		t.welcomeAgain(p)
	}
	for _, g := range t.runningFor(p.ID) {
		t.journal(g, JournalNote, "player.readdressed", "Name", p.Name, "Email", p.Email)
		if g.mover() == p.ID {
			t.restartTurn(g)
			t.say("player.prompted_again", "Game", t.label(g))
		}
	}
	t.hurry(p.ID, t.now)
}

// welcomeAgain repeats the rules of each stage in which a player has yet to move, since they may never have had them.
func (t *eventTx) welcomeAgain(p *Player) {
	waiting := t.waitingNotices()
	for _, id := range p.Events {
		gr, plays := t.groupOf(t.event(id), p.ID)
		if !plays || gr.event.Phase != Running || t.findEntry(id, p.ID).Withdrawn {
			continue
		}
		moved := slices.ContainsFunc(t.gamesIn(gr, p.ID), func(g *game) bool {
			side, _ := g.sideOf(p.ID)
			return g.hasMoved(side)
		})
		if !moved && !slices.ContainsFunc(waiting, func(n notice) bool {
			return n.Topic == TopicWelcome && n.Player == p.ID && n.Event == id && n.Printed.IsZero()
		}) {
			t.welcome(gr, p.ID, nil)
		}
	}
}
