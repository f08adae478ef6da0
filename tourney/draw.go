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
	"chesspost/tourney/internal/pairing"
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

func (d Draw) shares(start rules.Start) bool {
	return start.Drawn() && start.Mirrored() && d.Positions == SharedPositions
}

// needs returns how many different positions a field needs, and how many of them the first cycle shares.
func (d Draw) needs(start rules.Start, players int) (total, firstCycle int) {
	var games int
	var byCycle [2]int
	for _, members := range pairing.Groups(players, d.GroupSize) {
		n := len(members)
		for cycle := range pairing.Cycles(d.Cycles, n) {
			games += n * (n - 1) / 2
			byCycle[cycle] = max(byCycle[cycle], pairing.Positions(n))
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
			return faultf(fmt.Sprintf("stages[%d].advance", stage-1), "only one player would reach %s: let more advance, or make more groups", plan.Name)
		}
		if plan.GroupSize == 0 && players > largestGroup {
			return faultf("players", "%d players are too many for one group: give the stage a group_size of up to %d", players, largestGroup)
		}
		if needed, _ := d.needs(start, players); needed > start.Count() {
			return faultf("start", "too few positions: %s needs %d different ones, and the start %q has %d. Choose another start, shared positions, smaller groups or one cycle",
				plan.Name, needed, s.Start, start.Count())
		}
		groups := pairing.Groups(players, plan.GroupSize)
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
	if n := len(d.Players); n < 2 || n > mostEntrants || d.GroupSize < 0 || min(cmp.Or(d.GroupSize, n), n) > largestGroup || d.Cycles < 0 || d.Cycles > 2 {
		return errors.New("its players, group size or cycles are out of range")
	}
	needed, firstCycle := d.needs(start, len(d.Players))
	if needed > start.Count() {
		return errors.New("its start has too few positions")
	}
	throws := dice.New(strings.Join([]string{d.Secret, d.Public, string(d.Tournament), strconv.Itoa(d.Stage)}, "\n"))

	hat := slices.SortedFunc(slices.Values(d.Players), func(a, b DrawEntry) int { return cmp.Compare(a.ID, b.ID) })
	dice.Shuffle(throws, hat)
	slices.SortStableFunc(hat, func(a, b DrawEntry) int { return cmp.Compare(b.Rating, a.Rating) })
	d.Groups = nil
	for i, members := range pairing.Groups(len(hat), d.GroupSize) {
		drawn := DrawnGroup{Name: pairing.GroupName(i)}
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
		for _, pair := range pairing.AllPlayAll(len(drawn.Players), pairing.Cycles(d.Cycles, len(drawn.Players))) {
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
		return fmt.Errorf("the record has %s, but the draw gives %d", english.Count(len(d.Groups), "group"), len(fair.Groups))
	}
	for i, want := range fair.Groups {
		switch got := d.Groups[i]; {
		case got.Name != want.Name || !slices.Equal(got.Players, want.Players):
			return fmt.Errorf("the record has group %s as %v, but the draw gives group %s as %v", got.Name, got.Players, want.Name, want.Players)
		case !slices.Equal(got.Games, want.Games):
			return fmt.Errorf("the colours or start positions of group %s are not those that the draw gives", got.Name)
		}
	}
	if !slices.Equal(fair.Drawn, d.Drawn) {
		return fmt.Errorf("the record has the positions %v, but the draw gives %v", d.Drawn, fair.Drawn)
	}
	return nil
}

// secretFor is the same however often it is asked for, so that neither a dry run
// nor a restored backup can throw the dice again.
func (w *work) secretFor(e *event) string {
	return hashOf(w.mac(52, "draw", string(e.id()), strconv.Itoa(e.Begun+1)))
}

func (r CommitDraw) apply(w *work) error {
	e := w.event(r.Event)
	source := english.OneLine(r.Source)
	switch {
	case e.Begun == len(e.Settings.plans()):
		return refusef("Every stage of %s has been drawn.", e.id())
	case e.Commitment != nil:
		return refusef("The next draw was announced on %s, with the hash %s and the public number from: %s. It cannot be announced twice.",
			w.when(e.Commitment.At), e.Commitment.Hash, e.Commitment.Source)
	case source == "" || len(source) > longestPostal:
		return refusef("Say in a line where the public number will come from, such as a named lottery draw on a day yet to come.")
	}
	e.Commitment = &Commitment{Hash: hashOf(w.secretFor(e)), Source: source, At: w.now}
	w.changedEvent(e)
	w.tellEntrants(e, note("The draw for "+e.Settings.plans()[e.Begun].Name, commitmentText(e.Commitment)...))
	w.sayf("The hash of the secret is %s", e.Commitment.Hash)
	w.sayf("The public number will come from: %s", source)
	w.warnf("Publish both now. Once the number is known, give it with --public to make the draw.")
	return nil
}

func commitmentText(c *Commitment) []string {
	return []string{
		"Anyone will be able to check this draw. It depends on a secret that is already fixed, and on a public number that nobody knows yet. Keep this mail if you wish to check.",
		"The SHA-256 hash of the secret is " + c.Hash,
		"The public number will come from: " + c.Source,
	}
}
