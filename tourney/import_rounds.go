package tourney

import (
	"cmp"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/format"
)

// dropBye makes a row that has "bye" for an opponent one that names one player only.
func (r *roll) dropBye(row *importRow) {
	for side, name := range row.Players {
		if strings.EqualFold(strings.Trim(name, " ()-"), "bye") && r.matches(name) == nil && row.Round > 0 {
			row.Players[side] = ""
		}
	}
}

// satOut reports whether a row that names one player gives a round, and at most a result.
func (r *importRow) satOut() bool {
	return r.Round > 0 && slices.Contains([]string{"", "*", string(r.Result)}, strings.TrimSpace(r.Record.Score))
}

// seatInRound is a player in one round of a Swiss.
type seatInRound struct {
	player *Entry
	round  int
}

// checkRounds makes sure that a Swiss's games keep its rules, and finds its byes.
func (im *importing) checkRounds(stage *importStage) {
	seated, met := map[seatInRound][]*importRow{}, map[[2]*Entry]*importRow{}
	for _, row := range stage.rows {
		switch {
		case row.faults != nil, !row.isGame() && (row.Round == 0 || row.Withdrew != [2]bool{} && row.Result == ""):
			continue
		case row.Round < 1 || row.Round > stage.draw.Rounds:
			row.fault("import.needs_round", "Stage", stage.draw.StageName, "Rounds", stage.draw.Rounds)
			continue
		}
		white, black := row.entries[rules.White], row.entries[rules.Black]
		if earlier := met[[2]*Entry{white, black}]; earlier != nil && earlier.Round != row.Round {
			row.fault("import.met_in_round", "First", earlier.Place, "Round", earlier.Round)
		} else if earlier == nil && row.isGame() {
			met[[2]*Entry{white, black}], met[[2]*Entry{black, white}] = row, row
		}
		for side, entry := range row.entries {
			at := seatInRound{entry, row.Round}
			rows := seated[at]
			if rows != nil && (!row.isGame() || !slices.Contains(rows[0].entries[:], row.entries[1-side])) {
				row.fault("import.twice_in_round", "Name", entry.Name, "Round", row.Round, "First", rows[0].Place)
			} else if entry != nil {
				seated[at] = append(rows, row)
			}
		}
	}
	if slices.ContainsFunc(stage.rows, func(row *importRow) bool { return row.faults != nil }) {
		return
	}
	for i := range stage.groups {
		im.checkGamesOfPairings(stage, &stage.groups[i], seated)
		im.findByes(stage, &stage.groups[i], seated)
	}
}

func (im *importing) checkGamesOfPairings(stage *importStage, gr *group, seated map[seatInRound][]*importRow) {
	for _, row := range stage.rows {
		if white := row.entries[rules.White]; row.isGame() && stage.groupOf[white] == gr {
			rows := seated[seatInRound{white, row.Round}]
			if gr.Cycles = cmp.Or(gr.Cycles, stage.draw.Cycles, len(rows)); rows[0] == row && len(rows) != gr.Cycles {
				row.fault("import.games_in_round", "Count", len(rows), "Round", row.Round, "Cycles", gr.Cycles)
			}
		}
	}
}

// findByes gives a bye where a row says so. If no row names a lone player, one who alone lacks a game has had it.
func (im *importing) findByes(stage *importStage, gr *group, seated map[seatInRound][]*importRow) {
	rounds, stated, lastPlayed, left := 0, false, map[*Entry]int{}, map[*Entry]bool{}
	for _, row := range stage.rows {
		for side, entry := range row.entries {
			if entry != nil && stage.groupOf[entry] == gr {
				left[entry], stated = left[entry] || row.Withdrew[side], stated || !row.isGame() && row.Round > 0
				if row.isGame() {
					rounds, lastPlayed[entry] = max(rounds, row.Round), max(lastPlayed[entry], row.Round)
				}
			}
		}
	}
	for round := 1; round <= stage.draw.Rounds; round++ {
		var unpaired []int
		for seed, p := range gr.Players {
			entry := im.findEntry(im.event.id(), p)
			switch rows := seated[seatInRound{entry, round}]; {
			case rows == nil && round <= rounds && (!left[entry] || round < lastPlayed[entry]):
				unpaired = append(unpaired, seed)
			case rows == nil || rows[0].isGame():
			case round > rounds:
				rows[0].fault("import.bye_ahead", "Round", round)
			case rows[0].isBye():
				im.giveBye(gr, seed, round)
			}
		}
		hadOne := func(bye format.InRound) bool { return bye.Player == unpaired[0] }
		if len(unpaired) == 1 && !stated && !slices.ContainsFunc(gr.Byes, hadOne) {
			im.giveBye(gr, unpaired[0], round)
		} else if unpaired != nil {
			var names []string
			for _, seed := range unpaired {
				names = append(names, im.seat(im.event.id(), gr.Players[seed]).Name)
			}
			im.warn("import.unpaired", "Round", round, "Players", names)
		}
	}
	if im.closed(stage) && rounds < stage.draw.Rounds {
		im.faults = append(im.faults,
			msg.New("import.few_rounds", "Stage", stage.draw.StageName, "Rounds", stage.draw.Rounds, "Played", rounds))
	}
}

// isBye is false for a lone player who is given a loss, and so only sat the round out.
func (r *importRow) isBye() bool {
	side := rules.White
	if r.entries[side] == nil {
		side = rules.Black
	}
	if r.Result == rules.Draw {
		r.fault("import.half_bye")
	}
	return !r.Void && r.Result != rules.BothLose && r.Result != rules.WinFor(side.Other())
}

func (im *importing) giveBye(gr *group, seed, round int) {
	gr.Byes = append(gr.Byes, format.InRound{Player: seed, Round: round})
	im.say("import.bye", "Name", im.seat(im.event.id(), gr.Players[seed]).Name, "Round", round)
}
