package daemon

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rewrap"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

const annAddress = "ann@example.net"

// firstMorning is when the first daily mail goes, after firstMoment.
const firstMorning = 22 * time.Hour

// dailyRig has Ann, who takes one mail a day, with White in three games and Black in three.
type dailyRig struct {
	*rig
	white, black []tourney.GameID
}

// beforeDailyMail starts the event, at firstMoment.
func beforeDailyMail(t *testing.T, changes ...func(*tourney.Settings)) dailyRig {
	t.Parallel()
	r, s := dailyRig{rig: newRig(t)}, chessEvent()
	s.Cycles, r.cfg.PollEvery = 2, 11*time.Hour
	for _, change := range changes {
		change(&s)
	}
	r.do(tourney.CreateEvent{Settings: s, Entrants: entrants(4)})
	for _, id := range []tourney.PlayerID{"ann", "bob", "cat", "dan"} {
		r.do(tourney.EditPlayer{Player: id, DailyMail: new(id == "ann")})
	}
	r.do(tourney.StartEvent{Event: s.ID})
	for _, g := range r.games() {
		if g.White.ID == "ann" {
			r.white = append(r.white, g.ID)
		} else if g.Black.ID == "ann" {
			r.black = append(r.black, g.ID)
		}
	}
	r.runOnce()
	return r
}

// afterDailyMail goes on until Ann has been sent her first.
func afterDailyMail(t *testing.T, changes ...func(*tourney.Settings)) (dailyRig, mailclient.Mail) {
	r := beforeDailyMail(t, changes...)
	r.pass(firstMorning)
	r.cfg.PollEvery = 12 * time.Hour
	return r, r.last(tourney.KindDigest)
}

func holding(s *tourney.Settings) { s.UndoWithin = time.Hour }

// fill writes Ann's games with White in place of A, B and C.
func (r dailyRig) fill(text string) string {
	return strings.NewReplacer("<A>", r.white[0].String(), "<B>", r.white[1].String(), "<C>", r.white[2].String()).
		Replace(text)
}

func (r dailyRig) view(id tourney.GameID) tourney.Game {
	g, err := r.office.Game(r.now(), id)
	r.must(err)
	return g
}

// wantMoves takes the moves of Ann's games with White, with a slash between games.
func (r dailyRig) wantMoves(want string) {
	r.t.Helper()
	var games []string
	for _, id := range r.white {
		games = append(games, sanOf(slices.Concat(r.view(id).Moves()...)))
	}
	if got := strings.Join(games, "/"); got != want {
		r.t.Errorf("the games have %q, want %q", got, want)
	}
}

// toAnn returns her mails from the nth of all on, and wantToAnn checks their kinds.
func (r dailyRig) toAnn(n int) []mailclient.Mail {
	return slices.DeleteFunc(slices.Clone(r.sent[n:]), func(m mailclient.Mail) bool { return m.To != annAddress })
}

func (r dailyRig) wantToAnn(n int, want string) {
	r.t.Helper()
	var kinds, texts []string
	for _, m := range r.toAnn(n) {
		kinds, texts = append(kinds, m.Kind), append(texts, m.Text)
	}
	if slices.Sort(kinds); sanOf(kinds) != want {
		r.t.Errorf("Ann was sent %q, want %q:\n%s", kinds, want, strings.Join(texts, "\n"))
	}
}

func (r dailyRig) promptOf(id tourney.GameID) mailclient.Mail {
	r.t.Helper()
	for _, m := range slices.Backward(r.mails(tourney.KindPrompt)) {
		if m.Game == id.String() {
			return m
		}
	}
	r.t.Fatalf("game %s has had no prompt", id)
	return mailclient.Mail{}
}

func (r dailyRig) wantDeadlines(after time.Duration) {
	r.t.Helper()
	for _, id := range r.white {
		if got := r.view(id).Deadline; !got.Equal(firstMoment.Add(after)) {
			r.t.Errorf("the deadline of game %s is %v, want %v", id, got, firstMoment.Add(after))
		}
	}
}

func TestADailyMailGathersPromptsAndStartsTheirClocks(t *testing.T) {
	r := beforeDailyMail(t)
	r.answer(r.promptOf(r.black[0]), "d4\n\nGreetings from the seaside.")
	r.pass(firstMorning - time.Hour)
	r.wantToAnn(0, "info")
	r.wantProblem("")
	if waiting := r.outbox(); r.status().Unsent != 0 || len(waiting) != 4 || !waiting[0].Daily ||
		!waiting[0].NextTry.Equal(firstMoment.Add(firstMorning)) || !r.view(r.white[0]).Deadline.IsZero() {
		t.Errorf("the outbox has %+v, want four that wait for the morning with no clock running", waiting)
	}
	r.pass(time.Hour)
	r.wantToAnn(0, "digest info")
	r.wantDeadlines(firstMorning + 7*day)
	for _, phrase := range []string{"Your move in 4 games", "1. d4", "the seaside.", "9 March 2027, 07:00"} {
		r.wantSaid(tourney.KindDigest, phrase)
	}
	if m := r.last(tourney.KindDigest); strings.Count(m.HTML, "<img") != 4 || len(r.outbox()) != 0 {
		t.Errorf("the mail has %d boards, and %v waits", strings.Count(m.HTML, "<img"), r.outbox())
	}
}

func TestRepliesToADailyMail(t *testing.T) {
	const quote = "\n> Your move in game <B>\n> | 8 r n b q k b n r\n\n"
	for _, tt := range []struct{ name, text, moves, answers string }{
		{"each under its line", "game <A>\ne4\n\ngame <B>\nd4\ngame <C>\n1. c4", "e4/d4/c4", "receipt"},
		{"each on one line", "Game <C>: c4\ngame <A>: e4", "e4//c4", "receipt"},
		{"dressed up", "- Game <A> v Bob: e4\n*game <B>*\nd4\nGame <C> (Dan Sample)\nc4", "e4/d4/c4", "receipt"},
		{"signed between", "game <A>\ne4\nAnn Sample\n--\ngame <B>\nd4\n\nSent from my iPhone", "e4/d4/", "receipt"},
		{"only one", "game <B>\nd4", "/d4/", "receipt"},
		{"one is illegal", "game <A>\ne5\ngame <B>\nd4", "/d4/", "receipt refusal"},
		{"two are illegal", "game <A>\ne5\ngame <B>\nd5\ngame <C>\nc4", "//c4", "receipt refusal"},
		{"another's game", "game 999\ne4\ngame <B>\nd4", "/d4/", "receipt refusal"},
		{"a held turn beside another's game", "game <A>\ne4\nGood luck\ngame 999\nd4", "//", "held refusal"},
		{"words hold their own turn", "game <A>\ne4\nGood luck to you\ngame <B>\nd4", "/d4/", "held receipt"},
		{"a greeting holds all", "Hello,\n\ngame <A>\ne4\ngame <B>\nd4", "//", "held"},
		{"a setting holds none", "receipts off\n\ngame <A>\ne4\ngame <B>\nd4", "e4/d4/", "info"},
		{"no game's line", "e4", "//", "refusal"},
		{"several turns and no line", "e4\nd4\nc4", "//", "refusal"},
		{"a turn above the first line", "e4\ngame <B>\nd4", "//", "held refusal"},
		{"a turn below a quote", "game <A>\n" + quote + "d4", "//", "refusal refusal"},
		{"lines between quotes", "game <A>: e4\n" + quote + "game <B>\nd4", "e4/d4/", "receipt"},
		{"a game named in passing", "game <A>\nAnd now for game <B> it is\nd4", "//", "refusal refusal"},
		{"two games on one line", "game <A>: e4, game <B>: d4", "//", "refusal"},
		{"one game twice", "game <A>: e4\ngame <B>: d4\ngame <A>: c4", "/d4/", "receipt refusal"},
		{"a label that we do not know", "game <A>: e4\nJátszma <B>\nd4", "//", "refusal"},
		{"a turn with words and no line", "I think e4 will do", "//", "refusal"},
		{"words after a turn", "game <A>: e4 Good luck\ngame <B>: d4, enjoy", "//", "confirm"},
		{"only the quote", "", "//", "refusal"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r, daily := afterDailyMail(t, holding)
			before := len(r.sent)
			r.answer(daily, r.fill(tt.text))
			r.wantMoves(tt.moves)
			r.wantToAnn(before, tt.answers)
		})
	}
}

func TestADailyMailQuotedInAnyWayPlaysNothing(t *testing.T) {
	r := beforeDailyMail(t)
	backup := r.backUp()
	r.answer(r.promptOf(r.black[0]), r.fill("d4\n\nI dreamt of the words game and e5 last night."))
	r.pass(firstMorning)
	daily := r.last(tourney.KindDigest)
	for range 2 {
		for _, text := range []string{daily.Text, rewrap.Lines(daily.Text, 40),
			rewrap.Lines(daily.Text, 72)} {
			reply := daily.Reply("")
			reply.Text = text
			r.receive(inboxFolder, reply)
			r.runOnce()
		}
		r.wantMoves("//")
		r.wantMails(tourney.KindConfirm, 0)
		r.restore(backup)
	}
}

func TestNoTurnTypedIntoTheQuoteGoesToAnotherGame(t *testing.T) {
	for _, mark := range []string{"> ", ""} {
		t.Run("marked by "+mark, func(t *testing.T) {
			r, daily := afterDailyMail(t)
			reply, typed := daily.Reply(""), []string{"game <B>\nd4", "e4", "game <C>: c4"}
			reply.Text = ""
			for line := range strings.Lines(daily.Text) {
				if reply.Text += mark + line; strings.HasPrefix(line, "| pawns a7") {
					reply.Text, typed = reply.Text+"\n"+r.fill(typed[0])+"\n\n", typed[1:]
				}
			}
			r.receive(inboxFolder, reply)
			r.runOnce()
			r.wantMoves("/d4/c4")
			r.wantSaid(tourney.KindRefusal, "which game")
		})
	}
}

func TestTheQuestionAboutTheGameCanBeAnsweredWithoutAnother(t *testing.T) {
	r, daily := afterDailyMail(t)
	r.answer(daily, "e4")
	r.wantSaid(tourney.KindRefusal, "which game")
	r.answer(r.last(tourney.KindRefusal), r.fill("game <B>\ne4"))
	r.wantMoves("/e4/")
	r.pass(8 * day)
	if g := r.view(r.white[0]); g.Status != tourney.Playing {
		t.Errorf("a game that the turn may have been for is %s, want it left to the director", g.Status)
	}
}

func TestWordsGoToTheirOwnGamesOpponentOrElseToTheDirector(t *testing.T) {
	r, daily := afterDailyMail(t)
	r.answer(daily, r.fill("My house has been flooded.\n\ngame <A>\ne4\nLovely roses.\n\ngame <B>\nd4\nFine tulips."))
	r.wantMoves("e4/d4/")
	readers := map[string]string{
		"flooded": directorAddress, "roses": r.promptOf(r.white[0]).To, "tulips": r.promptOf(r.white[1]).To,
	}
	for word, want := range readers {
		var got []string
		for _, m := range r.sent {
			if m.To != annAddress && m.Says(word) {
				got = append(got, m.To)
			}
		}
		if sanOf(got) != want {
			t.Errorf("%q reached %v, want %s", word, got, want)
		}
	}
}

func TestHeldTurnsOfOneReplyAreSettledOneByOne(t *testing.T) {
	r, daily := afterDailyMail(t, holding)
	r.answer(daily, r.fill("game <A>\ne4\nGood luck\ngame <B>\nd4\nGood luck\ngame <C>\nc4\nGood luck"))
	r.wantMails(tourney.KindHeld, 1)
	r.answer(r.last(tourney.KindHeld), r.fill("game <A>\nyes\ngame <B>\nundo"))
	r.wantMoves("e4//")
	r.pass(2 * time.Hour)
	r.wantMoves("e4//c4")
	r.wantMails(tourney.KindConfirm, 0)
}

func TestADailyMailProvesOnlyItsOwnReaderAndTurns(t *testing.T) {
	const text = "game <A>\n1. e4\ngame <B>\nd4"
	for _, tt := range []struct {
		name   string
		change func(*mailclient.Draft)
		moves  string
		// confirmed are the moves after a "yes" to the last question, if there is to be one.
		confirmed string
	}{
		{"only In-Reply-To", func(d *mailclient.Draft) { d.References = d.References[1:] }, "e4/d4/", ""},
		{"a rewritten id", func(d *mailclient.Draft) { d.References[1] = "other@example.com" }, "e4/d4/", ""},
		{"only the subject", func(d *mailclient.Draft) { d.References = nil }, "e4//", "e4/d4/"},
		{"no proof", func(d *mailclient.Draft) { d.References, d.Subject = nil, "Moves" }, "//", "e4/d4/"},
		{"another address", func(d *mailclient.Draft) { d.From = "work." + d.From }, "//", "e4/d4/"},
		{"an altered id", func(d *mailclient.Draft) {
			d.References = []string{strings.Replace(d.References[1], "_0.", "-0.", 1)}
		}, "//", "e4/d4/"},
		{"an opponent", func(d *mailclient.Draft) { d.From = "bob@example.net" }, "//", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r, daily := afterDailyMail(t)
			reply := daily.Reply(r.fill(text))
			tt.change(&reply)
			r.receive(inboxFolder, reply)
			r.runOnce()
			if r.wantMoves(tt.moves); tt.confirmed != "" {
				r.wantMails(tourney.KindConfirm, 1)
				r.answer(r.last(tourney.KindConfirm), "yes")
				r.wantMoves(tt.confirmed)
			}
		})
	}
}

func TestAnOldDailyMailPlaysNothingOnANewBoard(t *testing.T) {
	r, daily := afterDailyMail(t)
	r.answer(daily, r.fill("game <A>: e4"))
	r.answer(r.promptOf(r.white[0]), "e5")
	r.answer(daily, r.fill("game <A>: Nf3\ngame <B>: d4"))
	r.wantMoves("e4 e5/d4/")
	r.wantSaid(tourney.KindConfirm, "2. Nf3")
}

func TestAReplyToOneGamesPromptProvesNoOther(t *testing.T) {
	r := beforeDailyMail(t)
	r.do(tourney.EditPlayer{Player: "ann", DailyMail: new(false)})
	r.runOnce()
	r.answer(r.promptOf(r.white[1]), r.fill("game <A>: e4\ngame <B>: d4"))
	r.wantMoves("/d4/")
	r.wantSaid(tourney.KindConfirm, "1. e4")
}

func TestRepliesToDailyMailsAreReplayedAfterARestore(t *testing.T) {
	r := beforeDailyMail(t)
	backup := r.backUp()
	r.pass(firstMorning)
	r.answer(r.last(tourney.KindDigest), r.fill("game <A>: e4\ngame <B>: d4"))
	r.do(tourney.EnterTurn{Game: r.white[1], Turn: "d5"})
	r.answer(r.promptOf(r.white[0]), "e5")
	r.pass(day)
	r.answer(r.last(tourney.KindDigest), r.fill("game <A>: Nf3\ngame <B>: c4\ngame <C>: b3"))
	r.wantMoves("e4 e5 Nf3/d4 d5 c4/b3")
	r.restore(backup)
	r.runOnce()
	r.wantMoves("e4 e5 Nf3/d4/b3")
	r.wantMatter("runs ahead")
	r.do(tourney.EnterTurn{Game: r.white[1], Turn: "d5"})
	r.runOnce()
	r.wantMoves("e4 e5 Nf3/d4 d5 c4/b3")
}

func TestRemindersGoWithTheDaysMailAndHoldUpNoForfeit(t *testing.T) {
	r, _ := afterDailyMail(t, func(s *tourney.Settings) { s.RemindBefore = []time.Duration{60 * time.Hour, time.Hour} })
	var days []int
	for n := 1; n <= 8; n++ {
		before := len(r.sent)
		r.answer(r.sent[0], "standings") // so that the silence is not suspicious
		r.pass(day)
		for _, m := range r.toAnn(before) {
			if m.Kind == "digest" {
				days = append(days, n)
			}
		}
	}
	if g := r.view(r.white[0]); !slices.Equal(days, []int{4, 6, 7, 8}) || g.Reason != tourney.ByTime {
		t.Errorf("mail went on days %v and the game is %s, want two reminders, her wins and her losses", days, g.Status)
	}
	r.wantSaid(tourney.KindDigest, "reminder")
}

func TestAShortAllowanceShortensTheWait(t *testing.T) {
	r := beforeDailyMail(t, func(s *tourney.Settings) { s.ReplyWithin, s.RemindBefore = 140*time.Second, nil })
	r.pass(19 * time.Second)
	r.wantMails(tourney.KindDigest, 0)
	r.pass(time.Second)
	r.wantDeadlines(160 * time.Second)
}

func TestNoChangeOfTimeZonePutsOffADailyMail(t *testing.T) {
	r := beforeDailyMail(t)
	r.pass(firstMorning - time.Hour)
	r.answer(r.toAnn(0)[0], "time zone America/New_York")
	r.answer(r.promptOf(r.black[0]), "d4")
	r.pass(time.Hour)
	r.wantSaid(tourney.KindDigest, "Your move in 4 games")
	r.answer(r.promptOf(r.black[1]), "d4")
	if due := r.outbox()[0].NextTry; !due.Equal(firstMoment.Add(firstMorning + 5*time.Hour)) {
		t.Errorf("the next is due at %v, want seven in New York", due)
	}
}

func TestABounceOfADailyMailStopsEachOfItsClocks(t *testing.T) {
	r, daily := afterDailyMail(t)
	r.bounce(daily)
	r.runOnce()
	if matters := r.status().Matters; len(matters) != 3 || !r.view(r.white[2]).Deadline.IsZero() {
		t.Errorf("the matters are %+v, want three stopped clocks", matters)
	}
	r.pass(day)
	r.wantMails(tourney.KindDigest, 2)
	r.answer(r.last(tourney.KindDigest), r.fill("game <A>: e4"))
	r.wantMatter("")
}

func TestADailyMailThatIsPutOffKeepsItsIDAndStartsNoClock(t *testing.T) {
	r := beforeDailyMail(t)
	var ids []string
	r.refuse = func(m mailclient.Mail) error {
		if m.To != annAddress {
			return nil
		}
		ids = append(ids, m.MessageID)
		return failure(mailer.Temporary)
	}
	r.pass(firstMorning + 11*time.Hour)
	if waiting := r.outbox(); len(waiting) != 1 || waiting[0].Kind != tourney.KindDigest || r.status().Unsent != 1 {
		t.Errorf("the outbox has %+v, want one daily mail", waiting)
	}
	r.clearFaults()
	r.time = r.time.Add(time.Hour)
	r.fail(afterSend, errKilled)
	r.runOnce()
	r.clearFaults()
	r.stayDown(0)
	for _, m := range r.mails(tourney.KindDigest) {
		ids = append(ids, m.MessageID)
	}
	if r.wantMails(tourney.KindDigest, 2); len(slices.Compact(ids)) != 1 {
		t.Errorf("it had the ids %q, want one", ids)
	}
	r.wantDeadlines(firstMorning + 12*time.Hour + 7*day)
}

func TestARejectedDailyMailConcernsEachOfItsGames(t *testing.T) {
	r := beforeDailyMail(t)
	r.refuse = func(m mailclient.Mail) error {
		if m.To == annAddress {
			return failure(mailer.Rejected)
		}
		return nil
	}
	r.pass(firstMorning)
	if s := r.status(); len(s.Matters) != 3 || s.Failed != 1 {
		t.Errorf("the status is %+v, want three matters and one failed mail", s)
	}
	r.clearFaults()
	r.do(tourney.EditPlayer{Player: "ann", Email: new("ann@example.com")})
	r.runOnce()
	if m := r.last(tourney.KindDigest); m.To != "ann@example.com" || len(r.outbox()) != 0 {
		t.Errorf("the mail went to %s and %+v waits, want all sent to the new address", m.To, r.outbox())
	}
	r.wantDeadlines(firstMorning + 7*day)
}

func TestMailEachSendsWhatWasWaiting(t *testing.T) {
	r := beforeDailyMail(t)
	r.answer(r.toAnn(0)[0], "mail each")
	r.wantDeadlines(7 * day)
	r.pass(day)
	r.wantToAnn(0, "info info prompt prompt prompt")
}

func TestChatAndResultsWaitButTheAnswerToResigningDoesNot(t *testing.T) {
	r, daily := afterDailyMail(t)
	r.answer(r.promptOf(r.black[0]), "d4\n\nGreetings from the seaside.")
	r.do(tourney.Ruling{Game: r.black[0], Action: tourney.SetResult, Result: rules.Draw})
	before := len(r.sent)
	r.answer(daily, r.fill("game <A>\nresign"))
	r.answer(r.last(tourney.KindConfirm), "yes")
	r.wantToAnn(before, "confirm result")
	r.pass(day)
	r.wantSaid(tourney.KindDigest, "Greetings from the seaside.")
	r.wantSaid(tourney.KindDigest, "drawn")
	r.wantSaid(tourney.KindDigest, "Your move in 2 games")
}

func TestAForgottenPlayerGetsNoDailyMail(t *testing.T) {
	r := beforeDailyMail(t)
	for _, id := range slices.Concat(r.white, r.black) {
		r.do(tourney.Ruling{Game: id, Action: tourney.SetResult, Result: rules.Draw})
	}
	r.do(tourney.ForgetPlayer{Player: "ann"})
	r.pass(day)
	r.wantToAnn(0, "info")
	if len(r.outbox()) > 0 {
		t.Errorf("%+v waits", r.outbox())
	}
}

func TestEachPersonAtASharedAddressHasADailyMailOfTheirOwn(t *testing.T) {
	r := beforeDailyMail(t)
	r.do(tourney.EditPlayer{Player: "bob", Email: new(annAddress), SharesAddress: true, DailyMail: new(true)})
	r.pass(firstMorning)
	r.wantMails(tourney.KindDigest, 2)
	daily := r.last(tourney.KindDigest)
	r.wantSaid(tourney.KindDigest, "For Ann Sample")
	r.answer(daily, r.fill("name Bob\ngame <A>: a4\ngame <B>: a4"))
	r.answer(daily, r.fill("name Ann\ngame <A>: e4\ngame <B>: d4"))
	r.wantMoves("e4/d4/")
}

func TestVeryManyGamesGoInMailsThatGmailDoesNotClip(t *testing.T) {
	t.Parallel()
	r, s := newRig(t), chessEvent()
	r.do(tourney.AddMembers{Members: entrants(2)})
	r.do(tourney.EditPlayer{Player: "ann", DailyMail: new(true)})
	for i := range 22 {
		s.ID, s.Cycles, s.Variant = tourney.EventID(fmt.Sprint("open", i)), 2, "xiangqi"
		r.begin(s, 2)
	}
	r.stayDown(firstMorning)
	r.wantMails(tourney.KindDigest, 2)
	for _, m := range r.mails(tourney.KindDigest) {
		if len(m.HTML) > 90_000 || len(m.MessageID) > 280 {
			t.Errorf("a mail has %d bytes of HTML and an id of %d", len(m.HTML), len(m.MessageID))
		}
	}
}

func TestReceiptsOffStopsOnlyThoseWithoutNews(t *testing.T) {
	r := oneGame(t, func(s *tourney.Settings) { s.Reserve = 2 * day })
	r.cfg.PollEvery = day
	for _, id := range []tourney.PlayerID{"ann", "bob"} {
		r.do(tourney.EditPlayer{Player: id, NoReceipts: new(true)})
	}
	r.answer(r.prompt(), "e4")
	r.wantMails(tourney.KindReceipt, 0)
	r.answer(r.prompt(), "e5\n\nGood luck to you.")
	r.wantSaid(tourney.KindReceipt, "Good luck")
	r.pass(8 * day)
	r.answer(r.prompt(), "Nf3")
	r.wantSaid(tourney.KindReceipt, "reserve")
	r.wantPlaying(3)
}

func TestAFaultInOnePartCostsNoOther(t *testing.T) {
	r, daily := afterDailyMail(t)
	options := OfficeOptions(r.cfg)
	options.Read = func(m tourney.Mail, context tourney.Context) (tourney.Message, error) {
		if m.Part != nil && m.Part.Game == r.white[1] {
			panic("a fault")
		}
		return readMail(m, context)
	}
	r.must(r.office.Close())
	var err error
	r.office, err = tourney.Open(DatabasePath(r.cfg), options)
	r.must(err)
	r.daemon.office = r.office
	r.answer(daily, r.fill("game <A>: e4\ngame <B>: d4\ngame <C>: c4"))
	r.wantMoves("e4//c4")
	r.wantMatter("a fault")
}
