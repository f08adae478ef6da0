package bulletin

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/reports/internal/table"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	startColumns = 3
	resultWidth  = 10.5
	// wholeScore is the longest score, in lines, that is kept in one column with its diagram.
	wholeScore = 16
)

func (p printer) results(games []tourney.Game, groups caption.Groups) []pdfdoc.Block {
	width := p.ColumnWidth(2)
	var blocks []pdfdoc.Block
	for i, g := range games {
		if i == 0 || groups.Of(g) != groups.Of(games[i-1]) {
			if i > 0 {
				blocks = append(blocks, gap(2)...)
			}
			blocks = append(blocks, p.text(strong, width, groups.Of(g))...)
		}
		blocks = append(blocks, p.pairing(body, width, g, caption.Manner(g)))
	}
	return blocks
}

// pairing sets the players, with the result and a note on it at the right. If they need more than a line,
// Black begins a new one.
func (p printer) pairing(s style, width float64, g tourney.Game, note string) pdfdoc.Block {
	const indent = 3.0
	p.use(small)
	room := width - resultWidth - p.GetStringWidth(note) - 1
	p.use(s)
	white, black := table.PrintedName(g.White)+" –", table.PrintedName(g.Black)
	lines := p.Wrap(white+" "+black, room)
	if len(lines) > 1 {
		lines = slices.Concat(p.Wrap(white, room-indent), p.Wrap(black, room-indent))
	}
	return pdfdoc.Block{Height: s.leading * float64(len(lines)), Draw: func(x, y float64) {
		for i, line := range lines {
			p.line(s, indent*float64(min(i, 1)), line).Draw(x, y+s.leading*float64(i))
		}
		p.flushRight(x+width, y+s.leading*0.75, caption.Result(g))
		p.use(small)
		p.flushRight(x+width-resultWidth, y+s.leading*0.75, note)
	}}
}

// starts shows the shared positions of the stage being played, and of any other whose games are reported.
func (p printer) starts(draws []tourney.Draw, games []tourney.Game) ([]pdfdoc.Block, error) {
	width := p.ColumnWidth(startColumns)
	var blocks []pdfdoc.Block
	for i, draw := range draws {
		inStage := func(g tourney.Game) bool { return g.Stage == draw.StageName }
		if i < len(draws)-1 && !slices.ContainsFunc(games, inStage) {
			continue
		}
		positions, err := caption.Shared(draw)
		if err != nil {
			return nil, fmt.Errorf("the draw of %s: %w", draw.Tournament, err)
		}
		for _, position := range positions {
			title := p.centred(small, width, draw.StageName+": "+position.Title)
			blocks = append(blocks, p.diagram(position.Diagram, 4.6, width), title, pdfdoc.Block{Height: 2})
		}
	}
	return blocks, nil
}

func (p printer) centred(s style, width float64, text string) pdfdoc.Block {
	p.use(s)
	text = p.Fit(text, width)
	return p.line(s, (width-p.GetStringWidth(text))/2, text)
}

func (p printer) scores(games []tourney.Game, groups caption.Groups) ([]pdfdoc.Block, error) {
	var blocks []pdfdoc.Block
	for _, g := range games {
		if g.Hidden || g.Status != tourney.Finished || len(g.Turns) == 0 {
			continue
		}
		score, err := p.score(g, groups.Of(g))
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		blocks = append(blocks, score...)
	}
	return blocks, nil
}

func (p printer) score(g tourney.Game, group string) ([]pdfdoc.Block, error) {
	start, err := g.Position(0)
	if err != nil {
		return nil, err
	}
	final, err := g.Position(len(g.Turns))
	if err != nil {
		return nil, err
	}
	width := p.ColumnWidth(2)
	details := "Game " + g.ID.String() + " · " + group
	if rank := caption.Start(g); rank != "" {
		details += " · " + rank
	}
	moves := p.moves(rules.Score(start, g.Moves()), width)
	if len(moves) > wholeScore {
		for i := 2; i < len(moves)-2; i++ {
			moves[i].Keep = false
		}
	}
	return slices.Concat(
		[]pdfdoc.Block{p.scoreHead(g, width)}, p.text(small, width, details), moves,
		[]pdfdoc.Block{p.diagram(final.Diagram(), 4.9, width)}, p.centredText(small, width, g.Ending), gap(4.5),
	), nil
}

func (p printer) scoreHead(g tourney.Game, width float64) pdfdoc.Block {
	players := p.pairing(strong, width, g, "")
	return pdfdoc.Block{Height: players.Height + 1, Keep: true, Draw: func(x, y float64) {
		players.Draw(x, y)
		p.rule(x, y+players.Height+0.2, width, 0.1)
	}}
}

func (p printer) centredText(s style, width float64, text string) []pdfdoc.Block {
	var blocks []pdfdoc.Block
	for _, line := range p.wrap(s, width, strings.Fields(text)) {
		blocks = append(blocks, p.centred(s, width, line))
	}
	return blocks
}

// moves runs a score together as magazines do, with the numbers in bold.
func (p printer) moves(score []string, width float64) []pdfdoc.Block {
	type piece struct {
		style style
		x     float64
		text  string
	}
	measure := func(s style, text string) float64 {
		p.use(s)
		return p.GetStringWidth(text + " ")
	}
	lines, x := [][]piece{nil}, 0.0
	place := func(s style, text string, keepWith float64) {
		if x > 0 && x+measure(s, text)+keepWith > width {
			lines, x = append(lines, nil), 0
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], piece{s, x, text})
		x += measure(s, text)
	}
	for _, numbered := range score {
		number, turn, _ := strings.Cut(numbered, " ")
		moves := strings.Split(turn, " ")
		place(strong, number, measure(body, moves[0]))
		for _, move := range moves {
			place(body, move, 0)
		}
	}
	blocks := make([]pdfdoc.Block, len(lines))
	for i, line := range lines {
		blocks[i] = pdfdoc.Block{Height: body.leading, Keep: true, Draw: func(x, y float64) {
			for _, piece := range line {
				p.line(piece.style, piece.x, piece.text).Draw(x, y)
			}
		}}
	}
	return blocks
}
