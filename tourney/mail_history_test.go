package tourney_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"chesspost/tourney"
)

// history is a club whose mail is recorded, to be read again after a restore to the start of its game.
type history struct {
	*mailClub
	backup string
	inbox  []tourney.Mail
}

func newHistory(t *testing.T, changes ...func(*tourney.Settings)) *history {
	h := &history{mailClub: newMailClub(t, 2, changes...)}
	h.backup = h.path + ".backup"
	must(0, h.office.Backup(h.backup))
	return h
}

func (h *history) write(m tourney.Mail, said tourney.Message) {
	h.now = h.now.Add(time.Minute)
	m.Arrived, m.Body, m.Fingerprint = h.now, must(json.Marshal(said)), sha256.Sum256(fmt.Append(nil, h.now))
	h.inbox = append(h.inbox, m)
	h.receive(tourney.Batch{Mails: []tourney.Mail{m}})
	h.note(h.post())
}

func (h *history) rule(action tourney.Action) {
	h.do(tourney.Ruling{Game: 1, Action: action})
	h.note(h.post())
}

// restore reads the mail again, and returns what is then sent.
func (h *history) restore() []string {
	h.office.Close()
	must(tourney.Restore(h.backup, h.path))
	h.office = must(tourney.Open(h.path, h.options))
	started := tourney.Poll{Began: h.now, Interrupted: true}
	must(0, h.office.Receive(h.now, tourney.Batch{Poll: started, Mails: h.inbox}))
	must(h.office.Sweep(h.now, h.polled(), firstGame))
	return h.note(h.post())
}

func (h *history) expectRestored(game string, doubts int) {
	h.Helper()
	sent := h.restore()
	h.expectGame(game)
	if count(sent, "two histories") != doubts || len(must(h.office.Status(h.now)).Matters) != doubts {
		h.Errorf("want %d doubts, and sent %q", doubts, sent)
	}
	if doubts > 0 && count(sent, " prompt:")+count(sent, "black confirm") > 0 {
		h.Errorf("a player was prompted though the game is held: %q", sent)
	}
}

func TestARestoredGameIsSearchedForAgainOnceAFolderCanBeRead(t *testing.T) {
	h := newHistory(t)
	must(0, h.office.SetAside(h.now, []tourney.Unread{{Folder: "Archive"}}))
	must(0, h.office.Backup(h.backup))
	h.restore()
	must(0, h.office.SetAside(h.now, nil))
	if round := h.sweep(time.Minute, nil); len(round.Searches) != 2 {
		t.Errorf("the searches are %v, want one for each player", round.Searches)
	}
}

func TestARestoreNeverChoosesBetweenTwoHistoriesInSilence(t *testing.T) {
	replacedInPause := func(t *testing.T) *history {
		h := newHistory(t)
		prompt := h.reply("white")
		h.rule(tourney.Pause)
		h.write(prompt, turnOf("d4"))
		h.write(prompt, turnOf("e4"))
		h.rule(tourney.Resume)
		h.wait(0, "black prompt")
		return h
	}
	t.Run("two turns", func(t *testing.T) {
		h := replacedInPause(t)
		h.expectRestored("d4", 1)
		h.expectJournal("sent 1. d4, which has been played again")
		h.expectJournal("sent 1. e4 for the same turn")
	})
	t.Run("two turns, and an answer to what was sent after the restore", func(t *testing.T) {
		h := replacedInPause(t)
		h.office.Close()
		must(tourney.Restore(h.backup, h.path))
		h.reopen()
		h.receive(tourney.Batch{Mails: h.inbox[:1]})
		h.note(h.post())
		receipt := h.reply("white")
		h.receive(tourney.Batch{Mails: h.inbox[1:]})
		h.write(receipt, saying(tourney.AskBoard))
		if matters := must(h.office.Status(h.now)).Matters; len(matters) != 1 {
			t.Errorf("the matters are %v, want the two histories", matters)
		}
	})
	t.Run("two turns, and an answer to the second", func(t *testing.T) {
		h := replacedInPause(t)
		h.write(h.reply("black"), turnOf("e5"))
		h.write(h.reply("white"), turnOf("Nf3"))
		h.expectRestored("e4 e5 Nf3", 0)
	})
	t.Run("two turns, and an answer to the first", func(t *testing.T) {
		h := newHistory(t)
		prompt := h.reply("white")
		h.write(prompt, turnOf("d4"))
		h.write(prompt, turnOf("e4"))
		h.write(h.reply("black"), turnOf("d5"))
		h.expectRestored("d4 d5", 0)
	})

	t.Run("a turn that was dropped in a pause", func(t *testing.T) {
		for _, said := range []tourney.Message{sayUndo, sayNo, inWords("Aspetta")} {
			h := newHistory(t)
			prompt := h.reply("white")
			h.rule(tourney.Pause)
			h.write(prompt, turnOf("d4"))
			h.write(h.reply("white"), said)
			h.expectRestored("d4", 1)
			h.rule(tourney.TakeBack)
			h.move("white", "e4")
		}
	})

	heldAndPlayed := func(t *testing.T) *history {
		h := newHistory(t, holding)
		h.write(h.reply("white"), worded("d4", "Hello"))
		h.wait(window, "black prompt")
		return h
	}
	t.Run("a held turn that was answered", func(t *testing.T) {
		h := heldAndPlayed(t)
		h.write(h.reply("black"), turnOf("d5"))
		h.expectRestored("d4 d5", 0)
	})
	t.Run("a held turn, and a late yes", func(t *testing.T) {
		h := heldAndPlayed(t)
		h.write(h.reply("white"), sayYes)
		h.expectRestored("d4", 0)
	})
	t.Run("a held turn that was replaced in time", func(t *testing.T) {
		h := newHistory(t, holding)
		h.write(h.reply("white"), worded("d4", "Hello"))
		h.write(h.reply("white"), turnOf("e4"))
		h.expectRestored("e4", 0)
	})
	t.Run("a held turn, and another after the window", func(t *testing.T) {
		h := heldAndPlayed(t)
		h.write(h.reply("white"), turnOf("e4"))
		h.expectRestored("", 1)
		h.rule(tourney.Resume)
		h.move("white", "c4")
	})
	t.Run("a held turn that was taken back", func(t *testing.T) {
		h := heldAndPlayed(t)
		h.write(h.reply("white"), sayUndo)
		h.write(h.reply("black"), sayYes)
		h.write(h.reply("white"), turnOf("e4"))
		h.expectRestored("e4", 0)
	})
}

func TestATurnThatIsProvenBeforeItsHeldMailIsSentGetsAReceipt(t *testing.T) {
	h := newHistory(t, holding)
	h.write(h.reply("white"), worded("e4", "Hello"))
	h.wait(window, "black prompt")
	h.write(h.reply("black"), turnOf("e5"))
	if sent := h.restore(); count(sent, "white receipt") != 1 {
		t.Errorf("sent %q", sent)
	}
}

func TestAGameWithTwoDoubtsTakesMovesOnceItIsResumed(t *testing.T) {
	h := newHistory(t, holding)
	first := h.reply("white")
	h.write(first, turnOf("d4"))
	h.write(h.reply("black"), worded("d5", "Hello"))
	h.now = h.now.Add(2 * window)
	h.write(h.reply("black"), sayUndo)
	h.write(first, turnOf("e4"))
	h.restore()
	h.rule(tourney.Resume)
	h.write(h.reply("black"), turnOf("e6"))
	h.expectGame("d4 e6")
}

func TestARestoreUndoesNoLossOnTimeInSilence(t *testing.T) {
	t.Run("a turn that was refused as late", func(t *testing.T) {
		h := newHistory(t)
		prompt := h.reply("white")
		h.forfeit()
		h.write(prompt, turnOf("e4"))
		h.expectRestored("e4", 1)
		h.expectJournal("by the backup's clock their time had run out")
	})
	t.Run("a late turn that was answered", func(t *testing.T) {
		h := newHistory(t)
		prompt := h.reply("white")
		h.do(tourney.Ruling{Game: 1, Action: tourney.Extend, Extra: 7 * day})
		h.now = h.now.Add(9 * day)
		h.write(prompt, turnOf("e4"))
		h.write(h.reply("black"), turnOf("e5"))
		h.expectRestored("e4 e5", 0)
	})
	t.Run("no turn", func(t *testing.T) {
		h := newHistory(t)
		h.forfeit()
		sent := h.restore()
		for _, want := range []string{"black note: This game goes on", "undone a loss on time", "white prompt"} {
			if count(sent, want) != 1 {
				t.Errorf("sent %q, want one with %q", sent, want)
			}
		}
	})
}

func TestAnAnswerToAMailThatLeftJustBeforeACrashProvesNoHistory(t *testing.T) {
	h := newHistory(t)
	prompt := h.reply("white")
	h.rule(tourney.Pause)
	h.write(prompt, turnOf("d4"))
	h.write(prompt, turnOf("e4"))
	h.office.Close()
	must(tourney.Restore(h.backup, h.path))
	h.reopen()
	h.receive(tourney.Batch{Mails: h.inbox})
	h.note(must(h.office.Pending(h.now, 100, 0)).Notices)
	h.write(h.reply("white"), saying(tourney.AskBoard))
	if matters := must(h.office.Status(h.now)).Matters; len(matters) != 1 {
		t.Errorf("the matters are %v, want the two histories", matters)
	}
}

func TestALetterThatMayHaveStoppedARestoredTurnIsPassedOn(t *testing.T) {
	h := newHistory(t)
	prompt := h.reply("white")
	h.rule(tourney.Pause)
	h.write(prompt, turnOf("d4"))
	h.write(h.reply("white"), inWords("My husband is in hospital and I cannot play for a while"))
	if sent := h.restore(); count(sent, "director alert: A message from") != 1 {
		t.Errorf("sent %q", sent)
	}
}

func TestAFiledTurnIsNotPlayedInPlaceOfALaterOneThatARestoreHasHeld(t *testing.T) {
	h := newHistory(t, func(s *tourney.Settings) { s.UndoWithin = time.Hour })
	prompt := h.reply("white")
	h.write(prompt, worded("e4", "Good luck"))
	h.write(prompt, turnOf("e5"))
	filed := prompt
	filed.Arrived, filed.Body = h.inbox[0].Arrived.Add(-time.Second), must(json.Marshal(turnOf("d4")))
	h.inbox = append(h.inbox, filed)
	if sent := h.restore(); count(sent, "has changed nothing") != 1 {
		t.Errorf("sent %q", sent)
	}
	h.expectGame("")
}
