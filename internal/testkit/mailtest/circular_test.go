package mailtest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// busyGame is a game whose players have been sent a ballot and problems as well.
type busyGame struct {
	*testGame
	// ballot and problems are White's copies.
	ballot, problems receivedMail
	director         *person
}

// newBusyGame sets a mate whose key is Ra6, and in which Nf3 is legal too, and a study.
func newBusyGame(t *testing.T) busyGame {
	t.Parallel()
	c, s := newClub(t, withLinks), settingsFor("chess")
	s.UndoWithin = 30 * time.Minute
	b := busyGame{testGame: c.startGame(t, s)}
	c.do(t, tourney.CreateBallot{
		ID: "next", Question: "What next?", Choices: []string{"Alice", "Sting"}, Closes: time.Now().Add(time.Hour),
	})
	b.ballot = b.white.getsOptional("ballot")
	c.setProblems(t, "winter",
		tourney.Problem{FEN: "kbK5/pp6/1P6/8/8/8/8/R5N1 w - - 0 1", Stipulation: "#2", Points: 2},
		tourney.Problem{FEN: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1", Stipulation: "Draw", Points: 5})
	b.problems, b.director = b.white.getsOptional("solving"), c.followDirector(t)
	return b
}

// outcome sends a mail, and sums up what White and the director are told.
func (b busyGame) outcome(t *testing.T, d mailclient.Draft, want string) {
	t.Helper()
	b.send(d)
	mails := b.white.unread()
	var got []string
	for _, sign := range [][2]string{
		{"answers", "as they now stand"}, {"vote", "This is your vote"}, {"answers?", `answers "Problems winter"`},
		{"vote?", `answers "What next?"`}, {"turn?", "Shall we play"}, {"resign?", "wish to resign"},
		{"dropped", "was dropped"},
	} {
		if slices.ContainsFunc(mails, func(m mailclient.Mail) bool {
			return strings.Contains(receivedMail{Mail: m}.plainText(), sign[1])
		}) {
			got = append(got, sign[0])
		}
	}
	if slices.ContainsFunc(mails, func(m mailclient.Mail) bool { return m.Kind == "held" }) {
		got = append(got, "held")
	}
	if len(b.director.unread()) > 0 {
		got = append(got, "letter")
	}
	if strings.Join(got, " ") != want {
		t.Errorf("%.70q gives %q, not %q:%s", d.Text, got, want, show(mails))
	}
}

func (b busyGame) outcomes(t *testing.T, to receivedMail, cases ...string) {
	t.Helper()
	for pair := range slices.Chunk(cases, 2) {
		b.outcome(t, to.Reply(pair[0]), pair[1])
	}
}

func TestATurnInReplyToACircularIsPutToItsPlayer(t *testing.T) {
	b := newBusyGame(t)
	b.outcomes(t, b.problems, "1. Nf3", "answers")
	b.white.latest("info").saying("No move")
	b.outcomes(t, b.problems,
		"1. Nf3\n2. Kg7", "answers",
		"1: Nh3", "answers",
		"2. 1.Kg7 h4\n2. Kf6 Kb6\n3. Ke5 h3", "answers",
		"1. e4", "turn? letter",
		"Game 1: 1. e4", "turn? letter",
		"1. Nf3", "answers? turn?",
		"1: Ra6\n\nGame 1: e4", "answers turn? letter",
		"1: Ra6\nresign", "answers resign? letter")
	b.outcomes(t, b.ballot,
		"Alice\n\nregards\nAnn\n\nPS e4", "vote turn? letter",
		"1. d4", "turn? letter",
		"Sting, Alice\ngame 1\nd4", "vote turn? letter")
	b.outcome(t, changed(b.white.writes("1. e4"),
		func(d *mailclient.Draft) { d.Subject = "Problems winter, and my move" }),
		"turn?")
	b.send(b.white.latest("confirm").Reply("yes"))
	b.white.gets("receipt").saying("e4")
}

func TestGameCommandsAreNoProposals(t *testing.T) {
	b := newBusyGame(t)
	b.outcomes(t, b.ballot, "resign", "resign?", "draw", "", "claim", "", "cancel conditions", "")
}

func TestOnlyACleanResponseLeavesAHeldTurnAlone(t *testing.T) {
	b := newBusyGame(t)
	for i, c := range []struct {
		to         receivedMail
		text, want string
	}{
		{b.ballot, "Alice\nundo", "vote dropped"},
		{b.ballot, "stop", "vote? turn? letter"},
		{b.problems, "1: Ra6\nundo", "answers dropped"},
	} {
		b.outcome(t, b.prompt.Reply("1. e4\nGood luck in this game, I hope the weather is fine."), "held")
		if i == 0 {
			b.outcomes(t, b.ballot, "Sting", "vote")
			b.outcomes(t, b.problems, "Hello,\n\nHere are my answers:\n1. Ra6\n2. 1.Kg7 h4 draws\n\nThanks", "answers")
		}
		b.outcomes(t, c.to, c.text, c.want)
	}
}

func TestWordsBesideAnswersReachTheDirectorAndReplaceNone(t *testing.T) {
	b := newBusyGame(t)
	b.outcomes(t, b.problems,
		"1: Ra6\nI resign my game", "answers letter",
		"1: Ra6\n\nPlease stop my clock", "answers letter",
		"2: Kg7 h4 Kf6\nI go into hospital tomorrow", "answers letter",
		"director\nProblem 1: Rxa7 looks like a cook to me.", "answers? letter",
		"Problem 1: Rxa7 looks like a cook to me.", "answers? letter",
		"1. Thanks for the problems\n2. Can you change my address", "answers? letter",
		"1: c8Q", "answers?",
		"1. Sting\n2. Alice", "vote?")
	if s, err := b.club.office.Solving(time.Now(), "winter"); err != nil || s.Sheets[0].Points != 2 {
		t.Errorf("the sheets are %+v: %v", s.Sheets, err)
	}
	b.send(b.white.latest("confirm").Reply("yes\n\nJohn too please"))
	b.director.gets("director").saying("John too")
	b.white.gets("info")
	b.outcome(t, b.ballot.Reply("Second choice: Alice"), "vote?")
	b.white.latest("confirm").saying("First choice: Sting", "Second choice: Alice")
}

func TestAResponseInReplyToAnotherMailIsPutToItsSender(t *testing.T) {
	b := newBusyGame(t)
	b.outcomes(t, b.ballot, "1: Ra6\n2: Kg6", "answers?")
	b.outcome(t, changed(b.white.writes("1: Ra6"), func(d *mailclient.Draft) { d.Subject = "Solutions" }), "answers?")
	b.outcomes(t, b.prompt,
		"Problem 1\n1. Nf3", "answers? turn?",
		"1: Nf3", "answers? turn?",
		"1: Ra6\n2: Kf7", "answers?",
		"e4\nPS for problem 1 my answer is Ra6", "answers? turn? letter",
		"1: e4\nGood luck, Alice, and I hope that it is no problem.", "held",
		"d4\nFor the ballot: Sting, then Alice.", "vote? held letter")
	b.white.latest("held").without("Sting")
	b.send(b.prompt.Reply("1. Nf3"))
	b.white.gets("receipt")
}

func TestAYesAfterTheSolutionsAreOutIsTheEditorsToCredit(t *testing.T) {
	b := newBusyGame(t)
	b.outcomes(t, b.problems, "2: Kg7", "answers")
	b.send(changed(b.problems.Reply("1: Ra6"), from("other@elsewhere.example")))
	question := b.white.gets("confirm")
	b.do(tourney.CloseSolving{ID: "winter"})
	b.white.next("Solutions and marks").saying("Ra6")
	b.director.next("has closed").saying("still await a yes")
	b.send(question.Reply("yes"))
	b.white.next("came late").saying("only confirmed when")
	points := func() float64 {
		ladder, err := b.club.office.Ladder(time.Now())
		if err != nil {
			t.Fatal(err)
		}
		return ladder[0].Points
	}
	before := points()
	if b.do(tourney.MarkAnswers{Solving: "winter", Player: b.white.id, CreditLate: true}); before != 0 ||
		points() != 2 {
		t.Errorf("it earns %v by itself, and %v once credited", before, points())
	}
}

func TestAnswersThatMayBeForAnotherIssueReplaceNone(t *testing.T) {
	b := newBusyGame(t)
	b.club.setProblems(t, "spring",
		tourney.Problem{FEN: "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", Stipulation: "#1", Points: 3})
	b.white.getsOptional("solving")
	b.outcomes(t, b.problems, "1: Ra6", "answers", "For the second set:\n1: Ra5", "answers? letter")
	b.do(tourney.CloseSolving{ID: "winter"})
	marks := b.white.next("Solutions and marks")
	b.send(marks.Reply("When is the next one?"))
	b.white.gets("refusal").saying("Problems spring")
	b.send(marks.Reply("1: Rb8"))
	b.white.gets("confirm").saying("Problems spring")
}

func TestAVoteForAnotherBallotsChoicesIsPutToItsSender(t *testing.T) {
	b := newBusyGame(t)
	b.club.do(t, tourney.CreateBallot{
		ID: "later", Question: "And then?", Choices: []string{"Circe", "Atomic"}, Closes: time.Now().Add(time.Hour),
	})
	b.white.getsOptional("ballot")
	b.outcomes(t, b.ballot, "1. Kriegspiel", "vote", "1. Circe\n2. Atomic", "")
	b.white.latest("confirm").saying("And then?", "First choice: Circe")
}
