package console_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"chesspost/internal/daemon"
	"chesspost/internal/mailclient"
	"chesspost/internal/web/internal/webtest"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	cupPath   = "/console/events/cup"
	firstGame = "/console/games/1"
)

var (
	ann, bob, cat, dan = entrant("Ann"), entrant("Bob"), entrant("Cat"), entrant("Dan")
	pat                = tourney.Entrant{ID: "pat", Name: "Pat Sample", Postal: "1 Sample Street\nSampleton"}
	theDirector        = entrant("Director")
)

// receive has the office read a mail. It answers the last that waits for its sender, if any does.
func (u *user) receive(from, text string) {
	u.Helper()
	draft := mailclient.Draft{From: from, To: u.Config.Address, Subject: "Hello", Text: text}
	for _, n := range must(u.Office.Pending(u.Now(), 99, 0)).Notices {
		if n.To.Email == from && n.Game != nil {
			draft.Subject, draft.References = "Re: "+n.Thread.Tag, []string{n.Thread.MessageID}
		}
	}
	mail := must(daemon.ToMail(mailer.Parse(draft.Bytes(), mailer.ParseOptions{}), mailer.Entry{Arrived: u.Now()}))
	mail.Fingerprint = sha256.Sum256([]byte(from + text))
	must(0, u.Office.Receive(u.Now(), tourney.Batch{
		Mails: []tourney.Mail{mail}, Poll: tourney.Poll{Began: u.Now(), Tolerance: 1000 * day},
	}))
}

func (u *user) expectDownload(begins string) {
	u.Helper()
	if !strings.HasPrefix(u.page.Header.Get("Content-Disposition"), "attachment") ||
		!strings.Contains(u.page.Body[:min(len(u.page.Body), 200)], begins) {
		u.Errorf("%s is %v\n%.200s", u.page.Path, u.page.Header, u.page.Body)
	}
}

func TestAChampionshipFromItsEntriesToItsPrizeList(t *testing.T) {
	u := newDirector(t)
	u.create(func(s *tourney.Settings) {
		s.Stages = []tourney.StagePlan{{Name: "Groups", Advance: 2}, {Name: "Final"}}
	})
	u.open("/console/members").does("Add a member", "name", "Ann Sample", "email", "ann@example.org", "id", "ann")
	u.open(cupPath).does("Enter members", "members", "ann")
	u.does("Enter one player", "name", "Bob Sample", "email", "bob@example.org", "id", "bob")
	u.does("Enter a list", "pasted", "id\tname\temail\r\ncat\tCat Sample\tcat@example.org").sees("3 players")
	u.does("Announce the draw", "source", "Saturday's lottery").sees("The draw's hash")

	u.open("/console").sees("It can start").press("Draw and start").press("Preview").seesFault("public", "filled in")
	u.press("Preview", "public", "4 11").sees("Who is told Ann Sample Bob Sample Cat Sample")
	if phase := must(u.Office.Event("cup")).Phase; phase != tourney.Entering {
		t.Fatalf("after a preview the event is %s", phase)
	}
	u.press("Confirm").does("Enter one player", "name", "Dan Sample", "email", "dan@example.org", "id", "dan")
	u.does("Substitute a player", "player", "dan", "name", "Eve Sample", "email", "eve@example.org", "id", "eve")
	u.does("Withdraw a player", "player", "bob", "rule", "keep").does("Readmit a player", "player", "bob")
	u.does("Stop every clock", "reason", "Postal strike").sees("Paused").does("Start the clocks again")
	u.does("Write to the players", "text", "Good luck").sees("goes to 4").does("Mail the standings")

	decideAll := func(result rules.Result) {
		for _, g := range must(u.Office.Games(u.Now(), "cup")) {
			if g.Status == tourney.Playing {
				u.open("/console").press("Open", "number", g.ID.String())
				u.does("Rule on the result", "result", string(result))
			}
		}
	}
	decideAll(rules.Draw)
	u.open("/console").press("Start the next stage").press("Preview").sees("tick who goes on")
	u.press("Preview", "decline", "ann", "choose", "bob", "choose", "eve").press("Confirm")
	decideAll(rules.WhiteWins)
	standings := must(u.Office.Standings(u.Now(), "cup"))
	if winner := standings.Winners[0].ID; !standings.Final || winner != "bob" && winner != "eve" {
		t.Errorf("the standings are %+v", standings)
	}
	for title, begins := range map[string]string{
		"Standings for print (PDF)": "%PDF", "Standings for a spreadsheet (CSV)": "Groups",
		"Standings for a word processor (HTML)": "<!DOCTYPE", "Every game, with those in play (PGN)": "[Event",
		"The record of the draws (JSON)": `"method"`, "The tournament file, with addresses (YAML)": "id: cup",
	} {
		u.open(cupPath).press(title).expectDownload(begins)
	}
	u.open("/console/files").press("Download the bulletin (PDF)", "event", "cup").expectDownload("%PDF")
	u.open("/console/files").press("Check it").sees("The database is sound").press("Download a backup")
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(0, os.WriteFile(backup, []byte(u.page.Body), 0o600))
	must(0, tourney.CheckBackup(backup))
	if left := must(filepath.Glob(filepath.Join(u.Config.DataDir, "download*"))); left != nil {
		t.Errorf("the download has left %v", left)
	}
}

func TestAFilesFaultsNameTheirRowsAndTheFileIsKept(t *testing.T) {
	u := newDirector(t)
	u.create(nil)
	u.open(cupPath).press("Enter a list").press("Preview").seesFault("file", "Choose a file")
	u.press("Preview", "file", "name,email\nAnn Sample,ann@example.org\nBob Sample,bob@\n").
		seesFault("file", "sample.csv: row 3: email")
	u.press("Preview", "file",
		"name,email,Nick\nAnn,ann@example.org,Ann Dvo\xf8\xe1k\nBob,bob@example.org,Bob Sample\n")
	u.sees("was read as windows-1252").press("Preview", "encoding", "windows-1250", "columns", "name=Nick")
	u.press("Confirm").sees("Ann Dvořák", "Bob Sample")

	games := "[White \"Ann Dvořák\"]\n[Black \"Bob Sample\"]\n[Result \"*\"]\n\n1. e4 %s *\n"
	u.press("Start from games already played").press("Preview", "pasted", fmt.Sprintf(games, "e4"))
	u.sees("game 1 (line 1)")
	u.press("Preview", "pasted", fmt.Sprintf(games, "e5")).press("Confirm")
	if moves := slices.Concat(u.game(1).Moves()...); !slices.Equal(moves, []string{"e4", "e5"}) {
		t.Errorf("the imported game has %v", moves)
	}
}

func TestEveryRuling(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, bob)
	u.open(firstGame).does("Enter a turn", "turn", "e4").does("Enter a turn", "turn", "e5").sees("After 1. e4 e5")
	u.does("Take back turns", "reason", "I misread the card").sees("After 1. e4 The", "I misread the card")
	u.does("Pause the game").sees("Stopped").does("Let play go on").does("Send the prompt again")
	u.does("Give more time", "extra", "3 days").sees("3 days")
	u.does("Rule on the result", "result", "void").sees("ResultVoid").does("Remove the result").sees("To move")
	u.does("Resign, draw or claim", "player", string(u.game(1).Black.ID), "command", "resign")
	if g := u.game(1); g.Result != rules.WhiteWins || g.Reason != tourney.ByResignation {
		t.Errorf("the game is %+v", g)
	}
}

func TestAConfirmationActsOnceAndOnlyAsPreviewed(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, bob)
	enter := func(turns ...string) {
		for _, turn := range turns {
			u.Do(tourney.EnterTurn{Game: 1, Turn: turn})
		}
	}
	expectTurns := func(want int) {
		t.Helper()
		if got := len(u.game(1).Turns); got != want {
			t.Fatalf("the game has %d turns, want %d", got, want)
		}
	}
	enter("e4", "e5", "Nf3")
	stale := u.open(firstGame).press("Take back turns").press("Preview").page.Path
	enter("Nc6")
	u.press("Confirm").sees("things have changed", "After 2. Nf3 Nc6")
	expectTurns(4)

	fresh := u.page.Path
	u.as(webtest.Deputy).open(fresh).sees("has lapsed")
	var taps sync.WaitGroup
	for range 4 {
		taps.Go(func() { u.client.Post(fresh, nil) })
	}
	taps.Wait()
	u.open(fresh).sees("not done again")
	u.arrive(u.client.Post(stale, nil)).sees("things have changed")
	expectTurns(3)
	u.Pass(day)
	u.press("Confirm").sees("has lapsed")
	expectTurns(3)

	u.open(firstGame).press("Enter a turn")
	enter("Nc6")
	u.press("Preview", "turn", "d4").sees("has moved on").seesNo("If you confirm")
}

func TestAPlayerOnPaper(t *testing.T) {
	u := newDirector(t)
	u.start(func(s *tourney.Settings) { s.Cycles = 2 }, ann, pat)
	u.open("/console").press("Print the letters").sees("Pat Sample")
	u.press("1. Download them (PDF)").expectDownload("%PDF")
	u.open("/console/post")
	u.Do(tourney.Announce{Event: "cup", Text: "Written since the download"})
	u.does("2. Mark them as printed")
	if letters := must(u.Office.Letters(u.Now(), false)); len(letters) != 1 {
		t.Errorf("%d letters wait, want the one that was not in the PDF", len(letters))
	}
	u.does("2. Mark them as printed").sees("None waits")
	u.press("Download again, with those printed before").expectDownload("%PDF")

	id := map[bool]tourney.GameID{true: 1, false: 2}[u.game(1).White.ID == "pat"]
	u.open("/console/games/"+id.String()).press("Enter a turn").press("Preview", "turn", "e5").seesNo("If you confirm")
	u.press("Preview", "explain", "yes").sees("The turn is refused", "Pat Sample, by a letter").press("Confirm")
	today := string(tourney.DateOf(u.Now()))
	u.does("Enter a turn", "turn", "e4", "received", today, "posted", today).sees("from a letter")
}

func TestAMembersChores(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, bob)
	u.open("/console/members").does("Add a list", "file", "name,email\nCat Sample,cat@example.org\n")
	u.does("Write to all members", "text", "Spring news").sees("3 members")
	u.press("Ann Sample").press("Change details").press("Preview", "time_zone", "Mars").seesFault("time_zone", "Mars")
	u.press("Preview", "time_zone", "Europe/Rome", "other_emails", "ann@work.example.org", "language", "it",
		"daily_mail", "yes").press("Confirm").sees("Europe/Rome", "ann@work.example.org", "Italian", "Once a day")
	u.press("Change details").press("Preview", "other_emails", "Ann@Work.example.org").sees("changed nothing")
	u.press("Preview", "name", "Anne Sample").sees("Ann Sample is now called Anne Sample")
	u.open("/console/members/ann").does("Change details", "other_emails", "")
	u.open("/console/members/ann").seesNo("ann@work")

	from, to := string(tourney.DateOf(u.Now().Add(2*day))), string(tourney.DateOf(u.Now().Add(99*day)))
	u.press("Grant leave").press("Preview", "from", from, "to", to).sees("tick that it is exceptional")
	u.press("Preview", "exceptional", "yes").sees("Bob Sample").press("Confirm").does("Cancel leave")

	device := u.SignIn(ann.Email)
	u.does("Sign out everywhere")
	if device.Get("/my").Status != http.StatusUnauthorized {
		t.Error("Ann is still signed in")
	}
	device = u.SignIn(webtest.Deputy)
	u.open("/console/members").does("Sign a deputy out")
	if device.Get("/console").Status != http.StatusUnauthorized {
		t.Error("the deputy is still signed in")
	}
	u.press("Ann Sample").press("Forget for good").sees("cannot be forgotten yet")
	u.open("/console/members").press("Cat Sample").does("Forget for good").open("/console/members").seesNo("Cat")
}

func TestALetterWaitsOnTheFirstPageUntilItIsAnswered(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, bob)
	u.receive(ann.Email, "When will the <i>final</i> begin, please?")
	u.receive(bob.Email, "Thank you for running this event so well.")
	u.open("/console").sees("When will the <i>final</i> begin", "Thank you for running")
	u.press("Answer").press("Preview", "answer", "In June.").sees("Who is told Ann Sample").press("Confirm")
	u.seesNo("When will").does("Mark as dealt with").sees("Nothing needs you")
}

func TestUnsentMailCanBeRetriedOrDropped(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, bob)
	for len(must(u.Office.Outbox())) > 0 {
		u.open("/console/outbox").does("Try it all again now").does("Drop it")
	}
	u.open("/console").sees("its prompt was dropped").does("Let play go on")
	u.open("/console").sees("Nothing needs you")
}

func TestADirectorWhoPlaysLeavesTheirGamesToTheDeputy(t *testing.T) {
	u := newDirector(t)
	u.start(func(s *tourney.Settings) { s.UndoWithin, s.Conditionals, s.Cycles = day, true, 2 }, ann, theDirector)
	id := map[bool]tourney.GameID{true: 1, false: 2}[u.game(1).White.ID == "ann"]
	own, deputy := "/console/games/"+id.String(), u.as(webtest.Deputy)
	u.receive(ann.Email, "1. Nh3\nif 1... e5 2. Na3\nGood luck to you in this game of ours")
	if journal := fmt.Sprint(must(u.Office.Journal(id))); !strings.Contains(journal, "Nh3") {
		t.Fatalf("the turn has not arrived: %s", journal)
	}
	for _, path := range []string{
		own, "/console", "/console/outbox", "/console/members/ann", cupPath + "/games", cupPath + "/files/archive.pgn",
	} {
		if body := u.client.Get(path).Body; strings.Contains(body, "Nh3") || strings.Contains(body, "Na3") ||
			strings.Contains(body, "held") {
			t.Errorf("%s betrays the opponent:\n%s", path, body)
		}
	}
	u.open(own).sees("the deputy, deputy@example.org, rules on it").seesNo("Rulings")
	if status := u.client.Post(own+"/pause", nil).Status; status != http.StatusForbidden {
		t.Errorf("the director's ruling has the status %d", status)
	}
	deputy.open("/console").seesNo("Members").press("Game " + id.String() + ": Ann Sample – Director Sample")
	deputy.does("Rule on the result", "result", "1-0")
	if result := u.game(id).Result; result != rules.WhiteWins {
		t.Errorf("the deputy's ruling gave %s", result)
	}
}

func TestWhatARoundWaitsForHasItsRemedy(t *testing.T) {
	t.Run("a tied match of the director's", func(t *testing.T) {
		u := newDirector(t)
		u.start(func(s *tourney.Settings) { s.Stages = []tourney.StagePlan{{Name: "Cup", Format: tourney.Knockout}} },
			ann, theDirector)
		for id := tourney.GameID(1); len(must(u.Office.Status(u.Now())).Matters) == 0; id++ {
			u.Do(tourney.Ruling{Game: id, Action: tourney.SetResult, Result: rules.Draw})
		}
		u.open("/console").sees("Nothing needs you")
		u.open(cupPath+"/advance").press("Preview", "choose", "director").sees("the deputy")
		u.as(webtest.Deputy).open("/console").sees("is tied").does("Say who goes on", "player", "ann")
		if winners := must(u.Office.Standings(u.Now(), "cup")).Winners; len(winners) != 1 || winners[0].ID != "ann" {
			t.Errorf("the winners are %v", winners)
		}
	})
	t.Run("a slow game of a Swiss", func(t *testing.T) {
		u := newDirector(t)
		u.start(func(s *tourney.Settings) {
			s.Stages = []tourney.StagePlan{{Name: "Open", Format: tourney.Swiss, Rounds: 2, RoundWithin: day}}
		}, ann, bob, cat, dan)
		u.Do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.Draw})
		u.Pass(2 * day)
		must(u.Office.Sweep(u.Now(), tourney.Poll{Began: u.Now(), Tolerance: 1000 * day}, nil))
		u.open("/console").sees("holds up round 2").does("Give a result for pairing", "result", "1-0")
		if round := u.game(3).Round; round != 2 {
			t.Errorf("game 3 is of round %d", round)
		}
	})
}

func TestLongListsHavePagesAndASearch(t *testing.T) {
	u := newDirector(t)
	var entrants []tourney.Entrant
	for i := range 60 {
		entrants = append(entrants, entrant(fmt.Sprintf("P%02d", i)))
	}
	u.start(func(s *tourney.Settings) { s.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: 3}} }, entrants...)
	u.open("/console/members").sees("P49").seesNo("P50").press("Next").sees("P50", "P59").seesNo("P49").seesNo("Next")
	u.press("Search", "q", "sample p07").sees("P07").seesNo("P08")
	u.open(cupPath).press("Games").sees("Game 50:").seesNo("Game 51:").press("Next").sees("Game 51:", "Game 60:")
	u.press("Show", "player", "p07")
	if strings.Count(u.page.Body, `href="/console/games/`) != 2 {
		t.Errorf("P07 has two games:\n%s", u.page.Body)
	}
}

func TestAnAlertLeadsToItsRemedyInTheConsole(t *testing.T) {
	u := newDirector(t)
	u.start(func(s *tourney.Settings) {
		s.Stages = []tourney.StagePlan{{Name: "Groups", Advance: 2}, {Name: "Final"}}
	},
		ann, bob)
	u.Do(tourney.Ruling{Game: 1, Action: tourney.SetResult, Result: rules.WhiteWins})
	notices := must(u.Office.Pending(u.Now(), 99, 0)).Notices
	alert := notices[slices.IndexFunc(notices, func(n tourney.Notice) bool { return n.Topic == tourney.TopicAlert })]
	text := must(reports.Mail(alert, daemon.Club(u.Config))).Text
	if commandLine.MatchString(text) || !strings.Contains(text, u.URL+"/console") {
		t.Errorf("the alert reads:\n%s", text)
	}
	u.open(alert.Link).does("Start the next stage")
}

// The helpers fail on any page that is not a sound one.
func TestWhateverIsTypedGetsAFormOrAPreview(t *testing.T) {
	u := newDirector(t)
	u.start(nil, ann, pat)
	u.Do(tourney.CreateBallot{ID: "next", Question: "What?", Choices: []string{"A", "B"}, Closes: u.Now().Add(day)})
	forms := map[string]url.Values{}
	for _, path := range []string{
		"/console/events", "/console/members", "/console/members/ann", cupPath, firstGame,
		"/console/ballots", "/console/ballots/next",
	} {
		for n := range u.open(path).root.Descendants() {
			href := valueOf(n, "href")
			isList := strings.HasPrefix(href, cupPath+"/games") || href == "/console/ballots" ||
				href == "/console/problems"
			if valueOf(n, "class") != "" && strings.HasPrefix(href, "/console/") && !isList {
				forms[href] = valuesOf(u.open(href).root)
			}
		}
	}
	if len(forms) < 20 {
		t.Fatalf("the forms are %v", forms)
	}
	for _, text := range []string{"", "1", "-1", "99999999999999999999", "<b>\x00\xff]", "9999-12-31"} {
		u.Pass(time.Minute) // past the limit on requests
		for path, fields := range forms {
			typed := url.Values{}
			for name := range fields {
				typed.Set(name, cmp.Or(fields.Get(name), text))
			}
			u.arrive(u.client.Post(path, typed))
		}
	}
}
