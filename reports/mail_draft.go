package reports

import (
	"cmp"
	"fmt"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/zones"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// draft is a notice being put into words, for a mail or for a letter.
type draft struct {
	body.Body
	n      tourney.Notice
	club   Club
	paper  bool
	reader msg.Reader
	title  string
	// start and now are the first and the present position of the notice's game, if its moves may be shown.
	start, now *rules.Position
	// general is what a letter says only once, however many of its games it is true of.
	general []string
	// isPart is set if it is one section of a mail about several games, and parts are the sections of such a mail.
	isPart bool
	parts  []*draft
}

// medium is where a notice is to stand.
type medium int

const (
	inMail medium = iota
	inLetter
	inBundle
)

// noticeTopics gives each topic the method that drafts it, and says what its notice must hold.
// A new topic is an entry here, with its wording in the catalogue mail.toml.
var noticeTopics = map[tourney.Topic]struct {
	write                 func(*draft)
	needsGame, needsEvent bool
}{
	tourney.TopicWelcome:   {write: (*draft).welcome, needsEvent: true},
	tourney.TopicPrompt:    {write: (*draft).prompt, needsGame: true},
	tourney.TopicReminder:  {write: (*draft).prompt, needsGame: true},
	tourney.TopicReceipt:   {write: (*draft).receipt, needsGame: true},
	tourney.TopicHeld:      {write: (*draft).held, needsGame: true},
	tourney.TopicRefusal:   {write: (*draft).refusal},
	tourney.TopicConfirm:   {write: (*draft).confirm},
	tourney.TopicResult:    {write: (*draft).result, needsGame: true},
	tourney.TopicBoard:     {write: (*draft).gameAsItStands, needsGame: true},
	tourney.TopicTrial:     {write: (*draft).trial, needsGame: true},
	tourney.TopicGames:     {write: (*draft).gamesInPlay},
	tourney.TopicPGN:       {write: (*draft).note},
	tourney.TopicSolving:   {write: (*draft).problems},
	tourney.TopicMarks:     {write: (*draft).marks},
	tourney.TopicHelp:      {write: (*draft).help},
	tourney.TopicStandings: {write: (*draft).standings},
	tourney.TopicRound:     {write: (*draft).standings},
	tourney.TopicBallot:    {write: (*draft).ballot},
	tourney.TopicNote:      {write: (*draft).note},
	tourney.TopicAlert:     {write: (*draft).alert},
	tourney.TopicDigest:    {write: (*draft).digest},
	tourney.TopicProbe:     {write: (*draft).probe},
}

// newDraft begins a draft. Times are always written with their zone, so falling back on UTC misleads nobody.
func newDraft(n tourney.Notice, club Club, where medium) *draft {
	reader := msg.Reader{Language: msg.Language(n.To.MailLanguage), Zone: zones.Named(n.To.TimeZone, time.UTC)}
	return &draft{n: n, club: club, paper: where == inLetter, isPart: where == inBundle, reader: reader}
}

func draftNotice(n tourney.Notice, club Club, where medium) (*draft, error) {
	topic, known := noticeTopics[n.Topic]
	switch {
	case !known:
		return nil, fmt.Errorf("write notice %d: its topic, %q, is unknown", n.ID, n.Topic)
	case (topic.needsGame || where == inBundle) && n.Game == nil:
		return nil, fmt.Errorf("write notice %d: a %s needs a game", n.ID, n.Topic)
	case n.Topic == tourney.TopicBallot && n.Ballot == nil:
		return nil, fmt.Errorf("write notice %d: it lacks its ballot", n.ID)
	case (n.Topic == tourney.TopicSolving || n.Topic == tourney.TopicMarks) && !isOfOneSolver(n.Solving):
		return nil, fmt.Errorf("write notice %d: a %s needs problems, and one solver's sheet", n.ID, n.Topic)
	case topic.needsEvent && n.Event == nil:
		return nil, fmt.Errorf("write notice %d: a %s needs an event", n.ID, n.Topic)
	}
	d := newDraft(n, club, where)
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
	if !d.isPart {
		d.AddToOpening(d.nextStep())
		d.signOff()
	}
	return d, nil
}

// say puts an entry of the catalogue into the recipient's words.
func (d *draft) say(id msg.ID, facts ...any) string { return d.reader.Say(id, facts...) }

// tell adds an entry of the catalogue as a block.
func (d *draft) tell(kind body.Kind, id msg.ID, facts ...any) { d.Add(kind, d.say(id, facts...)) }

// lines returns an entry of the catalogue that has several lines.
func (d *draft) lines(id msg.ID) []string { return d.reader.Paragraphs(msg.New(id)) }

// setTitle begins the mail with a title. If the notice has its own, that is used instead.
func (d *draft) setTitle(id msg.ID, facts ...any) {
	d.title = cmp.Or(describe.Line(d.n.Title), d.say(id, facts...))
	if name := d.eventName(); name != "" && body.BeginsLikeCommand(d.title) { // so that it needs no mark
		d.Add(body.Title, d.say("mail.title_in_event", "Event", name, "Title", d.title))
		return
	}
	d.Add(body.Title, d.title)
}

// noticeText adds the notice's own text, and then what it quotes.
func (d *draft) noticeText() {
	d.Add(body.Paragraph, d.n.Text...)
	d.AddWords(d.n.Quote)
	d.conditionalMoves()
}

// conditionalMoves shows the recipient their own lines.
func (d *draft) conditionalMoves() {
	if len(d.n.Lines) == 0 {
		return
	}
	d.tell(body.Paragraph, "mail.lines.intro", "Opponent", d.opponent())
	for _, line := range d.n.Lines {
		d.Add(body.Moves, d.spell(line))
	}
	if d.n.Code == "" {
		d.tell(body.Paragraph, "mail.lines.how_to_change")
	}
}

// ruling adds the notice's own text, and the reason that it quotes.
func (d *draft) ruling() {
	d.Add(body.Paragraph, d.n.Text...)
	d.conditionalMoves()
	if describe.Line(d.n.Quote) != "" {
		d.tell(body.Paragraph, "mail.reason")
		d.AddWords(d.n.Quote)
	}
}

// quoteAfter adds the turn that the notice quotes, if any, after a label.
func (d *draft) quoteAfter(label msg.ID, facts ...any) {
	if quote := describe.Lines(d.n.Quote); len(quote) > 0 {
		d.tell(body.Paragraph, label, facts...)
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
	allowance := t.Sub(d.n.At).Abs()
	if d.n.Event != nil {
		allowance = d.allowance()
	}
	if allowance <= shortAllowance {
		return d.reader.ExactMoment(t)
	}
	return d.reader.Moment(t)
}

// plays reports whether the recipient has a side in the notice's game.
func (d *draft) plays(side rules.Color) bool { return d.n.Side != nil && *d.n.Side == side }

// player names the player of a side in the notice's game.
func (d *draft) player(side rules.Color) string { return nameOf(d.n.Game.Seat(side)) }

// opponent names the recipient's opponent in the notice's game.
func (d *draft) opponent() string {
	if d.n.Game == nil || d.n.Side == nil {
		return d.say("mail.your_opponent")
	}
	return d.player(d.n.Side.Other())
}

// toMove reports whether the notice's game waits for the recipient.
func (d *draft) toMove() bool {
	g := d.n.Game
	return g != nil && g.Status == tourney.Playing && d.plays(g.ToMove)
}

// awaitsTurn reports whether the recipient is to move, in a game that takes moves.
func (d *draft) awaitsTurn() bool { return d.toMove() && !d.n.Game.OnHold }
