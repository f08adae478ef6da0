package reports

import (
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// These keep a preview on one line, even in a quote.
const (
	longestPreview     = 62
	longestPreviewName = 14
)

func fits(preview string) bool { return utf8.RuneCountInString(preview) <= longestPreview }

// fitting words a preview with a detail, or without it if its language makes that too long.
func fitting(preview func(detail string) string, detail string) string {
	if full := preview(detail); fits(full) {
		return full
	}
	return preview("")
}

// preview says in a few words what the mail is and whether it needs an answer. An inbox shows it beside the subject.
func (d *draft) preview() string {
	if d.parts != nil {
		return d.bundlePreview()
	}
	switch n := d.n; n.Topic {
	case tourney.TopicHeld:
		if n.Due.IsZero() {
			return d.say("mail.preview.held_in_pause")
		}
		return d.say("mail.preview.held", "Due", d.reader.ShortMoment(n.Due))
	case tourney.TopicConfirm:
		return d.say("mail.preview.confirm", "Turn", d.numberedTrial() != "")
	case tourney.TopicReceipt:
		against := func(name string) string { return d.say("mail.preview.receipt", "Opponent", name) }
		return fitting(against, d.previewName())
	case tourney.TopicRefusal:
		if d.awaitsTurn() {
			return d.stillYourMove("mail.preview.not_played")
		}
		if titled := d.say("mail.preview.titled", "Title", n.Title); n.Title != "" && fits(titled) {
			return titled
		}
		return d.say("mail.preview.refusal", "AboutGame", d.refusesTurn())
	case tourney.TopicResult:
		return d.resultPreview()
	case tourney.TopicGames:
		if waiting := len(d.waitingGames()); waiting > 0 {
			return d.say("mail.preview.games", "Count", waiting)
		}
		return d.noAnswerNeeded("mail.preview.no_games")
	case tourney.TopicWelcome:
		return d.noAnswerNeeded("mail.preview.welcome")
	case tourney.TopicStandings:
		return d.noAnswerNeeded("mail.preview.standings")
	case tourney.TopicSolving:
		return d.say("problems.preview")
	case tourney.TopicMarks:
		return d.noAnswerNeeded("problems.preview_marks")
	case tourney.TopicRound:
		return d.noAnswerNeeded("round.preview")
	case tourney.TopicHelp:
		if len(n.Events) > 0 {
			return d.say("mail.preview.entries")
		}
		return d.noAnswerNeeded("mail.preview.help")
	case tourney.TopicBallot:
		return d.say("ballot.paper.preview", "Due", d.reader.ShortMoment(n.Ballot.Closes))
	case tourney.TopicProbe:
		return d.noAnswerNeeded("mail.preview.probe")
	case tourney.TopicAlert:
		return d.say("mail.preview.alert", "Letter", d.passesOnLetter())
	case tourney.TopicDigest:
		if pending := d.thingsToSeeTo(); pending > 0 {
			return d.say("mail.preview.digest", "Count", pending)
		}
		return d.noAnswerNeeded("mail.preview.all_well")
	case tourney.TopicPrompt, tourney.TopicReminder:
		if d.awaitsTurn() {
			return d.promptPreview()
		}
	case tourney.TopicTrial:
		return d.moveOrNoAnswer("mail.preview.trial")
	case tourney.TopicBoard:
		return d.moveOrNoAnswer("mail.preview.board")
	case tourney.TopicNote, tourney.TopicDaily:
		if n.Link != "" {
			return d.say("signin.preview")
		}
		if n.Optional {
			return d.say("mail.preview.announcement")
		}
	}
	if d.mayClaim() {
		return d.say("mail.preview.overdue_opponent")
	}
	return d.moveOrNoAnswer("mail.preview.note")
}

func (d *draft) promptPreview() string {
	against := func(name string) string {
		return d.say("mail.preview.prompt",
			"Reminder", d.n.Topic == tourney.TopicReminder, "Opponent", name, "Due", d.previewDeadline())
	}
	return fitting(against, d.previewName())
}

func (d *draft) resultPreview() string {
	switch g := d.n.Game; {
	case g.Status == tourney.Playing:
		return d.moveOrNoAnswer("mail.preview.reopened")
	case g.Status == tourney.Cancelled:
		return d.noAnswerNeeded("mail.preview.cancelled")
	case g.Result == rules.Draw:
		return d.noAnswerNeeded("mail.preview.drawn")
	case d.n.Side == nil:
		return d.noAnswerNeeded("mail.preview.over")
	case g.Result == rules.WinFor(*d.n.Side):
		return d.noAnswerNeeded("mail.preview.won")
	}
	return d.noAnswerNeeded("mail.preview.lost")
}

func (d *draft) moveOrNoAnswer(what msg.ID) string {
	if d.awaitsTurn() {
		return d.stillYourMove(what)
	}
	return d.noAnswerNeeded(what)
}

func (d *draft) stillYourMove(what msg.ID) string {
	due := func(by string) string { return d.say("mail.preview.still_your_move", "What", msg.New(what), "Due", by) }
	return fitting(due, d.previewDeadline())
}

func (d *draft) noAnswerNeeded(what msg.ID) string {
	return d.say("mail.preview.no_answer", "What", msg.New(what))
}

// previewName names the opponent, by the surname if all will not fit.
// It is empty if that is too long as well, or could be read as a move or a command.
func (d *draft) previewName() string {
	name := d.opponent()
	if d.n.Game != nil && d.n.Side != nil {
		name = describe.Line(d.n.Game.Seat(d.n.Side.Other()).Name) // without a namesake's id
	}
	for utf8.RuneCountInString(name) > longestPreviewName {
		_, name, _ = strings.Cut(name, " ")
	}
	if body.IsInert(name) {
		return name
	}
	return ""
}

// previewDeadline is empty if no clock runs.
func (d *draft) previewDeadline() string {
	switch deadline := d.n.Game.Deadline; {
	case deadline.IsZero():
		return ""
	case deadline.Before(d.n.At):
		return d.say("mail.preview.overdue")
	default:
		return d.say("mail.preview.due", "At", d.reader.ShortMoment(deadline))
	}
}

// mayClaim reports whether the opponent's time has run out in an event where that must be claimed.
func (d *draft) mayClaim() bool {
	g, e := d.n.Game, d.n.Event
	return g != nil && e != nil && e.Settings.OnExpiry == tourney.ExpiryByClaim && d.plays(g.ToMove.Other()) &&
		!g.Expires.IsZero() && !g.Expires.After(d.n.At)
}

// nextStep says what to do, or that nothing is needed, unless the mail's own topic has said so.
func (d *draft) nextStep() string {
	switch topic := d.n.Topic; {
	case topic == tourney.TopicNote && d.n.Link != "":
		return ""
	case d.mayClaim() && topic == tourney.TopicNote:
		return ""
	case topic == tourney.TopicNote && d.n.Optional && !d.paper:
		return d.say("mail.next.reply_is_read")
	case topic == tourney.TopicNote && d.awaitsTurn():
		return d.say("mail.next.your_move", "OnPaper", d.paper)
	case topic == tourney.TopicRefusal && !d.awaitsTurn():
		if d.n.Game != nil || d.paper {
			return d.say("mail.next.no_move")
		}
		if d.n.Title != "" { // it is no plain refusal, and its text says what to do
			return ""
		}
		return d.say("mail.next.send_again")
	case topic == tourney.TopicGames && len(d.waitingGames()) == 0,
		topic == tourney.TopicDigest && d.thingsToSeeTo() == 0,
		slices.Contains(topicsThatOnlyInform, topic) && !d.awaitsTurn():
		return d.say("mail.next.nothing")
	}
	return ""
}

// topicsThatOnlyInform need no answer, unless their game waits for the recipient.
var topicsThatOnlyInform = []tourney.Topic{
	tourney.TopicPrompt, tourney.TopicReminder, tourney.TopicReceipt, tourney.TopicResult, tourney.TopicBoard,
	tourney.TopicTrial, tourney.TopicStandings, tourney.TopicNote, tourney.TopicPGN, tourney.TopicRound,
}
