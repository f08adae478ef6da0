package tourney

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"chesspost/internal/english"
	"chesspost/tourney/internal/ballot"
)

// BallotID names a ballot.
type BallotID string

// CreateBallot asks members to rank some choices, by mail or by letter. A fault in a field is a [*FieldError].
type CreateBallot struct {
	ID       BallotID
	Question string
	Choices  []string
	Closes   time.Time
	// Event, if set, limits it to that event's players.
	Event EventID
	// Notes are shown below the question.
	Notes string
}

func (r CreateBallot) check() error {
	if err := checkID("id", string(r.ID)); err != nil {
		return err
	}
	length, badNotes := utf8.RuneCountInString(english.OneLine(r.Question)), checkNotes(r.Notes)
	switch {
	case length == 0:
		return faultf("question", "a ballot needs a question")
	case length > longestName:
		return faultf("question", "it has %d characters, and the limit is %d; put the rest in the notes",
			length, longestName)
	case badNotes != nil:
		return badNotes
	case r.Closes.IsZero():
		return faultf("closes", "a ballot needs a closing date, such as 2027-01-21")
	case len(r.Choices) < 2 || len(r.Choices) > ballot.MostChoices:
		return faultf("choices", "a ballot needs from 2 to %d choices, and this has %d",
			ballot.MostChoices, len(r.Choices))
	}
	return checkChoices(r.Choices)
}

func checkChoices(choices []string) error {
	for i, name := range choices {
		field, key := fmt.Sprintf("choices[%d]", i), ballot.Key(name)
		number, err := strconv.Atoi(key)
		switch {
		case utf8.RuneCountInString(english.OneLine(name)) > ballot.LongestName:
			return faultf(field, "%.30q… is too long; use up to %d characters, and explain it in the notes",
				name, ballot.LongestName)
		case key == "":
			return faultf(field, "choice %d needs a name with a letter or a digit", i+1)
		case err == nil && number <= len(choices) && number != i+1:
			return faultf(field, "a vote for %q could be one for the choice with that number; add a word to it", name)
		case slices.ContainsFunc(choices[:i], func(other string) bool { return ballot.Key(other) == key }):
			return faultf(field, "%q is there twice; capitals, accents and punctuation do not tell choices apart", name)
		}
	}
	return nil
}

func (r CreateBallot) apply(t *officeTx) error {
	if err := r.check(); err != nil {
		return err
	}
	c := &circular{Ref: ballotRef(r.ID), Title: r.Question, Event: r.Event, Closes: r.Closes}
	t.say("ballot.created", "ID", r.ID, "Count", len(r.Choices))
	if err := t.openCircular(c, notice{}); err != nil {
		return err
	}
	if len(t.audience(c)) == 0 {
		return refused("ballot.nobody")
	}
	paper := ballotPaper{Notes: strings.TrimSpace(r.Notes)}
	for _, name := range r.Choices {
		paper.Choices = append(paper.Choices, choiceName(english.OneLine(name)))
	}
	ballotTable.Put(t.tx, c.Ref.key(), paper)
	return nil
}

// openBallot refuses one that takes no more votes.
func (t *officeTx) openBallot(id BallotID) (*circular, error) {
	c := t.circular(ballotRef(id))
	if c.Closed || c.late(t.now) {
		return nil, refused("ballot.has_closed", "ID", c.Ref.ID, "Closes", c.Closes)
	}
	return c, nil
}

// RemindVoters sends an open ballot again to all who may vote and have not, new members among them.
type RemindVoters struct{ Ballot BallotID }

func (r RemindVoters) apply(t *officeTx) error {
	c, err := t.openBallot(r.Ballot)
	if err != nil {
		return err
	}
	waiting := map[PlayerID]bool{}
	for _, n := range t.waitingNotices() {
		waiting[n.Player] = waiting[n.Player] || c.awaitsSending(n)
	}
	t.circulate(c, notice{}, only(t.audience(c), func(p *Player) bool {
		return !waiting[p.ID] && !voteTable.Has(t.tx, voteKey(c, p.ID))
	}))
	return nil
}

// CloseBallot changes when an open ballot closes. The count follows once the mailbox has been read after that.
type CloseBallot struct {
	Ballot BallotID
	// At is the new moment, or zero for now.
	At time.Time
}

func (r CloseBallot) apply(t *officeTx) error {
	c, err := t.openBallot(r.Ballot)
	switch {
	case err != nil:
		return err
	case r.At.IsZero():
		t.say("ballot.closing", "ID", c.Ref.ID)
		t.unqueueIf(c.awaitsSending)
	case !r.At.After(t.now):
		return refused("circular.closes_past", "Closes", r.At)
	default:
		t.say("ballot.close_moved", "ID", c.Ref.ID, "Closes", r.At)
	}
	c.Closes = cmp.Or(r.At.UTC(), t.now)
	t.saveCircular(c)
	return nil
}

// EnterVote records a vote that came on paper, or in words that only the director could read.
type EnterVote struct {
	Ballot BallotID
	Player PlayerID
	// Vote is written as in a reply.
	Vote string
	// Received is the day on which it came, if that was not today.
	Received Date
}

func (r EnterVote) apply(t *officeTx) error {
	c, p := t.circular(ballotRef(r.Ballot)), t.player(r.Player)
	if !t.mayRespond(c, p) {
		return refused("ballot.not_a_voter", "Name", p.Name, "Event", c.Event)
	}
	arrived, err := t.arrivalOn(r.Received, c)
	if err != nil {
		return err
	}
	var reply ballot.Reply
	for line := range strings.Lines(r.Vote) {
		reply.Lines = append(reply.Lines, ballot.Line{Text: strings.TrimSpace(line)})
	}
	choices := t.ballotPaper(c).names()
	reading := ballot.Read(choices, reply)
	if reading.Doubt != 0 || reading.Rest != nil || reading.Empty() && !reading.Abstains {
		return refused("ballot.entered_unclear", "Vote", quotedLine(r.Vote), "Choices", numberedChoices(choices))
	}
	n, err := (&vote{Vote: reading.Vote, entered: true}).record(t, c, respondent{player: p, arrived: arrived})
	if err != nil {
		return refused("ballot.entered_older", "Name", p.Name)
	}
	t.queue(n.concerning(c).to(p.ID))
	t.say("ballot.entered", "Name", p.Name)
	t.changes = append(t.changes, describeVote(t.voteOf(c, p.ID).Vote, choices)...)
	return nil
}

// arrivalOn returns the last moment of a day that is in time for a ballot.
func (t *officeTx) arrivalOn(received Date, c *circular) (time.Time, error) {
	if received == "" && c.late(t.now) {
		return t.now, refused("ballot.entered_when", "Closes", c.Closes)
	} else if received == "" {
		return t.now, nil
	}
	switch arrived, past := t.receivedOn(received, c); {
	case !past, arrived.Before(c.Created):
		return arrived, refused("ballot.entered_day", "Day", received)
	case c.late(arrived):
		return arrived, refused("ballot.entered_late", "Closes", c.Closes)
	default:
		return arrived, nil
	}
}
