package reports_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/reports"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

func expectPhrases(t *testing.T, what, text string, phrases ...string) {
	t.Helper()
	squeezed := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if !strings.Contains(squeezed, phrase) {
			t.Errorf("%s lacks %q:\n%s", what, phrase, text)
		}
	}
}

// lastMail writes the last notice of a topic to a player.
func lastMail(t *testing.T, notices []tourney.Notice, topic tourney.Topic, to tourney.PlayerID) reports.Message {
	t.Helper()
	for _, n := range slices.Backward(notices) {
		if n.Topic == topic && n.To.Person == to {
			return orFatal(reports.Mail(n, mailClub))(t)
		}
	}
	t.Fatalf("%s has had no %s", to, topic)
	return reports.Message{}
}

func TestASwissIsShownByRounds(t *testing.T) {
	e := sample.Swiss(t, "Ann", "Bob", "Cy", "Di", "Eve")
	p, notices := e.Publication(), e.Post()
	expectPhrases(t, "the table", standingsAs(t, p.Standings, reports.Text), "Open (round 2 of 3)",
		"No. R1 R2 To play Bh Wins SB 1 Bob 1/1 1 2b 1 4w * 1 1.0 1 1.00 2 Di 1/2 2 1w 0 bye", "Ann 0/0 4 5w (½) 1b *")
	expectPhrases(t, "the CSV", standingsAs(t, p.Standings, reports.CSV),
		"number,buchholz,seed,round_1_opponent,round_1_points,round_2_opponent,", "preliminary,2,1,4,p2,0,,1")
	expectPhrases(t, "the JSON", standingsAs(t, p.Standings, reports.JSON), `"format": "swiss"`, `"buchholz": 0,`,
		`{ "round": 1, "opponent": "", "bye": true, "points": 1, "games": [] }`)
	expectPhrases(t, "the mail", lastMail(t, notices, tourney.TopicRound, "p1").Text,
		"Eve: 1/1", "with a bye", "1 provisional result")
	expectPhrases(t, "the welcome", lastMail(t, notices, tourney.TopicWelcome, "p5").Text,
		"Sample Open 2027 (Open)", "a Swiss of 3 rounds", "broken by Buchholz")
	expectPhrases(t, "a prompt", lastMail(t, notices, tourney.TopicPrompt, "p1").Text, "(Open, round ")
	var pgn strings.Builder
	sample.Must(t, reports.WritePGN(&pgn, p.Games[1:2], mailClub))
	expectPhrases(t, "the PGN", pgn.String(), `[Round "1"]`)
}

func TestAKnockoutIsShownAsABracket(t *testing.T) {
	e := sample.Cup(t, "Ann", "Bob", "Cy", "Di", "<b>Eve</b>")
	s, notices := e.Publication().Standings, e.Post()
	expectPhrases(t, "the table", standingsAs(t, s, reports.Text),
		"Quarter-finals Ann (1) bye Di (4) 3–1 <b>Eve</b> (5) ½ ½, replay 1 1", "Semi-finals Ann (1) Di (4) * *")
	expectPhrases(t, "the JSON", standingsAs(t, s, reports.JSON),
		`"players": [ "p4", "p5" ], "points": [ 3, 1 ], "games": [ "1", "2" ]`, `"state": "won", "winner": "p4"`)
	mail := lastMail(t, notices, tourney.TopicRound, "p1")
	expectPhrases(t, "the mail", mail.Text, "Di (4) beat <b>Eve</b> (5), 3–1, after a replay.",
		"Byes: Ann (1), Bob (2) and Cy (3).", "Semi-finals: Ann (1) v Di (4), in play.")
	expectPhrases(t, "its HTML", mail.HTML, "&lt;b&gt;Eve&lt;/b&gt; (5)")
	pdf := []byte(standingsAs(t, s, reports.PDF))
	expectPhrases(t, "the PDF", letterText(t, pdf), unwrapped("Semi-finals"), "Final")
}

func TestAMatchIsShownGameByGame(t *testing.T) {
	settings := sample.Settings("chess")
	settings.Cycles = 4
	e := sample.Start(t, settings, "Ann", "Bob")
	expectPhrases(t, "the welcome", lastMail(t, e.Post(), tourney.TopicWelcome, "p1").Text, "a match of 4 games")
	e.Decide(func(g tourney.Game) rules.Result {
		return []rules.Result{sample.Favourite(g), rules.Draw, "", sample.Favourite(g)}[g.ID-1]
	})
	expectPhrases(t, "the table", standingsAs(t, e.Publication().Standings, reports.Text),
		"Place Player Score 1 2 3 4 1 Ann 2½/3 1 ½ * 1 2 Bob ½/3 0 ½ * 0")
}

func TestMailAboutALargeFieldShowsItsReaderAndIsNotCutOff(t *testing.T) {
	const gmailCutsAt = 102_000
	names := make([]string, 150)
	for i := range names {
		names[i] = fmt.Sprintf("Sample Player No%d.", i+1)
	}
	for format, rounds := range map[tourney.Format]int{tourney.Swiss: 9, tourney.Knockout: 0} {
		e := sample.Staged(t, []tourney.StagePlan{{Name: "Open", Format: format, Rounds: rounds}}, names...)
		n := tourney.Notice{Topic: tourney.TopicStandings, Standings: new(e.Publication().Standings)}
		n.To.Person = "p140"
		mail := orFatal(reports.Mail(n, mailClub))(t)
		if size := len(mail.HTML) + len(mail.Text); size > gmailCutsAt/2 {
			t.Errorf("the mail about a %s has %d bytes before encoding", format, size)
		}
		expectPhrases(t, "the mail", mail.Text, "No140.", "are not shown")
		expectPhrases(t, "the letter", letterText(t, lettersFor(t, n)), "No140.", unwrapped("are not shown"))
		expectPhrases(t, "the PDF", letterText(t, []byte(standingsAs(t, *n.Standings, reports.PDF))), "No1.", "No150.")
	}
}

func BenchmarkMailAboutAThousandPlayers(b *testing.B) {
	for format, rounds := range map[tourney.Format]int{tourney.Swiss: 9, tourney.Knockout: 0} {
		stages := []tourney.StagePlan{{Name: "Open", Format: format, Rounds: rounds}}
		e := sample.Staged(b, stages, sample.Names(1000)...)
		n := tourney.Notice{Topic: tourney.TopicStandings, Standings: new(e.Publication().Standings)}
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				mail, err := reports.Mail(n, mailClub)
				sample.Must(b, err)
				b.ReportMetric(float64(len(mail.HTML)), "HTML-bytes")
			}
		})
	}
}
