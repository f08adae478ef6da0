package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/ranking"
)

// Standings are an event's tables.
type Standings struct {
	Event     EventID    `json:"event"`
	Name      string     `json:"name"`
	Final     bool       `json:"final"` // the event has ended
	AsOf      time.Time  `json:"as_of"`
	Tiebreaks []Tiebreak `json:"tiebreaks"`
	Stages    []Stage    `json:"stages"` // those begun, in order
	// Friendly is that of [Event].
	Friendly bool `json:"friendly,omitempty"`
	// Winners are those in first place when the last stage, of one group, has ended.
	Winners []Seat `json:"winners,omitempty"`
}

// Stage is the tables of one stage.
type Stage struct {
	Name    string  `json:"name"`
	Advance int     `json:"advance,omitempty"` // from each group; 0 in the last stage
	Groups  []Group `json:"groups"`
	// The rest is empty in an all-play-all.
	Format Format `json:"format,omitempty"`
	Rounds int    `json:"rounds,omitempty"` // that a Swiss is to have
	Cycles int    `json:"cycles,omitempty"` // the games of each pairing
	// Tiebreaks are those of a Swiss, in place of the event's.
	Tiebreaks []Tiebreak `json:"tiebreaks,omitempty"`
}

// Group is one crosstable.
type Group struct {
	Name     string `json:"name"`
	Finished bool   `json:"finished"`
	Rows     []Row  `json:"rows"` // in order of place
	// Round is the latest that has begun in a Swiss or a knockout, from 1. RoundEnds is its date, if it has one.
	Round     int       `json:"round,omitempty"`
	RoundEnds time.Time `json:"round_ends,omitzero"`
	// Bracket has every round of a knockout, begun or not.
	// The winners of matches 2i and 2i+1 meet in match i of the next.
	Bracket [][]Match `json:"bracket,omitempty"`
}

// Row is one player's line in a crosstable.
type Row struct {
	Place           int     `json:"place"` // tied players share the higher place
	Player          Seat    `json:"player"`
	Score           float64 `json:"score"`
	Played          int     `json:"played"`
	Remaining       int     `json:"remaining"`
	Wins            int     `json:"wins"`
	SonnebornBerger float64 `json:"sonneborn_berger"`
	Withdrawn       bool    `json:"withdrawn"`
	// Defaults counts the games lost on time or by default.
	Defaults int      `json:"defaults"`
	Prospect Prospect `json:"prospect,omitempty"`
	// Cells[i] holds the games against the player of Rows[i]. A Swiss or a knockout has none.
	Cells    [][]Cell `json:"cells"`
	Buchholz float64  `json:"buchholz,omitempty"`
	// Seed numbers the players of a Swiss or a knockout from 1, and Rounds has each round that has begun.
	Seed   int       `json:"seed,omitempty"`
	Rounds []Meeting `json:"rounds,omitempty"`
}

// Cell is one game in a crosstable, seen from the row's player.
type Cell struct {
	Game   GameID      `json:"game"`
	Side   rules.Color `json:"side"`
	Status GameStatus  `json:"status"`
	Points float64     `json:"points"`
	Reason string      `json:"reason,omitempty"`
	// Provisional is the result, White's first, that stands in for pairing while the game goes on.
	Provisional rules.Result `json:"provisional,omitempty"`
}

// ByDefault reports whether the game was decided because a player did not play on.
func (c Cell) ByDefault() bool {
	return c.Reason == ByTime || c.Reason == ByDefault || c.Reason == ByWithdrawal
}

// Prospect says whether a player goes on to the next stage. It is empty while that is open.
type Prospect string

// The prospects that can be certain.
const (
	Qualified Prospect = "qualified"
	Out       Prospect = "out"
	Tied      Prospect = "tied" // across the qualifying line, for the director to settle
)

// Standings returns the tables of every stage of an event that has begun.
func (o *Office) Standings(now time.Time, id EventID) (Standings, error) {
	return query(o, now, func(t *officeTx) Standings { return *t.standings(t.event(id)) })
}

func (t *eventTx) emptyStandings(e *event) *Standings {
	return &Standings{
		Event: e.id(), Name: e.Settings.Name, Final: e.Phase == Ended, AsOf: t.now,
		Tiebreaks: e.Settings.Tiebreaks, Stages: []Stage{}, Friendly: e.Friendly,
	}
}

func (t *eventTx) stageTables(e *event, stage int, groups ...group) Stage {
	tables := Stage{Name: e.plan(stage).Name, Advance: e.plan(stage).Advance}
	if plan := e.plan(stage); plan.Format.inRounds() {
		tables.Format, tables.Rounds, tables.Cycles = plan.Format, plan.Rounds, groups[0].cycles()
	}
	if tables.Format == Swiss {
		tables.Tiebreaks = groups[0].tiebreaks()
	}
	for _, gr := range groups {
		table := t.table(gr, nil)
		for i := range table.Rows {
			t.markNamesakes(e.id(), &table.Rows[i].Player)
		}
		tables.Groups = append(tables.Groups, table)
	}
	return tables
}

// standings is for transactions that change nothing, since it remembers its answer.
func (t *eventTx) standings(e *event) *Standings {
	if s := t.tables[e.id()]; s != nil {
		return s
	}
	s := t.emptyStandings(e)
	for stage := range e.Begun {
		s.Stages = append(s.Stages, t.stageTables(e, stage, t.groups(e, stage)...))
		if stage < e.stage() {
			markAdvanced(s.Stages[stage], t.groups(e, stage+1))
		}
	}
	if s.Final && len(s.Stages[e.stage()].Groups) == 1 {
		s.Winners = t.winners(s.Stages[e.stage()].Groups[0])
	}
	t.tables[e.id()] = s
	return s
}

// winners returns those in first place who have scored. It is not shared with anyone who never moved.
func (t *eventTx) winners(table Group) (winners []Seat) {
	first := slices.DeleteFunc(slices.Clone(table.Rows), func(row Row) bool {
		return row.Place > 1 || row.Score == 0 && table.Bracket == nil
	})
	for _, row := range first {
		// A result that is no default shows that a game was played, even if its moves are not on record.
		tookPart := slices.ContainsFunc(row.games(), func(c Cell) bool {
			return c.Points > 0 && !c.ByDefault() || t.game(c.Game).hasMoved(c.Side)
		})
		if tookPart || len(first) == 1 {
			winners = append(winners, row.Player)
		}
	}
	return winners
}

// markAdvanced shows who did go on to the next stage, after ties were settled and places declined.
func markAdvanced(tables Stage, next []group) {
	advanced := map[PlayerID]bool{}
	for _, gr := range next {
		for _, p := range gr.Players {
			advanced[p] = true
		}
	}
	for _, table := range tables.Groups {
		for i, row := range table.Rows {
			table.Rows[i].Prospect = Out
			if advanced[row.Player.Person] {
				table.Rows[i].Prospect = Qualified
			}
		}
	}
}

// groupStandings holds one group's table alone.
func (t *eventTx) groupStandings(gr group) *Standings {
	s := t.emptyStandings(gr.event)
	s.Stages = append(s.Stages, t.stageTables(gr.event, gr.stage, gr))
	return s
}

var prospectNames = map[ranking.Prospect]Prospect{ranking.Qualified: Qualified, ranking.Out: Out, ranking.Tied: Tied}

func (g *game) cell(side rules.Color) Cell {
	return Cell{g.ID, side, g.Status, float64(halvesFor(side, g.Result)) / 2, g.Reason, g.Provisional}
}

// table works out one crosstable. Those who have declined cannot qualify.
func (t *eventTx) table(gr group, declined []PlayerID) Group {
	e, games := gr.event, t.gamesOf(gr)
	results, prospects := t.resultsOf(gr, games), make([]ranking.Prospect, len(gr.Players))
	if places := e.plan(gr.stage).Advance; places > 0 {
		absent := make([]bool, len(gr.Players))
		for i, p := range gr.Players {
			absent[i] = t.findEntry(e.id(), p).Withdrawn || slices.Contains(declined, p)
		}
		prospects = gr.format().Prospects(results, places, absent)
	}
	table := Group{Name: gr.Name, Finished: gr.format().Over(results), Rows: make([]Row, len(gr.Players))}
	rows, rowOf := make([]*Row, len(gr.Players)), map[PlayerID]int{}
	for i, line := range gr.format().Order(results) {
		entry := t.findEntry(e.id(), gr.Players[line.Player])
		rows[line.Player], rowOf[entry.Person] = &table.Rows[i], i
		table.Rows[i] = Row{
			Place: line.Place, Player: entry.Seat, Played: line.Played, Remaining: line.Remaining,
			Score: float64(line.Halves) / 2, Wins: line.Wins, SonnebornBerger: float64(line.Quarters) / 4,
			Withdrawn: entry.withdrewIn(gr.stage), Prospect: prospectNames[prospects[line.Player]],
			Buchholz: float64(line.Opposition) / 2,
		}
	}
	if gr.plan().Format.inRounds() {
		table.addRounds(gr, games, results, rows)
	} else {
		table.addCells(games, rowOf)
	}
	for _, row := range rows {
		for _, cell := range row.games() {
			if (cell.Reason == ByTime || cell.Reason == ByDefault) && cell.Points == 0 {
				row.Defaults++
			}
		}
	}
	return table
}

func (table *Group) addCells(games []*game, rowOf map[PlayerID]int) {
	for i := range table.Rows {
		table.Rows[i].Cells = make([][]Cell, len(table.Rows))
	}
	for _, g := range games {
		for _, side := range bothSides {
			cells := &table.Rows[rowOf[g.Players[side]]].Cells[rowOf[g.Players[side.Other()]]]
			*cells = append(*cells, g.cell(side))
		}
	}
}

// SendStandings mails an event's standings to its players and subscribers.
type SendStandings struct{ Event EventID }

func (r SendStandings) apply(t *officeTx) error {
	e := t.event(r.Event)
	if e.Begun == 0 {
		return refused("event.no_standings", "Event", e.id())
	}
	t.sendStandings(e, true)
	t.say("event.standings_sent", "Count", t.outcome.Mails+t.outcome.Letters)
	t.reportOptional()
	return nil
}

// sendStandings mails an event's players and subscribers, each once. To the players,
// those that end a stage are a result. Any others are optional.
func (t *eventTx) sendStandings(e *event, optional bool, why ...msg.Message) {
	n := notice{Topic: TopicStandings, Text: why, Optional: optional}.inEvent(e)
	t.tellEntrants(e, n)
	plays := func(p PlayerID) bool { return t.findEntry(e.id(), p) != nil && !t.findEntry(e.id(), p).Withdrawn }
	for _, n.Address = range e.Settings.Subscribers {
		if !slices.ContainsFunc(t.idsAt(n.Address), plays) {
			t.queue(n.optional())
		}
	}
	e.StandingsSent = t.now
	t.changedEvent(e)
}
