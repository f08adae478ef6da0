package tourney

import (
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// Letter is a member's words for the director, which have not yet been dealt with.
type Letter struct {
	Number  int
	Writer  PlayerID
	Name    string
	Arrived time.Time
	// From is the address that it came from.
	From, Subject string
	Game          GameID // that it is about, if any
	Words         string
	// Remarks are the office's own, such as a doubt about who sent it.
	Remarks []string
}

// Inbox returns the members' letters that are for the desk's user, oldest first.
func (d *Desk) Inbox() ([]Letter, error) {
	return query(d.office, time.Time{}, func(t *officeTx) (letters []Letter) {
		for _, l := range inboxTable.Under(t.tx, "") {
			if !t.mayRead(l) {
				continue
			}
			remarks := slices.DeleteFunc(l.Text, func(m msg.Message) bool { return m.ID == "words.how_to_rule" })
			letters = append(letters, Letter{
				Number: l.Number, Writer: l.Writer, Name: t.player(l.Writer).Name, Arrived: l.Arrived, From: l.From,
				Subject: l.Subject, Game: l.Game, Words: l.Words, Remarks: t.director().Paragraphs(remarks...),
			})
		}
		return letters
	})
}

// mayRead keeps a letter that was meant for a deputy from a director who has since come to rule on their own game.
func (t *officeTx) mayRead(l *openLetter) bool {
	if g := t.findGame(l.Game); g != nil {
		return t.deskRules(g) && (l.ForOpponent || !t.veiled(g))
	}
	return !t.atDeputysDesk()
}

// SettleLetters takes letters out of [Desk.Inbox]. An Answer, if there is one, goes to each writer's own address.
type SettleLetters struct {
	Numbers []int
	Answer  string
}

func (r SettleLetters) apply(t *officeTx) error {
	if err := checkLength(r.Answer, "desk.answer_too_long"); err != nil {
		return err
	}
	for _, number := range r.Numbers {
		l := inboxTable.Get(t.tx, store.Number(number))
		if l == nil || t.options.atDesk != "" && !t.mayRead(l) {
			return refused("desk.no_letter")
		}
		inboxTable.Delete(t.tx, store.Number(number))
		name, answer := t.player(l.Writer).Name, strings.TrimSpace(r.Answer)
		if answer == "" {
			t.say("desk.settled", "Name", name, "Arrived", l.Arrived)
			continue
		}
		n := note("desk.answer", "Arrived", l.Arrived, "Words", english.Clip(english.OneLine(l.Words), longestName),
			"Deputy", t.atDeputysDesk())
		t.queue(n.quoting(answer).to(l.Writer))
		t.say("desk.answered", "Name", name, "Arrived", l.Arrived)
	}
	return nil
}
