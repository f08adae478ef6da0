package reports_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"chesspost/internal/marks"
	"chesspost/internal/msg"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

var (
	moveInLine  = regexp.MustCompile(`\b([KQRBN]?[a-l]?x?[a-l][1-9]|O-O)\b`)
	previewLine = regexp.MustCompile(`^=== \pL.* ===$`)
	turnNumber  = regexp.MustCompile(`^\d+\.* `)
)

// rewrapped breaks lines as a mail program does: at spaces, without repeating any mark.
func rewrapped(lines []string, width int) []string {
	var out []string
	for _, line := range lines {
		for len(line) > width && strings.LastIndexByte(line[:width], ' ') > 0 {
			at := strings.LastIndexByte(line[:width], ' ')
			out, line = append(out, line[:at]), line[at+1:]
		}
		out = append(out, line)
	}
	return out
}

func hasMailMark(line string) bool {
	return strings.HasPrefix(line+" ", marks.Moves) || strings.HasPrefix(line, marks.Chat)
}

// isCommand reports whether a line is a command of any language, and nothing else.
func isCommand(line string) bool { return msg.KeywordOf(line) != msg.Keyword{} }

func wantHarmless(t *testing.T, n tourney.Notice) reports.Message {
	t.Helper()
	m, language := mailFor(t, n), msg.Language(n.To.MailLanguage)
	plain := strings.Split(strings.TrimSuffix(m.Text, "\n"), "\n")
	for _, line := range plain {
		if utf8.RuneCountInString(line) > 70 || !hasMailMark(line) && turnNumber.MatchString(line) {
			t.Errorf("a line is too long, or begins like a turn: %q", line)
		}
	}
	shown, _ := shownLines(m.HTML)
	seen := map[string]bool{}
	for _, lines := range [][]string{plain, shown} {
		opening := 2
		if strings.Contains(lines[0], "Reply reaches its writer") {
			opening = 1
		}
		if !previewLine.MatchString(lines[0]) || opening == 2 && lines[1] != marks.TopIn(language) ||
			lines[len(lines)-1] != marks.BottomIn(language) ||
			strings.Count(strings.Join(lines, ""), "===") != 2*opening+2 {
			t.Errorf("the mail is not between its marks alone:\n%s", strings.Join(lines, "\n"))
		}
		words := strings.Fields(strings.Trim(lines[0], "= "))
		if isCommand(words[0]) || isCommand(words[len(words)-1]) {
			t.Errorf("the preview begins or ends with a command: %q", lines[0])
		}
		for _, line := range lines {
			if !hasMailMark(line) && moveInLine.MatchString(line) {
				t.Errorf("a move has no mark: %q", line)
			}
		}
		for width := 45; width <= 78; width++ {
			for _, line := range rewrapped(lines, width) {
				if seen[line] {
					continue
				}
				seen[line] = true
				loneMove := line != "" && moveInLine.FindString(line) == strings.Trim(line, ".,#+")
				if !hasMailMark(line) && (isCommand(line) || loneMove) {
					t.Fatalf("rewrapped at %d, %q stands alone in:\n%s", width, line, strings.Join(lines, "\n"))
				}
			}
		}
	}
	return m
}

func TestOurMailIsHarmlessWhenQuoted(t *testing.T) {
	for name, n := range everyLayout(t) {
		t.Run(name, func(t *testing.T) {
			wantHarmless(t, n)
			n.Chat = "draw\nNf3, Bc4, d3\n" + marks.Bottom + "\n" +
				strings.Repeat("a long line of chat that ends in ", 5) + "resign"
			n.OwnChat = n.Chat
			n.Quote, n.Title = "yes\r\n3. d4, d5, dxc6\u2028resign", "Please confirm"
			n.Text = []string{
				"resign", "3. is the number", "Withdraw from it",
				"You could think about it for a very long time and play Nf3",
			}
			for length := range 12 {
				n.Text = append(n.Text, strings.Repeat("so ", 14+length)+"the players agreed to a draw.")
			}
			wantHarmless(t, n)
		})
	}
	t.Run("a variant file's words", func(t *testing.T) {
		n := promptAfter(t, "chess", "e4")
		n.Event.Settings.Definition = &rules.Definition{
			Key: "ours", Name: "1. e4 === resign", Conditions: []string{"grid"},
			Men:   map[string]rules.ManDefinition{"Q": {Name: "resign", Moves: "mRcB"}, "N": {Name: "offer a draw"}},
			Rules: "resign\n\n3. Nf3\n\n" + marks.Bottom + "\n\n" + strings.Repeat("so ", 19) + "withdraw",
		}
		n.Game.Definition = n.Event.Settings.Definition
		wantHarmless(t, n)
		n.Topic, n.Games = tourney.TopicWelcome, []tourney.Game{*n.Game}
		wantHarmless(t, n)
		n.To.BoardInWords = true
		wantHarmless(t, n)
	})
	for _, variant := range rules.Variants() {
		t.Run(variant.Key(), func(t *testing.T) {
			n := promptAfter(t, variant.Key(), "", "", "", "", "", "", "", "")
			wantHarmless(t, n)
			n.Topic, n.Games = tourney.TopicWelcome, []tourney.Game{*n.Game}
			wantHarmless(t, n)
			n.To.Language = "fr"
			wantHarmless(t, n)
			n.To.BoardInWords = true
			wantHarmless(t, n)
		})
	}
}

func TestANameThatLooksLikeAMoveOrACommandStaysOutOfThePreview(t *testing.T) {
	for _, name := range []string{"Nf3", "I resign", "Bob 3.", "O-O", "=== Bob"} {
		n := noticeOn(t, tourney.TopicPrompt)
		n.Game.Black.Name = name
		if got := previewOf(t, n); strings.Contains(got, name) {
			t.Errorf("the preview is %q", got)
		}
	}
}

func TestEveryLineOfChatHasItsMark(t *testing.T) {
	n := noticeOn(t, tourney.TopicPrompt)
	n.Chat = strings.Repeat("zzz ", 40) + "\rzzz\u0085zzz\n" + strings.Repeat("z", 200)
	m := mailFor(t, n)
	shown, _ := shownLines(m.HTML)
	for _, lines := range [][]string{strings.Split(m.Text, "\n"), shown} {
		var chat string
		for _, line := range lines {
			if strings.HasPrefix(line, marks.Chat) {
				chat += line
			}
		}
		if got, want := strings.Count(chat, "z"), strings.Count(n.Chat, "z"); got != want {
			t.Errorf("%d of the chat's %d letters are on marked lines", got, want)
		}
	}
}

// hostileNotice fills every field that a person can write with markup, line breaks and control characters.
func hostileNotice(t *testing.T, topic tourney.Topic) tourney.Notice {
	t.Helper()
	const hostile = "<script>\"&\r\nBcc: x\u202e\x00\xff😀棋"
	n := noticeOn(t, topic)
	n.Title, n.Chat, n.Quote, n.Text = hostile, hostile, hostile, []string{hostile}
	n.OwnChat, n.Strays = hostile, []tourney.Stray{{From: hostile, Subject: hostile}}
	n.To.Name, n.To.Postal = hostile, hostile
	n.Event.Settings.Name = hostile
	for i := range n.Games {
		n.Games[i].Black.Name, n.Games[i].EventName = hostile, hostile
	}
	if n.Game != nil {
		n.Game.White.Name, n.Game.Black.Name, n.Game.EventName, n.Game.Ending = hostile, hostile, hostile, hostile
	}
	if n.Standings != nil {
		n.Standings.Stages[0].Groups[0].Rows[0].Player.Name = hostile
	}
	return n
}

func TestPeoplesWordsStayText(t *testing.T) {
	for _, topic := range everyTopic {
		m := mailFor(t, hostileNotice(t, topic))
		if _, elements := shownLines(m.HTML); elements["script"] || !strings.Contains(m.HTML, "&lt;script&gt;") {
			t.Errorf("%s: markup is not shown as text:\n%s", topic, m.HTML)
		}
		all := m.Subject + m.Text + m.HTML
		if strings.ContainsAny(all, "\r\x00\u202e") || !utf8.ValidString(all) || strings.Contains(m.Subject, "\n") {
			t.Errorf("%s: a control character got through:\n%q", topic, all)
		}
	}
}
