package tourney

import (
	"cmp"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// TimeBank gives each player of a game Start for their first Turns turns, and Then more for each Every
// after those. Unused time carries over. With only a Start, that is for the whole game. The zero value is no bank.
type TimeBank struct {
	Start time.Duration `json:"start"`
	Turns int           `json:"turns,omitempty"`
	Then  time.Duration `json:"then,omitempty"`
	Every int           `json:"every,omitempty"`
}

// Least is the time that a turn is allowed even when the bank is empty.
func (b TimeBank) Least(replyWithin time.Duration) time.Duration {
	return clock.Bank(b).Least(replyWithin)
}

// String gives the bank's terms in English, such as "50 days for the whole game".
func (b TimeBank) String() string { return b.Terms().String() }

// Terms gives what [TimeBank.String] does, to be worded in any language.
func (b TimeBank) Terms() rules.Text {
	if b.Then == 0 {
		return rules.Text(msg.New("bank.whole_game", "Start", b.Start))
	}
	return rules.Text(msg.New("bank.in_periods", "Start", b.Start, "Turns", b.Turns, "Then", b.Then, "Count", b.Every))
}

// Banks is how the time banks of a game stand. Its pairs are by colour.
type Banks struct {
	Left [2]time.Duration `json:"left"`
	// TurnsToGo is how many more turns each must play before time is added, or 0 if none ever is.
	TurnsToGo [2]int `json:"turns_to_go"`
	// Allowance is the time for the turn that is due, before any reserve.
	Allowance time.Duration `json:"allowance"`
}

const mostBankTurns = 1000

func (b TimeBank) check() error {
	if b == (TimeBank{}) {
		return nil
	}
	if err := checkSpan("time_bank.start", b.Start, time.Second); err != nil || b == (TimeBank{Start: b.Start}) {
		return err
	}
	switch {
	case b.Then < time.Second || b.Then > longestTime:
		return faultf("time_bank.then", "say how much time is added after the first turns, up to ten years, "+
			"such as then: 10d; or give start alone, for the whole game")
	case b.Every < 1 || b.Every > mostBankTurns:
		return faultf("time_bank.every", "say how many turns each addition is for, from 1 to %d", mostBankTurns)
	case b.Turns < 1 || b.Turns > mostBankTurns:
		return faultf("time_bank.turns",
			"say how many of a player's turns the start is for, from 1 to %d", mostBankTurns)
	}
	return nil
}

// costs returns what each of a side's turns has taken from their bank.
func (g *game) costs(side rules.Color) (costs []time.Duration) {
	for turn := range g.Turns {
		if g.moverAfter(turn) == side {
			costs = append(costs, g.Costs[turn])
		}
	}
	return costs
}

// bankOf returns the bank of a game's event, and whether it has one.
func (t *gameTx) bankOf(g *game) (clock.Bank, bool) {
	bank := t.settingsOf(g).TimeBank
	return clock.Bank(bank), bank != TimeBank{}
}

// freshClock returns the clock for a turn that begins now, with a full allowance.
func (t *gameTx) freshClock(g *game, at time.Time) clock.Turn {
	c := clock.Turn{Begun: at, Allowance: t.settingsOf(g).ReplyWithin}
	if bank, ok := t.bankOf(g); ok {
		bank.Fund(&c, bank.Left(g.costs(g.toMove())), c.Allowance)
	}
	return c
}

// costOf returns what the turn that is due costs its player's bank, if it takes so long.
func (t *gameTx) costOf(g *game, taken time.Duration) time.Duration {
	if unseen := g.Clock.Unseen; !unseen.IsZero() {
		taken = max(taken-t.timing(g).Used(unseen), 0)
	}
	return g.Clock.Cost(taken)
}

// chargeBank records the cost of the turn that is about to be played.
func (t *gameTx) chargeBank(g *game, taken time.Duration) {
	cost := t.costOf(g, taken)
	delete(g.Costs, len(g.Turns))
	if cost == 0 { // a turn that was taken back may have left one
		return
	}
	if g.Costs == nil {
		g.Costs = map[int]time.Duration{}
	}
	g.Costs[len(g.Turns)] = cost
	if bank, ok := t.bankOf(g); ok {
		left := bank.Left(append(g.costs(g.toMove()), cost))
		t.journal(g, JournalClock, "bank.charged", "Player", t.moverName(g), "Time", cost, "Left", left)
	}
}

// lengthenTurn gives a turn that its bank had cut short what new settings allow, unless time has run out.
func (t *gameTx) lengthenTurn(g *game) {
	c, fresh := &g.Clock, t.freshClock(g, g.Clock.Begun)
	if c.ByBank && fresh.Allowance > c.Allowance && !t.timing(g).ExpiredAt(t.now) {
		c.Allowance, c.ByBank, c.Least = fresh.Allowance, fresh.ByBank, fresh.Least
		c.Allow(c.Allowance + c.Extra)
	}
}

// banksAt returns a running game's banks as its record has them at a moment, or nil if it has none.
func (t *gameTx) banksAt(g *game, at time.Time) *Banks {
	bank, ok := t.bankOf(g)
	if !ok {
		return nil
	}
	banks := &Banks{Allowance: cmp.Or(g.Clock.Allowance+g.Clock.Extra, t.freshClock(g, at).Allowance)}
	for _, side := range bothSides {
		costs := g.costs(side)
		banks.Left[side], banks.TurnsToGo[side] = bank.Left(costs), bank.TurnsToGo(len(costs))
	}
	if mover := &banks.Left[g.toMove()]; !t.onPaper(g) {
		*mover = max(*mover-t.costOf(g, t.timing(g).Used(at)), 0)
	}
	return banks
}
