package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/redact"
	"chesspost/tourney/internal/store"
)

// ForgetPlayer erases a person's name, ids, addresses and words, and keeps their games and results under a
// stand-in. [Office.Do] writes the database's file afresh, so that none of its bytes hold them.
// It is refused while they have games to play, or may be given more.
type ForgetPlayer struct{ Player PlayerID }

// erasure is one person being forgotten.
type erasure struct {
	*officeTx
	person, standIn *Player
	// names are those that they have had, and addresses those that nobody else has.
	names, addresses []string
	// games are theirs, and vacated those in which a substitute took their place.
	games, vacated map[GameID]bool
	text           *redact.Redactor
}

func (r ForgetPlayer) apply(t *officeTx) error {
	e := &erasure{officeTx: t, person: t.player(r.Player), games: map[GameID]bool{}, vacated: map[GameID]bool{}}
	if err := e.check(); err != nil {
		return err
	}
	e.chooseStandIn()
	e.learnTerms()
	e.clearGames()
	e.clearNotes()
	e.dropChallengesOf(e.person.ID)
	e.clearWaiting()
	e.clearSent()
	e.reseat()
	e.moveVotes(e.person.ID, e.standIn.ID)
	t.state.Edition++
	t.flush()
	e.sweepTables()
	t.recordTx = newRecordTx(t.tx, t.now, t.options) // what it had read is out of date
	for _, address := range e.addresses {
		erasedTable.Put(t.tx, t.erasedKey(address), t.now)
	}
	t.say("forget.done", "Name", e.person.Name, "ID", e.person.ID)
	if len(e.standIn.Events) > 0 {
		t.say("forget.kept", "Count", len(e.games), "Name", e.standIn.Name, "ID", e.standIn.ID)
	}
	return nil
}

func (e *erasure) check() error {
	p := e.person
	if p.Forgotten {
		return refused("forget.twice", "ID", p.ID)
	}
	var why refusal
	for _, id := range p.Events {
		event, entry := e.event(id), e.findEntry(id, p.ID)
		playing := slices.ContainsFunc(e.runningFor(p.ID), func(g *game) bool { return g.Event == id })
		_, inStage := e.groupOf(event, p.ID)
		mayGoOn := inStage && !entry.Withdrawn && event.Phase != Ended &&
			(event.Begun < len(event.Settings.plans()) || event.plan(event.stage()).Format.inRounds())
		if playing || mayGoOn || event.Phase == Entering {
			why = append(why, msg.New("forget.still_in", "Name", p.Name, "Event", event.Settings.Name,
				"EventID", id, "ID", entry.ID, "Playing", playing, "Begun", event.Phase != Entering))
		}
	}
	if why != nil {
		return why
	}
	return nil
}

const standInPrefix = "former-"

func standInID(number int) PlayerID { return PlayerID(fmt.Sprint(standInPrefix, number)) }

func (e *erasure) chooseStandIn() {
	taken := map[string]bool{}
	for _, p := range playerTable.Under(e.tx, "") {
		for _, id := range append(p.OtherIDs, p.ID) {
			taken[lowerID(id)] = true
		}
	}
	for e.standIn == nil || taken[string(e.standIn.ID)] {
		e.state.Erasures++
		e.standIn = &Player{
			ID:     standInID(e.state.Erasures),
			Name:   standInName(standInID(e.state.Erasures)).String(),
			Events: e.person.Events, Forgotten: true,
		}
	}
}

// learnTerms finds all that stands for the person, and all that must not be mistaken for it.
func (e *erasure) learnTerms() {
	p := e.person
	e.names, e.addresses = []string{p.Name}, p.addresses()
	for _, sent := range sentTable.Under(e.tx, "") { // which shows the addresses that they had before
		if sent.Notice != nil && sent.Notice.Player == p.ID && !slices.Contains(e.addresses, sent.To) {
			e.addresses = append(e.addresses, sent.To)
		}
	}
	for _, id := range p.Events {
		name := e.findEntry(id, p.ID).Name
		e.names = append(e.names, name)
		if !sameName(name, p.Name) {
			e.warn("forget.other_name", "Name", name, "Event", e.event(id).Settings.Name)
		}
		if substitute := e.substituteIn(e.event(id)); substitute != nil {
			e.names = append(e.names, substitute.Replaces)
		}
	}
	var terms []redact.Term
	for _, name := range e.names {
		terms = append(terms, redact.Term{Text: name, With: e.standIn.Name})
	}
	for _, id := range append([]PlayerID{p.ID}, p.OtherIDs...) {
		terms = append(terms, redact.Term{Text: string(id), With: string(e.standIn.ID)})
	}
	for _, address := range append([]string{p.Postal}, e.addresses...) {
		terms = append(terms, redact.Term{Text: address, With: msg.English.Say("forget.address")})
	}
	spared := e.othersTerms()
	e.text = redact.New(terms, spared)
	isSpared := func(term string) bool {
		return slices.ContainsFunc(spared, func(other string) bool { return strings.EqualFold(other, term) })
	}
	e.warnOfWhatStays(redact.New(terms, nil), isSpared)
	e.names, e.addresses = slices.DeleteFunc(e.names, isSpared), slices.DeleteFunc(e.addresses, isSpared)
}

// substituteIn returns the entry of whoever took the person's place in an event, or nil.
// It holds only a name, which may have been corrected since, so it is the one that names nobody else who left.
func (e *erasure) substituteIn(event *event) *Entry {
	own, entries := e.findEntry(event.id(), e.person.ID), e.entries(event)
	if !own.Withdrawn || slices.Contains(e.playersOf(event, own.LeftIn), own.Person) {
		return nil
	}
	var guess *Entry
	for _, entry := range entries {
		if entry.Replaces == own.Name {
			return entry
		}
		named := func(other *Entry) bool { return other.Name == entry.Replaces }
		if entry.Replaces != "" && !slices.ContainsFunc(entries, named) {
			guess = entry
		}
	}
	return guess
}

func (e *erasure) playersOf(event *event, stage int) (players []PlayerID) {
	for _, gr := range e.groups(event, stage) {
		players = append(players, gr.Players...)
	}
	return players
}

// othersTerms lists the names and addresses of everyone and everything else.
func (e *erasure) othersTerms() []string {
	terms := []string{e.options.Address, e.options.Account, e.options.Director, e.options.Deputy}
	for _, p := range playerTable.Under(e.tx, "") {
		if p.ID != e.person.ID {
			terms = append(append(terms, p.Name, p.Postal, string(p.ID)), p.addresses()...)
		}
	}
	for _, entry := range entryTable.Under(e.tx, "") {
		if entry.Person != e.person.ID {
			terms = append(terms, entry.Name, string(entry.ID))
		}
	}
	for _, event := range e.allEvents() {
		terms = append(terms, event.Settings.Name, string(event.id()), event.Settings.Variant)
	}
	return terms
}

func (e *erasure) warnOfWhatStays(theirs *redact.Redactor, isSpared func(string) bool) {
	for _, term := range append([]string{e.person.Name, string(e.person.ID)}, e.person.addresses()...) {
		if isSpared(term) {
			e.warn("forget.not_theirs_alone", "Term", term)
		}
	}
	for _, event := range e.allEvents() {
		if name := event.Settings.Name; theirs.Text(name) != name {
			e.warn("forget.in_event_name", "Event", name)
		}
		if d := event.Settings.Definition; d != nil && theirs.Text(d.Name) != d.Name {
			e.warn("variant.keeps_name", "Event", event.id(), "Variant", d.Name)
		}
	}
}

// clearGames leaves of each of their games the moves and the result. The whole journal goes, since each
// player's mail quotes the other's, and it may have names and addresses that we no longer know for theirs.
func (e *erasure) clearGames() {
	for _, id := range e.person.Events {
		for _, g := range e.gamesUnder(groupIndex, store.Text(id)) {
			side, plays := g.sideOf(e.person.ID)
			if !plays {
				keys := e.entriesUntilReplaced(g)
				e.vacated[g.ID] = len(keys) > 0
				e.clearJournal(g, keys)
				continue
			}
			e.games[g.ID] = true
			e.dropKeptMail(g)
			e.release(g)
			g.Clock, g.Threads[side] = turnClock{}, thread{}
			g.Revision++ // tokens depend on both players' ids, and the opponent's would seem to run ahead of the game
			e.changed(g)
			e.clearJournal(g, journalTable.Keys(e.tx, store.Number(g.ID)))
		}
	}
}

// entriesUntilReplaced returns the keys of a game's journal up to where a substitute took the person's place.
func (e *erasure) entriesUntilReplaced(g *game) []store.Key {
	var keys []store.Key
	for key, entry := range journalTable.Under(e.tx, store.Number(g.ID)) {
		keys = append(keys, key)
		if entry.Text.ID == "withdrawal.substitute" && e.isNamedIn(entry.Text) {
			return keys
		}
	}
	return nil
}

func (e *erasure) clearJournal(g *game, keys []store.Key) {
	for _, key := range keys {
		journalTable.Delete(e.tx, key)
	}
	if len(keys) > 0 {
		e.journal(g, JournalNote, "forget.journal")
	}
}

// isNamedIn reports whether one of a message's facts is the person's name.
func (e *erasure) isNamedIn(m msg.Message) (named bool) {
	m.EditVerbatim(func(fact string) string {
		named = named || slices.Contains(e.names, fact)
		return fact
	})
	return named
}

// isTheirs reports whether a notice is to the person, or passes on their words to the director.
func (e *erasure) isTheirs(n notice) bool {
	return n.Player == e.person.ID || slices.Contains(e.addresses, n.Address) ||
		slices.Contains(e.addresses, n.Thread.ReplyTo) || n.Thread.ReplyTo != "" && e.isNamedIn(n.Title)
}

// clearWaiting drops their notices and requests. What others are yet to be told of them goes without their words.
func (e *erasure) clearWaiting() {
	for _, p := range pendingTable.List(e.tx, "") {
		if p.Player == e.person.ID || slices.Contains(e.addresses, p.Address) {
			e.forgetPending(&p)
		}
	}
	for _, n := range e.waitingNotices() {
		if e.isTheirs(n) || e.games[n.Game] && !n.Printed.IsZero() {
			e.unqueue(n.ID)
			continue
		}
		// A quote is a reason for a ruling, or words of theirs, unless it is another member's letter.
		if (e.games[n.Game] || e.isNamedIn(msg.Join(n.Text...))) && n.Thread.ReplyTo == "" {
			n.Quote, n.Chat = "", ""
		}
		n.Strays = slices.DeleteFunc(n.Strays, func(s Stray) bool { return slices.Contains(e.addresses, s.From) })
		if key := store.Number(n.ID); letterTable.Has(e.tx, key) {
			letterTable.Put(e.tx, key, n)
		} else {
			e.saveMail(n)
		}
	}
}

// clearSent drops the copies of mail that may speak of them in any form, as a crosstable does by a shortened name.
// Those of other people's running games and requests are needed for reading replies, and are only redacted.
func (e *erasure) clearSent() {
	sentTable.DeleteIf(e.tx, func(sent *sentMail) bool {
		n := cmp.Or(sent.Notice, &notice{})
		mentions := func() bool { return e.text.Mentions(sent.Subject) || e.text.Mentions(sent.Text) }
		switch {
		case e.isTheirs(*n), e.games[n.Game], e.vacated[n.Game] && mentions():
			return true
		case n.Code != "", n.Player != "" && n.Game != 0 && e.game(n.Game).playing():
			return false
		}
		return sent.Topic == TopicDigest || slices.Contains(e.person.Events, sent.Event) || mentions()
	})
}

// reseat puts the stand-in where the person is known by the id or the name that an event gave them.
func (e *erasure) reseat() {
	for _, id := range e.person.Events {
		if substitute := e.substituteIn(e.event(id)); substitute != nil {
			substitute.Replaces = e.standIn.Name
			e.saveEntry(id, substitute)
		}
		entry := *e.findEntry(id, e.person.ID)
		for _, key := range drawTable.Keys(e.tx, store.Text(id)) {
			draw := drawTable.Get(e.tx, key)
			draw.forget(entry.ID, e.standIn.ID)
			drawTable.Put(e.tx, key, *draw)
		}
		entryTable.Delete(e.tx, entryKey(id, e.person.ID))
		entry.Seat = Seat{ID: e.standIn.ID, Person: e.standIn.ID, Name: e.standIn.Name}
		e.saveEntry(id, &entry)
	}
	for _, address := range e.person.addresses() {
		e.vacate(address, e.person.ID)
	}
	playerTable.Delete(e.tx, store.Text(e.person.ID))
	for _, address := range e.person.addresses() {
		e.vacate(address, e.person.ID) // whoever shares it keeps it
	}
	if len(e.standIn.Events) > 0 {
		e.savePlayer(e.standIn)
	}
}

func (t *officeTx) erasedKey(address string) store.Key {
	return store.Text(t.state.Secret.Code([32]byte{}, "erased "+address))
}

// sentBeforeErasure reports whether a mail is from someone who has since been forgotten. It may have waited
// unread, and would be noted as a stranger's.
func (t *officeTx) sentBeforeErasure(m Mail) bool {
	at := erasedTable.Get(t.tx, t.erasedKey(m.From))
	return at != nil && !m.Arrived.After(*at)
}
