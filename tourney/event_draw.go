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

// drawMethod names the steps below, which docs/draw.md publishes. Other steps need another name.
const drawMethod = "chesspost-draw-1"

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// newDraw returns the record of a stage with all but its players and secret.
func (s Settings) newDraw(stage int) Draw {
	plan := s.plans()[stage]
	return Draw{
		Method: drawMethod, Tournament: s.ID, Stage: stage + 1, StageName: plan.Name,
		Variant: s.Variant, Start: s.Start, Positions: s.Positions,
		GroupSize: plan.GroupSize, Cycles: cmp.Or(plan.Cycles, s.Cycles),
	}
}

func (d Draw) start() (rules.Start, error) {
	variant, err := rules.Lookup(d.Variant)
	if err != nil {
		return rules.Start{}, err
	}
	return variant.Start(d.Start)
}

func (d Draw) format() format.Format { return format.AllPlayAll{Cycles: d.Cycles} }

func (d Draw) position(drawn DrawnStart) (rules.Setup, *rules.Position, error) {
	start, err := d.start()
	if err != nil {
		return rules.Setup{}, nil, err
	}
	variant, _ := rules.Lookup(d.Variant) // start has found it
	position, err := variant.Position(start.Nth(drawn.Number))
	return start.Nth(drawn.Number), position, err
}

// dice returns the stage's dice, or with a purpose, others that the record decides just as fully.
func (d Draw) dice(purpose ...string) *dice.Dice {
	seed := []string{d.Secret, d.Public, string(d.Tournament), strconv.Itoa(d.Stage)}
	return dice.New(strings.Join(append(seed, purpose...), "\n"))
}

// laterStart draws the position of a game that is added to a group after the draw, as its nth.
func (d Draw) laterStart(group string, nth int) DrawnStart {
	start, _ := d.start() // the draw has used it
	return drawStarts(d.dice(group, strconv.Itoa(nth)), start, 1, nil)[0]
}

func (d Draw) shares(start rules.Start) bool {
	return start.Drawn() && start.Mirrored() && d.Positions == SharedPositions
}

// needs returns how many different positions a field needs, and how many of them the first cycle shares.
func (d Draw) needs(start rules.Start, players int) (total, firstCycle int) {
	var games int
	var byCycle [2]int
	for _, members := range format.Groups(players, d.GroupSize) {
		for _, pair := range d.format().Next(format.Group{Players: len(members)}) {
			games++
			byCycle[pair.Cycle] = max(byCycle[pair.Cycle], pair.Position+1)
		}
	}
	switch {
	case d.shares(start):
		return byCycle[0] + byCycle[1], byCycle[0]
	case start.Drawn():
		return games, 0
	}
	return 0, 0
}

// checkField makes sure that a field of some size can be played from one stage to the last.
func (s Settings) checkField(players, from int) error {
	for stage := from; stage < len(s.plans()); stage++ {
		d, plan := s.newDraw(stage), s.plans()[stage]
		start, err := d.start()
		if err != nil {
			return faultf("start", "%v", err)
		}
		if players < 2 && stage == from {
			return faultf("players", "%s needs at least two players, and has %d", plan.Name, players)
		} else if players < 2 {
			return faultf(fmt.Sprintf("stages[%d].advance", stage-1),
				"only one player would reach %s: let more advance, or make more groups", plan.Name)
		}
		if plan.GroupSize == 0 && players > largestGroup {
			return faultf("players", "%d players are too many for one group: give the stage a group_size of up to %d",
				players, largestGroup)
		}
		if needed, _ := d.needs(start, players); needed > start.Count() {
			return faultf("start",
				"too few positions: %s needs %d different ones, and the start %q has %d. "+
					"Choose another start, shared positions, smaller groups or one cycle",
				plan.Name, needed, s.Start, start.Count())
		}
		groups := format.Groups(players, plan.GroupSize)
		players = 0
		for _, members := range groups {
			players += min(len(members), plan.Advance)
		}
	}
	return nil
}

// throw fills in Groups and Drawn from the rest of the record.
func (d *Draw) throw() error {
	start, err := d.start()
	if err != nil {
		return err
	}
	n := len(d.Players)
	size := min(cmp.Or(d.GroupSize, n), n)
	if n < 2 || n > mostEntrants || size < 0 || size > largestGroup || d.Cycles < 0 || d.Cycles > 2 {
		return errors.New("its players, group size or cycles are out of range")
	}
	needed, firstCycle := d.needs(start, len(d.Players))
	if needed > start.Count() {
		return errors.New("its start has too few positions")
	}
	throws := d.dice()

	hat := d.sortedPlayers()
	dice.Shuffle(throws, hat)
	slices.SortStableFunc(hat, func(a, b DrawEntry) int { return cmp.Compare(b.Rating, a.Rating) })
	d.Groups = nil
	for i, members := range format.Groups(len(hat), d.GroupSize) {
		drawn := DrawnGroup{Name: format.GroupName(i)}
		for _, member := range members {
			drawn.Players = append(drawn.Players, hat[member].ID)
		}
		dice.Shuffle(throws, drawn.Players)
		d.Groups = append(d.Groups, drawn)
	}

	starts := drawStarts(throws, start, needed, d.Avoid)
	if d.Drawn = nil; d.shares(start) {
		d.Drawn = starts
	}
	next := 0
	for i := range d.Groups {
		drawn := &d.Groups[i]
		for _, pair := range d.format().Next(format.Group{Players: len(drawn.Players)}) {
			game := DrawnGame{White: drawn.Players[pair.White], Black: drawn.Players[pair.Black]}
			switch {
			case d.shares(start):
				game.Start = starts[pair.Cycle*firstCycle+pair.Position]
			case start.Drawn():
				game.Start = starts[next]
				next++
			default:
				game.Start.Rank = start.Nth(0).Rank
			}
			drawn.Games = append(drawn.Games, game)
		}
	}
	return nil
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
			starts = append(starts, DrawnStart{number, start.Nth(number).Rank})
		}
	}
	return starts
}

// Verify recomputes the draw from its secret, its public number and its players,
// and says where the record differs. It needs no database.
func (d Draw) Verify() error {
	if d.Method != drawMethod {
		return fmt.Errorf("the method %q is not known: this chesspost knows %s", d.Method, drawMethod)
	}
	if d.Commitment != nil && !strings.EqualFold(d.Commitment.Hash, hashOf(d.Secret)) {
		return errors.New("the secret is not the one whose hash was announced")
	}
	fair := d
	if err := fair.throw(); err != nil {
		return fmt.Errorf("the draw cannot be recomputed: %w", err)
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
	return nil
}
