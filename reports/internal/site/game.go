package site

import (
	"fmt"
	"html/template"
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/notes"
	"chesspost/reports/internal/pgn"
	"chesspost/rules"
	"chesspost/tourney"
)

type gamePage struct {
	frame
	ID                      tourney.GameID
	Event, White, Black     link
	Group, Variant, Start   string
	Result, Ending          string
	Started, Ended          string
	Playing, Wide, IsSeries bool
	Rated                   bool
	// Unshown says why there are no moves.
	Unshown string
	// Board is the last position, and Turned an empty board from Black's side, for the script to fill.
	Board, Turned, First template.HTML
	Replay               *replay
	Score                []scoreLine
	Notes                []passage
	Byline               string
	// Divider stands between the moves of a turn.
	Divider        string
	Previous, Next string
}

var whyHidden = map[tourney.Showing]string{
	tourney.ShowProtected: "The moves will be shown when this game has ended, " +
		"and so has any other that shares its drawn position.",
	tourney.ShowFinished: "The moves will be shown when this game has ended.",
	tourney.ShowNever:    "The moves of this event are not published.",
}

// writeGame takes the game that has place i in an event's summary, which decides whether its moves are shown.
func (b *builder) writeGame(e *summary, i int, g tourney.Game) error {
	how := e.games[i].outcome.Value()
	if g.Hidden = how.hidden; g.Hidden {
		g.Turns, g.Notes = nil, nil
	}
	p, err := b.gamePage(e, how.group, g)
	if err != nil {
		return fmt.Errorf("game %s: %w", g.ID, err)
	}
	if i > 0 {
		p.Previous = p.Top + gamePath(e.games[i-1].id)
	}
	if i+1 < len(e.games) {
		p.Next = p.Top + gamePath(e.games[i+1].id)
	}
	if err := b.writePage(gamePath(g.ID), "game.html", p); err != nil || len(g.Turns) == 0 {
		return err
	}
	text, err := pgn.Game(g, b.Club)
	if err != nil {
		return err
	}
	return b.out.Write(strings.TrimSuffix(gamePath(g.ID), "html")+"pgn", []byte(text))
}

func (b *builder) gamePage(e *summary, group string, g tourney.Game) (gamePage, error) {
	variant, err := g.Rules()
	if err != nil {
		return gamePage{}, err
	}
	r, score, err := replayOf(g)
	if err != nil {
		return gamePage{}, err
	}
	f := b.frame(caption.Pairing(g)+", game "+g.ID.String(), gamePath(g.ID))
	passages, diagrams := passagesOf(g)
	f.Symbols = symbolsOf(append(diagrams, r.samples...))
	p := gamePage{
		frame: f, ID: g.ID, Event: e.link(f.Top),
		White: playerLink(f.Top, g.White), Black: playerLink(f.Top, g.Black),
		Group: group, Variant: variant.Name(), Start: caption.Start(g),
		Result: caption.Result(g), Ending: describe.Line(g.Ending), Started: msg.English.Date(g.Started),
		Playing: g.Status == tourney.Playing, Wide: isWide(r.last), IsSeries: variant.Progressive(),
		Board: drawing(r.last, rules.White, r.marked),
		Rated: g.RatedIn != 0, Score: score, Divider: variant.Join([]string{"", ""}),
		Notes: passages, Byline: notes.Byline(g),
	}
	if !p.Playing {
		p.Ended = msg.English.Date(g.Ended)
	}
	switch {
	case g.Hidden:
		p.Unshown = whyHidden[e.showMoves]
	case len(score) == 0 && p.Playing:
		p.Unshown = "No move has been played yet."
	case len(score) == 0 && g.Imported:
		p.Unshown, p.Board = "Its moves are not on record.", ""
	case len(score) == 0:
		p.Unshown = "No move was played."
	default:
		bare := rules.Diagram{Boards: r.last.Boards, Files: r.last.Files, Ranks: r.last.Ranks, Style: r.last.Style}
		p.Replay, p.Turned = r, drawing(bare, rules.Black, nil)
		if p.Start != "" {
			p.First = figureOf("", r.samples[0]).Board
		}
	}
	return p, nil
}
