package reports_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/testkit/needs"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func lettersFor(t *testing.T, notices ...tourney.Notice) []byte {
	t.Helper()
	var pdf bytes.Buffer
	if err := reports.WriteLetters(&pdf, notices, mailClub); err != nil {
		t.Fatal(err)
	}
	return pdf.Bytes()
}

func letterPages(pdf []byte) int { return len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)) }

func letterText(t *testing.T, pdf []byte, options ...string) string {
	t.Helper()
	needs.Program(t, "pdftotext")
	command := exec.Command("pdftotext", append(options, "-raw", "-", "-")...)
	command.Stdin = bytes.NewReader(pdf)
	return unwrapped(string(orFatal(command.Output())(t)))
}

func TestAPromptOfAnyVariantTakesOneSheet(t *testing.T) {
	var notices []tourney.Notice
	for _, variant := range rules.Variants() {
		n := promptAfter(t, variant.Key(), "", "", "", "")
		n.To.Person = tourney.PlayerID(variant.Key())
		notices = append(notices, n)
	}
	if got := letterPages(lettersFor(t, notices...)); got != len(notices) {
		t.Errorf("%d letters take %d pages", len(notices), got)
	}
}

func TestAnyTopicAndAnyTextMakeALetter(t *testing.T) {
	var notices []tourney.Notice
	for _, topic := range everyTopic {
		n := hostileNotice(t, topic)
		n.Chat += strings.Repeat("W", 3000)
		notices = append(notices, n)
		n.To.Person = tourney.PlayerID(topic)
		notices = append(notices, n)
	}
	if got := letterPages(lettersFor(t, notices...)); got <= len(notices) {
		t.Errorf("%d letters, some of them long, take only %d pages", len(notices), got)
	}
}

func TestAFailedBatchWritesNothing(t *testing.T) {
	for _, notices := range [][]tourney.Notice{nil, {noticeOn(t, tourney.TopicPrompt), {Topic: tourney.TopicPrompt}}} {
		var pdf bytes.Buffer
		if err := reports.WriteLetters(&pdf, notices, mailClub); err == nil || pdf.Len() > 0 {
			t.Errorf("got error %v and %d bytes, want an error and none", err, pdf.Len())
		}
	}
}

func TestALetterHasASlipAndNoTalkOfEmail(t *testing.T) {
	n := noticeOn(t, tourney.TopicPrompt)
	text := letterText(t, lettersFor(t, n))
	for _, want := range []string{
		"2. e5, Nc6", "within 7 days", "Game 12, turn 3", "move 3",
		"Date received", "Date posted", "I accept the draw", "1 Sample Street",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from: %s", want, text)
		}
	}
	text += letterText(t, lettersFor(t, noticeOn(t, tourney.TopicWelcome), noticeOn(t, tourney.TopicRefusal)))
	if found := regexp.MustCompile(`(?i)press|\bmail\b|===|\|`).FindString(text); found != "" {
		t.Errorf("a letter holds %q: %s", found, text)
	}
}

func TestTheWindowShowsTheWholeAddressAndNothingElse(t *testing.T) {
	n := noticeOn(t, tourney.TopicPrompt)
	long := strings.Repeat("A rather long line of an address\n", 8) + "Finland"
	for _, n.To.Postal = range []string{n.To.Postal, long} {
		// In points: the window of DIN 5008 form B is 90 by 45 mm, 20 mm from the left and 45 mm from the top.
		got := letterText(t, lettersFor(t, n), "-x", "57", "-y", "128", "-W", "255", "-H", "127")
		if want := unwrapped(n.To.Name + " " + n.To.Postal); got != want {
			t.Errorf("the window shows %q, want %q", got, want)
		}
	}
}

// promptsTo returns prompts to one player, in games numbered from 1.
func promptsTo(t *testing.T, games int) (notices []tourney.Notice) {
	t.Helper()
	for id := range tourney.GameID(games) {
		n := noticeOn(t, tourney.TopicPrompt)
		n.Game.ID, n.Game.DrawOffer, n.Chat, n.Text = id+1, nil, "", nil
		notices = append(notices, n)
	}
	return notices
}

func TestAPlayersGamesShareALetterAndASlip(t *testing.T) {
	for games, pages := range map[int]int{2: 1, 6: 2, 24: 7} {
		notices := promptsTo(t, games)
		pdf := lettersFor(t, notices...)
		text := letterText(t, pdf)
		addresses, slips := strings.Count(text, unwrapped(notices[0].To.Postal)), strings.Count(text, "Reply slip")
		if got := letterPages(pdf); got != pages || addresses != 1 || slips != 1 {
			t.Errorf("%d games take %d pages, with %d addresses and %d slips", games, got, addresses, slips)
		}
		for _, n := range notices {
			want := fmt.Sprintf("game move %s --player %s --turn 3", n.Game.ID, n.Game.White.ID)
			if !strings.Contains(text, want) {
				t.Errorf("the slip for %d games lacks %q", games, want)
			}
		}
	}
}

func TestTheSlipListsTheGamesAsTheyStandNow(t *testing.T) {
	all := promptsTo(t, 3)
	answered, earlier, theirs := all[0], *all[1].Game, *all[2].Game
	theirs.ToMove = theirs.ToMove.Other()
	answered.InPlay = []tourney.Game{earlier, theirs}
	text := letterText(t, lettersFor(t, answered))
	if got := regexp.MustCompile(`game move \d+`).FindAllString(text, -1); len(got) != 1 || got[0] != "game move 2" {
		t.Errorf("the slip has %q", got)
	}
	if !strings.Contains(text, "still your move") || !strings.Contains(text, "their move") {
		t.Errorf("the other games are missing from: %s", text)
	}
}

func TestALetterConfirmsTheTurnThatAnOpponentIsToAnswer(t *testing.T) {
	n, waiting := promptsTo(t, 1)[0], *promptAfter(t, "progressive", "Nh3").Game
	waiting.ID, waiting.White, waiting.Black = 2, n.Game.White, n.Game.Black
	n.InPlay = []tourney.Game{*n.Game, waiting}
	if text := letterText(t, lettersFor(t, n)); !strings.Contains(text, unwrapped("your last turn as 1. Nh3")) {
		t.Errorf("the turn is missing from: %s", text)
	}
}

func TestALetterLeavesOutWhatIsDoneByMailOrShownAlready(t *testing.T) {
	welcome := noticeOn(t, tourney.TopicWelcome)
	welcome.Event.Settings.UndoWithin, welcome.Event.Settings.Conditionals = 30*time.Minute, true
	if text := letterText(t, lettersFor(t, welcome)); regexp.MustCompile(`30 minutes|onditional`).MatchString(text) {
		t.Errorf("the letter speaks of mail: %s", text)
	}
	result, standings := noticeOn(t, tourney.TopicResult), noticeOn(t, tourney.TopicStandings)
	own := &result.Standings.Stages[0] // the office gives a result only its own group
	result.Standings.Stages, own.Groups = result.Standings.Stages[:1], own.Groups[:1]
	welcome.Standings, welcome.Games[0].Status = result.Standings, tourney.Finished
	tables := func(notices ...tourney.Notice) int {
		return strings.Count(letterText(t, lettersFor(t, notices...)), "Place")
	}
	if one, all := tables(standings), tables(welcome, result, standings, result); one == 0 || all != one {
		t.Errorf("one notice has %d crosstables, and four have %d", one, all)
	}
}
