package rules

import (
	"cmp"
	"fmt"
	"slices"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/suggest"
)

// conditionKey names a rule that can be laid over a variant.
type conditionKey string

const (
	mutation   conditionKey = "mutation"
	andernach  conditionKey = "andernach"
	circe      conditionKey = "circe"
	grid       conditionKey = "grid"
	madrasi    conditionKey = "madrasi"
	noCapture  conditionKey = "no-capture"
	maximummer conditionKey = "maximummer"
)

type condition struct {
	key  conditionKey
	name msg.ID
	// rule states it for a player.
	rule func(v *Variant) msg.Message
	// unfit, if set, says why it makes no sense in a variant, or gives "".
	unfit func(v *Variant) string
	apply func(v *Variant)
}

// allConditions are in the order in which they are applied, whatever order they are asked for in.
func allConditions() []condition {
	return []condition{
		mutationCondition(), andernachCondition(), circeCondition(), gridCondition(), madrasiCondition(),
		noCaptureCondition(), maximummerCondition(),
	}
}

func (v *Variant) has(key conditionKey) bool { return slices.Contains(v.conditions, key) }

// conditionCalled finds a condition in any letter case, and with "chess" after it.
func conditionCalled(name string) (conditionKey, error) {
	var keys []string
	for _, c := range allConditions() {
		if bareName(name) == bareName(string(c.key)) {
			return c.key, nil
		}
		keys = append(keys, string(c.key))
	}
	return "", unknownTask(fmt.Sprintf("there is no condition %q%s The conditions are %s",
		clip(name), cmp.Or(suggest.Hint(name, keys), "."), english.And(keys)))
}

// impose lays conditions over the variant, and refuses any of its conditions that makes no sense there.
func (v *Variant) impose(names []string) error {
	before := v.conditions
	v.conditions = slices.Clone(before)
	for _, name := range names {
		key, err := conditionCalled(name)
		if err != nil {
			return err
		}
		v.conditions = append(v.conditions, key)
	}
	for _, c := range allConditions() {
		var why string
		switch {
		case !v.has(c.key):
			continue
		case v.unlikeChess:
			why = v.ownBoard
		case c.unfit != nil:
			why = c.unfit(v)
		}
		if why != "" {
			return fmt.Errorf("%s makes no sense here, since %s; leave it out", c.key, why)
		}
		if !slices.Contains(before, c.key) {
			c.apply(v)
			v.series = nil
		}
	}
	return nil
}

// restrictFirst adds a restriction before those of the variant, which may choose among the moves that are left.
func (v *Variant) restrictFirst(r restriction) {
	v.restrictions = slices.Concat([]restriction{r}, v.restrictions)
}

// onCapture adds to what follows from a capture.
func (v *Variant) onCapture(effect func(b *board, c capture)) {
	v.afterCapture = append(slices.Clip(v.afterCapture), effect)
}

// needsCaptures is why a condition about captures is unfit.
func needsCaptures(v *Variant) string {
	if v.has(noCapture) {
		return "under no-capture nothing is ever taken"
	}
	return ""
}
