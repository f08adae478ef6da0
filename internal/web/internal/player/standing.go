package player

import (
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

// standing is a game with the words that say how it stands for one of its players.
type standing struct {
	tourney.OwnGame
	variant *rules.Variant
	reader  msg.Reader
	now     time.Time
	// letters is the language in whose piece letters moves are shown, as in mail.
	letters rules.Language
}

// standingOf words a game for its player, whether or not they have signed in.
func standingOf(v *page.Visit, own tourney.OwnGame) (standing, error) {
	variant, err := own.Rules()
	letters := v.Addressee().Spelling()
	return standing{OwnGame: own, variant: variant, reader: v.Reader(), now: v.Now, letters: letters}, err
}

// loadGame reads the visit's game, with what is private to its player only if they have signed in.
func loadGame(v *page.Visit, private bool) (standing, error) {
	own, err := v.Office.OwnGame(v.Now, v.Game.Seat(v.Side).Person, v.Game.ID, private)
	if err != nil {
		return standing{}, err
	}
	return standingOf(v, own)
}

func (s standing) Playing() bool              { return s.Status == tourney.Playing }
func (s standing) OwnTurn() bool              { return s.Playing() && s.ToMove == s.Side }
func (s standing) Opponent() string           { return s.Seat(s.Side.Other()).Label() }
func (s standing) VariantName() rules.Text    { return s.variant.NameText() }
func (s standing) Colour() rules.Text         { return s.Side.Text() }
func (s standing) Spell(moves string) string  { return s.variant.Spell(moves, s.letters) }
func (s standing) Moment(at time.Time) string { return s.reader.Moment(at) }
func (s standing) OfferedDraw() bool          { return s.DrawOffer != nil && *s.DrawOffer == s.Side }
func (s standing) MayAcceptDraw() bool        { return s.DrawOffer != nil && *s.DrawOffer != s.Side }
func (s standing) join(moves []string) string { return s.Spell(s.variant.Join(moves)) }

func (s standing) language() rules.Language { return rules.Language(s.reader.Language) }

// worded puts the referee's words into the player's language and letters.
func (s standing) worded(texts ...rules.Text) []string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = text.Spelt(s.letters).In(s.language())
	}
	return words
}

// LastTurn is the latest turn with its number, if there is one.
func (s standing) LastTurn() string { return s.numbered(len(s.Turns) - 1) }

func (s standing) numbered(turn int) string {
	before, err := s.Position(turn)
	if err != nil {
		return ""
	}
	return before.Label() + " " + s.join(s.Turns[turn].Moves)
}

// Result says in a word or two how the game ended for the player.
func (s standing) Result() string {
	switch {
	case s.Status == tourney.Cancelled:
		return s.reader.Say("play.cancelled")
	case s.Game.Result == rules.WinFor(s.Side):
		return s.reader.Say("play.won")
	case s.Game.Result == rules.Draw:
		return s.reader.Say("play.drawn")
	}
	return s.reader.Say("play.lost")
}

// Clock says by when the turn is due, or why no clock runs.
func (s standing) Clock() string {
	say, yours, left := s.reader.Say, s.OwnTurn(), s.Deadline.Sub(s.now)
	switch {
	case s.Untold:
		return say("play.untold_clock")
	case !yours && s.Stopped != "" && len(s.Turns) > 0 && s.now.Sub(s.Turns[len(s.Turns)-1].At) < time.Minute:
		return "" // the opponent's prompt is on its way
	case s.Stopped != "":
		return english.Sentence(say("mail.clock.stopped", "Yours", yours, "Reason", s.Stopped))
	case s.Deadline.IsZero():
		return ""
	case left >= 0:
		return say("mail.clock.deadline", "Yours", yours, "Deadline", s.Moment(s.Deadline), "Left", left)
	}
	return say("mail.clock.passed", "Yours", yours, "Deadline", s.Moment(s.Deadline))
}

// ReserveNote says what the player to move may draw on after the deadline, if anything.
func (s standing) ReserveNote() string {
	say, yours := s.reader.Say, s.OwnTurn()
	switch {
	case s.Reserve <= 0 || s.Deadline.IsZero() || !s.Expires.After(s.now):
		return ""
	case s.Deadline.After(s.now):
		return say("mail.clock.reserve", "Yours", yours, "Reserve", s.Reserve, "Expires", s.Moment(s.Expires))
	}
	return say("mail.clock.reserve_in_use", "Yours", yours, "Expires", s.Moment(s.Expires))
}

// BankNote gives both players' time, if the event has a time bank.
func (s standing) BankNote() string {
	if s.Banks == nil {
		return ""
	}
	left := s.Banks.Left
	return s.reader.Say("bank.yours", "Yours", left[s.Side], "Opponent", s.Opponent(), "Theirs", left[s.Side.Other()])
}
