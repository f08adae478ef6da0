package intent_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"chesspost/internal/testkit/rewrap"
	"chesspost/tourney"
)

var (
	picture  = regexp.MustCompile(`<img [^>]*>`)
	blockEnd = regexp.MustCompile(`(?:<br>|</(?:p|h\d|div|tr|li|pre)>)\n?`)
	anyTag   = regexp.MustCompile(`<[^>]*>`)
)

// asText converts HTML as a mail program does that answers in plain text.
func asText(page, forPicture, lineEnd string) string {
	page = blockEnd.ReplaceAllString(picture.ReplaceAllString(page, forPicture), lineEnd)
	return html.UnescapeString(anyTag.ReplaceAllString(page, ""))
}

func TestOurHTMLIsKnownWhenAMailProgramHasTurnedItIntoText(t *testing.T) {
	ctx := queenTakesQueen(t)
	for _, topic := range []tourney.Topic{
		tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicRefusal, tourney.TopicConfirm,
	} {
		ours := ourMail(t, topic, ctx, "5... Qxd5\ndraw")
		for _, quote := range []string{
			outlookHeader + asText(ours.HTML, "[A picture of the position]", "\n\n"),
			attribution + prefixed("> ",
				rewrap.Lines(asText(ours.HTML, "[image: A picture of the position]", "\n"), 74)),
			prefixed("> ", attribution+asText(ours.HTML, "\ufffc", "\n")),
		} {
			for _, ctx.Sent = range [][]string{nil, {ours.Text}} {
				for text, want := range map[string]string{"Be7\n\n" + quote: "Be7", quote + "\nBe7": "Be7", quote: ""} {
					checkMessage(t, text, readTyped(text, ctx), message{Turn: want})
				}
			}
		}
	}
}

func TestANumberedTurnIsFoundBelowAnUnmarkedQuoteThatWeDidNotSend(t *testing.T) {
	ctx := thirdSeries(t)
	_, theirs, _ := strings.Cut(readFile(t, sharedMails+"quoted-prompt.txt"), "\n\n")
	for _, intro := range []string{"", attribution, outlookHeader} {
		for _, quoted := range []string{
			theirs, strings.ReplaceAll(theirs, "\n", "\n\n"), rewrap.Lines(theirs, 45),
		} {
			for below, want := range map[string]string{
				"\n3. Nc3, d3, Be2\n\nAnn":                        "Nc3 d3 Be2",
				"\nHello,\n\n3. Nc3, d3, Be2":                     "Nc3 d3 Be2",
				"\nI nearly played\n\n3. Nc3, d3, Be2":            "none",
				"\nAnn Sample\n3. Bc4, Qh5, Qxf7#":                "none",
				"\n-- \nAnn Sample, Leeds.\n\n3. Bc4, Qh5, Qxf7#": "none",
			} {
				m := readTyped(intro+quoted+below, ctx)
				if got := outcome(t, m, ctx); got != want || len(m.Commands) > 0 {
					t.Errorf("got %s %v, want %s, from\n%s", got, m.Commands, want, intro+quoted+below)
				}
			}
			// However much of the quote is cut off, its example is never played.
			for end := range len(quoted) + 1 {
				m := readTyped(intro+quoted[:end], ctx)
				if strings.Contains(outcome(t, m, ctx), "d4") || len(m.Commands) > 0 {
					t.Fatalf("got %+v from\n%s", m, intro+quoted[:end])
				}
			}
		}
	}
}
