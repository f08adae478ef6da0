package tourney

import (
	"errors"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/zones"
	"chesspost/rules"
)

// noticeTx is the layer that tells people things: by notices, in the journal, and in a request's outcome.
type noticeTx struct {
	recordTx
	outcome           Outcome
	changes, warnings []msg.Message
	// optionalMails counts the optional notices that have been queued, and spared names those who wanted none.
	optionalMails int
	spared        []string
	// onPaper holds those for whom a notice is to be printed. Each gets one letter.
	onPaper []PlayerID
	// told has the reader of each notice that has been queued.
	told []addressee
}

// addressee is a player, or else an address.
type addressee struct {
	player  PlayerID
	address string
}

func (t *noticeTx) countLetter(p PlayerID) {
	if !slices.Contains(t.onPaper, p) {
		t.onPaper = append(t.onPaper, p)
		t.outcome.Letters++
	}
}

// say tells the director what a request changed.
func (t *noticeTx) say(id msg.ID, facts ...any) { t.changes = append(t.changes, msg.New(id, facts...)) }

func (t *noticeTx) warn(id msg.ID, facts ...any) {
	t.warnings = append(t.warnings, msg.New(id, facts...))
}

// says starts a list of paragraphs.
func says(id msg.ID, facts ...any) []msg.Message { return []msg.Message{msg.New(id, facts...)} }

// refusal is why something cannot be done, in paragraphs for whoever asked.
type refusal []msg.Message

func refused(id msg.ID, facts ...any) error { return refusal(says(id, facts...)) }

func (r refusal) text(reader msg.Reader) string { return reader.Text(msg.Join(r...)) }
func (r refusal) Error() string                 { return r.text(msg.English) }

// reasons returns the paragraphs that explain an error.
func reasons(err error) []msg.Message {
	if why, ok := errors.AsType[refusal](err); ok {
		return why
	}
	return []msg.Message{msg.Message(rules.ErrorText(err))}
}

// spelt gives the referee's moves in a message a reader's piece letters.
func spelt(m msg.Message, spelling rules.Language) msg.Message {
	return msg.Message(rules.Text(m).Spelt(spelling))
}

// readerFor returns a player as a reader. For nil, that is English in the director's time zone.
func (t *noticeTx) readerFor(p *Player) msg.Reader {
	reader := msg.Reader{Zone: t.zoneOf(p)}
	if p != nil {
		reader.Language = msg.Language(p.MailLanguage)
	}
	return reader
}

// director returns the reader of outcomes, queries and the journal.
func (t *noticeTx) director() msg.Reader { return t.options.reader() }

func (options Options) reader() msg.Reader {
	return msg.Reader{Zone: options.Zone, Console: options.consoleWords}
}

// zoneOf returns a player's time zone, or the director's.
func (t *noticeTx) zoneOf(p *Player) *time.Location {
	if p == nil {
		return t.options.Zone
	}
	return zones.Named(p.TimeZone, t.options.Zone)
}

// label names a game and its players.
func (t *noticeTx) label(g *game) msg.Message {
	return msg.New("game.label", "ID", g.ID,
		"White", t.distinctName(g.Event, g.Players[rules.White]),
		"Black", t.distinctName(g.Event, g.Players[rules.Black]))
}

// spell writes moves in the piece letters in which one player of a game is shown them.
func (t *noticeTx) spell(g *game, side rules.Color, moves string) string {
	return g.position().Variant().Spell(moves, t.player(g.Players[side]).Spelling())
}

// sentence gives a clause or a title its capital and its full stop.
func sentence(clause msg.Message) msg.Message {
	return msg.New("game.sentence", "Clause", clause)
}
