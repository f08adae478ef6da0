package tourney

import (
	"fmt"
	"slices"
	"time"

	"chesspost/rules"
)

// betterWins rules that a game is won by the player with the lower number.
func betterWins(g Game, players []Entrant) Ruling {
	r := Ruling{Game: g.ID, Action: SetResult, Result: rules.WhiteWins}
	place := func(s Seat) int { return slices.IndexFunc(players, func(p Entrant) bool { return p.ID == s.Person }) }
	if place(g.Black) < place(g.White) {
		r.Result = rules.BlackWins
	}
	return r
}

// playCup takes an event with nearly every setting through its groups and into its final.
func (a *sampleOffice) playCup() {
	cup, players := sampleEvent("cup"), a.newcomers(6)
	cup.Variant, cup.Start, cup.Seeding, cup.NoTakeBacks = "progressive", "fischer", SeedByRatings, true
	cup.Reserve, cup.Leave, cup.Ends, cup.StandingsEvery = day, 30*day, a.now.AddDate(2, 0, 0), 30*day
	cup.Notes = "A sample prize"
	cup.Deputy, cup.Subscribers = "deputy@example.org", []string{"editor@example.org"}
	cup.Stages = []StagePlan{
		{Name: "Groups", GroupSize: 3, Advance: 2, Ends: a.now.AddDate(1, 0, 0)},
		{Name: "Final", Format: Swiss, Rounds: 2, Cycles: 2, Withdrawal: WithdrawalKeeps},
	}
	for i := range players {
		players[i].Group = []string{"North", "South"}[i%2]
	}
	a.do(CreateEvent{Settings: cup, Entrants: players, Defaults: new(DefaultSettings())},
		CommitDraw{"cup", "A sample lottery"}, StartEvent{"cup", "1 2 3"})
	for _, g := range a.inPlay("cup") {
		a.do(betterWins(g, players))
	}
	a.do(AdvanceEvent{Event: "cup"}, Withdraw{Event: "cup", Player: players[3].ID, Reason: "A sample"},
		PauseEvent{Event: "cup"})
	a.now = a.now.Add(time.Minute)
	a.do(PauseEvent{Event: "cup", Resume: true}, SendStandings{"cup"})
	a.receive(Mail{From: "editor@example.org"}, saying(Unsubscribe))

	// This file gives a member another id, and a newcomer the same name.
	plate := append(a.newcomers(2), Entrant{ID: "first", Name: players[0].Name, Email: players[0].Email})
	plate[1].Name = players[0].Name
	a.start(sampleEvent("plate"), plate...)
	a.do(Substitute{Event: "plate", Out: plate[0].ID, In: a.newcomers(1)[0]}, EnterLate{"plate", a.newcomers(1)})
}

// playSwiss reaches the last round, with a bye for a withdrawal and a game of the first still in play.
func (a *sampleOffice) playSwiss() {
	swiss, players := sampleEvent("swiss"), a.newcomers(6)
	swiss.Stages = []StagePlan{{
		Name: "Swiss", Format: Swiss, Rounds: 2, Starts: "NRNKBRQB\n4k3/pp6/8/8/8/8/PPPP4/R3K3 b Q - 0 9",
	}}
	games := a.start(swiss, players...)
	a.do(Withdraw{Event: "swiss", Player: games[0].White.ID}, betterWins(games[1], players),
		Ruling{Game: games[2].ID, Action: Provisional, Result: rules.Draw})
}

// playKnockout has a tie that the director settles, and a ruling that changes the next round.
func (a *sampleOffice) playKnockout() {
	knockout, players := sampleEvent("knockout"), a.newcomers(8)
	knockout.Stages = []StagePlan{{Name: "Knockout", Format: Knockout, Advance: 2}, {Name: "Final"}}
	games := a.start(knockout, players...)
	for _, g := range games[1:] {
		a.do(Ruling{Game: g.ID, Action: SetResult, Result: rules.WhiteWins})
	}
	inTie := func(g Game) bool { return g.Round == 1 }
	for slices.ContainsFunc(a.inPlay("knockout"), inTie) {
		playing := a.inPlay("knockout")
		a.do(Ruling{Game: playing[slices.IndexFunc(playing, inTie)].ID, Action: SetResult, Result: rules.Draw})
	}
	chosen := games[0].White.ID
	if chosen == players[0].ID {
		chosen = games[0].Black.ID
	}
	a.do(AdvanceEvent{Event: "knockout", Choose: []PlayerID{chosen}},
		Ruling{Game: games[3].ID, Action: SetResult, Result: rules.BlackWins, PairAgain: true})
}

// playEveryVariant gives every variant, and every way of castling, a game against a player on paper.
func (a *sampleOffice) playEveryVariant() {
	own := sampleEvent("camel")
	own.Variant, own.Definition = "camel", &rules.Definition{
		Key: "camel", Name: "Camel Chess", From: "chess", Conditions: []string{"grid"},
		Men:      map[string]rules.ManDefinition{"L": {Name: "camel", Moves: "C"}},
		FEN:      "rlbqkblr/pppppppp/8/8/8/8/PPPPPPPP/RLBQKBLR w KQkq - 0 1",
		Castling: []string{"c", "g"}, DoubleStep: "2", Promotions: []string{"Q", "L"}, Rules: "A camel leaps.",
	}
	matches := []Settings{own}
	for _, v := range rules.Variants() {
		match := sampleEvent(v.Key())
		match.Variant = v.Key()
		matches = append(matches, match)
	}
	for i, start := range []string{"kings-and-rooks", "shuffle", "full"} {
		match := sampleEvent(fmt.Sprint("start ", i))
		match.Start = start
		matches = append(matches, match)
	}
	opponent := a.newcomers(1)[0]
	for _, match := range matches {
		id := a.start(match, opponent, onPaper)[0].ID
		for turn := 0; turn < 4 && len(a.inPlay(match.ID)) > 0; turn++ {
			a.do(EnterTurn{Game: id, Turn: a.anyTurn(id)})
		}
		if match.Definition != nil {
			sure(a.Do(a.now, EnterTurn{Game: id, Turn: "Ka5", Explain: true}))
		}
	}
	a.do(MarkPrinted{[]NoticeID{sure(a.Letters(a.now, false))[0].ID}})
}

// importEvents takes over one event that is over, and one whose first stage still has a game in play.
func (a *sampleOffice) importEvents() {
	players := a.newcomers(3)
	row := func(stage string, white, black int, result rules.Result) ImportedGame {
		return ImportedGame{
			Stage: stage, Players: [2]string{players[white].Name, players[black].Name}, Result: result,
			Record: rules.Record{Score: "1. e4 e5"}, UsualStart: true, Started: "2026-05-01",
		}
	}
	a.do(CreateEvent{Settings: sampleEvent("archive"), Entrants: players[:2]},
		ImportGames{Event: "archive", Games: []ImportedGame{row("", 0, 1, rules.Draw)}})

	begun := sampleEvent("begun")
	begun.Stages = []StagePlan{{Name: "Heats", Advance: 2}, {Name: "Final"}}
	a.do(CreateEvent{Settings: begun, Entrants: players}, ImportGames{Event: "begun", Games: []ImportedGame{
		row("Heats", 0, 1, rules.Unfinished), row("Heats", 1, 2, rules.WhiteWins), row("Heats", 2, 0, rules.BlackWins),
		row("Final", 1, 0, rules.Unfinished),
	}})
}
