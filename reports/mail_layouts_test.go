package reports_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/marks"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// previewOf returns the words of a mail's first line, which both parts must share.
func previewOf(t *testing.T, n tourney.Notice) string {
	t.Helper()
	m := mailFor(t, n)
	first, _, _ := strings.Cut(m.Text, "\n")
	if shown, _ := shownLines(m.HTML); shown[0] != first {
		t.Errorf("the text begins %q, and the HTML %q", first, shown[0])
	}
	return strings.TrimSuffix(strings.TrimPrefix(first, marks.Preview), marks.PreviewEnd)
}

func wantNowhere(t *testing.T, m reports.Message, phrases ...string) {
	t.Helper()
	shown, _ := shownLines(m.HTML)
	all := unwrapped(m.Text + "\n" + strings.Join(shown, "\n"))
	for _, phrase := range phrases {
		if strings.Contains(all, phrase) {
			t.Errorf("%q is in:\n%s", phrase, m.Text)
		}
	}
}

func TestThePreviewSaysWhatTheMailIsAndWhatItNeeds(t *testing.T) {
	all := everyLayout(t)
	for name, want := range map[string]string{
		"prompt":    "Your move against Bob Sample, due Thu 21 Jan 09:12",
		"reminder":  "Still your move against Bob Sample, due Thu 21 Jan 09:12",
		"refusal":   "Not played: still your move, due Thu 21 Jan 09:12",
		"trial":     "Only a trial: still your move, due Thu 21 Jan 09:12",
		"held":      "Held: will be played Thu 14 Jan 09:42 unless you stop it",
		"proposal":  "Not played: answer yes if this is your turn",
		"confirm":   "Answer yes if you agree to this",
		"receipt":   "Turn against Ann Sample played: no answer needed",
		"result":    "You lost the game: no answer needed",
		"games":     "Your games: 1 waits for your move",
		"standings": "The crosstable: no answer needed",
		"digest":    "Your digest: 3 things to see to",
		"letter":    "A letter for you: Reply reaches its writer",
	} {
		if got := previewOf(t, all[name]); got != want {
			t.Errorf("%s: the preview is %q, want %q", name, got, want)
		}
	}
	n := all["reminder"]
	n.At = n.Game.Deadline.Add(time.Hour)
	if got := previewOf(t, n); !strings.HasSuffix(got, "now overdue") {
		t.Errorf("after the deadline the preview is %q", got)
	}
}

func TestAPlayerWhoMayClaimIsNotToldThatNothingIsNeeded(t *testing.T) {
	n := noticeOn(t, tourney.TopicReceipt)
	n.Topic = tourney.TopicNote
	wantInOrder(t, mailFor(t, n), "no answer needed", "gets exactly", "Good luck!", "needs no answer")
	n.Event.Settings.OnExpiry, n.Game.Expires = tourney.ExpiryByClaim, n.At
	wantNowhere(t, mailFor(t, n), "no answer")
}

func TestANewGamesSubjectLeadsWithTheGameAndTheOpponent(t *testing.T) {
	for name, n := range everyLayout(t) {
		if n.Side == nil || *n.Side != rules.White || n.To.BoardInWords {
			continue
		}
		n.Thread.GameFirst = true
		if got, want := mailFor(t, n).Subject, "[Game 12 v Bob Sample] Winter Cup [#12-k3j9x2m4qa]"; got != want {
			t.Errorf("%s: subject %q, want %q", name, got, want)
		}
	}
}

func TestAProposalShowsTheTurnItsRivalAndTheBoardAfterIt(t *testing.T) {
	wantInOrder(t, mailFor(t, proposal(t)),
		"Shall we play 3. Nf3, Ke2, Rg1?", "two turns", "no wait", "against Bob Sample", "“yes”",
		"would get exactly", "Good luck!", "instead", "3. Nc3, Bc4, d3", "q7m2-x9k4", "as it would be", "king e2")
}

func TestAShortQuestionCanBeSearchedForAsItReads(t *testing.T) {
	n := promptAfter(t, "chess", "e4")
	n.Topic, n.Trial = tourney.TopicConfirm, []string{"Nf6"}
	if text := mailFor(t, n).Text; !strings.Contains(text, "Shall we play 1... Nf6?") {
		t.Errorf("the question is not there with plain spaces:\n%s", text)
	}
}

func TestAHeldTurnWithoutChatSaysSo(t *testing.T) {
	n := noticeOn(t, tourney.TopicHeld)
	n.OwnChat = ""
	m := mailFor(t, n)
	wantInOrder(t, m, "None of your words")
	wantNowhere(t, m, "Game 12: White against") // its own game is not among the others
}

func TestGamesThatWaitComeFirstByDeadline(t *testing.T) {
	n := noticeOn(t, tourney.TopicGames)
	theirs, stopped := gameAgainst(1, "Theirs", time.Hour), gameAgainst(2, "Stopped", 0)
	theirs.ToMove, stopped.Deadline = rules.Black, time.Time{}
	n.Games = []tourney.Game{theirs, stopped, gameAgainst(3, "Later", 3*mailDay), gameAgainst(4, "Sooner", mailDay)}
	wantInOrder(t, mailFor(t, n), "Sooner", "Later", "Stopped", "Theirs")
}

func TestBoardInWordsLeavesOutEveryDiagram(t *testing.T) {
	for name, n := range everyLayout(t) {
		n.To.BoardInWords = false
		boards := len(mailFor(t, n).Pictures)
		pictured, _ := shownLines(mailFor(t, n).HTML)
		n.To.BoardInWords = true
		m := mailFor(t, n)
		worded, elements := shownLines(m.HTML)
		if len(m.Pictures) > 0 || elements["img"] || strings.Contains(m.Text, "_ _") {
			t.Errorf("%s: a diagram is left in:\n%s", name, m.Text)
		}
		for _, part := range []string{m.Text, strings.Join(worded, "\n"), strings.Join(pictured, "\n")} {
			if got := strings.Count(part, "White: king"); got != boards {
				t.Errorf("%s: %d of %d boards are in words in:\n%s", name, got, boards, part)
			}
		}
	}
}

func TestAPlayerWhoseRIsTheKingIsWrittenToInTheirLetters(t *testing.T) {
	n := proposal(t)
	n.To.Language, n.Quote = "fr", ""
	m := mailFor(t, n)
	wantInOrder(t, m, "Shall we play 3. Cf3, Re2, Tg1?", "3. Cc3, Fc4, d3", "2. e5, Cc6")
	if !strings.Contains(m.Text, "| T C F D _ F T _  1") || !strings.Contains(m.Text, "R=king, D=queen, T=rook") {
		t.Errorf("the board is not in French letters:\n%s", m.Text)
	}
	n.Topic = tourney.TopicPrompt
	wantInOrder(t, mailFor(t, n), "2. e5, Cc6", "1. e4 2. e5, Cc6", "with the same letters")
	n.To.Language = "de"
	wantInOrder(t, mailFor(t, n), "2. e5, Nc6", "the English ones")

	n = noticeOn(t, tourney.TopicWelcome)
	n.To.Language, n.Event.Settings.Start = "fr", "NRNKBRQB"
	for i := range n.Games {
		n.Games[i].Setup = rules.Setup{Rank: "NRNKBRQB", Castling: rules.Chess960Castling}
	}
	wantInOrder(t, mailFor(t, n), "CTCRFTDF", "R for king, D for queen", "Cf3, Cg1-f3", "e8=D")
}

func TestATextBoardNeverGivesTwoMenOneLetter(t *testing.T) {
	legend := regexp.MustCompile(`([A-Z])=[a-z]`)
	for _, variant := range rules.Variants() {
		n := promptAfter(t, variant.Key())
		for _, n.To.Language = range []rules.Language{"", "fr", "it", "pt", "hu", "fi"} {
			seen := map[string]bool{}
			for _, found := range legend.FindAllStringSubmatch(mailFor(t, n).Text, -1) {
				if seen[found[1]] {
					t.Errorf("%s in %q: %s stands for two men", variant.Key(), n.To.Language, found[1])
				}
				seen[found[1]] = true
			}
		}
	}
}

// welcomeTo returns Ann's welcome to a group in which she plays two games from each back rank.
func welcomeTo(t *testing.T, ranks ...string) tourney.Notice {
	t.Helper()
	n := noticeOn(t, tourney.TopicWelcome)
	variant := orFatal(rules.Lookup("progressive"))(t)
	n.Games = nil
	for _, rank := range ranks {
		for range 2 {
			g := gameAgainst(tourney.GameID(len(n.Games)+1), rank+" Sample", 0)
			g.Variant, g.Group, g.Setup = variant.Key(), "C", orFatal(variant.Start(rank))(t).Nth(0)
			g.Start = orFatal(variant.Position(g.Setup))(t).State()
			n.Games = append(n.Games, g)
		}
	}
	return n
}

func TestTheWelcomeIsAboutTheReadersOwnGroup(t *testing.T) {
	n := welcomeTo(t, "NRNKBRQB", "BNNRQKRB")
	n.Event.Settings.UndoWithin = 30 * time.Minute
	m := mailFor(t, n)
	wantInOrder(t, m, "(group C)", "2 opponents twice", "everyone else twice,", "held for 30 minutes",
		"start of games 1 and 2", "king d1", "start of games 3 and 4", "king f1",
		"played at once", "goes to the director", "say TEXT", "undo", "board words", "board picture")
	wantNowhere(t, m, "five or fewer", "|Nf3")
	if len(m.Pictures) != 2 {
		t.Errorf("two starts have %d pictures", len(m.Pictures))
	}

	var many []string
	for i := range 20 {
		many = append(many, orFatal(orFatal(rules.Lookup("progressive"))(t).Start("fischer"))(t).Nth(i).Rank)
	}
	if m := mailFor(t, welcomeTo(t, many...)); len(m.Pictures) != 8 || !strings.Contains(m.Text, "other starts") {
		t.Errorf("twenty starts have %d pictures:\n%s", len(m.Pictures), m.Text)
	}
}

func TestOnlyWhatTheEventAllowsIsOffered(t *testing.T) {
	for _, topic := range []tourney.Topic{tourney.TopicWelcome, tourney.TopicPrompt, tourney.TopicReceipt} {
		n := noticeOn(t, topic)
		wantInOrder(t, mailFor(t, n), "undo")
		n.Event.Settings.NoTakeBacks = true
		wantNowhere(t, mailFor(t, n), "undo", "held")
	}
}

func TestALetterToTheDirectorReadsAsALetter(t *testing.T) {
	m := mailFor(t, passedOnLetter(t))
	wantInOrder(t, m,
		"from Ann Sample", "Dear Dora,", "I hope that the others", "Ann", "ann@example.org", "Nothing was")
	wantNowhere(t, m, "reply above", "Nc6")
	if strings.Contains(m.Text, "|") || len(m.Pictures) > 0 {
		t.Errorf("the letter has marks or a board:\n%s", m.Text)
	}
}

func TestProseHasNoBars(t *testing.T) {
	n := noticeOn(t, tourney.TopicNote)
	n.Title, n.Quote = "Leave for Ann Sample", "The club's summer break is in August.\n\nEnjoy it!"
	if text := mailFor(t, n).Text; strings.Contains(text, "|") {
		t.Errorf("a note has bars:\n%s", text)
	}
	n = noticeOn(t, tourney.TopicDigest)
	n.Status.Matters = append(n.Status.Matters, tourney.Matter{Text: "Nf3 came late."})
	if text := mailFor(t, n).Text; strings.Count(text, "|") != 1 {
		t.Errorf("one item with a move marks the others:\n%s", text)
	}
}
