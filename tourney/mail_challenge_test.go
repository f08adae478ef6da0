package tourney_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"chesspost/rules"
	"chesspost/tourney"
)

func challenging(words ...string) tourney.Message {
	return tourney.Message{Commands: []tourney.Command{tourney.Challenge}, Challenges: words}
}

// begun is the mail with which a match between p01 and another member begins.
func begun(other string) []string {
	return []string{"p01 welcome", other + " welcome", "p01 prompt", other + " prompt"}
}

// challenge has one member challenge another in a reply.
func (c *mailClub) challenge(from, to string) {
	c.Helper()
	c.send(c.reply(from), challenging(to+" alice"), from+" note: has been sent", to+" confirm: challenges you")
}

// challengeClub has the players p01 to p09, who go by their ids.
func challengeClub(t *testing.T, members ...tourney.Entrant) *mailClub {
	c := newMailClub(t, 9)
	c.roles, c.options.AnswersPerHour = nil, 100
	c.reopen()
	if len(members) > 0 {
		c.do(tourney.AddMembers{Members: members})
	}
	return c
}

func TestAChallengeBeginsAMatchWithoutTheDirector(t *testing.T) {
	c := challengeClub(t)
	defaults := tourney.DefaultSettings()
	defaults.ReplyWithin, defaults.Start, defaults.Cycles = 3*day, "fischer", 1
	defaults.Stages = []tourney.StagePlan{{Name: "Groups", Advance: 1}, {Name: "Final"}}
	defaults.Subscribers, defaults.StandingsEvery = []string{"reader@example.org"}, day
	c.options.EventDefaults = &defaults
	c.reopen()

	c.send(c.fresh("p01"), challenging("sample P02 at Progressive Chess"), "p01 confirm: has not been told")
	c.send(c.replyFrom("p03", "p01"), sayYes, "p01 refusal", "director alert")
	c.send(c.fresh("p01"), challenging("p02 progressive"), "p01 confirm")
	c.send(c.reply("p01"), sayYes, "p01 note: has been sent", "p02 confirm: within 3 days")
	invitation := c.reply("p02")
	c.send(invitation, tourney.Message{Words: "Challenge accepted!"}, "p02 refusal: still open", "director alert")
	if g := c.last["p02"].Game; g != nil {
		t.Errorf("the words were taken to be about game %s", g.ID)
	}
	c.send(c.reply("p02"), sayYes, begun("p02")...)
	c.send(invitation, sayYes, "p02 refusal")

	games := must(c.office.Games(c.now, "friendly-1"))
	if len(games) != 2 || games[0].White != games[1].Black || games[0].Setup != games[1].Setup ||
		games[0].Setup.Rank == "RNBQKBNR" || games[0].Variant != "progressive" {
		t.Fatalf("the games are %+v, want two from one drawn start, with colours reversed", games)
	}
	for _, g := range games {
		c.decide(g, "1-0")
		c.expect("p01 result", "p02 result")
	}
	if winners := c.last["p01"].Standings.Winners; len(winners) != 2 {
		t.Errorf("the last result gives %v as the winners of a drawn match", winners)
	}
	if e := must(c.office.Event("friendly-1")); !e.Friendly || e.Phase != tourney.Ended || e.Draws[0].Verify() != nil {
		t.Errorf("the match is %+v", e)
	}
}

func TestTheChallengerHearsOfEveryEnd(t *testing.T) {
	c := challengeClub(t, tourney.Entrant{Name: "Zeb", Email: "zeb@example.org"})
	c.do(tourney.PauseEvent{Event: "cup"})
	c.note(c.post())
	c.challenge("p01", "p02")
	c.send(c.reply("p02"), sayNo, "p02 note: declined", "p01 note: has declined")

	c.challenge("p01", "zeb")
	c.do(tourney.ForgetPlayer{Player: "zeb"})
	c.expect("p01 note: to Former member 1 has lapsed")

	c.challenge("p01", "p03")
	c.challenge("p01", "p04")
	c.sweep(13*day, nil)
	c.now = c.now.Add(day)
	c.send(c.reply("p04"), sayYes, "p04 refusal", "p01 note: p04 has lapsed")
	c.sweep(time.Minute, nil, "p01 note: p03 has lapsed")
	c.send(c.reply("p03"), sayYes, "p03 refusal")

	c.challenge("p01", "p05")
	c.options.NoChallenges = true
	c.reopen()
	c.send(c.reply("p05"), sayYes, "p05 refusal: does not arrange", "p01 note: has lapsed")
	c.send(c.reply("p01"), challenging("nobody chess"), "p01 refusal: does not arrange")
}

func TestAChallengeIsReadAsPeopleTypeItOrRefusedWithTheReason(t *testing.T) {
	c := challengeClub(t,
		tourney.Entrant{ID: "ma", Name: "Mary Alice", Email: "ma@example.org"},
		tourney.Entrant{ID: "ms", Name: "Mary Sample", Email: "ms@example.org"},
		tourney.Entrant{ID: "zo", Name: "Zoë O'Neil-Sample", Email: "zo@example.org"},
		tourney.Entrant{Name: "Pat Post", Postal: "1 Sample Street"})
	c.do(tourney.EditPlayer{Player: "p03", Unsubscribed: new(true)})
	c.do(tourney.GrantLeave{Player: "p04", From: "2027-01-10", To: "2027-01-12"})
	c.note(c.post())
	for words, want := range map[string]string{
		"MA alice":                             "Mary Alice to a friendly match of Alice Chess",
		"mary alice chess":                     "Mary Alice to a friendly match of Chess",
		"Mary Sample Alice Chess":              "Mary Sample to a friendly match of Alice Chess",
		`"zoe oneil" to a game of double-move`: "O'Neil-Sample to a friendly match of Double Move Chess",
		"Sample, Zoë: Italian Progressive":     "O'Neil-Sample to a friendly match of Italian Progressive",
	} {
		c.send(c.fresh("p01"), challenging(words), "p01 confirm: "+want)
	}
	for words, want := range map[string]string{
		"":                         "send one line",
		"chess":                    "send one line",
		"mary chess":               "Mary Alice (ma) and Mary Sample (ms)",
		"Nobody Known chess":       `called "Nobody Known"`,
		"p02":                      "Name a variant",
		"p02 progressiv":           `Did you mean "progressive"`,
		"p02@example.org chess":    "do not look up addresses",
		"nobody@example.org chess": "do not look up addresses",
		"p01 chess":                "yourself",
		"p03 chess":                "asked for no mail",
		"p04 chess":                "on leave",
		"pat chess":                "does not play by email",
	} {
		c.send(c.fresh("p01"), challenging(words), "p01 refusal: "+want)
	}
}

func TestChallengesAreLimited(t *testing.T) {
	c := challengeClub(t)
	invitations := map[string]tourney.Mail{}
	for _, to := range []string{"p02", "p03", "p04"} {
		c.challenge("p01", to)
		invitations[to] = c.reply(to)
	}
	c.send(c.reply("p01"), challenging("p05 chess", "p02 chess"),
		"p01 refusal: 3 challenges open", "p01 refusal: until")
	c.send(c.reply("p02"), challenging("p01 chess"), "p02 refusal: has challenged you already")
	c.challenge("p08", "p02")
	c.challenge("p09", "p02")
	c.send(c.reply("p07"), challenging("p02 chess"), "p07 refusal: 3 challenges to answer")
	for to, invitation := range invitations {
		c.send(invitation, sayYes, begun(to)...)
	}
	c.challenge("p01", "p05")
	c.challenge("p01", "p06")
	c.send(c.reply("p01"), challenging("p07 chess"), "p01 refusal: in the last week")
	c.challenge("p09", "p01")
	sixth := c.reply("p01")
	c.send(c.reply("p05"), sayYes, begun("p05")...)
	c.send(c.reply("p06"), sayYes, begun("p06")...)
	c.send(sixth, sayYes, "p01 refusal: playing 5 friendly", "p09 note: playing 5 friendly")
}

func TestARestoreBringsBackAMatchThatTheBackupLacks(t *testing.T) {
	h := newHistory(t)
	h.options.EventDefaults = new(tourney.DefaultSettings())
	h.options.EventDefaults.Start = "fischer"
	h.reopen()
	h.write(h.fresh("white"), challenging(fmt.Sprint(h.id("black"), " chess")))
	h.write(h.reply("white"), sayYes)
	h.write(h.reply("black"), sayYes)
	h.write(h.reply("white"), turnOf("e4"))
	h.write(h.reply("black"), turnOf("e5"))
	match := func() (games []string) {
		for _, g := range must(h.office.Games(h.now, "friendly-1")) {
			games = append(games, fmt.Sprint(g.ID, g.White.ID, g.Setup, g.Moves()))
		}
		return games
	}
	before, sent := match(), h.restore()
	if after := match(); !slices.Equal(after, before) || count(after, "[e4] [e5]") != 1 || count(sent, " confirm") > 0 {
		t.Errorf("the games were %q, and are %q after sending %q", before, after, sent)
	}
}

func TestAFriendlyMatchCutsNoLeaveAndCannotBeUndoneByWithdrawing(t *testing.T) {
	c := newMailClub(t, 2, func(s *tourney.Settings) { s.Leave = 60 * day })
	c.roles = nil
	c.challenge("p01", "p02")
	c.send(c.reply("p02"), sayYes, begun("p02")...)
	c.do(tourney.OwnLeave{Player: "p02", From: "2027-01-11", To: "2027-02-20"})
	c.do(tourney.Withdraw{Event: "friendly-1", Player: "p02"})
	for _, g := range must(c.office.Games(c.now, "friendly-1")) {
		if g.Status != tourney.Finished {
			t.Errorf("game %s is %s", g.ID, g.Status)
		}
	}
}

func TestAVariantsNameMayBeginLikeTheWordsBeforeIt(t *testing.T) {
	c := challengeClub(t)
	c.start(cup(func(s *tourney.Settings) {
		s.ID, s.Variant, s.Definition = "own", "", &rules.Definition{Key: "plain", Name: "No Frills Chess"}
	}), samples(2))
	c.send(c.reply("p01"), challenging("p02 to a game of No Frills Chess"),
		"p01 note: has been sent", "p02 confirm: No Frills Chess")
}
