package reports_test

import (
	"bytes"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/html"

	"chesspost/reports"
	"chesspost/reports/internal/board"
	"chesspost/rules"
	"chesspost/tourney"
)

// shownLines returns the lines that an HTML mail shows, and the names of its elements.
func shownLines(page string) (lines []string, elements map[string]bool) {
	var text strings.Builder
	elements = map[string]bool{}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			text.WriteString(strings.ReplaceAll(token.Data, "\n", ""))
			continue
		}
		elements[token.Data] = true
		if strings.Contains(" p br li h1 h2 tr ", " "+token.Data+" ") {
			text.WriteByte('\n')
		} else if token.Data == "td" {
			text.WriteByte(' ')
		}
	}
	return strings.FieldsFunc(text.String(), func(r rune) bool { return r == '\n' }), elements
}

// unwrapped joins lines, without their marks, so that a sentence can be found wherever it was broken.
func unwrapped(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("\n|", " ", "\n»", " ").Replace(text)), " ")
}

// wantInOrder checks that both parts of a mail say some things, in this order.
func wantInOrder(t *testing.T, m reports.Message, phrases ...string) {
	t.Helper()
	shown, _ := shownLines(m.HTML)
	for _, part := range []string{m.Text, strings.Join(shown, "\n")} {
		rest := unwrapped(part)
		for _, phrase := range phrases {
			_, after, found := strings.Cut(rest, phrase)
			if !found {
				t.Fatalf("%q is missing or out of order in:\n%s", phrase, part)
			}
			rest = after
		}
	}
}

func TestEachMailSaysWhatMattersFirst(t *testing.T) {
	const deadline = "Thursday 21 January 2027, 09:12 CET (Europe/Berlin)"
	for topic, phrases := range map[tourney.Topic][]string{
		tourney.TopicPrompt: {
			"Bob Sample played:", "2. e5, Nc6", "3 moves to play", "offers a draw", deadline, "in 7 days",
			"snowy", "White's side", "1. e4", "Press Reply",
		},
		tourney.TopicReminder: {"Reminder", deadline, "in 1 day", "reserve of 10 days", "31 January", "loses the game"},
		tourney.TopicReceipt: {
			"Your turn was played", "You played:", "2. e5, Nc6", "Ann Sample gets exactly", "Good luck!",
			"Ann Sample (White) is to play", "Black's side",
		},
		tourney.TopicHeld: {
			"against Bob Sample", "3. Nf3, Bc4, d3", "14 January 2027, 09:42", "in 30 minutes", "no further mail",
			"Bob Sample will get exactly", "Good luck! Ann", "clock stands still", "told nothing", "yes", "undo",
			"new turn replaces", "other reply stops", "as it would be", "Cy Sample", "16 January", "q7m2-x9k4",
		},
		tourney.TopicRefusal: {
			"Nothing was played", "pawn on d2", "Nf3, Bg5, d3", deadline, "before move 2", "knights b1 f3",
			"The real position", "knights b1 g1",
		},
		tourney.TopicConfirm: {"resign game 12", "“yes”", "q7m2-x9k4"},
		tourney.TopicBoard:   {"Game 12 as it stands", "2. e5, Nc6", "with commas"},
		tourney.TopicResult: {
			"Bob Sample won", "ran out of time", "0–1",
			"prompt was sent on Thursday 14 January 2027, 09:12:34", "reminder was sent on Monday 18",
			"7 days, plus 3 hours", "last read on Thursday 21 January 2027, 13:12:34",
			"final position", "1. e4", "Preliminary", "group A",
		},
		tourney.TopicTrial: {"nothing was played", "3. Bc4, Qh5, Qxf7#", "would end the game 1–0"},
		tourney.TopicGames: {"Game 12: White against Bob Sample", "YOUR MOVE", deadline},
		tourney.TopicWelcome: {
			"group A", "White against Bob Sample", "due within 7 days", "Black two", "usual position",
			"The start of game 12", "king e1", "D queen", "passed on", "withdraw",
		},
		tourney.TopicHelp:      {"Winter Cup", "enter winter", "resign"},
		tourney.TopicStandings: {"Preliminary", "Ann Sample", "Cy Sample"},
		tourney.TopicAlert:     {"needs a ruling", "end date", "Ann Sample (White) is to play"},
		tourney.TopicDigest: {
			"3 things", "refused the password", "bounced", "eve@example.net", "Is this the chess club?",
			"3 mails", "2 letters", "Winter Cup: being played", deadline,
		},
	} {
		t.Run(string(topic), func(t *testing.T) { wantInOrder(t, mailFor(t, noticeOn(t, topic)), phrases...) })
	}
}

func TestEveryTopicShowsTheOfficesTextAndQuote(t *testing.T) {
	for _, topic := range everyTopic {
		n := noticeOn(t, topic)
		n.Text, n.Quote = []string{"The first paragraph.", "The second."}, "Somebody's words"
		wantInOrder(t, mailFor(t, n), "The first paragraph.", "The second.", "Somebody's words")
	}
}

func TestTheClockIsToldAsItStands(t *testing.T) {
	for want, change := range map[string]func(*tourney.Notice){
		"09:12:54 CET (Europe/Berlin), in 20 seconds": func(n *tourney.Notice) {
			n.Event.Settings.ReplyWithin, n.Game.Deadline = 20*time.Second, n.At.Add(20*time.Second)
		},
		"No clock runs and no move is played: the game is paused.": func(n *tourney.Notice) {
			n.Game.Deadline, n.Game.Stopped, n.Game.OnHold = time.Time{}, "the game is paused", true
		},
		"Your clock is not running: Ann Sample is on leave.": func(n *tourney.Notice) {
			n.Game.Deadline, n.Game.Stopped = time.Time{}, "Ann Sample is on leave"
		},
		"reserve is in use, and runs out on Saturday 23 January": func(n *tourney.Notice) {
			n.At, n.Game.Reserve, n.Game.Expires = n.At.Add(8*mailDay), 2*mailDay, n.At.Add(9*mailDay)
		},
		"05:12 UTC-03:00 (America/Sao Paulo)": func(n *tourney.Notice) { n.To.TimeZone = "America/Sao_Paulo" },
		"08:12 UTC, in 7 days":                func(n *tourney.Notice) { n.To.TimeZone = "Nowhere/Else" },
	} {
		n := noticeOn(t, tourney.TopicPrompt)
		change(&n)
		wantInOrder(t, mailFor(t, n), want)
	}
}

func TestAPromptWarnsOfCheck(t *testing.T) {
	checked := promptAfter(t, "progressive", "e4", "d5, a6", "Bb5+")
	wantInOrder(t, mailFor(t, checked), "4 moves to play, as Black", "You are in check.")
	if text := mailFor(t, promptAfter(t, "progressive", "e4")).Text; strings.Contains(text, "in check") {
		t.Errorf("a player who is not in check is warned:\n%s", text)
	}
}

func TestSubjectsThreadAndEndWithTheTag(t *testing.T) {
	for _, topic := range everyTopic {
		n := noticeOn(t, topic)
		got := mailFor(t, n).Subject
		if want := "[Winter Cup] Game 12: Ann Sample v Bob Sample [#12-k3j9x2m4qa]"; n.Side != nil && got != want {
			t.Errorf("%s: subject %q, want %q", topic, got, want)
		} else if !strings.HasPrefix(got, "[Winter Cup] ") || !strings.HasSuffix(got, n.Thread.Tag) {
			t.Errorf("%s: subject %q lacks the event or the tag", topic, got)
		}
	}
	n := noticeOn(t, tourney.TopicPrompt)
	n.Game.White.Name = "[#7-aaaaaaaaaa] " + strings.Repeat("Long ", 100)
	if got := mailFor(t, n).Subject; len(got) > 120 || strings.Count(got, "[#") != 1 {
		t.Errorf("a long name that imitates a tag gives the subject %q", got)
	}
}

func TestThePictureMarksTheLastTurnFromTheReadersSide(t *testing.T) {
	n := promptAfter(t, "progressive", "e4")
	m := mailFor(t, n)
	view := board.View{Side: rules.Black, Marked: []rules.Square{{File: 4, Rank: 1}, {File: 4, Rank: 3}}}
	want := orFatal(board.PNG(orFatal(n.Game.Position(1))(t).Diagram(), view))(t)
	if len(m.Pictures) != 1 || !bytes.Equal(m.Pictures[0].PNG, want) ||
		!strings.Contains(m.HTML, `"cid:`+m.Pictures[0].ContentID+`"`) {
		t.Error("the mail does not show Black's view with e2 and e4 marked")
	}
}

func TestARefusalShowsTheBoardAtTheFault(t *testing.T) {
	n := noticeOn(t, tourney.TopicRefusal)
	m := mailFor(t, n)
	want := orFatal(board.PNG(n.Illegal.Board, board.View{Side: rules.White}))(t)
	if !bytes.Equal(m.Pictures[0].PNG, want) || !strings.Contains(m.Text, "knights b1 f3") {
		t.Errorf("the board is not the one after Nf3:\n%s", m.Text)
	}
}

func TestOnlyAnAlertForAdjudicationTellsOfAMate(t *testing.T) {
	n := noticeOn(t, tourney.TopicAlert)
	if text := mailFor(t, n).Text; strings.Contains(text, "f7#") {
		t.Errorf("the mate is given away:\n%s", text)
	}
	n.Adjudicate = true
	wantInOrder(t, mailFor(t, n), "White can win", "f7#")
}

func TestHiddenMovesStayHidden(t *testing.T) {
	n := noticeOn(t, tourney.TopicAlert)
	n.Game.Hidden, n.Game.Turns = true, nil
	if m := mailFor(t, n); len(m.Pictures) > 0 {
		t.Errorf("a hidden game is shown at its start, as if nothing had been played:\n%s", m.Text)
	}
}

func TestAFaultyNoticeIsAnError(t *testing.T) {
	damaged := noticeOn(t, tourney.TopicPrompt)
	damaged.Game.Variant = "no-such-game"
	for want, n := range map[string]tourney.Notice{
		"unknown": {Topic: "gossip"}, "needs a game": {Topic: tourney.TopicPrompt},
		"needs an event": {Topic: tourney.TopicWelcome}, "game 12": damaged,
	} {
		if _, err := reports.Mail(n, mailClub); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestEveryVariantIsMailedAlikeFromSeveralGoroutines(t *testing.T) {
	for _, variant := range rules.Variants() {
		n := promptAfter(t, variant.Key(), "", "", "")
		var mails [3]reports.Message
		var group sync.WaitGroup
		for i := range mails {
			group.Go(func() { mails[i], _ = reports.Mail(n, mailClub) })
		}
		group.Wait()
		want := mailFor(t, n)
		orFatal(png.Decode(bytes.NewReader(want.Pictures[0].PNG)))(t)
		for _, got := range mails {
			if got.Text != want.Text || got.HTML != want.HTML ||
				!bytes.Equal(got.Pictures[0].PNG, want.Pictures[0].PNG) {
				t.Errorf("%s: one notice gave different mails", variant.Key())
			}
		}
	}
}
