package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// Leave is a time in which a player's clocks stand still.
type Leave struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"` // the first moment after it
}

// GrantLeave stops a player's clocks from the first day to the last, in their time zone.
type GrantLeave struct {
	Player PlayerID `json:"player"`
	From   Date     `json:"from"`
	To     Date     `json:"to"`
	// Exceptional allows days that are past, or beyond the year's allowance.
	Exceptional bool `json:"exceptional,omitempty"`
}

func (r GrantLeave) apply(t *officeTx) error {
	err := t.grantLeave(r, t.now)
	if err == nil {
		return nil
	}
	r.Exceptional = true
	if _, stillRefused := t.checkLeave(r, t.now); stillRefused != nil {
		return stillRefused
	}
	return refusal(append(reasons(err), msg.New("leave.how_to_except")))
}

// century is how far from today leave may begin. Any further, and its year was mistyped.
const century = 36525 * day

// checkLeave judges leave as of when it was asked for, however late the mail was read.
func (t *eventTx) checkLeave(r GrantLeave, asked time.Time) (Leave, error) {
	p := t.player(r.Player)
	zone := t.zoneOf(p)
	today := dateIn(asked, zone)
	first, errFirst := r.From.inUTC()
	last, errLast := r.To.inUTC()
	leave := Leave{startOfDay(first, zone).UTC(), startOfDay(last.Add(day), zone).UTC()}
	switch {
	case errFirst != nil || errLast != nil:
		return leave, refused("leave.needs_days")
	case last.Before(first):
		return leave, refused("leave.backwards", "To", r.To, "From", r.From)
	case last.Sub(first) > longestTime:
		return leave, refused("leave.too_long")
	case first.Sub(today).Abs() > century:
		return leave, refused("leave.too_far", "From", r.From)
	case r.Exceptional:
		return leave, nil
	case first.Before(today):
		return leave, refused("leave.past", "From", msg.Day(first))
	}
	allowed, entered := t.leaveAllowed(p)
	if !entered {
		return leave, refused("leave.needless", "Name", p.Name)
	}
	for year := first.Year(); year <= last.Year(); year++ {
		if total := leaveDays(append(slices.Clone(p.Leave), leave), year, zone); total > allowed {
			left := max(allowed-leaveDays(p.Leave, year, zone), 0)
			return leave, refused("leave.over_limit",
				"Count", total, "Year", year, "Limit", allowed, "Name", p.Name, "Left", left)
		}
	}
	return leave, nil
}

// leaveAllowed returns the smallest yearly allowance, in days, of a player's events that have not ended.
// A friendly match's counts only if they are in no other event.
func (t *eventTx) leaveAllowed(p *Player) (days int, entered bool) {
	var tournaments, friendlies []int
	for _, id := range p.Events {
		switch e := t.event(id); {
		case e.Phase == Ended || t.findEntry(id, p.ID).Withdrawn:
		case e.Friendly:
			friendlies = append(friendlies, int(e.Settings.Leave/day))
		default:
			tournaments = append(tournaments, int(e.Settings.Leave/day))
		}
	}
	switch {
	case tournaments != nil:
		return slices.Min(tournaments), true
	case friendlies != nil:
		return slices.Min(friendlies), true
	}
	return 0, false
}

// leaveDays counts the days of one year that any leave touches.
func leaveDays(leaves []Leave, year int, zone *time.Location) int {
	touched := map[int]bool{}
	for _, l := range leaves {
		last := dateIn(l.To.Add(-time.Nanosecond), zone)
		for date := dateIn(l.From, zone); !date.After(last); date = date.Add(day) {
			if date.Year() == year {
				touched[date.YearDay()] = true
			}
		}
	}
	return len(touched)
}

func (t *eventTx) describeLeave(p *Player, leave Leave) msg.Message {
	first, last := leave.From.In(t.zoneOf(p)), leave.To.Add(-time.Second).In(t.zoneOf(p))
	return msg.New("leave.what", "Name", p.Name, "From", msg.Day(first), "To", msg.Day(last))
}

func (t *eventTx) grantLeave(r GrantLeave, asked time.Time) error {
	leave, err := t.checkLeave(r, asked)
	if err != nil {
		return err
	}
	p := t.player(r.Player)
	what := t.describeLeave(p, leave)
	// Leave from today begins when it was asked for, so that it cannot rescue a turn whose time has already run out.
	if !r.Exceptional {
		leave.From = clock.Later(leave.From, asked)
	}
	p.Leave = append(p.Leave, leave)
	t.announceLeave(p, msg.New("leave.granted", "Name", p.Name, "What", what))
	return nil
}

// CancelLeave ends a player's present leave and removes any that is to come.
type CancelLeave struct{ Player PlayerID }

func (r CancelLeave) apply(t *officeTx) error {
	return t.cancelLeave(t.player(r.Player), t.promptWithGrace)
}

// endOwnLeave, unlike the director's [CancelLeave], adds no time to answer. Otherwise a player could gain time
// without end, by taking leave and cancelling it.
func (t *eventTx) endOwnLeave(p *Player) error { return t.cancelLeave(p, t.promptUnlessFrozen) }

func (t *eventTx) checkHasLeave(p *Player) error {
	if !slices.ContainsFunc(p.Leave, func(l Leave) bool { return l.To.After(t.now) }) {
		return refused("leave.none", "Name", p.Name)
	}
	return nil
}

// cancelLeave has prompt ask again for each turn that is due, with its earlier deadline.
func (t *eventTx) cancelLeave(p *Player, prompt func(*game, ...msg.Message)) error {
	if err := t.checkHasLeave(p); err != nil {
		return err
	}
	p.Leave = slices.DeleteFunc(p.Leave, func(l Leave) bool { return l.From.After(t.now) })
	for i := range p.Leave {
		p.Leave[i].To = clock.Earlier(p.Leave[i].To, t.now)
	}
	t.announceLeave(p, msg.New("leave.cancelled", "Name", p.Name))
	for _, g := range t.runningFor(p.ID) {
		if g.mover() == p.ID {
			prompt(g)
		}
	}
	return nil
}

// announceLeave stores a change of leave, and tells the player and each opponent once.
func (t *eventTx) announceLeave(p *Player, news msg.Message) {
	t.savePlayer(p)
	t.changes = append(t.changes, news)
	readers := []PlayerID{p.ID}
	for _, g := range t.runningFor(p.ID) {
		t.journalQuoting(g, JournalClock, news, "")
		t.changed(g)
		side, _ := g.sideOf(p.ID)
		if opponent := g.Players[side.Other()]; !slices.Contains(readers, opponent) {
			readers = append(readers, opponent)
		}
	}
	for _, reader := range readers {
		t.queue(noteOf(news).to(reader))
	}
}
