package player

import (
	"net/http"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/intent"
	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

// field returns what was typed in a form, with the line ends that mail has.
func field(v *page.Visit, name string) string {
	text := strings.ToValidUTF8(v.R.PostFormValue(name), "\uFFFD")
	return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
}

func typedIn(v *page.Visit) typed {
	form := typed{
		Turn: field(v, "turn"), Moves: field(v, "moves"), Letter: field(v, "letter"),
		Draw: v.R.PostForm.Has("draw"), Claim: v.R.PostForm.Has("claim"),
	}
	if form.Chat, form.Misaddressed = intent.ReadChat(field(v, "chat")); form.Misaddressed {
		form.Chat, form.Letter = "", field(v, "chat")
	}
	return form
}

// actOf begins the request for a form. Who acts, and in which game, is never the form's to say.
func actOf(v *page.Visit, form typed) tourney.OwnAct {
	return tourney.OwnAct{
		Player: v.Who.Player.ID, Game: v.Game.ID, Seen: field(v, "seen"),
		Chat: form.Chat, Draw: form.Draw, Claim: form.Claim,
	}
}

// refuse shows the game as it stands, with what was typed and why nothing was done.
// A turn that was meant for another board is only quoted, so that it cannot be sent for this one by a slip.
func refuse(v *page.Visit, form typed, why ...string) error {
	s, err := loadGame(v, false)
	if err != nil {
		return err
	}
	if !s.OwnTurn() || s.Seen != field(v, "seen") {
		if form.Turn != "" {
			why = append(why, v.Say("play.you_typed", "Text", english.Clip(form.Turn, 1000)))
		}
		form = typed{Say: form.Say + form.Chat, Letter: form.Letter, Lines: form.Lines, BadLines: form.BadLines}
	}
	if form.BadLines && s.OwnTurn() && form.Lines != "" {
		why = append(why, v.Say("play.you_typed", "Text", english.Clip(form.Lines, 1000)))
	}
	v.Tell(page.Bad, why...)
	return renderGame(v, http.StatusUnprocessableEntity, "game.html", form)
}

// livePosition returns the game and its position, or no position if the form is from a page that showed another.
func livePosition(v *page.Visit) (standing, *rules.Position, error) {
	s, err := loadGame(v, false)
	if err != nil || s.Seen != field(v, "seen") || s.Untold || !s.Playing() {
		return s, nil, err
	}
	position, err := s.Position(len(s.Turns))
	return s, position, err
}

// referee plays a form's turn. One that is still as the board wrote it is read as the board meant it, since in
// another language a letter may stand for two men.
func (s standing) referee(before *rules.Position, form typed, letters rules.Language) (rules.Turn, error) {
	if form.Turn == s.Spell(form.Moves) {
		return before.Play(form.Moves, "")
	}
	return before.Play(form.Turn, letters)
}

// draftOf returns the moves of a form's turn, as far as they are legal and can be told apart.
func (s standing) draftOf(before *rules.Position, form typed, letters rules.Language) []string {
	if turn, err := s.referee(before, form, letters); err == nil {
		return turn.SAN()
	}
	draft := before.Draft()
	for _, word := range strings.FieldsFunc(form.Turn, func(r rune) bool { return strings.ContainsRune(" ,;/", r) }) {
		choices := draft.Choices()
		at := slices.IndexFunc(choices, func(c rules.Choice) bool { return s.Spell(c.SAN) == strings.Trim(word, "+#") })
		if at < 0 {
			break
		}
		draft.Add(choices[at].SAN)
	}
	return draft.Turn().SAN()
}

// reviewPage shows a legal turn before it is sent.
type reviewPage struct {
	standing
	Typed typed
	// Moves is the turn in English letters, as it will be sent.
	Label, Moves string
	Board        figure
	// Outcome says how the turn ends the game, if it does.
	Outcome string
}

func reviewTurn(v *page.Visit) error {
	form := typedIn(v)
	s, before, err := livePosition(v)
	if err != nil {
		return err
	} else if before == nil || !s.OwnTurn() {
		return refuse(v, form, v.Say("own.old_page"))
	} else if form.Misaddressed {
		return refuse(v, form, v.Say("play.misaddressed"))
	}
	turn, illegal := s.referee(before, form, v.Who.Player.Language)
	if form.BadTurn = illegal != nil; form.BadTurn {
		return refuse(v, form, s.worded(rules.ErrorText(illegal))...)
	}
	request := actOf(v, form)
	request.Turn = turn.String()
	if outcome, err := v.Office.Preview(v.Now, request); err != nil {
		return err
	} else if outcome.Refused != "" {
		return refuse(v, form, outcome.Refused)
	}
	after, err := s.positionAt(len(s.Turns), turn.SAN())
	if err != nil {
		return err
	}
	review := reviewPage{standing: s, Typed: form, Label: before.Label(), Moves: request.Turn, Board: s.figureOf(after)}
	if outcome := turn.After.Outcome(); outcome.Over() {
		review.Outcome = v.Say("play.would_end", "Outcome", outcome.Text())
	}
	return v.Render(pages, "review.html", review)
}

// changeTurn goes back from the review to the board.
func changeTurn(v *page.Visit) error {
	if _, before, err := livePosition(v); err != nil {
		return err
	} else if before == nil {
		return refuse(v, typedIn(v), v.Say("own.old_page"))
	}
	return renderGame(v, http.StatusOK, "game.html", typedIn(v))
}

// act carries out a form's command, or sends the turn that the review has shown.
func act(v *page.Visit) error {
	form := typedIn(v)
	request := actOf(v, form)
	request.Command, request.Code, request.Turn = tourney.Command(field(v, "command")), field(v, "code"), form.Moves
	if form.Misaddressed {
		return refuse(v, form, v.Say("play.misaddressed"))
	}
	if request.Command != "" {
		form = typed{Say: form.Chat, Letter: form.Letter}
	}
	if request.Command == tourney.AskDirector {
		request.Chat = form.Letter
	}
	return carryOut(v, request, form)
}

func setLines(v *page.Visit) error {
	form := typed{Lines: field(v, "lines"), BadLines: true}
	s, from, err := livePosition(v)
	if err != nil {
		return err
	} else if from == nil || s.OwnTurn() {
		return refuse(v, form, v.Say("own.old_page"))
	}
	lines, faults := intent.ReadLines(form.Lines, from, *v.Who.Player)
	if faults != nil {
		return refuse(v, form, append([]string{v.Say("play.lines_unchanged")}, faults...)...)
	}
	request := actOf(v, form)
	request.Command, request.Lines = tourney.CancelConditions, lines
	return carryOut(v, request, form)
}

func carryOut(v *page.Visit, request tourney.OwnAct, form typed) error {
	outcome, err := v.Do(request)
	if err != nil {
		return err
	}
	if outcome.Refused != "" {
		return refuse(v, form, outcome.Refused)
	}
	v.TellOutcome(outcome)
	return v.Redirect(gamePath(request.Game))
}
