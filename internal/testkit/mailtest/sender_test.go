package mailtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

const failedDMARC = "Authentication-Results: " + provider + "; spf=fail; dmarc=fail header.from=example.net"

func TestADoubtfulMoveIsPlayedOnlyAfterThePlayersYes(t *testing.T) {
	t.Parallel()
	doubtful := map[string]struct {
		mail func(tb *table) mailclient.Draft
		why  string
	}{
		"a forged From that names the game": {func(tb *table) mailclient.Draft {
			return tb.white.writes("game " + tb.id.String() + "\n2. Nf3")
		}, "not a reply to one of ours"},
		"a fresh mail from a player with one game": {func(tb *table) mailclient.Draft { return tb.white.writes("Nf3") }, "not a reply to one of ours"},
		"a forwarded prompt": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), from(tb.club.person(tb.t, "friend").email))
		}, "not an address that we have for you"},
		"the opponent's token under a forged From": {func(tb *table) mailclient.Draft {
			return changed(tb.black.latest("receipt").Reply("2. Nf3"), from(tb.white.email))
		}, "not a reply to one of ours"},
		"a made-up token": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("2. Nf3"), func(d *mailclient.Draft) {
				local, domain, _ := strings.Cut(tb.prompt.MessageID, "@")
				d.References = []string{local[:len(local)-16] + strings.Repeat("a", 16) + "@" + domain}
			})
		}, "not a reply to one of ours"},
		"an earlier turn's token": {func(tb *table) mailclient.Draft { return tb.white.latest("receipt").Reply("2. Nf3") }, "the board has changed"},
		"a token from before a take-back": {func(tb *table) mailclient.Draft {
			tb.do(tourney.EnterTurn{Game: tb.id, Turn: "d4"}, tourney.Ruling{Game: tb.id, Action: tourney.TakeBack})
			tb.skipMail()
			return tb.prompt.Reply("2. Nf3")
		}, "earlier mail"},
		"two From headers": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), headed("From: forger@example.com"))
		}, "more than one sender"},
		"two addresses in From": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), from(tb.white.email+", forger@example.com"))
		}, "more than one sender"},
		"the player's address as a display name": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), from(`"`+tb.white.email+`" <forger@example.com>`))
		}, "forger@example.com"},
		"a failed DMARC check": {func(tb *table) mailclient.Draft { return changed(tb.prompt.Reply("Nf3"), headed(failedDMARC)) }, "could not verify"},
		"a forged pass below the failure": {func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), headed(failedDMARC, "Authentication-Results: "+provider+"; dmarc=pass"))
		}, "could not verify"},
		"no References and no turn number": {func(tb *table) mailclient.Draft { return changed(tb.prompt.Reply("Nf3"), withoutReferences) }, "put the turn's number"},
	}
	for name, tt := range doubtful {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, "chess", "e4", "e5")
			tb.send(tt.mail(tb))
			tb.stands("e4 e5")
			tb.black.gets()
			tb.send(tb.white.gets("confirm").saying(tt.why, "Nf3", "deadline").Reply("Yes"))
			tb.stands("e4 e5 Nf3")
			tb.white.gets("receipt")
			tb.black.gets("prompt")
		})
	}
}

func TestAProvenMoveIsPlayedAtOnce(t *testing.T) {
	t.Parallel()
	proven := map[string]func(tb *table) mailclient.Draft{
		"Outlook's rewritten Message-ID": func(tb *table) mailclient.Draft {
			sent := tb.prompt.Mail
			sent.MessageID = "DB9PR01MB7354@DB9PR01MB7354.eurprd01.prod.example.com"
			return sent.Reply("Nf3")
		},
		"no References, but a turn number": func(tb *table) mailclient.Draft { return changed(tb.prompt.Reply("2. Nf3"), withoutReferences) },
		"another subject": func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), func(d *mailclient.Draft) { d.Subject = "my move" })
		},
		"an address in capitals": func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), from(strings.ToUpper(tb.white.email)))
		},
		"a failure reported by somebody else's server": func(tb *table) mailclient.Draft {
			return changed(tb.prompt.Reply("Nf3"), headed("Authentication-Results: mx.example.com; dmarc=fail"))
		},
		"a further address": func(tb *table) mailclient.Draft {
			work := tb.club.person(tb.t, "work")
			tb.do(tourney.EditPlayer{Player: tb.white.id, AddEmails: []string{work.email}})
			tb.skipMail()
			return changed(tb.prompt.Reply("Nf3"), from(work.email))
		},
		"a reply to a refusal": func(tb *table) mailclient.Draft {
			tb.send(tb.prompt.Reply("Nf6"))
			return tb.white.gets("refusal").Reply("Nf3")
		},
		"a reply to the board that a fresh mail asked for": func(tb *table) mailclient.Draft {
			tb.send(tb.white.writes("game " + tb.id.String() + "\nboard"))
			return tb.white.gets("info").Reply("Nf3")
		},
		"a reply to a request to confirm another move": func(tb *table) mailclient.Draft {
			tb.send(tb.white.writes("d4"))
			return tb.white.gets("confirm").Reply("Nf3")
		},
	}
	for name, mail := range proven {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, "chess", "e4", "e5")
			tb.send(mail(tb))
			tb.stands("e4 e5 Nf3")
			tb.white.gets("receipt")
			tb.black.gets("prompt")
		})
	}
}

func TestOnlyTheLatestRequestCanBeConfirmedAndOnlyByItsPlayer(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4", "e5")
	friend := shared.person(t, "friend")
	ask := func(turn string) letter {
		tb.send(changed(tb.prompt.Reply(turn), from(friend.email)))
		return tb.white.gets("confirm")
	}
	refused := func(why string, reply mailclient.Draft) {
		t.Helper()
		tb.send(reply)
		tb.white.gets("refusal").saying(why)
		tb.stands("e4 e5")
	}
	first, second := ask("d4"), ask("Nc3")
	refused("no longer waits", first.Reply("yes"))
	refused("Only an answer from your registered address", changed(second.Reply("yes"), from(friend.email)))
	refused("Only an answer from your registered address", changed(second.Reply("yes"), headed("From: "+friend.email)))
	refused("Your confirmation is needed", tb.prompt.Reply("yes"))
	refused("Your confirmation is needed", changed(second.Reply("yes"), withoutReferences, withoutQuote))
	refused("not certain", second.Reply("yes?"))

	tb.send(second.Reply("No."))
	tb.white.gets("info").saying("dropped")
	refused("no longer waits", second.Reply("yes"))

	third := ask("Nf3\n\nGreetings from the office")
	ask("Nf3\n\nGreetings from the office") // the same wish again leaves the first request good
	tb.send(changed(third.Reply("yes"), withoutReferences))
	tb.white.gets("receipt")
	tb.black.gets("prompt").saying("Greetings from the office")
	tb.send(third.Reply("yes"))
	tb.white.gets("refusal")
	tb.stands("e4 e5 Nf3")
	friend.gets()
}

func TestAConfirmedTurnCountsFromItsFirstMail(t *testing.T) {
	t.Parallel()
	c := ownClub(t, "")
	tb := c.table(t, settingsFor("chess"))
	c.backdating.Store(int64(time.Hour))
	tb.send(tb.white.writes("e4"))
	c.backdating.Store(0)
	tb.send(tb.white.writes("1. e2-e4"))
	tb.send(tb.white.gets("confirm", "confirm").Reply("yes"))
	tb.stands("e4")
	if at := tb.game().Turns[0].At; time.Since(at) < time.Hour {
		t.Errorf("the turn counts from %v, want an hour ago", at)
	}
}

func TestAnotherGamesTokenPlaysNothing(t *testing.T) {
	t.Parallel()
	ann := shared.person(t, "ann")
	var tables []*table
	var prompts []letter
	for range 2 {
		tb := shared.seat(t, settingsFor("chess"), ann.entrant("Ann Sample"), shared.person(t, "bob").entrant("Bob Sample"))
		if tb.mover().id != ann.id {
			tb.do(tourney.EnterTurn{Game: tb.id, Turn: "Nc3"}, tourney.EnterTurn{Game: tb.id, Turn: "Nc6"}, tourney.EnterTurn{Game: tb.id, Turn: "Nb1"})
		}
		tables, prompts = append(tables, tb), append(prompts, ann.latest("prompt"))
	}
	ann.unread()
	second := tables[1]
	turn := "e5"
	if second.white.id == ann.id {
		turn = "e4"
	}
	before := [2]int{len(tables[0].game().Turns), len(second.game().Turns)}
	for _, reply := range []mailclient.Draft{
		changed(prompts[0].Reply(turn), func(d *mailclient.Draft) { d.Subject = "Re: " + prompts[1].Subject }),
		prompts[0].Reply("game " + second.id.String() + "\n" + turn),
	} {
		second.send(reply)
		if asked := ann.gets("confirm"); asked.Game != second.id.String() {
			t.Errorf("asked about game %s, want %s", asked.Game, second.id)
		}
	}
	second.send(ann.writes(turn))
	ann.gets("refusal").saying("which game", "Game "+tables[0].id.String(), "Game "+second.id.String())
	second.send(ann.writes("game 999999\n" + turn))
	ann.gets("refusal").saying("not one of yours")
	if after := [2]int{len(tables[0].game().Turns), len(second.game().Turns)}; after != before {
		t.Errorf("the games went from %v turns to %v", before, after)
	}
}

func TestAnotherPlayerCannotUseAPromptThatWasPassedOn(t *testing.T) {
	t.Parallel()
	tb, other := newTable(t, "chess", "e4", "e5"), newTable(t, "chess")
	tb.send(changed(tb.prompt.Reply("Nf3"), from(tb.black.email)))
	tb.black.gets("refusal").saying("not your turn")
	tb.white.gets()
	tb.send(changed(tb.prompt.Reply("Nf3"), from(other.white.email)))
	tb.white.gets("confirm").without(other.white.email)
	other.white.gets()
	tb.stands("e4 e5")
	other.stands("")
}

func TestAChangedAddressReplacesTheOldOne(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4", "e5")
	moved := shared.person(t, "moved")
	tb.do(tourney.EditPlayer{Player: tb.white.id, Email: &moved.email})
	tb.skipMail()
	moved.unread()
	tb.send(tb.prompt.Reply("d4"))
	moved.gets("confirm")
	tb.stands("e4 e5")
	tb.send(moved.latest("prompt").Reply("Nf3"))
	moved.gets("receipt")
	tb.white.gets()
	tb.stands("e4 e5 Nf3")
}

func TestATurnIsPlayedOnceAndOnlyWhenItIsDue(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "e4", "e5")
	raw := tb.prompt.Reply("Nf3").Bytes()
	shared.deliver(t, raw)
	shared.deliver(t, slices.Concat([]byte("Received: from a second delivery\r\n"), raw))
	shared.settle(t)
	receipt := tb.white.gets("receipt").saying("2. Nf3", "They have 7 days")
	tb.black.gets("prompt")

	for _, tt := range []struct {
		reply mailclient.Draft
		why   string
	}{
		{tb.prompt.Reply("Nf3"), "already played"},
		{tb.prompt.Reply("Nf3\ndraw"), `"draw" in the same mail was not acted on`},
		{tb.prompt.Reply("Nc3"), "not your turn"},
		{receipt.Reply("Bb5"), "not your turn"},
		{receipt.Reply("Nc6"), "not your turn"},
	} {
		tb.send(tt.reply)
		tb.white.gets("refusal").saying(tt.why)
	}
	tb.stands("e4 e5 Nf3")

	tb.play("Nc6")
	tb.send(tb.prompt.Reply("Nf3"), changed(tb.prompt.Reply("2. Nf3"), withoutReferences))
	tb.white.gets("refusal", "refusal").saying("already played", "your turn again")
	tb.stands("e4 e5 Nf3 Nc6")
	tb.black.gets()
}

func TestAMoveThatIsLegalTwiceIsNotPlayedTwice(t *testing.T) {
	t.Parallel()
	tb := newTable(t, "chess", "Nc3", "d5", "e4", "Nf6", "Qf3", "dxe4")
	tb.play("Nxe4")
	tb.play("Nd5")
	tb.play("Nc3")
	tb.play("a6")
	tb.send(tb.prompt.Reply("Ne4"))
	tb.white.gets("refusal").saying("already played")
	tb.stands("Nc3 d5 e4 Nf6 Qf3 dxe4 Nxe4 Nd5 Nc3 a6")
}
