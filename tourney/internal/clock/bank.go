package clock

import "time"

// Bank gives a player Start for their first Turns turns, and Then more for each Every after those.
// What they have left is never stored: it follows from what each turn has cost.
type Bank struct {
	Start time.Duration
	Turns int
	Then  time.Duration
	Every int
}

// fullest keeps the sum of many additions from overflowing.
const fullest = 36500 * day

// Left returns what a player has once their turns have cost so much. A bank is never in debt.
func (b Bank) Left(costs []time.Duration) time.Duration {
	left := b.Start
	for played, cost := range costs {
		left = max(left-cost, 0)
		if b.TurnsToGo(played) == 1 {
			left = min(left+b.Then, fullest)
		}
	}
	return left
}

// TurnsToGo returns how many more turns a player must play before time is added, or 0 if none ever is.
func (b Bank) TurnsToGo(played int) int {
	switch {
	case b.Then == 0:
		return 0
	case played < b.Turns:
		return b.Turns - played
	}
	return b.Every - (played-b.Turns)%b.Every
}

// Least is the time that a turn is allowed even with an empty bank: a day, or less in a fast event.
func (b Bank) Least(replyWithin time.Duration) time.Duration {
	return max(min(day, min(replyWithin, b.Start)/7), Precision)
}

// Fund sets the allowance of a turn from what its player has left.
func (b Bank) Fund(c *Turn, left, replyWithin time.Duration) {
	c.Least = b.Least(replyWithin)
	c.Allowance, c.ByBank = min(replyWithin, max(left, c.Least)), left < replyWithin
}

// Cost is what a turn that has taken some time costs its player's bank. Time beyond the allowance
// is the reserve's, the director's gift, or a safeguard's. A turn that began without a bank is free.
func (c Turn) Cost(taken time.Duration) time.Duration {
	if c.Least == 0 {
		return 0
	}
	return min(taken, c.Allowance)
}
