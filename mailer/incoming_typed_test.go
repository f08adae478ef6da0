package mailer_test

import (
	"strings"
	"testing"

	"chesspost/internal/marks"
	"chesspost/internal/testkit/rewrap"
	"chesspost/mailer"
)

const (
	preview = "=== Your move against Bob Sample-Longname in the Winter Cup, game 12, due Thu 21 Jan 2027 09:12 ===\n"
	prompt  = marks.Top + "\n\nYour move in game 12\n\nBob Sample has played:\n\n| 2. e5, Nc6\n\n" +
		"Reply with your three moves.\n\n" + marks.Bottom + "\n"
	replyHeader = "From: Ann Sample <ann@example.org>\nContent-Type: text/plain; charset=utf-8\n\n"
	onMonday    = "On Mon, 11 Jan 2027 at 17:34, Test Club <chess@example.org> wrote:\n"
)

func withMark(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

// typedIn returns the typed lines, divided by bars. Those in a signature are in brackets.
func typedIn(body mailer.Body, sent ...string) string {
	var lines []string
	for _, p := range body.Typed(sent) {
		for _, l := range p.Lines {
			if p.Place == mailer.InSignature {
				l = "[" + l + "]"
			}
			lines = append(lines, l)
		}
	}
	return strings.Join(lines, "|")
}

func checkTyped(t *testing.T, text, want string, sent ...string) {
	t.Helper()
	mail := parsed(replyHeader + text)
	if got := typedIn(mail.Body, sent...); got != want {
		t.Errorf("got %q, want %q, knowing %d of our mails, from\n%s", got, want, len(sent), text)
	}
}

func TestThePreviewIsOursHoweverItIsQuoted(t *testing.T) {
	for _, ours := range []string{prompt, preview + prompt, preview + "\n" + prompt, "=== Not played ===\n" + prompt} {
		quotes := []string{
			ours, withMark("> ", ours), withMark("    ", ours), strings.ReplaceAll(ours, "\n", "\n\n"),
			strings.Replace(ours, "===\n===", "======", 1), strings.Replace(ours, "===\n===", "=== ===", 1),
		}
		for width := 40; width < 100; width++ {
			wrapped := rewrap.Lines(ours, width)
			quotes = append(quotes, wrapped, withMark("> ", wrapped), rewrap.Lines(withMark("> ", ours), width))
		}
		for _, quote := range quotes {
			for _, above := range []string{"Nf3\n", "Nf3\n\n", "Nf3\n\n" + onMonday} {
				checkTyped(t, above+quote, "Nf3")
				checkTyped(t, above+quote, "Nf3", ours)
			}
		}
	}
}

func TestTheSendersOwnHeadingIsNoPreview(t *testing.T) {
	checkTyped(t, "===\nNf3\n===\n\n"+prompt, "Nf3")
	checkTyped(t, "=== My move\nNf3\n"+preview+prompt, "=== My move|Nf3")
	checkTyped(t, "=== My move ===\nNf3\n", "=== My move ===|Nf3")
	checkTyped(t, "=== My move ===\nNf3\n\n"+preview+prompt, "=== My move ===|Nf3")
	checkTyped(t, "=== My move ===\nNf3\n\n"+onMonday+withMark("> ", preview+prompt), "=== My move ===|Nf3")
}
