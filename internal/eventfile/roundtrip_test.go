package eventfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/textfile"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The names repeat, so that only ids tell some players apart.
func numbered(n int) tourney.Entrant {
	return tourney.Entrant{
		ID: tourney.PlayerID(fmt.Sprint("p", n)), Name: fmt.Sprintf(`"Sample" [%d] Zoë`, n%5),
		Email: fmt.Sprintf("p%d@example.org", n),
	}
}

// startRandomCup takes the stages, if they are not to be all-play-alls.
func startRandomCup(o testOffice, r *rand.Rand, stages ...tourney.StagePlan) {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = "cup", "Sample Cup", pick(r, rules.Variants()...).Key(), r.IntN(3)
	s.Withdrawal = pick(r, tourney.WithdrawalFIDE, tourney.WithdrawalKeeps, tourney.WithdrawalVoids)
	s.Positions = pick(r, tourney.SharedPositions, tourney.PerGamePositions)
	if r.IntN(2) == 0 {
		s.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: 3, Advance: 2}, {Name: "Final"}}
	}
	if _, err := must(rules.Lookup(s.Variant)).Start("fischer"); err == nil {
		s.Start = pick(r, "", "fischer", "shuffle", "full", "NRNKBRQB", "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR b - - 0 7")
		if s.Stages != nil && r.IntN(2) == 0 {
			s.Stages[1].Starts = "NRNKBRQB\n518\northodox"
		}
	}
	var entrants []tourney.Entrant
	if stages != nil {
		s.Stages, entrants = stages, []tourney.Entrant{numbered(98), numbered(99)}
	}
	for n := range 3 + r.IntN(4) {
		entrants = append(entrants, numbered(n))
	}
	if (tourney.CreateEvent{Settings: s, Entrants: entrants}).Check(ownAddress) != nil {
		s.Start = ""
	}
	o.do(tourney.CreateEvent{Settings: s, Entrants: entrants})
	o.do(tourney.StartEvent{Event: "cup"})
}

// randomRequest returns something that may happen in an event. The office is free to refuse it.
func randomRequest(o testOffice, r *rand.Rand, step int) tourney.Request {
	games := must(o.Games(testTime, "cup"))
	g := pick(r, games...)
	if at := slices.IndexFunc(games, func(g tourney.Game) bool { return g.Status == tourney.Playing }); at < 0 {
		for _, matter := range must(o.Status(testTime)).Matters {
			if matter.Needs == tourney.NeedsChoice {
				chosen := must(o.Game(testTime, matter.Game)).Black.ID
				return tourney.AdvanceEvent{Event: "cup", Choose: []tourney.PlayerID{chosen}}
			}
		}
		return tourney.AdvanceEvent{Event: "cup"}
	} else if r.IntN(4) > 0 {
		g = games[at]
	}
	player := g.Seat(rules.Color(r.IntN(2))).ID
	switch position, roll := must(g.Position(len(g.Turns))), r.IntN(40); {
	case roll < 18 && g.Status == tourney.Playing:
		return tourney.EnterTurn{Game: g.ID, Turn: position.RandomTurn(r).String()}
	case roll < 26:
		return tourney.EnterCommand{Game: g.ID, Player: player, Command: pick(r, tourney.Resign, tourney.OfferDraw)}
	case roll < 33:
		result := pick(r, rules.WhiteWins, rules.BlackWins, rules.Draw, rules.BothLose)
		action := tourney.SetResult
		if g.Format == tourney.Swiss {
			action = pick(r, action, tourney.Provisional)
		}
		return tourney.Ruling{Game: g.ID, Action: action, Result: result, PairAgain: step%2 == 0}
	case roll < 35:
		return tourney.Ruling{Game: g.ID, Action: pick(r, tourney.Void, tourney.Annul), PairAgain: step%2 == 0}
	case roll < 36:
		return tourney.Withdraw{Event: "cup", Player: player, Rule: pick(r, "", tourney.WithdrawalForfeits)}
	case roll < 38:
		return tourney.Readmit{Event: "cup", Player: player}
	case roll < 39:
		return tourney.Substitute{Event: "cup", Out: player, In: numbered(100 + step)}
	}
	return tourney.EnterLate{Event: "cup", Entrants: []tourney.Entrant{numbered(100 + step)}}
}

// bothWithdrew matches the moves and comment of a game whose tags do not say which player withdrew first.
var bothWithdrew = regexp.MustCompile(`(?s)\[WhiteWithdrew "1"\]\n\[BlackWithdrew "1"\]\n\n.*?\n\n`)

// published returns an event's PGN, and with it the tables and each game's start.
func (o testOffice) published() (pgn, all string) {
	p := must(o.Publication(testTime, "cup", true))
	var out bytes.Buffer
	if err := reports.WritePGN(&out, p.Games, reports.Club{Name: "Sample Club"}); err != nil {
		o.Fatal(err)
	}
	pgn = out.String()
	out.Reset()
	out.WriteString(bothWithdrew.ReplaceAllString(pgn, ""))
	pgn += Unpaired(p.Standings)
	for _, stage := range p.Standings.Stages {
		for _, group := range stage.Groups {
			// Players who share a place come in no particular order.
			var rows []string
			for _, row := range group.Rows {
				row.Cells, row.Rounds, row.Seed = nil, nil, 0
				row.Player.Namesake = false // of someone who was replaced before playing, and so is in no game
				rows = append(rows, asJSON(row))
			}
			slices.Sort(rows)
			fmt.Fprintln(&out, stage.Name, group.Name, group.Finished, "\n", strings.Join(rows, "\n"))
		}
	}
	for _, g := range p.Games {
		fmt.Fprintln(&out, g.ID, g.Start, g.Moves(), g.Status, g.Reason)
	}
	fmt.Fprintln(&out, p.Event.Phase, len(p.Standings.Winners))
	return pgn, out.String()
}

func TestWhateverIsWrittenAsPGNImportsToTheSameGamesAndStandings(t *testing.T) {
	t.Parallel()
	for seed := range uint64(35) {
		r, old := rand.New(rand.NewPCG(seed, 15)), newOffice(t)
		if seed < 25 {
			startRandomCup(old, r)
		} else {
			startRandomCup(old, r, tourney.StagePlan{Name: "Open", Format: tourney.Swiss, Rounds: 4})
		}
		for step := range r.IntN(120) {
			must(old.Do(testTime, randomRequest(old, r, step)))
		}
		pgn, want := old.published()
		exported := old.event("cup")
		file := must(readChecked(
			writeFile(t, t.TempDir(), "cup.yaml", Format(exported.Settings, exported.Entrants, time.UTC)), time.UTC))

		moved := newOffice(t)
		moved.do(file.Creation())
		games := must(ReadGames(writeFile(t, t.TempDir(), "cup.pgn", pgn), textfile.Options{}, file.Settings))
		moved.do(tourney.ImportGames{Event: "cup", Games: games.Games})
		_, got := moved.published()
		gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
		for i := range min(len(gotLines), len(wantLines)) {
			if gotLines[i] != wantLines[i] {
				t.Errorf("seed %d: after\n%s\nthe import has\n%s\nbut the event had\n%s", seed,
					strings.Join(wantLines[max(i-12, 0):i], "\n"), gotLines[i], wantLines[i])
				break
			}
		}
		for _, o := range []testOffice{old, moved} {
			if v := must(o.Verify()); len(v.Damage)+len(v.Differences) > 0 {
				t.Fatalf("seed %d: %+v", seed, v)
			}
		}
	}
}

func TestASwissAndAKnockoutNeverStallWhateverTheDirectorDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		r, o := rand.New(rand.NewPCG(seed, 17)), newOffice(t)
		stages := []tourney.StagePlan{
			{Name: "Open", Format: tourney.Swiss, Rounds: 2, Advance: 100}, {Name: "Cup", Format: tourney.Knockout},
		}
		startRandomCup(o, r, stages[seed%2:]...)
		for step := range 150 {
			must(o.Do(testTime, randomRequest(o, r, step)))
			status := must(o.Status(testTime))
			if len(status.Events) > 0 && status.Playing+len(status.Matters) == 0 {
				t.Fatalf("seed %d, step %d: nothing is in play, and nothing awaits the director", seed, step)
			}
			inMatch := map[tourney.PlayerID]tourney.PlayerID{}
			for _, g := range must(o.Games(testTime, "cup")) {
				for _, side := range []rules.Color{rules.White, rules.Black} {
					p, opponent := g.Seat(side).ID, g.Seat(side.Other()).ID
					if g.Status != tourney.Playing || g.Format != tourney.Knockout {
						continue
					}
					if inMatch[p] = cmp.Or(inMatch[p], opponent); inMatch[p] != opponent || g.Withdrawn != nil {
						t.Fatalf("seed %d, step %d: game %s should not be in play", seed, step, g.ID)
					}
				}
			}
		}
		for _, d := range must(o.Event("cup")).Draws {
			if v := must(o.Verify()); d.Verify() != nil || len(v.Damage)+len(v.Differences) > 0 {
				t.Fatalf("seed %d: the draw gives %v, and the database %+v", seed, d.Verify(), v)
			}
		}
	}
}
