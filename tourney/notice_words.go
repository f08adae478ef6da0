package tourney

import (
	"time"

	"chesspost/tourney/internal/store"
)

// noteWords records that a member may have written to the director, which stands in the way of a loss on time.
func (t *noticeTx) noteWords(writer PlayerID, arrived time.Time) {
	if last := wroteTable.Get(t.tx, store.Text(writer)); last == nil || last.Before(arrived) {
		wroteTable.Put(t.tx, store.Text(writer), arrived)
	}
}

// passOn sends the director a member's words. It reports false if that member has had their share for a day,
// which is half of the answers allowed in an hour. The digest then lists the mail.
func (t *noticeTx) passOn(writer PlayerID, letter letter) bool {
	t.noteWords(writer, letter.Arrived)
	if !t.allowDaily("letters "+string(writer), max(t.options.AnswersPerHour/2, 1)) {
		t.keepStray(letter.Stray)
		return false
	}
	n := notice{Title: letter.Title, Text: letter.Text, Quote: letter.Words, Thread: Thread{ReplyTo: letter.From}}
	g, number := t.findGame(letter.Game), int(inboxTable.Next(t.tx))
	t.alert(g, n)
	forOpponent := g != nil && t.plays(t.directorOf(g), g)
	inboxTable.Put(t.tx, store.Number(number), openLetter{letter, number, writer, forOpponent})
	return true
}

// mostStrays is how many mails a day are kept for the digest.
const mostStrays = 50

// keepStray notes, for the digest, a mail that nobody has read.
func (t *noticeTx) keepStray(s Stray) {
	if t.options.DigestEvery > 0 && t.allowDaily("strays", mostStrays) {
		strayTable.Put(t.tx, store.Number(strayTable.Next(t.tx)), s)
	}
}

// takeStrays removes and returns the mails that have been noted.
func (t *noticeTx) takeStrays() []Stray {
	strays := strayTable.List(t.tx, "")
	strayTable.DeleteIf(t.tx, func(*Stray) bool { return true })
	return strays
}
