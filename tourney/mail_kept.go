package tourney

import (
	"chesspost/internal/msg"
	"chesspost/tourney/internal/store"
)

// After a restore, the mailbox holds replies to prompts that the database has forgotten.
// Each is played as the game catches up with it. One that lies beyond a gap, such as a turn
// that the director entered, is kept until the director has filled that gap.

// mostKept bounds the mails kept for one game.
const mostKept = 1000

// passLetter sees to the words of a mail that waits for a ruling, since that may set the mail aside.
func (t *mailTx) passLetter() {
	if said := t.said; said.Has(AskDirector) || said.Turn == "" && len(said.Commands) == 0 && saysMore(said.Words) {
		t.passMail()
	} else {
		t.passAddressed()
	}
}

func (t *mailTx) storeKept(id GameID) {
	if t.mail.Problem == "" {
		t.read(t.inGame)
	}
	t.passLetter()
	prefix := store.Number(id)
	if keptTable.Count(t.tx, prefix, mostKept) < mostKept {
		keptTable.Put(t.tx, prefix+store.Number(keptTable.Next(t.tx)), t.mail)
	}
}

// keep stores a mail that runs ahead of its game, and pauses the game unless the mail shows what it lacks.
func (t *mailTx) keep() {
	g := t.inGame
	t.storeKept(GameID(t.token.Game))
	if g == nil {
		if t.allowDaily("unknown game", 1) {
			t.alert(nil, note("kept.unknown_game", "Player", t.sender.Name, "ID", GameID(t.token.Game)))
		}
		return
	}
	if t.playWhatIsProven() {
		handleKeptMail(t.officeTx, g.ID)
		return
	}
	t.journal(g, JournalReceived, "kept.journal", "From", shortLine(t.mail.From), "Arrived", t.mail.Arrived)
	if !g.Hold.is(holdAhead) {
		t.pauseForDirector(g, holdAhead, msg.New("kept.hold"))
	}
}

// handleKeptMail handles the kept mails that a game has caught up with. One that fails goes to the director.
func handleKeptMail(t *officeTx, id GameID) {
	type failure struct {
		mail  Mail
		cause error
	}
	var failures []failure
	for m := takeReadyMail(t, id); m != nil; m = takeReadyMail(t, id) {
		if err := t.attempt(func() { identify(t, *m).handle() }); err != nil {
			failures = append(failures, failure{*m, err})
		}
	}
	if g := t.findGame(id); g != nil && g.Hold.is(holdAhead) && keptTable.Count(t.tx, store.Number(id), 1) == 0 {
		t.release(g)
		if g.playing() {
			t.beginTurn(g, g.Clock.Begun, g.Clock.Chat)
		}
	}
	// Last, so that the hold which protects the sender is not released again.
	for _, f := range failures {
		giveUpOn(t, f.mail, f.cause)
	}
}

// takeReadyMail removes and returns the first kept mail of a game that no longer runs ahead, or nil.
func takeReadyMail(t *officeTx, id GameID) *Mail {
	for _, key := range keptTable.Keys(t.tx, store.Number(id)) {
		m := keptTable.Get(t.tx, key)
		if mail := identify(t, *m); mail.proof != ahead && !mail.mayFollowHeldTurn() {
			keptTable.Delete(t.tx, key)
			return m
		}
	}
	return nil
}
