package reports

import (
	"context"
	"fmt"
	"time"

	"chesspost/internal/english"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

func (d *draft) alert() {
	d.open("Something needs your attention")
	d.officeWords()
	d.situation()
	d.winInTurn()
	d.evidence()
	d.position()
	d.score()
	d.crosstable()
}

// The search for a mate is kept short, since other mail waits behind it.
const (
	adjudicationTime  = 2 * time.Second
	adjudicationNodes = 2_000_000
	adjudicationMB    = 32
)

// winInTurn tells an adjudicator whether the player to move can win at once.
func (d *draft) winInTurn() {
	if !d.n.Adjudicate || d.now == nil || d.n.Game.Status != tourney.Playing {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), adjudicationTime)
	defer cancel()
	solution, err := rules.Solve(ctx, d.now, rules.Problem{Workers: 1, MemoryMB: adjudicationMB, MaxNodes: adjudicationNodes})
	switch side := d.now.ToMove().String(); {
	case err != nil: // the solver does not know every variant
	case solution.Status == rules.Mate:
		d.Add(body.Paragraph, side+" can win in the turn that is due:")
		d.Add(body.Turn, numberedTurn(d.now, solution.Series[0]))
	case solution.Status == rules.NoMate:
		d.Add(body.Paragraph, "A complete search shows that "+side+" cannot win in the turn that is due.")
	default:
		d.Add(body.Paragraph, "A short search did not settle whether "+side+" can win in the turn that is due. “chesspost solve” can look for longer.")
	}
}

func (d *draft) digest() {
	status := d.n.Status
	if status == nil {
		status = &tourney.Status{}
	}
	if pending := len(status.Problems) + len(status.Matters); pending > 0 {
		d.open("Digest: " + english.Count(pending, "thing") + " to see to")
	} else {
		d.open("Digest: no problems to report")
	}
	d.officeWords()
	d.Add(body.Urgent, status.Problems...)
	d.section("Awaiting your decision", described(status.Matters, func(m tourney.Matter) string {
		about := string(m.Event)
		if m.Game != 0 {
			about += fmt.Sprintf(", game %v", m.Game)
		}
		return fmt.Sprintf("Since %s (%s): %s", describe.Date(m.Since.In(d.zone)), about, m.Text)
	}))
	d.section("The mail", d.mailFigures(*status))
	d.section("Events, with "+english.Count(status.Playing, "game")+" in play", described(status.Events, eventProgress))
	d.section("Ended since the last digest", described(d.n.Games, func(g tourney.Game) string {
		return pairingOf(g) + ", " + outcomeOf(g) + ". " + english.Sentence(g.Ending)
	}))
	d.section("The next deadlines", described(status.Deadlines, func(g tourney.Game) string {
		return fmt.Sprintf("Game %v: %s to move%s.", g.ID, nameOf(g.Seat(g.ToMove)), d.due(g))
	}))
}

func (d *draft) section(heading string, items []string) {
	if len(items) > 0 {
		d.Add(body.Heading, heading)
		d.Add(body.List, items...)
	}
}

// longestList keeps a busy week's digest to a size that mail programs show whole.
const longestList = 100

func described[T any](all []T, describe func(T) string) []string {
	var items []string
	for _, one := range all[:min(len(all), longestList)] {
		items = append(items, describe(one))
	}
	if more := len(all) - len(items); more > 0 {
		items = append(items, fmt.Sprintf("And %d more.", more))
	}
	return items
}

func (d *draft) mailFigures(s tourney.Status) []string {
	figures := []string{"The mailbox has not been read yet."}
	if !s.LastPoll.IsZero() {
		figures[0] = "The mailbox was last read on " + d.moment(s.LastPoll) + "."
	}
	if s.Unsent > 0 {
		figures = append(figures, fmt.Sprintf("The outbox holds %s, of which the server refused %d for good. Run “chesspost outbox” to see them.",
			english.Count(s.Unsent, "mail"), s.Failed))
	}
	if s.Letters > 0 {
		figures = append(figures, "Waiting to be printed and posted: "+english.Count(s.Letters, "letter")+".")
	}
	return figures
}

func eventProgress(e tourney.Event) string {
	state := map[tourney.Phase]string{
		tourney.Entering:      "not started",
		tourney.Running:       "being played",
		tourney.BetweenStages: "waiting for you to start the next stage",
		tourney.Ended:         "finished",
	}[e.Phase]
	if e.Paused {
		state = "paused"
	}
	if e.Stage != "" && len(e.Settings.Stages) > 1 {
		state += " (" + e.Stage + ")"
	}
	return describe.Shorten(e.Settings.Name, longestEventName) + ": " + state + "."
}
