package intent_test

import (
	"html"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"chesspost/internal/marks"
	"chesspost/internal/testkit/rewrap"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// ourMail writes a real mail about a game in which Black, the reader, could answer Qxd5 with Qxd5.
func ourMail(t testing.TB, topic tourney.Topic, ctx tourney.Context, chat string) reports.Message {
	t.Helper()
	start := game(t, "chess", "").Position
	settings := tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant = "winter", "Winter Cup", "chess"
	settings.Conditionals = true
	g := tourney.Game{
		ID: 12, Event: settings.ID, EventName: settings.Name, Variant: "chess", Start: start.State(),
		White: tourney.Seat{ID: "bob", Name: "Bob Sample"}, Black: tourney.Seat{ID: "ann", Name: "Ann Sample"},
		Status: tourney.Playing, Result: rules.Unfinished, ToMove: rules.Black, Deadline: ctx.Arrived.Add(time.Hour),
		DrawOffer: new(rules.White),
	}
	position := start
	for _, moves := range ctx.Turns {
		turn, err := position.Play(strings.Join(moves, " "), "")
		if err != nil {
			t.Fatal(err)
		}
		position = turn.After
		g.Turns = append(g.Turns, tourney.Turn{Moves: moves, State: position.State()})
	}
	mail, err := reports.Mail(tourney.Notice{
		Topic: topic, At: ctx.Arrived, Event: &tourney.Event{Settings: settings}, Game: &g, Side: new(rules.Black),
		To: tourney.Recipient{Name: "Ann Sample"}, Chat: chat, Quote: chat, Trial: []string{"Be7"}, Code: "q7m2-x9k4",
		Lines: []string{"if 6. Qxd8+ then 6... Kxd8; if 7. exf7 then 7... Be6", "if 6. any then 6... Bd6"},
	}, reports.Club{Name: "Postal Chess Club", Address: "chess@example.org", Director: "director@example.org"})
	if err != nil {
		t.Fatal(err)
	}
	return mail
}

var topics = []tourney.Topic{
	tourney.TopicWelcome, tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicReceipt,
	tourney.TopicRefusal, tourney.TopicConfirm, tourney.TopicResult, tourney.TopicBoard, tourney.TopicTrial,
	tourney.TopicGames, tourney.TopicHelp, tourney.TopicNote,
}

const outlookHeader = "From: Winter Cup <chess@example.org>\nSent: 14 January 2027 09:12\n" +
	"Subject: " + ourSubject + "\n\n"

func queenTakesQueen(t testing.TB) tourney.Context {
	return withLines(game(t, "chess", "1. e4 d5 2. Qh5 Nf6 3. exd5 e6 4. dxe6 Nd5 5. Qxd5"), false)
}

func TestATurnAboveOrBelowAnyOfOurMailsIsPlayed(t *testing.T) {
	ctx := queenTakesQueen(t)
	for _, topic := range topics {
		ours := ourMail(t, topic, ctx, "5... Qxd5\ndraw")
		header := strings.ReplaceAll(html.EscapeString(outlookHeader), "\n", "<br>")
		quotes := map[string][]string{
			"text/plain": {
				attribution + prefixed("> ", ours.Text), attribution + ours.Text, outlookHeader + ours.Text, ours.Text,
			},
			"text/html": {
				"<div>" + html.EscapeString(attribution) + "</div><blockquote>" + ours.HTML + "</blockquote>",
				"<hr>" + header + ours.HTML,
			},
		}
		for contentType, quoted := range quotes {
			for _, quote := range quoted {
				for _, ctx.Sent = range [][]string{nil, {ours.Text}} {
					turns := map[string]string{"Be7\n\n" + quote: "Be7", quote + "\nBe7": "Be7", quote: ""}
					for text, want := range turns {
						got := readMail(mailOf("Re: "+ourSubject, contentType, text), ctx)
						checkMessage(t, text, got, message{Turn: want})
					}
				}
			}
		}
	}
}

// emptyReply quotes a mail in one of the ways that mail programs do, and adds nothing.
func emptyReply(random *rand.Rand, ours string) []byte {
	intro := pick(random, "", attribution, "Am 14.01.27 um 10:12 schrieb Winter Cup:\n\n",
		"-----Original Message-----\n",
		outlookHeader, "Nchi ya 14 Januari, Winter Cup aliandika\n")
	text := strings.ReplaceAll(ours, "»", pick(random, "»", "»", "»", "?", "Â»", ">>", ""))
	if random.IntN(3) == 0 {
		text = text[:random.IntN(len(text))]
	}
	width, mark := 20+random.IntN(70), pick(random, "", "> ", ">", "    ", ": ")
	switch random.IntN(6) {
	case 0:
		text = prefixed(mark, text)
	case 1:
		text = prefixed(mark, rewrap.Lines(text, width))
	case 2: // the rest of a broken line gets no mark
		text = rewrap.Lines(prefixed(mark, text), width)
	case 3:
		text = prefixed(mark, strings.ReplaceAll(text, "\n", pick(random, "", " ", "\n\n")))
	case 4:
		text = prefixed(mark, rewrap.Lines(strings.ReplaceAll(text, "\n", " "), width))
	default:
		tag := pick(random, "blockquote", "div", "pre")
		text = html.EscapeString(rewrap.Lines(text, width))
		text = html.EscapeString(intro) + "<" + tag + ">" + text + "</" + tag + ">"
		return mailOf("Re: "+ourSubject, "text/html",
			strings.ReplaceAll(text, "\n", pick(random, "<br>", "<p>", "</div><div>")))
	}
	return mailOf("Re: "+ourSubject, "text/plain", pick(random, "", "\n\nSent from my iPhone\n\n")+intro+text)
}

func TestAnEmptyReplyChangesNothingHoweverItIsQuoted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ctx := queenTakesQueen(t)
	older := ourMail(t, tourney.TopicPrompt, ctx, "An older mail.").Text
	for range 120 {
		var chat []string
		for range 1 + random.IntN(4) {
			padding := strings.Repeat("well then ", pick(random, 0, 0, random.IntN(9)))
			chat = append(chat, padding+pick(random, "draw", "resign", "yes", "Qxd5", "5... Qxd5", "I play 5... Be7.",
				"try Be7", "Grüße", "Привет",
				marks.Top, marks.Bottom, "-- ", "> Be7", strings.TrimSpace(attribution)))
		}
		topic := pick(random, tourney.TopicPrompt, pick(random, topics...))
		ours := ourMail(t, topic, ctx, strings.Join(chat, "\n")).Text
		ctx.Sent = []string{older, ours}
		for range 20 {
			raw := emptyReply(random, ours)
			if m := readMail(raw, ctx); m.Turn != "" || m.Try != "" || len(m.Commands) > 0 ||
				m.Lines != nil || m.LineFaults != nil {
				t.Fatalf("got %+v from\n%s", m, raw)
			}
		}
	}
}
