package reports_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

const mailDay = 24 * time.Hour

var (
	mailClub = reports.Club{
		Name: "Postal Chess Club", Address: "chess@example.org", Director: "director@example.org",
		PostalAddress: "Dora Sample\n1 Sample Street\nSampleton SA1 2PL",
	}
	mailTime = time.Date(2027, time.January, 14, 8, 12, 34, 0, time.UTC)
	mailAnn  = tourney.Seat{ID: "ann", Person: "ann", Name: "Ann Sample"}
	mailBob  = tourney.Seat{ID: "bob", Person: "bob", Name: "Bob Sample"}
)

func orFatal[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// promptAfter returns the prompt for the player to move after some turns. An empty turn is played at random.
func promptAfter(t testing.TB, variantKey string, turns ...string) tourney.Notice {
	t.Helper()
	variant := orFatal(rules.Lookup(variantKey))(t)
	setup := orFatal(variant.Start(""))(t).Nth(0)
	position := orFatal(variant.Position(setup))(t)
	settings := tourney.DefaultSettings()
	settings.ID, settings.Name, settings.Variant = "winter", "Winter Cup", variantKey
	g := tourney.Game{
		ID: 12, Event: settings.ID, EventName: settings.Name, Stage: "Final", Group: "A",
		White: mailAnn, Black: mailBob,
		Variant: variantKey, Setup: setup, Start: position.State(), Status: tourney.Playing, Result: rules.Unfinished,
		Deadline: mailTime.Add(settings.ReplyWithin),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range turns {
		turn := position.RandomTurn(random)
		if text != "" {
			turn = orFatal(position.Play(text, ""))(t)
		} else if turn.After.Outcome().Over() {
			break
		}
		position = turn.After
		g.Turns = append(g.Turns, tourney.Turn{Moves: turn.SAN(), State: position.State()})
	}
	side := position.ToMove()
	g.ToMove = side
	return tourney.Notice{
		ID: 1, Topic: tourney.TopicPrompt, At: mailTime,
		Event: &tourney.Event{Settings: settings, Phase: tourney.Running},
		Game:  &g, Side: &side, Thread: tourney.Thread{Tag: "[#12-k3j9x2m4qa]"},
		To: tourney.Recipient{
			Person: g.Seat(side).Person, Name: g.Seat(side).Name, TimeZone: "Europe/Berlin",
			Postal: "Flat 2\n7 Example Road\nExampleville EX4 5MP\nUnited Kingdom",
		},
	}
}

func mailStandings() *tourney.Standings {
	won := tourney.Cell{Game: 12, Side: rules.Black, Status: tourney.Finished, Points: 1, Reason: tourney.ByTime}
	lost := tourney.Cell{Game: 12, Status: tourney.Finished, Reason: tourney.ByTime}
	group := func(name string, first, second tourney.Seat) tourney.Group {
		return tourney.Group{Name: name, Rows: []tourney.Row{
			{Place: 1, Player: first, Score: 1, Played: 1, Remaining: 1, Wins: 1, Cells: [][]tourney.Cell{nil, {won}}},
			{Place: 2, Player: second, Played: 1, Remaining: 1, Defaults: 1, Cells: [][]tourney.Cell{{lost}, nil}},
		}}
	}
	return &tourney.Standings{
		Event: "winter", Name: "Winter Cup", AsOf: mailTime, Tiebreaks: tourney.DefaultSettings().Tiebreaks,
		Stages: []tourney.Stage{{Name: "Final", Groups: []tourney.Group{
			group("A", mailBob, mailAnn), group("B", tourney.Seat{Name: "Cy Sample"}, tourney.Seat{Name: "Di Sample"}),
		}}},
	}
}

// gameAgainst returns a game that waits for Ann, with so much time left.
func gameAgainst(id tourney.GameID, opponent string, left time.Duration) tourney.Game {
	return tourney.Game{
		ID: id, EventName: "Winter Cup", White: mailAnn, Black: tourney.Seat{Person: "other", Name: opponent},
		Status: tourney.Playing, Deadline: mailTime.Add(left),
	}
}

// noticeOn returns a sample notice on a topic. Its game is Progressive, and Ann is to play turn 3.
func noticeOn(t testing.TB, topic tourney.Topic) tourney.Notice {
	t.Helper()
	n := promptAfter(t, "progressive", "e4", "e5, Nc6")
	n.Topic = topic
	game := *n.Game
	switch topic {
	case tourney.TopicPrompt:
		n.Chat = "Greetings from a snowy Sampleton! I hope the new year is treating you well."
		n.Game.DrawOffer = new(rules.Black)
	case tourney.TopicReminder:
		n.At, n.Game.Reserve, n.Game.Expires = mailTime.Add(6*mailDay), 10*mailDay, game.Deadline.Add(10*mailDay)
	case tourney.TopicReceipt:
		n.Side, n.OwnChat = new(rules.Black), "Good luck!"
	case tourney.TopicHeld:
		n.Trial, n.Due, n.Code = []string{"Nf3", "Bc4", "d3"}, mailTime.Add(30*time.Minute), "q7m2-x9k4"
		n.OwnChat, n.Games = "Good luck!\nAnn", []tourney.Game{game, gameAgainst(13, "Cy Sample", 2*mailDay)}
	case tourney.TopicRefusal:
		n.Quote = "Nf3, Bg5, d3"
		_, err := orFatal(game.Position(2))(t).Play(n.Quote, "")
		n.Illegal, _ = err.(*rules.Refusal) //nolint:errorlint // Play returns it unwrapped
	case tourney.TopicConfirm:
		n.Text, n.Code = []string{"You asked to resign game 12."}, "q7m2-x9k4"
	case tourney.TopicTrial:
		n.Trial = []string{"Bc4", "Qh5", "Qxf7#"}
	case tourney.TopicResult:
		n.Game.Status, n.Game.Result, n.Game.Reason = tourney.Finished, rules.BlackWins, tourney.ByTime
		n.Game.Ending, n.Standings = "White ran out of time.", mailStandings()
		n.Evidence = &tourney.Evidence{
			Prompted: mailTime, Reminders: []time.Time{mailTime.Add(4 * mailDay)},
			Allowance: 7 * mailDay, GivenBack: 3 * time.Hour,
			Expired: game.Deadline.Add(3 * time.Hour), LastRead: game.Deadline.Add(4 * time.Hour),
			Receiving: game.Deadline.Add(5 * time.Hour),
		}
	case tourney.TopicBoard:
	case tourney.TopicAlert:
		n.Side, n.Title, n.Text = nil, "Game 12 needs a ruling", []string{"The event's end date has passed."}
	default:
		n.Game, n.Side, n.Thread.Tag = nil, nil, ""
		n.Games, n.Events = []tourney.Game{game}, []tourney.Event{*n.Event}
		n.Strays = []tourney.Stray{{Arrived: mailTime, From: "eve@example.net", Subject: "Is this the chess club?"}}
		n.Standings, n.To.Language = mailStandings(), "de"
		n.Status = &tourney.Status{
			LastPoll: mailTime, Playing: 1, Unsent: 3, Failed: 1, Letters: 2, Events: n.Events, Deadlines: n.Games,
			Matters: []tourney.Matter{
				{Event: "winter", Game: 12, Since: mailTime, Text: "The prompt to Ann Sample bounced."},
			},
			Problems: []string{"The mail server refused the password."},
		}
	}
	return n
}

var everyTopic = []tourney.Topic{
	tourney.TopicWelcome, tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicReceipt,
	tourney.TopicRefusal, tourney.TopicConfirm, tourney.TopicResult, tourney.TopicBoard,
	tourney.TopicTrial, tourney.TopicGames, tourney.TopicHelp, tourney.TopicStandings,
	tourney.TopicNote, tourney.TopicAlert, tourney.TopicDigest, tourney.TopicProbe, tourney.TopicHeld,
}

// proposal asks Ann whether she meant a turn.
func proposal(t testing.TB) tourney.Notice {
	t.Helper()
	n := noticeOn(t, tourney.TopicConfirm)
	n.Trial, n.Rival = []string{"Nf3", "Ke2", "Rg1"}, []string{"Nc3", "Bc4", "d3"}
	n.Text, n.OwnChat = []string{"Your mail holds two turns."}, "Good luck!"
	n.Quote = "Nc3, Bc4, d3\nno wait, Nf3, Ke2, Rg1"
	return n
}

// passedOnLetter is Ann's letter on its way to the director.
func passedOnLetter(t testing.TB) tourney.Notice {
	t.Helper()
	n := noticeOn(t, tourney.TopicAlert)
	n.Title, n.Text, n.Thread.ReplyTo = "A message from Ann Sample", []string{"Nothing was played."}, "ann@example.org"
	n.Quote = "Dear Dora,\n\nMy husband is in hospital, and so I cannot play for a while. I hope that\n" +
		"the others will not mind waiting.\n\nBest wishes,\nAnn"
	return n
}

// everyLayout returns a sample of each topic, and of each other way in which a topic can be laid out.
func everyLayout(t testing.TB) map[string]tourney.Notice {
	t.Helper()
	all := map[string]tourney.Notice{"proposal": proposal(t), "letter": passedOnLetter(t)}
	for _, topic := range everyTopic {
		all[string(topic)] = noticeOn(t, topic)
		n := noticeOn(t, topic)
		n.To.BoardInWords, n.To.Language, n.Event.Settings.UndoWithin = true, "fr", 30*time.Minute
		if n.Game != nil {
			n.Game.White.Name, n.Game.Black.Name = strings.Repeat("Annabel ", 4), strings.Repeat("Robert ", 4)
		}
		all[string(topic)+" in words"] = n
		n.To.SharesAddress, n.Optional = true, n.Game == nil
		all[string(topic)+" at a shared address"] = n
	}
	return all
}

func mailFor(t testing.TB, n tourney.Notice) reports.Message {
	t.Helper()
	return orFatal(reports.Mail(n, mailClub))(t)
}
