package player_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

func TestATurnIsTypedReviewedAndSentOnce(t *testing.T) {
	c := newClub(t)
	g := c.start("progressive", "", "e4")
	path := pathOf(g)
	black := c.open(g.Black, "/my").expect(ok, "One game waits for you", "1. e4", "Your deadline is").get(path)

	black.post(path+"/review", "turn", "e5, Bg4", "chat", "<b>Hello</b>", "draw", "on").
		expect(refused, "Move 2 of 2", `value="e5, Bg4"`, "<b>Hello</b></textarea>", `name="draw" checked`)
	review := black.post(path+"/review", "turn", "e7e5 g8f6", "chat", "<b>Hello</b>").expect(ok, "2. e5, Nf6")
	if strings.Contains(review.page.Body, "<b>Hello") {
		t.Error("chat was taken for HTML")
	}
	review.post(path).expect(ok, `value="e7e5 g8f6"`).
		post(path+"/board", "turns", "1", "own", "on", "turn", "e7e5 g8f6").expect(ok, `"made":"e5 Nf6"`)
	c.expectMoves(g.ID, "e4")

	review.post(path+"/act").expect(ok, "Your turn was played: 2. e5, Nf6", "!Review turn")
	review.post(path+"/act").expect(ok, "You have already played this")
	c.expectMoves(g.ID, "e4 e5 Nf6")
	c.open(g.White, path).expect(ok, "It is your move", "<b>Hello</b>")
}

func TestAGameKeepsItsRulesWhenTheirFileIsEdited(t *testing.T) {
	file, text := filepath.Join(t.TempDir(), "ours.yaml"), string(must(os.ReadFile("testdata/wide.yaml")))
	must(0, os.WriteFile(file, []byte(text), 0o600))
	c := newClub(t)
	g := c.start(file, "", "Ka2", "Ka7")
	must(0, os.WriteFile(file, []byte(strings.Replace(text, "moves: C", "moves: N", 1)), 0o600))
	c.start(file, "")

	path := pathOf(g)
	white := c.open(g.White, path).expect(ok, "Sample <b>Wide</b> Chess", "The move of the camel")
	white.post(path+"/review", "turn", "Ld5").expect(refused, "camel")
	white.post(path+"/review", "turn", "Ld6").expect(ok).post(path+"/act").expect(ok, "Your turn was played")
	c.expectMoves(g.ID, "Ka2 Ka7 Ld6+")
}

func TestAPageForATurnThatHasPassedPlaysNothing(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "")
	path := pathOf(g)
	old := c.open(g.White, path)
	review := old.post(path+"/review", "turn", "d4", "chat", "Good luck").expect(ok)
	c.Do(tourney.EnterTurn{Game: g.ID, Turn: "e4"})
	c.Do(tourney.EnterTurn{Game: g.ID, Turn: "e5"})

	for _, got := range []*device{review.post(path + "/act"), review.post(path), review.post(path + "/review")} {
		got.expect(refused, "The game has changed", "You had typed: d4", `name="turn" value=""`,
			"Good luck</textarea>", "After 1... e5")
	}
	old.post(path+"/act", "command", "resign").expect(refused, "The game has changed")
	old.post(path+"/board", "turns", "0").expect(http.StatusConflict, "The game has changed")
	c.expectMoves(g.ID, "e4 e5")
}

func TestATurnIsReadAndShownInThePlayersLetters(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "", "h4", "e5", "e3", "d5")
	path := pathOf(g)
	c.Do(tourney.EditPlayer{Player: g.White.Person, Language: new(rules.Language("fr"))})
	white := c.open(g.White, path)
	white.post(path+"/board", "turns", "4", "moves", "Ke2", "own", "on").expect(ok, `"turn":"Re2"`)
	white.post(path+"/review", "turn", "Re2").post(path+"/act").expect(ok, "played: 3. Re2")
	c.expectMoves(g.ID, "h4 e5 e3 d5 Ke2")

	// To a French player C is the horse as well as the cannon, but the board knows which was moved.
	g = c.start("xiangqi", "")
	c.Do(tourney.EditPlayer{Player: g.White.Person, Language: new(rules.Language("fr"))})
	white = c.open(g.White, pathOf(g))
	white.post(pathOf(g)+"/review", "turn", "Cbc3").expect(refused, "could be")
	white.post(pathOf(g)+"/review", "turn", "Cbc3", "moves", "Cbc3").expect(ok, `name="moves" value="Cbc3"`)
	white.post(pathOf(g)+"/review", "turn", "a5", "moves", "Cbc3").expect(ok, `name="moves" value="a5"`)
}

func TestNobodyReachesAnothersGameOrDetails(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "", "e4", "e5")
	path := pathOf(g)
	white, black := c.open(g.White, path), c.open(g.Black, path)
	black.post(path+"/lines", "lines", "if 2. Nf3 then 2... Nc6").
		post(path+"/act", "command", "say", "chat", "Between ourselves").expect(ok, "Nc6", "Between ourselves")

	other := c.open(tourney.Seat{Person: "cy"}, path).expect(http.StatusNotFound)
	other.get("/my").expect(ok, "no game in play", "!Ann").get(path + "/resign").expect(http.StatusNotFound)
	other.page = white.page
	for _, route := range []string{"", "/act", "/review", "/lines", "/board"} {
		other.post(path+route, "command", "resign", "turn", "d4", "turns", "0").expect(http.StatusNotFound)
	}
	other.post("/my/settings", "player", "ann", "zone", "Asia/Tokyo").expect(ok, "cy@example.org")
	black.post(path+"/act", "moves", "d4", "player", string(g.White.Person)).expect(refused, "not your turn")
	white.get(path).expect(ok, "Between ourselves", "!then 2... Nc6", "!"+addressOf(g.Black))
	if zone := must(c.Office.Member(c.Now(), "ann")).TimeZone; zone != "" {
		t.Errorf("Ann's zone has become %s", zone)
	}

	link := c.GameLink(g.ID, 1)
	holder := (&device{Client: c.Visitor(), t: t}).get(link).
		expect(ok, "Sign in to play here", "After 1... e5", "!Between", "!then 2... Nc6", "!<form", "!@example.org")
	holder.page = black.page
	holder.post(link+"/board", "turns", "2", "moves", "Nf3").expect(ok, "After 2. Nf3")
	holder.post(path+"/act", "command", "resign").expect(http.StatusUnauthorized)
	white.get(link).expect(ok, "!then 2... Nc6", "!<form")
	black.get(link).expect(ok, "then 2... Nc6")
	c.expectMoves(g.ID, "e4 e5")
}

func TestAnalysisIsBoundedAndIsNeverATurn(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "")
	path := pathOf(g) + "/board"
	white := c.open(g.White, pathOf(g))
	journal := len(must(c.Office.Journal(g.ID)))
	white.post(path, "turns", "0", "moves", "e4", "own", "on").expect(ok, `"turn":"e4"`, `"choices":[]`)
	white.post(path, "turns", "0", "moves", "e4").expect(ok, `"turn":""`, `"san":"Nf6"`)
	white.post(path, "turns", "0", "moves", "e4 e5", "own", "on").expect(ok, `"turn":""`)
	white.post(path, "turns", "0", "moves", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 75)).expect(ok)
	white.post(path, "turns", "0", "moves", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 76)).
		expect(http.StatusBadRequest, "no deeper than 300")
	for _, bad := range [][2]string{{"1", ""}, {"-1", ""}, {"x", ""}, {"0", "e5"}, {"0", "f3 e5 g4 Qh4# a3"}} {
		white.post(path, "turns", bad[0], "moves", bad[1]).expect(http.StatusBadRequest, "cannot be made")
	}
	if got := len(must(c.Office.Journal(g.ID))); got != journal {
		t.Errorf("analysis wrote %d entries in the journal", got-journal)
	}
}

func TestConditionalLinesAreTypedOrBuiltAndReadBack(t *testing.T) {
	c := newClub(t)
	g := c.start("progressive", "", "e4")
	path := pathOf(g)
	white := c.open(g.White, path)
	var built struct{ Line string }
	reply := white.post(path+"/board", "turns", "1", "moves", "e5 Nc6 Bc4 Qh5 d3 a6 b6 g6 gxh5 a3 b3 c3 g3 h3").page
	if err := json.Unmarshal([]byte(reply.Body), &built); err != nil || built.Line == "" {
		t.Fatalf("no line in %s", reply.Body)
	}
	typed := built.Line + "\r\n\r\nif 2. d5, dxe4 then 3. d3, dxe4, Qxd8+"
	white.post(path+"/lines", "lines", typed).expect(ok, "are stored", built.Line+"\nif 2. d5, dxe4 then")
	for _, bad := range []string{"if 2. e5, Ke6 then 3. a3, b3, c3", "whatever you think best", "e5, Nc6"} {
		white.post(path+"/lines", "lines", bad).expect(refused, "Nothing was stored", bad+"</textarea>")
	}
	black := c.open(g.Black, path)
	black.post(path+"/review", "turn", "Nc6, e5").post(path+"/act").expect(ok, "as a conditional move", "Review turn")
	c.expectMoves(g.ID, "e4 Nc6 e5 Bc4 Qh5 d3")
	white.get(path).expect(ok, "if 4. a6, b6, g6, gxh5 then").
		post(path+"/act", "command", "cancel conditions").expect(ok, "are cancelled", "!gxh5")
}

func TestTakeBacksDrawsAndResigning(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "", "f3")
	path := pathOf(g)
	white := c.open(g.White, path).post(path+"/act", "command", "undo").expect(ok, "we have asked")
	black := c.open(g.Black, path).expect(ok, "asks to take back").
		post(path+"/act", "command", "yes").expect(ok, "has been taken back")
	c.expectMoves(g.ID, "")
	white.get(path).post(path+"/act", "command", "claim").expect(refused)
	white.post(path+"/act", "command", "withdraw").expect(refused)
	white.post(path+"/act", "command", "draw").expect(ok, "you offer a draw")
	black.get("/my").expect(ok, "One game waits", "offers a draw").get(path).
		post(path+"/act", "command", "draw").expect(ok, "Drawn.")

	second := c.start("losing", "")
	c.open(second.White, pathOf(second)+"/resign").expect(ok, "Yes, I resign").
		post(pathOf(second)+"/act", "command", "resign").expect(ok, "Lost.").
		get("/my").expect(ok, "Finished", "Drawn", "Lost", "!Earlier games").
		get("/my?before="+second.ID.String()).expect(ok, "Drawn", "!Lost")
}

func TestWordsReachOnlyThoseWhomTheyWouldByMail(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "")
	path, complaint := pathOf(g), "Good luck.\nTo the director: my opponent is slow"
	white := c.open(g.White, path)
	white.post(path+"/act", "command", "say", "chat", complaint).expect(refused, "for the director", "is slow")
	white.post(path+"/review", "turn", "e4", "chat", complaint).expect(refused, "for the director", `value="e4"`)
	white.post(path+"/act", "command", "say", "chat", "Write to me@example.net, I am no director").expect(ok)
	white.post(path+"/act", "command", "director", "letter", "I am ill").expect(ok, "have gone to the director")
	c.open(g.Black, path).expect(ok, "Write to […], I am", "!example.net", "!is slow", "!I am ill")
	if letters := must(c.Office.Desk("").Inbox()); len(letters) != 1 || letters[0].Words != "I am ill" {
		t.Errorf("the director has %+v", letters)
	}
}

func TestAKeptTurnAndOneThatAwaitsTheDailyMail(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "")
	path, visitor := pathOf(g), &device{Client: c.Visitor(), t: t}
	c.Do(tourney.OwnSettings{Player: g.Black.Person, DailyMail: true})
	c.Do(tourney.Ruling{Game: g.ID, Action: tourney.Pause})
	white := c.open(g.White, path).post(path+"/review", "turn", "Nc3", "chat", "Hello").post(path+"/act").
		expect(ok, "is kept", `"moves">Nc3`, "Drop it", "!Play it now")
	visitor.get(c.GameLink(g.ID, 0)).expect(ok, "!is kept", "!is held", "!Hello", `!"moves">Nc3`)
	c.Do(tourney.Ruling{Game: g.ID, Action: tourney.Resume})
	white.get(path).expect(ok, "Play it now").post(path+"/act", "command", "yes").expect(ok, "played: 1. Nc3")

	black := c.open(g.Black, "/my").expect(ok, "One game waits", "!Nc3").get(path).expect(ok, "!Nc3", "!Hello", "!<svg")
	visitor.get(c.GameLink(g.ID, 1)).expect(ok, "daily mail", "!Nc3", "!<svg")
	black.post(path+"/board", "turns", "0").expect(http.StatusConflict)
	black.post(path+"/act", "command", "board").expect(ok, "After 1. Nc3", "Your deadline is", "<bdi>Hello")
}

func TestMyGamesHasTheNearestDeadlineFirstAndEarlierGamesOnFurtherPages(t *testing.T) {
	c := newClub(t)
	for range 23 {
		g := c.start("chess", "")
		if g.White.Person != "ann" {
			c.Do(tourney.EnterTurn{Game: g.ID, Turn: "e4"})
			c.sendMail()
		}
		if g.ID > 2 {
			c.Do(tourney.Ruling{Game: g.ID, Action: tourney.SetResult, Result: rules.Draw})
		}
	}
	c.Do(tourney.Ruling{Game: 1, Action: tourney.Extend, Extra: time.Hour})
	ann := c.open(tourney.Seat{Person: "ann"}, "/my").expect(ok, "2 games wait", "Game 23 ", "Game 4 ", "!Game 3 ")
	if body := ann.page.Body; strings.Index(body, "Game 2 ") > strings.Index(body, "Game 1 ") {
		t.Error("the game with the later deadline comes first")
	}
	ann.expect(ok, `href="/my?before=4"`).get("/my?before=4").expect(ok, "Game 3 ", "!Game 4 ", "!Game 2 ", "!Earlier")
}

// The dearest request is the deepest analysis, where checks are dearest to find.
func BenchmarkBoard(b *testing.B) {
	for name, moves := range map[string]string{"start": "", "deepest": strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 75)} {
		b.Run(name, func(b *testing.B) {
			c := newClub(b)
			g := c.start("alice", "")
			white := c.open(g.White, pathOf(g))
			for b.Loop() {
				if got := white.post(pathOf(g)+"/board", "turns", "0", "moves", moves).page; got.Status != ok {
					b.Fatal(got.Body)
				}
			}
		})
	}
}

func TestLeaveAndSettings(t *testing.T) {
	c := newClub(t)
	g := c.start("chess", "")
	white := c.open(g.White, "/my/settings").expect(ok, "30 days left")
	white.post("/my/settings", "zone", "Atlantis", "daily", "on").
		expect(refused, "no single zone", `value="Atlantis"`, `name="daily" checked`)
	white.post("/my/settings", "zone", "tokyo", "letters", "de", "daily", "on", "news", "on").
		expect(ok, "saved", `value="Asia/Tokyo"`, `value="de" selected`).get("/my").expect(ok, "JST")
	if m := must(c.Office.Member(c.Now(), g.White.Person)); !m.DailyMail || !m.NoReceipts || m.Unsubscribed {
		t.Errorf("the settings are %+v", m)
	}

	day := func(days int) string { return c.Now().AddDate(0, 0, days).Format(time.DateOnly) }
	white.post("/my/leave", "from", day(-3), "to", day(3)).expect(refused, `value="`+day(-3)+`"`)
	white.post("/my/leave", "from", day(2), "to", day(3)).expect(ok, "You have leave from")
	if moved := c.game(g.ID).Deadline.Sub(g.Deadline); moved != 48*time.Hour {
		t.Errorf("two days of leave moved the deadline by %v", moved)
	}
	if got := white.Post("/my/leave", url.Values{"cancel": {"on"}}); strings.Contains(got.Body, "You have leave") {
		t.Error("the leave was not cancelled")
	}
}
