package console

import (
	"html/template"
	"strings"

	"chesspost/internal/daemon"
	"chesspost/internal/textfile"
	"chesspost/reports"
	"chesspost/tourney"
)

// notesChores are the director's even in their own games, since they decide nothing.
var notesChores = []chore{
	{
		name: "annotate", title: "Attach notes", uploads: true, ask: annotate,
		suits: func(s subject) bool { return !isPlaying(s) && len(s.game.Game.Turns) > 0 },
		about: "They replace any earlier notes, and appear wherever the game's moves may: " +
			"in the bulletin, on the site and in its PGN.",
	},
	{
		name: "unannotate", title: "Remove the notes", plain: true,
		suits: func(s subject) bool { return s.game.Annotated },
		ask:   func(f *form) tourney.Request { return tourney.RemoveNotes{Game: f.game.Game.ID} },
	},
}

func annotate(f *form) tourney.Request {
	r := tourney.AnnotateGame{Game: f.game.Game.ID}
	r.Annotator = f.text(field{Name: "annotator", Label: "Annotator", Hint: "If the PGN does not name them."}, "")
	var present strings.Builder
	if g := f.visit.Game; g.Notes != nil {
		f.needs(reports.WritePGN(&present, []tourney.Game{g}, daemon.Club(f.visit.Config)))
	}
	source, readable := f.fileInPlaceOf(present.String(),
		"The game as annotated PGN, such as ChessBase, lichess and SCID save.",
		"The game's moves, with {comments}, (side lines), marks such as !? and {[#]} for a diagram.")
	r.Language = f.language("")
	if !readable {
		return nil
	}
	if err := textfile.CheckSize(source.name, source.data, tourney.MaxNotes); err != nil {
		f.faultInFile(err)
		return nil
	}
	text, err := textfile.Decode(source.name, source.data, source.decoding)
	if err != nil {
		f.faultInFile(err)
	}
	r.PGN = text.Content
	if text.Warning != "" {
		f.Remarks = []string{text.Warning}
	}
	return r
}

func drawNotes(notes *tourney.Notes) (template.HTML, error) {
	section, err := reports.NotesHTML(notes)
	return template.HTML(section), err
}
