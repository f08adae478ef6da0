package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// JournalEntry is one line of the evidence kept on a game.
type JournalEntry struct {
	At   time.Time   `json:"at"`
	Kind JournalKind `json:"kind"`
	Text string      `json:"text"`
	// Quote is the beginning of a mail, as its sender wrote it.
	Quote string `json:"quote,omitempty"`
}

// JournalKind sorts journal entries.
type JournalKind string

// The kinds of journal entry.
const (
	JournalReceived JournalKind = "received"
	JournalSent     JournalKind = "sent"
	JournalTurn     JournalKind = "turn"
	JournalRefusal  JournalKind = "refusal"
	JournalClock    JournalKind = "clock"
	JournalRuling   JournalKind = "ruling"
	JournalResult   JournalKind = "result"
	JournalNote     JournalKind = "note"
)

// journalEntry is a JournalEntry as it is stored.
type journalEntry struct {
	At    time.Time   `json:"at"`
	Kind  JournalKind `json:"kind"`
	Text  msg.Message `json:"text"`
	Quote string      `json:"quote,omitempty"`
}

func (t *noticeTx) record(g GameID, entry journalEntry) {
	journalTable.Put(t.tx, store.Number(g)+store.Number(journalTable.Next(t.tx)), entry)
}

func (t *noticeTx) journal(g *game, kind JournalKind, id msg.ID, facts ...any) {
	t.journalQuoting(g, kind, msg.New(id, facts...), "")
}

func (t *noticeTx) journalQuoting(g *game, kind JournalKind, text msg.Message, quote string) {
	t.record(g.ID, journalEntry{t.now, kind, text, quote})
}

// Journal returns everything that happened in a game, in order, with our own downtime during it.
func (o *Office) Journal(id GameID) ([]JournalEntry, error) {
	return query(o, time.Time{}, func(t *officeTx) []JournalEntry { return t.journalOf(t.game(id)) })
}

func (t *noticeTx) journalOf(g *game) (entries []JournalEntry) {
	for _, e := range journalTable.Under(t.tx, store.Number(g.ID)) {
		entries = append(entries, JournalEntry{e.At, e.Kind, t.director().Text(e.Text), e.Quote})
	}
	for _, outage := range t.outagesSince(g.Started) {
		if !g.playing() && outage.From.After(g.Ended) {
			break
		}
		at := slices.IndexFunc(entries, func(e JournalEntry) bool { return !e.At.Before(outage.To) })
		if at < 0 {
			at = len(entries)
		}
		text := t.director().Say("clock.outage", "Length", outage.To.Sub(outage.From), "From", outage.From)
		entries = slices.Insert(entries, at, JournalEntry{At: outage.To, Kind: JournalClock, Text: text})
	}
	return entries
}
