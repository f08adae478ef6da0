package tourney

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// Notes are what an annotator has said of a game.
type Notes struct {
	Annotator string `json:"annotator,omitempty"`
	// Score is the game's moves, with the notes among them.
	Score []rules.Token `json:"score"`
}

// gameNotes names its game, so that it goes when either player is forgotten.
type gameNotes struct {
	Game  GameID `json:"game"`
	Notes Notes  `json:"notes"`
}

func (t *recordTx) hasNotes(g *game) bool { return notesTable.Has(t.tx, store.Number(g.ID)) }

// notesTo returns nil while the game is in play again, when they would be advice, or if its moves are now others.
func (t *recordTx) notesTo(g *game) *Notes {
	stored := notesTable.Get(t.tx, store.Number(g.ID))
	if stored == nil || g.playing() || !slices.Equal(stored.Notes.moves(), slices.Concat(movesOf(g.Turns)...)) {
		return nil
	}
	return &stored.Notes
}

// moves leaves out those of side lines.
func (n Notes) moves() (moves []string) {
	depth := 0
	for _, token := range n.Score {
		switch {
		case token.Kind == rules.OpenToken:
			depth++
		case token.Kind == rules.CloseToken:
			depth--
		case token.Kind == rules.MoveToken && depth == 0:
			moves = append(moves, token.Text)
		}
	}
	return moves
}

func (n Notes) count(kinds ...rules.TokenKind) (count int) {
	for _, token := range n.Score {
		if slices.Contains(kinds, token.Kind) {
			count++
		}
	}
	return count
}

// MaxNotes is the most bytes of PGN that [AnnotateGame] takes.
const MaxNotes = 1 << 20

const longestAnnotator, mostWarningsOfNotes = 100, 20

// AnnotateGame gives a game that has ended the notes of an annotated PGN, in place of any that it had.
// They are published wherever its moves are.
type AnnotateGame struct {
	Game GameID
	// PGN may have other games too. The one with this game's moves is taken.
	PGN string
	// Annotator, if empty, is taken from the tag of that name.
	Annotator string
	// Language is that of the piece letters.
	Language rules.Language
}

func (r AnnotateGame) apply(t *officeTx) error {
	g := t.game(r.Game)
	switch {
	case g.playing():
		return refused("notes.in_play", "Game", t.label(g))
	case len(g.Turns) == 0:
		return refused("notes.no_moves", "Game", t.label(g))
	case len(r.PGN) > MaxNotes:
		return refused("notes.too_long")
	}
	notes, err := t.readNotes(g, r)
	if err != nil {
		return err
	}
	t.say("notes.attached", "Game", t.label(g), "Annotator", notes.Annotator,
		"Comments", notes.count(rules.CommentToken), "Marks", notes.count(rules.GlyphToken),
		"Lines", notes.count(rules.OpenToken), "Diagrams", notes.count(rules.DiagramToken))
	if t.hasNotes(g) {
		t.say("notes.replaced")
	}
	notesTable.Put(t.tx, store.Number(g.ID), gameNotes{g.ID, notes})
	t.newEdition(g.Event)
	t.outcome.Notes = &notes
	e := t.event(g.Event)
	if e.Settings.ShowMoves.hides(g, startsInUse(t.allGames(e), *t.standings(e))[stageStart{g.Stage, g.Setup}]) {
		t.warn("notes.hidden")
	}
	return nil
}

// readNotes finds the game among those of a PGN by its moves, since programs drop our tags and rewrite names.
func (t *officeTx) readNotes(g *game, r AnnotateGame) (Notes, error) {
	records, err := rules.ReadPGN(r.PGN)
	if err != nil {
		return Notes{}, refused("notes.unreadable", "Why", english.Sentence(err.Error()))
	}
	start, turns := g.positionAfter(0), movesOf(g.Turns)
	var found *Notes
	var difference error
	bare := false
	for _, record := range records {
		score, warnings, err := record.Annotated(start, turns, r.Language)
		if err != nil {
			if len(records) == 1 || t.isNamedBy(g, record) {
				difference = cmp.Or(difference, err)
			}
			continue
		}
		notes := Notes{annotatorOf(r, record), withoutEnding(score, t.director().Text(g.Ending))}
		if notes.count(rules.CommentToken, rules.GlyphToken, rules.OpenToken, rules.DiagramToken) == 0 {
			bare = true
			continue
		}
		if found != nil {
			return Notes{}, refused("notes.twice", "Game", t.label(g))
		}
		found = &notes
		t.warnOfOtherResult(g, record)
		for _, warning := range warnings[:min(len(warnings), mostWarningsOfNotes)] {
			t.warnings = append(t.warnings, msg.Verbatim(warning))
		}
	}
	switch {
	case found != nil:
		return *found, nil
	case difference != nil:
		return Notes{}, refused("notes.differs", "Game", t.label(g), "Why", english.Sentence(difference.Error()))
	case bare:
		return Notes{}, refused("notes.bare", "Game", t.label(g))
	}
	return Notes{}, refused("notes.absent", "Game", t.label(g), "Count", len(records))
}

// isNamedBy reports whether a PGN game's tags say that it is this one.
func (t *officeTx) isNamedBy(g *game, r rules.Record) bool {
	return r.Tag("GameId") == g.ID.String() ||
		sameInAnyOrder(r.Tag("White"), t.name(g, rules.White)) && sameInAnyOrder(r.Tag("Black"), t.name(g, rules.Black))
}

// sameInAnyOrder takes PGN's "Sample,Ann" for Ann Sample.
func sameInAnyOrder(a, b string) bool {
	surname, rest, _ := strings.Cut(a, ",")
	return sameName(a, b) || sameName(rest+" "+surname, b)
}

// surnameFirst is how ChessBase writes a name. A list of people has a space after its comma.
var surnameFirst = regexp.MustCompile(`^([^,]+),([^, ][^,]*)$`)

func annotatorOf(r AnnotateGame, record rules.Record) string {
	name := english.OneLine(cmp.Or(r.Annotator, record.Tag("Annotator")))
	if _, account, isPage := strings.Cut(name, "/@/"); isPage { // as lichess gives it
		name = account
	} else if m := surnameFirst.FindStringSubmatch(name); m != nil && r.Annotator == "" {
		name = m[2] + " " + m[1]
	}
	return english.Clip(strings.Trim(name, "?"), longestAnnotator)
}

// withoutEnding drops the last comment of our own PGN, which is printed anyway. An annotator's words are left whole.
func withoutEnding(score []rules.Token, ending string) []rules.Token {
	depth := 0
	for i, token := range slices.Backward(score) {
		switch {
		case token.Kind == rules.CloseToken:
			depth++
		case token.Kind == rules.OpenToken:
			depth--
		case depth > 0:
		case token.Kind == rules.MoveToken:
			return score
		case token.Kind == rules.CommentToken && token.Text == english.OneLine(ending):
			return slices.Delete(score, i, i+1)
		}
	}
	return score
}

// warnOfOtherResult looks at both places where a PGN gives its result.
func (t *officeTx) warnOfOtherResult(g *game, record rules.Record) {
	last := record.Score[strings.LastIndexAny(record.Score, " \t\n})")+1:]
	for _, written := range []string{record.Tag("Result"), last} {
		result := rules.Result(strings.NewReplacer("½", "1/2", "–", "-").Replace(written))
		if isResult(result) && g.Status == Finished && result != g.Result {
			t.warn("notes.other_result", "Written", written, "Result", string(g.Result))
			return
		}
	}
}

// RemoveNotes takes away a game's notes.
type RemoveNotes struct{ Game GameID }

func (r RemoveNotes) apply(t *officeTx) error {
	g := t.game(r.Game)
	if !t.hasNotes(g) {
		return refused("notes.none", "Game", t.label(g))
	}
	notesTable.Delete(t.tx, store.Number(g.ID))
	t.newEdition(g.Event)
	t.say("notes.removed", "Game", t.label(g))
	return nil
}

// clearNotes drops the notes that the person wrote, and those to their games, which may call them by any name.
func (e *erasure) clearNotes() {
	for _, n := range notesTable.List(e.tx, "") {
		by := n.Notes.Annotator
		named := slices.ContainsFunc(e.names, func(name string) bool { return sameInAnyOrder(by, name) })
		if named || e.text.Mentions(by) || e.games[n.Game] || e.vacated[n.Game] {
			notesTable.Delete(e.tx, store.Number(n.Game))
			e.warn("notes.erased", "ID", n.Game)
		}
	}
}
