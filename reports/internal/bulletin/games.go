package bulletin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/reports/internal/board"
	"chesspost/reports/internal/caption"
	"chesspost/reports/internal/notes"
	"chesspost/rules"
	"chesspost/tourney"
)

const gameSquare = 4.9

func results(games []tourney.Game, groups caption.Groups, since time.Time) section {
	s := section{title: "Results", columns: 2, gap: 2}
	if !since.IsZero() {
		s.title += " since " + msg.English.Date(since)
	}
	listed := slices.DeleteFunc(slices.Clone(games), caption.Unplayed)
	for i, g := range listed {
		if i == 0 || groups.Of(g) != groups.Of(listed[i-1]) {
			s.entries = append(s.entries, entry{text(strong, groups.Of(g))})
		}
		last := &s.entries[len(s.entries)-1]
		*last = append(*last, pairing{g.White, g.Black, caption.Result(g), caption.Manner(g), false})
	}
	if left := len(games) - len(listed); left > 0 {
		s.entries = append(s.entries, entry{text(small, "Not listed: "+english.Count(left, "void game")+".")})
	}
	return s
}

// starts shows the shared positions of the stage being played, and of any other whose games are reported.
func starts(draws []tourney.Draw, games []tourney.Game) (section, error) {
	s := section{title: "Start positions", columns: 3, ofDiagrams: true, gap: 2}
	for i, draw := range draws {
		inStage := func(g tourney.Game) bool { return g.Stage == draw.StageName }
		if i < len(draws)-1 && !slices.ContainsFunc(games, inStage) {
			continue
		}
		positions, err := caption.Shared(draw)
		if err != nil {
			return s, fmt.Errorf("the draw of %s: %w", draw.Tournament, err)
		}
		for _, position := range positions {
			title := centred(small, draw.StageName+": "+position.Title)
			s.entries = append(s.entries, entry{figure{position.Diagram, 4.6}, title})
		}
	}
	return s, nil
}

func scores(games []tourney.Game, groups caption.Groups) (section, error) {
	s := section{title: "Games", columns: 2, gap: 4.5}
	for _, g := range games {
		game, err := score(g, groups.Of(g))
		if err != nil {
			return s, fmt.Errorf("game %s: %w", g.ID, err)
		}
		s.entries = append(s.entries, game)
	}
	return s, nil
}

func score(g tourney.Game, group string) (entry, error) {
	start, err := g.Position(0)
	if err != nil {
		return nil, err
	}
	final, err := g.Position(len(g.Turns))
	if err != nil {
		return nil, err
	}
	details := "Game " + g.ID.String() + " · " + group
	if rank := caption.Start(g); rank != "" {
		details += " · " + rank
	}
	game := entry{
		pairing{white: g.White, black: g.Black, result: caption.Result(g), heading: true},
		text(small, details), text(small, notes.Byline(g)),
	}
	passages := notes.Of(g)
	if passages == nil {
		game = append(game, moves(rules.Score(start, g.Moves())))
	}
	game = append(game, annotated(passages)...)
	// An annotator who chose diagrams gets only those.
	if !slices.ContainsFunc(passages, notes.Passage.IsDiagram) {
		game = append(game, figure{final.Diagram(), gameSquare})
	}
	return append(game, centred(small, g.Ending)), nil
}

// moves runs a score together as magazines do, with the numbers in bold.
func moves(score []string) (p paragraph) {
	for _, numbered := range score {
		number, turn, _ := strings.Cut(numbered, " ")
		p.runs = append(p.runs, run{strong, number}, run{body, turn})
	}
	return p
}

// annotated has the game's moves in bold, so that they stand out from the notes.
func annotated(passages []notes.Passage) (parts []part) {
	for i, p := range passages {
		// The heading keeps the first passage and the start of the next with it.
		closing := i > 0 && i+1 < len(passages) && !passages[i+1].IsDiagram()
		switch {
		case p.IsDiagram():
			title := centred(small, p.Text)
			title.closing = closing
			parts = append(parts, figure{p.Diagram, gameSquare}, title)
		case p.Moves != nil:
			var line strings.Builder
			for _, m := range p.Moves {
				line.WriteString(m.Before + m.SAN + m.After)
			}
			parts = append(parts, paragraph{runs: []run{{strong, line.String()}}, loose: true, closing: closing})
		default:
			parts = append(parts, paragraph{runs: []run{{body, p.Text}}, loose: true, closing: closing})
		}
	}
	return parts
}

// key explains any unfamiliar figures of a diagram.
func key(d rules.Diagram) paragraph { return centred(small, board.PictureKey(d)) }
