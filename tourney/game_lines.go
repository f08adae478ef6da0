package tourney

import (
	"slices"
	"strings"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// A player's conditional lines are in the game's record, but in no view of it. Only a notice to that player shows them.

// AnyTurn stands for the opponent's turn in a conditional line, whatever it is.
const AnyTurn = "*"

// lines are conditional lines, from a position in which the opponent is to move. Each is turns in
// English letters: the opponent's, the answer, and so on. They are one text so that wishes can be compared.
type lines string

const turnBreak = "\t"

func linesOf(all [][]string) lines {
	var texts []string
	for _, line := range all {
		if len(line) >= 2 {
			texts = append(texts, strings.Join(line[:len(line)&^1], turnBreak))
		}
	}
	return lines(strings.Join(texts, "\n"))
}

func (l lines) each() (all [][]string) {
	for text := range strings.FieldsFuncSeq(string(l), func(r rune) bool { return r == '\n' }) {
		all = append(all, strings.Split(text, turnBreak))
	}
	return all
}

// answer returns what the lines say to the turn between two positions, if anything, and the lines that go on from
// there.
// A series matches by the position that it reaches, and a line that names the turn comes before "if any".
func (l lines) answer(before, after *rules.Position) (turn string, rest lines) {
	var named, wild [][]string
	for _, line := range l.each() {
		if line[0] == AnyTurn {
			wild = append(wild, line)
		} else if meant, err := before.Play(line[0], ""); err == nil && meant.After.SameAs(after) {
			named = append(named, line)
		}
	}
	if named == nil {
		named = wild
	}
	var sequels [][]string
	for _, line := range named {
		turn, sequels = line[1], append(sequels, line[2:])
	}
	return turn, linesOf(sequels)
}

// showing adds to a notice its reader's lines, which begin from a position.
func (n notice) showing(l lines, from *rules.Position) notice {
	for _, line := range l.each() {
		var pairs []msg.Message
		for i := 0; i < len(line); i += 2 {
			pairs = append(pairs, msg.New("lines.pair", "Number", from.LabelAfter(i), "Turn", line[i],
				"Any", line[i] == AnyTurn, "Next", from.LabelAfter(i+1), "Answer", line[i+1]))
		}
		n.pairs = append(n.pairs, pairs)
	}
	if slices.Contains(slices.Concat(l.each()...), AnyTurn) {
		n = n.adding(msg.New("lines.any_warning"))
	}
	return n
}

// showingOwn adds to a notice the lines that a waiting player has stored.
func (n notice) showingOwn(g *game, side rules.Color) notice {
	if g == nil || g.Lines[side] == "" {
		return n
	}
	return n.showing(g.Lines[side], g.position())
}

// showingLines adds to a notice the lines of a checked act.
func (a *act) showingLines(n notice) notice {
	if a.moves {
		return n.showing(a.Lines, a.refereed.After)
	}
	return n.showing(a.Lines, a.game.position())
}

// checkLines says why a player who sends no turn cannot store lines, if they cannot.
func (t *gameTx) checkLines(a *act) error {
	switch {
	case !t.settingsOf(a.game).Conditionals:
		return refused("lines.not_allowed")
	case a.Lines != "" && a.game.toMove() == a.side:
		return refused("lines.your_move")
	}
	return nil
}

// setLines replaces a waiting player's lines, and returns the answer.
func (t *gameTx) setLines(a *act) *notice {
	g, had := a.game, a.game.Lines[a.side] != ""
	g.Lines[a.side] = a.Lines
	t.changed(g)
	if a.Lines == "" {
		return new(note("lines.none", "Had", had))
	}
	return new(a.showingLines(note("lines.stored", "Had", had)))
}

// clearLines drops a player's lines, and says so if there were any.
func (t *gameTx) clearLines(g *game, side rules.Color) []msg.Message {
	if g.Lines[side] == "" {
		return nil
	}
	g.Lines[side] = ""
	t.changed(g)
	return says("lines.cleared")
}

// answerFromLines returns the turn that the lines of the player to move give in answer to the last.
// If they have lines but none gives a legal turn, it says why, for their prompt.
func (t *gameTx) answerFromLines(g *game, arrived time.Time) (*act, []msg.Message) {
	side, played := g.toMove(), len(g.Turns)
	stored := g.Lines[side]
	g.Lines[side] = ""
	if stored == "" || !t.settingsOf(g).Conditionals {
		return nil, nil
	}
	before := g.positionAfter(played - 1)
	turn, rest := stored.answer(before, g.position())
	if turn == "" {
		return nil, says("lines.missed")
	}
	a := &act{
		wish: wish{Turn: turn, Lines: rest}, game: g, side: side, seen: played, arrived: arrived,
		moves: true, timely: true, taken: new(time.Duration), fromLine: true,
	}
	if err := t.checkAct(a); err != nil {
		return nil, says("lines.lapsed", "Turn", t.spell(g, side, turn), "Why", msg.Join(reasons(err)...))
	}
	a.answer.Text = says("lines.fired", "Opponent", t.name(g, side.Other()),
		"Number", before.Label(), "Turn", t.spell(g, side, before.Variant().Join(g.Turns[played-1].Moves)))
	return a, nil
}

// passTurn gives the move to the other player, or plays it for them from their lines.
func (t *gameTx) passTurn(a *act) {
	g := a.game
	next, news := t.answerFromLines(g, a.arrived)
	if a.fromLine {
		news = append(news, msg.New("lines.was_conditional", "Opponent", t.name(g, a.side)))
	}
	t.beginTurn(g, a.arrived, a.Chat, news...)
	if next != nil { // which withdraws that prompt before it can be sent
		t.journal(g, JournalNote, "lines.journal", "Player", t.name(g, next.side))
		t.play(next)
		if t.options.WebURL != "" && t.replaying(g) && g.Hold == nil {
			t.doubtLastTurn(g, msg.New("own.line_restored", "Player", t.name(g, next.side), "Turn", next.Turn))
		}
	}
}

// playLines adds to a game the turns that both players' lines give from its last, and nothing else.
func (g *game) playLines() {
	for before, after := g.positionAfter(len(g.Turns)-1), g.position(); ; {
		text, rest := g.Lines[g.toMove()].answer(before, after)
		turn, err := after.Play(text, "")
		if err != nil {
			return
		}
		g.Lines[g.toMove()], g.Turns = rest, append(g.Turns, Turn{State: turn.After.State()})
		before, after = after, turn.After
	}
}
