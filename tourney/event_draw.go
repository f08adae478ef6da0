package tourney

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney/internal/dice"
	"chesspost/tourney/internal/format"
)

// The methods name the steps below, which docs/draw.md publishes. Other steps need another name.
const (
	drawMethod   = "chesspost-draw-1"
	chosenMethod = "chesspost-draw-2" // the same, but with the director's groups or starts
	roundsMethod = "chesspost-draw-3" // a Swiss or a knockout
	importMethod = "imported"         // nothing was drawn
)

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// newDraw returns the record of a stage with all but its players and secret.
func (s Settings) newDraw(stage int) Draw {
	plan := s.plans()[stage]
	d := Draw{
		Method: drawMethod, Tournament: s.ID, Stage: stage + 1, StageName: plan.Name,
		Variant: s.Variant, Definition: forPlay(s.Definition),
		Start: s.Start, Positions: s.Positions, Starts: plan.ownStarts(),
		GroupSize: plan.GroupSize, Cycles: cmp.Or(plan.Cycles, s.Cycles), Format: plan.Format, Rounds: plan.Rounds,
	}
	if plan.Format == Knockout {
		d.Advance = plan.Advance
	}
	return d
}

func (d Draw) start() (rules.Start, error) {
	variant, err := d.rules()
	if err != nil {
		return rules.Start{}, err
	}
	return variant.Start(d.Start)
}

func (d Draw) format(players int) format.Format {
	return d.Format.with(d.Format.Cycles(d.Cycles, players), d.Rounds, d.Advance)
}

// Position returns one of the record's start positions.
func (d Draw) Position(drawn DrawnStart) (*rules.Position, error) {
	_, position, err := d.setUp(drawn)
	return position, err
}

func (d Draw) setUp(drawn DrawnStart) (rules.Setup, *rules.Position, error) {
	start, err := d.start()
	if err != nil {
		return rules.Setup{}, nil, err
	}
	if drawn.Setup == (rules.Setup{}) {
		drawn.Setup = start.Nth(drawn.Number)
	}
	variant, _ := d.rules() // start has found it
	position, err := variant.Position(drawn.Setup)
	return drawn.Setup, position, err
}

// dice returns the stage's dice, or with a purpose, others that the record decides just as fully.
func (d Draw) dice(purpose ...string) *dice.Dice {
	seed := []string{d.Secret, d.Public, string(d.Tournament), strconv.Itoa(d.Stage)}
	return dice.New(strings.Join(append(seed, purpose...), "\n"))
}

func (d Draw) shares(start rules.Start) bool {
	return d.Positions == SharedPositions && (len(d.Starts) > 0 || start.Drawn() && start.Mirrored())
}

// deal puts the players into the groups that were chosen for them, or else into groups by their order.
func (d Draw) deal(hat []DrawEntry) []DrawnGroup {
	if groups := ownGroups(hat); groups != nil {
		return groups
	}
	var groups []DrawnGroup
	for i, members := range format.Groups(len(hat), d.GroupSize) {
		groups = append(groups, DrawnGroup{Name: format.GroupName(i)})
		for _, member := range members {
			groups[i].Players = append(groups[i].Players, hat[member].ID)
		}
	}
	return groups
}

// needs returns how many different positions some groups need, and how many of them the first cycle shares.
func (d Draw) needs(start rules.Start, groups []DrawnGroup) (total, firstCycle int) {
	var games int
	var byCycle [mostCycles]int
	for _, gr := range groups {
		if n := len(gr.Players); d.Format.inRounds() {
			total = max(total, d.roundsFor(n)*format.PositionsFor(d.Format.Cycles(d.Cycles, n)))
			continue
		}
		for _, pair := range d.format(len(gr.Players)).Next(format.Group{Players: len(gr.Players)}) {
			games++
			byCycle[pair.Cycle] = max(byCycle[pair.Cycle], pair.Position+1)
		}
	}
	switch {
	case d.shares(start) && d.Format.inRounds() && len(d.Starts) == 0:
		return min(total, start.Count()), 0
	case d.shares(start):
		for _, positions := range byCycle {
			total += positions
		}
		return total, byCycle[0]
	case start.Drawn() || len(d.Starts) > 0:
		return games, 0
	}
	return 0, 0
}

// checkGroups makes sure that the format can be played in each of some groups.
func (d Draw) checkGroups(groups []DrawnGroup) error {
	field := fmt.Sprintf("stages[%d].", d.Stage-1)
	for _, gr := range groups {
		switch n := len(gr.Players); {
		case n > d.Format.largestGroup():
			return faultf("players", "%d players are too many for one group: give the stage a group_size of up to %d",
				n, d.Format.largestGroup())
		case d.Advance >= n:
			return faultf(field+"advance", "all %d players of a group of %s would advance without a game",
				n, d.StageName)
		}
		if err := d.checkRoundsFor(len(gr.Players)); err != nil {
			return err
		}
	}
	return nil
}

func (d Draw) checkRoundsFor(players int) error {
	if most := players - 1 + players%2; d.Rounds > most {
		return faultf(fmt.Sprintf("stages[%d].rounds", d.Stage-1),
			"%s has %d rounds, but %d players can play at most %d without meeting twice",
			d.StageName, d.Rounds, players, most)
	}
	return nil
}

// checkField makes sure that a field can be played from one stage to the last.
func (s Settings) checkField(field []DrawEntry, from int) error {
	for stage := from; stage < len(s.plans()); stage++ {
		d, plan, players := s.newDraw(stage), s.plans()[stage], len(field)
		start, err := d.start()
		if err != nil {
			return faultf("start", "%v", err)
		}
		if players < 2 && stage == from {
			remedy := ""
			if stage > 0 {
				remedy = ": readmit a player, or end the event here by taking that stage out of its settings"
			}
			return faultf("players", "%s needs at least two players, and has %d%s", plan.Name, players, remedy)
		} else if players < 2 {
			return faultf(fmt.Sprintf("stages[%d].advance", stage-1),
				"only one player would reach %s: let more advance, or make more groups", plan.Name)
		}
		if err := d.checkOwnGroups(field); err != nil {
			return err
		}
		groups := d.deal(field)
		if err := d.checkGroups(groups); err != nil {
			return err
		}
		if needed, _ := d.needs(start, groups); needed > start.Count() && len(d.Starts) == 0 {
			return faultf("start",
				"too few positions: %s needs %d different ones, and the start %q has %d. "+
					"Choose another start, shared positions, smaller groups or one cycle",
				plan.Name, needed, s.Start, start.Count())
		}
		players = 0
		for _, gr := range groups {
			players += min(len(gr.Players), plan.Advance)
		}
		field = make([]DrawEntry, players)
	}
	return nil
}

// throw fills in Method, Chosen, Groups and Drawn from the rest of the record.
func (d *Draw) throw() error {
	start, err := d.start()
	if err != nil {
		return err
	}
	if err := d.checkOwnGroups(d.Players); err != nil {
		return err
	}
	n := len(d.Players)
	if n < 2 || n > mostEntrants || d.GroupSize < 0 || d.Cycles < 0 || d.Cycles > mostCycles || d.Advance < 0 {
		return errors.New("its players, group size or cycles are out of range")
	}
	if err := (StagePlan{Format: d.Format, Rounds: d.Rounds, Advance: d.Advance}).checkFormat(""); err != nil {
		return err
	}
	throws := d.dice()

	hat := d.sortedPlayers()
	dice.Shuffle(throws, hat)
	slices.SortStableFunc(hat, func(a, b DrawEntry) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(b.Rating, a.Rating))
	})
	d.Groups = d.deal(hat)
	if err := d.checkGroups(d.Groups); err != nil {
		return err
	}
	for _, gr := range d.Groups {
		if !d.Format.inRounds() { // those keep the order of their seeds
			dice.Shuffle(throws, gr.Players)
		}
	}

	needed, firstCycle := d.needs(start, d.Groups)
	starts, err := d.throwStarts(throws, start, needed)
	if err != nil {
		return err
	}
	d.Drawn = nil
	if d.shares(start) {
		d.Drawn = starts
	}
	d.noteChoices()
	next := 0
	for i := range d.Groups {
		drawn := &d.Groups[i]
		if d.Format.inRounds() {
			err = cmp.Or(err, d.throwFirstRound(drawn))
			continue
		}
		for _, pair := range d.format(len(drawn.Players)).Next(format.Group{Players: len(drawn.Players)}) {
			game := DrawnGame{White: drawn.Players[pair.White], Black: drawn.Players[pair.Black]}
			switch {
			case d.shares(start):
				game.Start = starts[(pair.Cycle*firstCycle+pair.Position)%len(starts)]
			case needed > 0:
				game.Start = starts[next%len(starts)]
				next++
			default:
				game.Start.Rank = start.Nth(0).Rank
			}
			drawn.Games = append(drawn.Games, game)
		}
	}
	return err
}

// throwStarts returns the positions that a stage needs. The director's own may be fewer.
func (d Draw) throwStarts(throws *dice.Dice, start rules.Start, needed int) ([]DrawnStart, error) {
	if len(d.Starts) > 0 {
		starts, err := d.ownStarts()
		return starts[:min(len(starts), needed)], err
	}
	if needed > start.Count() {
		return nil, errors.New("its start has too few positions")
	}
	return drawStarts(throws, start, needed, d.Avoid), nil
}

// drawStarts draws different positions, none of them among avoid if enough others remain.
func drawStarts(throws *dice.Dice, start rules.Start, needed int, avoid []int) []DrawnStart {
	used := map[int]bool{}
	if needed+len(avoid) <= start.Count() {
		for _, number := range avoid {
			used[number] = true
		}
	}
	var starts []DrawnStart
	for len(starts) < needed {
		if number := throws.Below(start.Count()); !used[number] {
			used[number] = true
			starts = append(starts, DrawnStart{Number: number, Rank: start.Nth(number).Rank})
		}
	}
	return starts
}

// Verify recomputes the draw from its secret, its public number and its players,
// and says where the record differs. It needs no database. [Draw.Caveats] says what that leaves unproven.
func (d Draw) Verify() error {
	if d.Method == importMethod {
		return nil
	}
	if known := []string{drawMethod, chosenMethod, roundsMethod}; !slices.Contains(known, d.Method) {
		return fmt.Errorf("the method %q is not known: this chesspost knows %s", d.Method, strings.Join(known, ", "))
	}
	if d.Commitment != nil && !strings.EqualFold(d.Commitment.Hash, hashOf(d.Secret)) {
		return errors.New("the secret is not the one whose hash was announced")
	}
	fair := d
	if err := fair.throw(); err != nil {
		return fmt.Errorf("the draw cannot be recomputed: %w", err)
	}
	if fair.Method != d.Method || !slices.Equal(fair.Chosen, d.Chosen) {
		return fmt.Errorf("the record says that %v were chosen, but gives %v", d.Chosen, fair.Chosen)
	}
	if len(fair.Groups) != len(d.Groups) {
		return fmt.Errorf("the record has %s, but the draw gives %d", english.Count(len(d.Groups), "group"),
			len(fair.Groups))
	}
	for i, want := range fair.Groups {
		switch got := d.Groups[i]; {
		case got.Name != want.Name || !slices.Equal(got.Players, want.Players):
			return fmt.Errorf("the record has group %s as %v, but the draw gives group %s as %v", got.Name, got.Players,
				want.Name, want.Players)
		case !slices.Equal(got.Games, want.Games):
			return fmt.Errorf("the colours or start positions of group %s are not those that the draw gives", got.Name)
		}
	}
	if !slices.Equal(fair.Drawn, d.Drawn) {
		return fmt.Errorf("the record has the positions %v, but the draw gives %v", d.Drawn, fair.Drawn)
	}
	for _, gr := range d.Groups {
		if err := d.verifyRounds(gr); err != nil {
			return err
		}
	}
	return nil
}
