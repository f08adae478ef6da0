package reports

import (
	"cmp"
	"fmt"
	"time"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// draft is a notice being put into words, for a mail or for a letter.
type draft struct {
	body.Body
	n     tourney.Notice
	club  Club
	paper bool
	zone  *time.Location
	title string
	// start and now are the first and the present position of the notice's game, if its moves may be shown.
	start, now *rules.Position
}

// noticeTopics gives each topic its writer, and says what that cannot do without.
var noticeTopics = map[tourney.Topic]struct {
	write                 func(*draft)
	needsGame, needsEvent bool
}{
	tourney.TopicWelcome:   {write: (*draft).welcome, needsEvent: true},
	tourney.TopicPrompt:    {write: (*draft).prompt, needsGame: true},
	tourney.TopicReminder:  {write: (*draft).prompt, needsGame: true},
	tourney.TopicReceipt:   {write: (*draft).receipt, needsGame: true},
	tourney.TopicRefusal:   {write: (*draft).refusal},
	tourney.TopicConfirm:   {write: (*draft).confirm},
	tourney.TopicResult:    {write: (*draft).result, needsGame: true},
	tourney.TopicBoard:     {write: (*draft).gameAsItStands, needsGame: true},
	tourney.TopicTrial:     {write: (*draft).trial, needsGame: true},
	tourney.TopicGames:     {write: (*draft).gamesInPlay},
	tourney.TopicHelp:      {write: (*draft).help},
	tourney.TopicStandings: {write: (*draft).standings},
	tourney.TopicNote:      {write: (*draft).note},
	tourney.TopicAlert:     {write: (*draft).alert},
	tourney.TopicDigest:    {write: (*draft).digest},
	tourney.TopicProbe:     {write: (*draft).probe},
}

func draftNotice(n tourney.Notice, club Club, paper bool) (*draft, error) {
	topic, known := noticeTopics[n.Topic]
	switch {
	case !known:
		return nil, fmt.Errorf("write notice %d: its topic, %q, is unknown", n.ID, n.Topic)
	case topic.needsGame && n.Game == nil:
		return nil, fmt.Errorf("write notice %d: a %s needs a game", n.ID, n.Topic)
	case topic.needsEvent && n.Event == nil:
		return nil, fmt.Errorf("write notice %d: a %s needs an event", n.ID, n.Topic)
	}
	d := &draft{n: n, club: club, paper: paper, zone: describe.Zone(n.To.TimeZone)}
	if g := n.Game; g != nil && !g.Hidden {
		var err error
		if d.start, err = g.Position(0); err == nil {
			d.now, err = g.Position(len(g.Turns))
		}
		if err != nil {
			return nil, fmt.Errorf("write notice %d about game %v: %w", n.ID, g.ID, err)
		}
	}
	topic.write(d)
	d.signOff()
	return d, nil
}

// open gives the mail its title, which is the notice's own if it has one.
func (d *draft) open(title string) {
	d.title = cmp.Or(describe.Line(d.n.Title), title)
	d.Add(body.Title, d.title)
}

// officeWords adds what the office has to say, and then what it quotes.
func (d *draft) officeWords() {
	d.Add(body.Paragraph, d.n.Text...)
	d.Add(body.Moves, describe.Lines(d.n.Quote)...)
}

// ruling adds what the office has to say, and the reason that it quotes.
func (d *draft) ruling() {
	d.Add(body.Paragraph, d.n.Text...)
	d.labelled("The reason given:")
}

// labelled adds what the office quotes, if anything, after some words that say what it is.
func (d *draft) labelled(label string) {
	if quote := describe.Lines(d.n.Quote); len(quote) > 0 {
		d.Add(body.Paragraph, label)
		d.Add(body.Moves, quote...)
	}
}

func (d *draft) eventName() string {
	var name string
	switch n := d.n; {
	case n.Game != nil:
		name = n.Game.EventName
	case n.Event != nil:
		name = n.Event.Settings.Name
	case n.Standings != nil:
		name = n.Standings.Name
	}
	return describe.Shorten(name, longestEventName)
}

// shortAllowance is the time for a turn up to which seconds matter.
const shortAllowance = 2 * time.Hour

// moment writes a time in the recipient's zone.
func (d *draft) moment(t time.Time) string {
	if e := d.n.Event; e != nil && e.Settings.ReplyWithin <= shortAllowance || e == nil && t.Sub(d.n.At).Abs() <= shortAllowance {
		return describe.ExactMoment(t.In(d.zone))
	}
	return describe.Moment(t.In(d.zone))
}

// plays reports whether the recipient has a side in the notice's game.
func (d *draft) plays(side rules.Color) bool { return d.n.Side != nil && *d.n.Side == side }

// who names the player of a side at the start of a sentence.
func (d *draft) who(side rules.Color) string {
	if d.plays(side) {
		return "You"
	}
	return nameOf(d.n.Game.Seat(side))
}

// toMove reports whether the notice's game waits for the recipient.
func (d *draft) toMove() bool {
	g := d.n.Game
	return g != nil && g.Status == tourney.Playing && d.plays(g.ToMove)
}
