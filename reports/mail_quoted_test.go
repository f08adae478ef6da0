package reports_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"chesspost/internal/intent"
	"chesspost/internal/marks"
	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

// introductions are what Gmail, Thunderbird or Apple Mail, and Outlook put above a quote.
var introductions = map[string][3]string{
	"en": {
		"On Mon, 11 Jan 2027 at 17:34, Club <chess@example.org> wrote:", "On 11/01/2027 17:34, Club wrote:",
		"From: Club <chess@example.org>\nSent: 11 January 2027 17:34\nTo: Ann\nSubject: Game",
	},
	"de": {
		"Am Mo., 11. Jan. 2027 um 17:34 Uhr schrieb Club <\nchess@example.org>:", "Am 11.01.27 um 17:34 schrieb Club:",
		"Von: Club <chess@example.org>\nGesendet: Montag, 11. Januar 2027 17:34\nAn: Ann\nBetreff: Partie",
	},
	"fr": {
		"Le lun. 11 janv. 2027 à 17:34, Club <chess@example.org> a\nécrit :",
		"Le 11/01/2027 à 17:34, Club a écrit\u00a0:",
		"De\u00a0: Club <chess@example.org>\nEnvoyé\u00a0: lundi 11 janvier 2027 17:34\n" +
			"À\u00a0: Ann\nObjet\u00a0: Partie",
	},
	"it": {
		"Il giorno lun 11 gen 2027 alle ore 17:34 Club <chess@example.org> ha\nscritto:",
		"Il 11/01/27 17:34, Club ha scritto:",
		"Da: Club <chess@example.org>\nInviato: lunedì 11 gennaio 2027 17:34\nA: Ann\nOggetto: Partita",
	},
	"es": {
		"El lun, 11 ene 2027 a las 17:34, Club (<chess@example.org>)\nescribió:",
		"El 11/1/27 a las 17:34, Club escribió:",
		"De: Club <chess@example.org>\nEnviado el: lunes, 11 de enero de 2027 17:34\nPara: Ann\nAsunto: Partida",
	},
	"pt": {
		"Club <chess@example.org> escreveu (segunda, 11/01/2027 à(s)\n17:34):", "Às 17:34 de 11/01/27, Club escreveu:",
		"De: Club <chess@example.org>\nEnviada: 11 de janeiro de 2027 17:34\nPara: Ann\nAssunto: Partida",
	},
	"nl": {
		"Op ma 11 jan 2027 om 17:34 schreef Club <chess@example.org>:",
		"Op 11 jan 2027 om 17:34 heeft Club <chess@example.org> het volgende\ngeschreven:",
		"Van: Club <chess@example.org>\nVerzonden: maandag 11 januari 2027 17:34\nAan: Ann\nOnderwerp: Partij",
	},
}

// quotesOf returns a mail as programs quote it in full, each with the type of its reply.
func quotesOf(t *testing.T, l msg.Language, text, page string) (quotes [][2]string) {
	t.Helper()
	intro, known := introductions[l.Code()]
	if !known {
		intro = introductions["en"]
	}
	lines := strings.Split(text, "\n")
	shown, _ := shownLines(page)
	marked := func(lines []string) string { return "> " + strings.Join(lines, "\n> ") }
	for _, quote := range []string{
		intro[0] + "\n" + marked(lines),
		intro[1] + "\n" + marked(rewrapped(shown, 72)),
		intro[2] + "\n\n" + strings.Join(rewrapped(shown, 76), "\n\n"),
		strings.Join(rewrapped(lines, 45), "\n"),
		intro[2] + "\n\n" + orFatal(charmap.ISO8859_1.NewDecoder().String(text))(t),
	} {
		quotes = append(quotes, [2]string{"text/plain", quote})
	}
	return append(quotes, [2]string{"text/html", "<div>" + page + "</div>"})
}

func TestOurMailInEveryLanguageAsksForNothingWhenQuotedInFull(t *testing.T) {
	for name, n := range everyLayout(t) {
		if name == "letter" || strings.HasSuffix(name, "shared address") { // a reply to a letter is not for us
			continue
		}
		for _, l := range msg.Languages() {
			t.Run(name+" "+l.Code(), func(t *testing.T) {
				n.To.Language, n.To.MailLanguage = rules.Language(l), rules.Language(l)
				resign, draw := l.Phrases("resign")[0], l.Phrases("draw")[0]
				n.Chat = draw + "\n" + marks.BottomIn(l) + "\n" + resign
				n.Text = []string{resign, strings.Repeat("so ", 20) + draw}
				ours := mailFor(t, n)
				if !strings.Contains(ours.Text, marks.TopIn(l)) ||
					!strings.HasSuffix(ours.Text, marks.BottomIn(l)+"\n") ||
					!strings.Contains(ours.HTML, `lang="`+l.Code()+`"`) {
					t.Fatalf("the marks or the page are in another language:\n%s", ours.Text)
				}
				for _, quote := range quotesOf(t, l, ours.Text, ours.HTML) {
					for _, sent := range [][]string{nil, {ours.Text}} {
						ctx := tourney.Context{Sent: sent, Subject: ours.Subject, Director: true}
						for typed, want := range map[string]string{"": "[]", draw + "\n\n": "[draw]"} {
							header := "From: ann@example.org\nContent-Type: " + quote[0] + "; charset=utf-8\n\n"
							in := mailer.Parse([]byte(header+typed+quote[1]), mailer.ParseOptions{})
							m := intent.Read(in.Body, "Re: "+ours.Subject, ctx)
							if fmt.Sprint(m.Commands) != want || m.Turn+m.Try+m.Question+m.Chat != "" ||
								m.Ruling != nil {
								t.Fatalf("got %+v from\n%s", m, typed+quote[1])
							}
						}
					}
				}
			})
		}
	}
}
