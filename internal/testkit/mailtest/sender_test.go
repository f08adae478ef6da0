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
		mail func(tg *testGame) mailclient.Draft
		why  string
	}{
		"a forged From that names the game": {func(tg *testGame) mailclient.Draft {
			return tg.white.writes("game " + tg.id.String() + "\n2. Nf3")
		}, "not a reply to one of ours"},
		"a fresh mail from a player with one game": {func(tg *testGame) mailclient.Draft {
			return tg.white.writes("Nf3")
		}, "not a reply to one of ours"},
		"a forwarded prompt": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), from(tg.club.person(tg.t, "friend").email))
		}, "not an address that we have for you"},
		"the opponent's token under a forged From": {func(tg *testGame) mailclient.Draft {
			return changed(tg.black.latest("receipt").Reply("2. Nf3"), from(tg.white.email))
		}, "not a reply to one of ours"},
		"a made-up token": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("2. Nf3"), func(d *mailclient.Draft) {
				local, domain, _ := strings.Cut(tg.prompt.MessageID, "@")
				d.References = []string{local[:len(local)-16] + strings.Repeat("a", 16) + "@" + domain}
			})
		}, "not a reply to one of ours"},
		"an earlier turn's token": {func(tg *testGame) mailclient.Draft {
			return tg.white.latest("receipt").Reply("2. Nf3")
		}, "the board has changed"},
		"a token from before a take-back": {func(tg *testGame) mailclient.Draft {
			tg.do(tourney.EnterTurn{Game: tg.id, Turn: "d4"}, tourney.Ruling{Game: tg.id, Action: tourney.TakeBack})
			tg.skipMail()
			return tg.prompt.Reply("2. Nf3")
		}, "earlier mail"},
		"two From headers": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), withHeaders("From: forger@example.com"))
		}, "more than one sender"},
		"two addresses in From": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), from(tg.white.email+", forger@example.com"))
		}, "more than one sender"},
		"the player's address as a display name": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), from(`"`+tg.white.email+`" <forger@example.com>`))
		}, "forger@example.com"},
		"a failed DMARC check": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), withHeaders(failedDMARC))
		}, "could not verify"},
		"a forged pass below the failure": {func(tg *testGame) mailclient.Draft {
			const passedDMARC = "Authentication-Results: " + provider + "; dmarc=pass"
			return changed(tg.prompt.Reply("Nf3"), withHeaders(failedDMARC, passedDMARC))
		}, "could not verify"},
		"no References and no turn number": {func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), withoutReferences)
		}, "put the turn's number"},
	}
	for name, tt := range doubtful {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tg := newGame(t, "chess", "e4", "e5")
			tg.send(tt.mail(tg))
			tg.wantMoves("e4 e5")
			tg.black.gets()
			tg.send(tg.white.gets("confirm").saying(tt.why, "Nf3", "deadline").Reply("Yes"))
			tg.wantMoves("e4 e5 Nf3")
			tg.white.gets("receipt")
			tg.black.gets("prompt")
		})
	}
}

func TestAProvenMoveIsPlayedAtOnce(t *testing.T) {
	t.Parallel()
	proven := map[string]func(tg *testGame) mailclient.Draft{
		"Outlook's rewritten Message-ID": func(tg *testGame) mailclient.Draft {
			sent := tg.prompt.Mail
			sent.MessageID = "DB9PR01MB7354@DB9PR01MB7354.eurprd01.prod.example.com"
			return sent.Reply("Nf3")
		},
		"no References, but a turn number": func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("2. Nf3"), withoutReferences)
		},
		"another subject": func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), func(d *mailclient.Draft) { d.Subject = "my move" })
		},
		"an address in capitals": func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), from(strings.ToUpper(tg.white.email)))
		},
		"a failure reported by somebody else's server": func(tg *testGame) mailclient.Draft {
			return changed(tg.prompt.Reply("Nf3"), withHeaders("Authentication-Results: mx.example.com; dmarc=fail"))
		},
		"a further address": func(tg *testGame) mailclient.Draft {
			work := tg.club.person(tg.t, "work")
			tg.do(tourney.EditPlayer{Player: tg.white.id, AddEmails: []string{work.email}})
			tg.skipMail()
			return changed(tg.prompt.Reply("Nf3"), from(work.email))
		},
		"a reply to a refusal": func(tg *testGame) mailclient.Draft {
			tg.send(tg.prompt.Reply("Nf6"))
			return tg.white.gets("refusal").Reply("Nf3")
		},
		"a reply to the board that a fresh mail asked for": func(tg *testGame) mailclient.Draft {
			tg.send(tg.white.writes("game " + tg.id.String() + "\nboard"))
			return tg.white.gets("info").Reply("Nf3")
		},
		"a reply to a request to confirm another move": func(tg *testGame) mailclient.Draft {
			tg.send(tg.white.writes("d4"))
			return tg.white.gets("confirm").Reply("Nf3")
		},
	}
	for name, mail := range proven {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tg := newGame(t, "chess", "e4", "e5")
			tg.send(mail(tg))
			tg.wantMoves("e4 e5 Nf3")
			tg.white.gets("receipt")
			tg.black.gets("prompt")
		})
	}
}

func TestOnlyTheLatestRequestCanBeConfirmedAndOnlyByItsPlayer(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4", "e5")
	friend := shared.person(t, "friend")
	ask := func(turn string) receivedMail {
		tg.send(changed(tg.prompt.Reply(turn), from(friend.email)))
		return tg.white.gets("confirm")
	}
	refused := func(why string, reply mailclient.Draft) {
		t.Helper()
		tg.send(reply)
		tg.white.gets("refusal").saying(why)
		tg.wantMoves("e4 e5")
	}
	first, second := ask("d4"), ask("Nc3")
	refused("no longer waits", first.Reply("yes"))
	const wrongAddress = "Only an answer from your registered address"
	refused(wrongAddress, changed(second.Reply("yes"), from(friend.email)))
	refused(wrongAddress, changed(second.Reply("yes"), withHeaders("From: "+friend.email)))
	refused("the mail in which we asked you", tg.prompt.Reply("yes"))
	refused("the mail in which we asked you", changed(second.Reply("yes"), withoutReferences, withoutQuote))
	refused("question is still open", second.Reply("yes?"))

	tg.send(second.Reply("No."))
	tg.white.gets("info").saying("dropped")
	refused("no longer waits", second.Reply("yes"))

	third := ask("Nf3\n\nGreetings from the office")
	ask("Nf3\n\nGreetings from the office") // the same wish again leaves the first request good
	tg.send(changed(third.Reply("yes"), withoutReferences))
	tg.white.gets("receipt")
	tg.black.gets("prompt").saying("Greetings from the office")
	tg.send(third.Reply("yes"))
	tg.white.gets("refusal")
	tg.wantMoves("e4 e5 Nf3")
	friend.gets()
}

func TestAConfirmedTurnCountsFromItsFirstMail(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	tg := c.startGame(t, settingsFor("chess"))
	c.backdating.Store(int64(time.Hour))
	tg.send(tg.white.writes("e4"))
	c.backdating.Store(0)
	tg.send(tg.white.writes("1. e2-e4"))
	tg.send(tg.white.gets("confirm", "confirm").Reply("yes"))
	tg.wantMoves("e4")
	if at := tg.game().Turns[0].At; time.Since(at) < time.Hour {
		t.Errorf("the turn counts from %v, want an hour ago", at)
	}
}

func TestAnotherGamesTokenPlaysNothing(t *testing.T) {
	t.Parallel()
	ann := shared.person(t, "ann")
	var games []*testGame
	var prompts []receivedMail
	for range 2 {
		bob := shared.person(t, "bob")
		tg := shared.startGameBetween(t, settingsFor("chess"), ann.entrant("Ann Sample"), bob.entrant("Bob Sample"))
		if tg.mover().id != ann.id {
			tg.do(tourney.EnterTurn{Game: tg.id, Turn: "Nc3"}, tourney.EnterTurn{Game: tg.id, Turn: "Nc6"},
				tourney.EnterTurn{Game: tg.id, Turn: "Nb1"})
		}
		games, prompts = append(games, tg), append(prompts, ann.latest("prompt"))
	}
	ann.unread()
	second := games[1]
	turn := "e5"
	if second.white.id == ann.id {
		turn = "e4"
	}
	before := [2]int{len(games[0].game().Turns), len(second.game().Turns)}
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
	ann.gets("refusal").saying("which game", "Game "+games[0].id.String(), "Game "+second.id.String())
	second.send(ann.writes("game 999999\n" + turn))
	ann.gets("refusal").saying("not one of yours")
	if after := [2]int{len(games[0].game().Turns), len(second.game().Turns)}; after != before {
		t.Errorf("the games went from %v turns to %v", before, after)
	}
}

func TestAnotherPlayerCannotUseAPromptThatWasPassedOn(t *testing.T) {
	t.Parallel()
	tg, other := newGame(t, "chess", "e4", "e5"), newGame(t, "chess")
	tg.send(changed(tg.prompt.Reply("Nf3"), from(tg.black.email)))
	tg.black.gets("refusal").saying("not your turn")
	tg.white.gets()
	tg.send(changed(tg.prompt.Reply("Nf3"), from(other.white.email)))
	tg.white.gets("confirm").without(other.white.email)
	other.white.gets()
	tg.wantMoves("e4 e5")
	other.wantMoves("")
}

func TestAChangedAddressReplacesTheOldOne(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4", "e5")
	moved := shared.person(t, "moved")
	tg.do(tourney.EditPlayer{Player: tg.white.id, Email: &moved.email})
	tg.skipMail()
	moved.unread()
	tg.send(tg.prompt.Reply("d4"))
	moved.gets("confirm")
	tg.wantMoves("e4 e5")
	tg.send(moved.latest("prompt").Reply("Nf3"))
	moved.gets("receipt")
	tg.white.gets()
	tg.wantMoves("e4 e5 Nf3")
}

func TestATurnIsPlayedOnceAndOnlyWhenItIsDue(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "e4", "e5")
	raw := tg.prompt.Reply("Nf3").Bytes()
	shared.deliver(t, raw)
	shared.deliver(t, slices.Concat([]byte("Received: from a second delivery\r\n"), raw))
	shared.awaitIdle(t)
	receipt := tg.white.gets("receipt").saying("2. Nf3", "They have 7 days")
	tg.black.gets("prompt")

	for _, tt := range []struct {
		reply mailclient.Draft
		why   string
	}{
		{tg.prompt.Reply("Nf3"), "already played"},
		{tg.prompt.Reply("Nf3\ndraw"), `"draw" in the same mail was not acted on`},
		{tg.prompt.Reply("Nc3"), "not your turn"},
		{receipt.Reply("Bb5"), "not your turn"},
		{receipt.Reply("Nc6"), "not your turn"},
	} {
		tg.send(tt.reply)
		tg.white.gets("refusal").saying(tt.why)
	}
	tg.wantMoves("e4 e5 Nf3")

	tg.play("Nc6")
	tg.send(tg.prompt.Reply("Nf3"), changed(tg.prompt.Reply("2. Nf3"), withoutReferences))
	tg.white.gets("refusal", "refusal").saying("already played", "your turn again")
	tg.wantMoves("e4 e5 Nf3 Nc6")
	tg.black.gets()
}

func TestAMoveThatIsLegalTwiceIsNotPlayedTwice(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess", "Nc3", "d5", "e4", "Nf6", "Qf3", "dxe4")
	tg.play("Nxe4")
	tg.play("Nd5")
	tg.play("Nc3")
	tg.play("a6")
	tg.send(tg.prompt.Reply("Ne4"))
	tg.white.gets("refusal").saying("already played")
	tg.wantMoves("Nc3 d5 e4 Nf6 Qf3 dxe4 Nxe4 Nd5 Nc3 a6")
}
