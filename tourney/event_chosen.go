package tourney

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/rules"
)

// The groups and start positions that a director gives in place of a draw.

const (
	longestGroupName = 40
	mostOwnStarts    = 1000
)

var groupWord = regexp.MustCompile(`(?i)^(group|section) `)

// groupNames gives each group one spelling: the first that is met.
type groupNames map[string]string

func (known groupNames) of(written string) string {
	name := groupWord.ReplaceAllString(english.OneLine(written), "")
	key := strings.ToUpper(name)
	if utf8.RuneCountInString(name) == 1 {
		return key
	}
	known[key] = cmp.Or(known[key], name)
	return known[key]
}

// compareGroupNames orders 2 before 10, and Z before AA, as groups that are drawn come.
func compareGroupNames(a, b string) int {
	short := func(name string) int { return min(len(name), 3) }
	return cmp.Or(short(a)-short(b), cmp.Compare(a, b))
}

// ownGroups returns the groups that players have been given, in order of name, or nil if they have none.
func ownGroups(players []DrawEntry) (groups []DrawnGroup) {
	members := map[string][]PlayerID{}
	for _, p := range players {
		if p.Group != "" {
			members[p.Group] = append(members[p.Group], p.ID)
		}
	}
	for name, ids := range members {
		groups = append(groups, DrawnGroup{Name: name, Players: ids})
	}
	slices.SortFunc(groups, func(a, b DrawnGroup) int { return compareGroupNames(a.Name, b.Name) })
	return groups
}

func (d Draw) checkOwnGroups(players []DrawEntry) error {
	groups, largestGroup := ownGroups(players), d.Format.largestGroup()
	at := func(group string) (string, PlayerID) {
		i := slices.IndexFunc(players, func(p DrawEntry) bool { return p.Group == group })
		return fmt.Sprintf("players[%d].group", i), players[i].ID
	}
	if groups != nil && slices.ContainsFunc(players, func(p DrawEntry) bool { return p.Group == "" }) {
		field, id := at("")
		return faultf(field, "%s has no group, though others have: give every player a group, or none", id)
	}
	for _, gr := range groups {
		switch field, id := at(gr.Name); {
		case utf8.RuneCountInString(gr.Name) > longestGroupName:
			return faultf(field, "a group's name may have up to %d characters", longestGroupName)
		case len(gr.Players) == 1:
			return faultf(field, "%s is alone in group %s: a group has at least two players", id, gr.Name)
		case len(gr.Players) > largestGroup:
			return faultf(field, "group %s has %d players, and the limit is %d", gr.Name, len(gr.Players), largestGroup)
		}
	}
	return nil
}

func (d *Draw) noteChoices() {
	d.Method, d.Chosen = drawMethod, nil
	if d.Players[0].Group != "" {
		d.Method, d.Chosen = chosenMethod, append(d.Chosen, ChosenGroups)
	}
	if len(d.Starts) > 0 {
		d.Method, d.Chosen = chosenMethod, append(d.Chosen, ChosenStarts)
	}
	if d.Format.inRounds() {
		d.Method = roundsMethod
	}
}

func (p StagePlan) ownStarts() []string {
	if strings.TrimSpace(p.Starts) == "" {
		return nil
	}
	return strings.Split(p.Starts, "\n")
}

func (s Settings) checkOwnStarts(stage int) error {
	d, field := s.newDraw(stage), fmt.Sprintf("stages[%d].starts", stage)
	if len(d.Starts) > mostOwnStarts {
		return faultf(field, "there are %d, and the limit is %d", len(d.Starts), mostOwnStarts)
	}
	namer, err := d.startNamer()
	if err != nil {
		return nil //nolint:nilerr // checkStart reports it, with its own field
	}
	for i, text := range d.Starts {
		if _, err := namer.read(text); err != nil {
			return faultf(field+"["+strconv.Itoa(i)+"]", "%v", err)
		}
	}
	return nil
}

func (d Draw) ownStarts() ([]DrawnStart, error) {
	namer, err := d.startNamer()
	if err != nil {
		return nil, err
	}
	starts := make([]DrawnStart, len(d.Starts))
	for i, text := range d.Starts {
		if starts[i], err = namer.read(text); err != nil {
			return nil, err
		}
	}
	return starts, nil
}

// startNamer names a position as an event would had it drawn that position itself.
type startNamer struct {
	variant *rules.Variant
	event   rules.Start
	// numbers has each back rank that the event could draw.
	numbers map[string]int
}

func (d Draw) startNamer() (*startNamer, error) {
	start, err := d.start()
	if err != nil {
		return nil, err
	}
	namer := &startNamer{event: start, numbers: map[string]int{}}
	namer.variant, _ = d.rules() // start has found it
	if start.Drawn() && start.Mirrored() {
		for number := range start.Count() {
			namer.numbers[start.Nth(number).Rank] = number
		}
	}
	return namer, nil
}

func (n *startNamer) named(setup rules.Setup) DrawnStart {
	number, known := n.numbers[setup.Rank]
	if !known || n.event.Nth(number) != setup {
		number = -1
	}
	return DrawnStart{Number: number, Rank: setup.Rank, Setup: setup}
}

// read takes a back rank, a Chess960 number or a FEN. A rank that the event could draw castles as the event's do.
func (n *startNamer) read(text string) (DrawnStart, error) {
	start, err := n.variant.Start(text)
	if err != nil {
		return DrawnStart{}, err
	} else if start.Drawn() {
		return DrawnStart{}, fmt.Errorf("%q is %d positions: give the back rank of one, such as %s",
			start.Name(), start.Count(), start.Nth(0).Rank)
	}
	setup := start.Nth(0)
	if _, known := n.numbers[setup.Rank]; known || n.event.Drawn() && !n.event.Mirrored() && setup.FEN == "" {
		setup.Castling = n.event.Nth(0).Castling
	}
	position, err := playable(n.variant, setup)
	if err != nil {
		return DrawnStart{}, err
	} else if setup.FEN != "" {
		return n.find(position), nil
	}
	return n.named(setup), nil
}

// find names a position by its back ranks if it has no other mark, and else by its FEN.
func (n *startNamer) find(position *rules.Position) DrawnStart {
	usual, _ := n.variant.Start("")
	ranks := strings.Split(position.Placement(), "/")
	white, black := ranks[len(ranks)-1], strings.ToUpper(ranks[0])
	candidates := []rules.Setup{n.event.Nth(0), usual.Nth(0)}
	if number, known := n.numbers[white]; known {
		candidates = slices.Insert(candidates, 0, n.event.Nth(number))
	}
	forms := []rules.Setup{{Rank: white}, {Rank: white + "/" + black}, {FEN: position.FEN()}}
	if n.event.Drawn() && !n.event.Mirrored() {
		forms = forms[1:]
	}
	for _, setup := range forms {
		for _, setup.Castling = range []rules.Castling{
			rules.Chess960Castling, rules.OrthodoxCastling, rules.FullCastling, rules.NoCastling,
		} {
			candidates = append(candidates, setup)
		}
	}
	for _, setup := range candidates {
		if p, err := n.variant.Position(setup); err == nil && p.State() == position.State() {
			return n.named(setup)
		}
	}
	return n.named(rules.Setup{FEN: position.FEN()})
}

// playable sets up a position from which a game can be played.
func playable(variant *rules.Variant, setup rules.Setup) (*rules.Position, error) {
	position, err := variant.Position(setup)
	if err == nil && position.Outcome().Over() {
		err = fmt.Errorf("no game can be played from this position: %s", position.Outcome().Words())
	}
	return position, err
}
