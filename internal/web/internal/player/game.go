package player

import (
	"html/template"
	"net/http"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/rules"
)

// typed is what a player has put in a game's forms, so that a page which is shown again loses none of it.
type typed struct {
	// Turn is in their own piece letters, and Chat goes with it. Say is chat without a move.
	Turn, Chat, Say, Lines string
	// Letter is for the director. Misaddressed is set if it was typed where words for the opponent go.
	Letter       string
	Misaddressed bool
	// Moves is the turn in English letters, as the board or the review last had it.
	Moves       string
	Draw, Claim bool
	// BadTurn and BadLines mark the field that was refused.
	BadTurn, BadLines bool
}

// gamePage is one game, for its player or for the holder of its link. Only the first has Private.
type gamePage struct {
	standing
	Typed typed
	// Path is the page's own address.
	Path  string
	Board figure
	Score []scoreLine
	// Due is what a whole turn consists of.
	Due rules.Text
}

type figure struct {
	HTML template.HTML
	Key  string
}

func (s standing) figureOf(p position) figure {
	drawing := reports.DrawBoard(s.language(), p.diagram, s.Side, p.marked, false)
	return figure{template.HTML(drawing.HTML), drawing.Key}
}

// Charts show how the unfamiliar men move.
func (s standing) Charts() (charts []figure) {
	for _, chart := range s.variant.Charts() {
		drawing := reports.DrawChart(s.language(), chart)
		caption := s.reader.Say("mail.diagram.chart", "Man", chart.Man.Text())
		charts = append(charts, figure{template.HTML(drawing.HTML), caption + " " + drawing.Key})
	}
	return charts
}

// scoreLine has the moves of one turn number. A step is a move, and the position after it as positionAt takes that.
type scoreLine struct {
	Label string
	Steps []step
}

type step struct {
	Text  string
	Turns int
	Moves string
}

func (s standing) score(start *rules.Position) []scoreLine {
	var lines []scoreLine
	for i, turn := range s.Turns {
		// Where turns are single moves, Black's shares a line with White's.
		if label := start.LabelAfter(i); i == 0 || s.variant.MultiMove() || !strings.HasSuffix(label, "...") {
			lines = append(lines, scoreLine{Label: label})
		}
		line := &lines[len(lines)-1]
		for made, move := range turn.Moves {
			after := step{Text: s.Spell(move), Turns: i + 1}
			if made < len(turn.Moves)-1 {
				after.Turns, after.Moves = i, strings.Join(turn.Moves[:made+1], " ")
			}
			line.Steps = append(line.Steps, after)
		}
	}
	return lines
}

func (g gamePage) Rules() []string    { return g.worded(g.variant.RulesText()...) }
func (g gamePage) Notation() []string { return g.worded(g.variant.NotationText()...) }
func (g gamePage) MultiMove() bool    { return g.variant.MultiMove() }

// Held reports whether the player has a turn that silence will play.
func (g gamePage) Held() bool {
	return g.Private != nil && g.Private.Unplayed != nil && g.Private.Unplayed.Held
}

// Heard is what the opponent has last said, unless the player has answered it with words or a turn.
func (g gamePage) Heard() string {
	if g.Private == nil || len(g.Private.Chat) == 0 {
		return ""
	}
	last, ownTurn := g.Private.Chat[len(g.Private.Chat)-1], len(g.Turns)-1
	if g.ToMove == g.Side {
		ownTurn--
	}
	if last.Own || ownTurn >= 0 && g.Turns[ownTurn].At.After(last.At) {
		return ""
	}
	return english.Clip(last.Text, 200)
}

// MaySend reports whether the page has the form for a turn.
func (g gamePage) MaySend() bool { return g.Private != nil && g.OwnTurn() }

// MaySetLines reports whether the page has the form for conditional lines.
func (g gamePage) MaySetLines() bool {
	return g.Private != nil && g.Private.Conditionals && !g.OwnTurn()
}

func newGamePage(s standing, path string, form typed) (gamePage, error) {
	g := gamePage{standing: s, Typed: form, Path: path}
	if s.Untold || s.Start == "" { // an imported game may have only its result
		return g, nil
	}
	start, err := s.Position(0)
	if err != nil {
		return g, err
	}
	now, err := s.positionAt(len(s.Turns), nil)
	if err != nil {
		return g, err
	}
	g.Board, g.Score, g.Due = s.figureOf(now), s.score(start), now.before.DueText()
	if g.Private != nil && !form.BadLines {
		g.Typed.Lines = s.Spell(strings.Join(g.Private.Lines, "\n"))
	}
	return g, nil
}

// renderGame shows a signed-in player their game as it now stands.
func renderGame(v *page.Visit, status int, file string, form typed) error {
	s, err := loadGame(v, true)
	if err != nil {
		return err
	}
	g, err := newGamePage(s, gamePath(s.ID), form)
	if err != nil {
		return err
	}
	return v.RenderStatus(status, pages, file, g)
}

func showGame(v *page.Visit) error    { return renderGame(v, http.StatusOK, "game.html", typed{}) }
func askToResign(v *page.Visit) error { return renderGame(v, http.StatusOK, "resign.html", typed{}) }

// showLinkedGame is for whoever has the link from a prompt, which may have been forwarded.
func showLinkedGame(v *page.Visit) error {
	if p := v.Who.Player; p != nil && p.ID == v.Game.Seat(v.Side).Person {
		return v.Redirect(gamePath(v.Game.ID))
	}
	s, err := loadGame(v, false)
	if err != nil {
		return err
	}
	g, err := newGamePage(s, v.R.URL.EscapedPath(), typed{})
	if err != nil {
		return err
	}
	return v.Render(pages, "game.html", g)
}
