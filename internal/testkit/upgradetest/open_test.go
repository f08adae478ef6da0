package upgradetest

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
)

// The ratings put ann, dan, eve and hal in one group, and bob, cat, fay and gus in the other.

func (u *upgrade) finishOneGame() { u.playOut(u.board("ann", "eve")) }

func (u *upgrade) openPrompt() func() {
	b := u.board("ann", "dan")
	u.AwaitPrompt(b)
	return func() { u.playOut(b) }
}

func (u *upgrade) openDrawOffer() func() {
	b := u.board("eve", "hal")
	u.Move(b)
	prompt := u.AwaitPrompt(b)
	offer := prompt.Reply("")
	raw := inLatin1WithHTML(offer, u.ChooseTurn(b), "draw", "Sch=F6ne Gr=FC=DFe aus K=F6ln")
	u.Check(u.servers.Post(u.Ctx, offer.From, offer.To, raw))
	prompt = u.AwaitPrompt(b)
	u.Mentions("the prompt", prompt.Text, "draw", "Schöne Grüße aus Köln")
	return func() {
		u.Send(prompt.Reply("draw"))
		u.awaitEnd(b, "1/2-1/2", "agreement")
	}
}

// inLatin1WithHTML writes a draft with other paragraphs, which are already quoted-printable.
// A mail is known again by a hash of its decoded text, so a new decoder must not make such a mail look new.
func inLatin1WithHTML(draft mailclient.Draft, paragraphs ...string) []byte {
	const part = "--part\nContent-Type: %s; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n%s\n"
	draft.Text = fmt.Sprintf(part, "text/plain", strings.Join(paragraphs, "\n\n")) +
		fmt.Sprintf(part, "text/html", "<p>"+strings.Join(paragraphs, "</p>\n<p>")+"</p>") + "--part--\n"
	plain, multipart := "text/plain; charset=utf-8", "multipart/alternative; boundary=part"
	return bytes.Replace(draft.Bytes(), []byte(plain), []byte(multipart), 1)
}

func (u *upgrade) openResignation() func() {
	b := u.board("ann", "hal")
	request := u.askToResign(b)
	return func() { u.confirmResignation(b, request) }
}

func (u *upgrade) openTurnFromUnknownAddress() func() {
	b := u.board("dan", "hal")
	u.Move(b)
	confirmed := *b
	reply := u.DraftTurn(&confirmed)
	reply.From = "office@work.example.org"
	u.Send(reply)
	request := u.AwaitMail(b.Mover(), "confirm", b.ID, reply.From)
	return func() {
		u.Send(request.Reply("yes"))
		*b = confirmed
		u.playOut(b)
	}
}

func (u *upgrade) openRuling() func() {
	const reason = "An engine was used."
	b := u.board("bob", "cat")
	result := winFor(b, "bob")
	u.write(rig.Director, fmt.Sprintf("game %s\nresult %s\nreason %s", b.ID, result, reason))
	request := u.AwaitMail(rig.Director, "confirm", b.ID, reason)
	return func() {
		u.Send(request.Reply("yes"))
		u.awaitEnd(b, result, "ruling")
		u.AwaitMail("cat", "result", b.ID, reason)
	}
}

func (u *upgrade) openLeave() func() {
	first, last := time.Now().AddDate(0, 2, 0).Format(time.DateOnly), time.Now().AddDate(0, 2, 5).Format(time.DateOnly)
	u.write("eve", "leave "+first+" "+last)
	request := u.AwaitMail("eve", "confirm", "", "leave")
	return func() {
		u.Send(request.Reply("yes"))
		u.Await("the leave to be recorded", func() bool {
			return strings.Contains(u.Command("player", "show", "eve", "--format", "json"), first)
		})
	}
}

func (u *upgrade) openEntry() func() {
	u.write("kim", "enter "+autumn+"\nname Kim Sample")
	request := u.AwaitMail("kim", "confirm", "", "Kim Sample")
	return func() {
		u.Send(request.Reply("yes"))
		u.AwaitMail("kim", "info", "", "Kim Sample", "Autumn Open")
		u.Mentions("the entries", u.Command("player", "list", autumn), "Kim Sample", mailstack.Address("kim"))
	}
}

func (u *upgrade) pauseGame() func() {
	b := u.board("dan", "eve")
	u.Move(b)
	u.Command("game", "pause", b.ID, "--reason", "A dispute is being heard.")
	return func() {
		if g := u.Game(b); g.Deadline != nil {
			u.Errorf("the paused game %s has the deadline %v", b.ID, g.Deadline)
		}
		u.Command("game", "resume", b.ID)
		u.playOut(b)
	}
}

// letTimeRunOut leaves a game held for the director, with an unanswered alert.
func (u *upgrade) letTimeRunOut() func() {
	b := u.board("ida", "jon")
	alert := u.AwaitMail(rig.Director, "director", b.ID)
	return func() {
		u.Mentions("status", u.RefusedCommand("status"), "Ida Sample", "Jon Sample")
		u.Send(alert.Reply("result 0-1\nreason Time ran out."))
		u.Send(u.AwaitMail(rig.Director, "confirm", b.ID).Reply("yes"))
		u.awaitEnd(b, "0-1", "ruling")
	}
}

func (u *upgrade) openWithdrawal() func() {
	u.write("gus", "withdraw")
	request := u.AwaitMail("gus", "confirm", "", "cannot be undone")
	return func() {
		u.Send(request.Reply("yes"))
		u.AwaitMail(rig.Director, "director", "", "Gus Sample", "withdraw")
		for _, opponent := range []string{"bob", "cat", "fay"} {
			if g := u.Game(u.board(opponent, "gus")); g.Status != "void" {
				u.Errorf("after the withdrawal game %s is %s, want void", g.ID, g.Status)
			}
		}
	}
}

// leaveMailUnsent has the server defer all further mail: a receipt, a prompt with chat, a refusal,
// a request to confirm, and the news of a ruling.
func (u *upgrade) leaveMailUnsent() func() {
	const chat = "Greetings from the seaside"
	moved, refused, ruled := u.board("bob", "fay"), u.board("cat", "fay"), u.board("fay", "gus")
	u.AwaitEmptyOutbox()
	u.servers.deferring.Store(true)

	prompt := u.AwaitPrompt(moved)
	u.Send(prompt.Reply(u.ChooseTurn(moved) + "\n\n" + chat))
	u.Send(u.AwaitPrompt(refused).Reply("Ke5"))
	u.write("ida", "enter "+autumn)
	u.Command("game", "extend", ruled.ID, "3d", "--reason", "The post was on strike.")
	u.Command("game", "result", ruled.ID, winFor(ruled, "fay"), "--reason", "It was agreed by telephone.")
	u.Await("the mail to be deferred", func() bool {
		outbox := u.Command("outbox")
		return strings.Contains(outbox, "receipt") && strings.Contains(outbox, "refusal") &&
			strings.Contains(outbox, "confirm")
	})
	return func() {
		u.Mentions("the prompt", u.AwaitPrompt(moved).Text, chat)
		u.playOut(moved)
		refusal := u.AwaitMail(refused.Mover(), "refusal", refused.ID, "Ke5")
		u.Send(refusal.Reply(u.ChooseTurn(refused)))
		u.playOut(refused)
		u.Send(u.AwaitMail("ida", "confirm", "").Reply("yes"))
		u.AwaitMail("ida", "info", "", "Autumn Open")
	}
}
