package tourney

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/ballot"
)

// ballotKind makes a circular a ballot.
type ballotKind struct{}

func (ballotKind) noun() string    { return "ballot" }
func (ballotKind) blank() response { return new(vote) }

func (ballotKind) closed(t *officeTx, c *circular) {
	t.sendCount(c, note("ballot.count", "Question", c.Title))
}

func (ballotKind) read(t *mailTx, c *circular) circularReply {
	choices := t.ballotPaper(c).names()
	reading := ballot.Read(choices, t.ballotReply(false))
	if reading.Empty() && !reading.Abstains && reading.Fault == 0 {
		if subject := ballot.Read(choices, t.ballotReply(true)); subject.Named && subject.Fault == 0 {
			subject.Rest = append(subject.Rest, reading.Rest...)
			reading = subject
		}
	}
	earlier := t.voteOf(c, t.sender.ID).Vote
	for _, kept := range slices.Backward(earlier.Ranking[:min(reading.Skips, len(earlier.Ranking))]) {
		if reading.Place(kept) < 0 {
			reading.Ranking = slices.Insert(reading.Ranking, 0, kept)
		}
	}
	standing := describeStandingVote(earlier, choices)
	switch {
	case c.late(t.mail.Arrived):
		late := says("ballot.late", "Closes", c.Closes, "Arrived", t.mail.Arrived)
		return circularReply{advice: append(late, standing...)}
	// Words that are only nearly a command, or that may be a move, are no proposal.
	case reading.Empty() && !reading.Abstains,
		!reading.Named && reading.Doubt != 0 && (t.said.Hint != "" || t.said.Turn != ""):
		advice := slices.Concat([]msg.Message{whyNoVote(reading)}, standing, says("ballot.how_again"))
		return circularReply{advice: append(advice, numberedChoices(choices)...)}
	}
	proposals := slices.Clone(reading.Proposals)
	for _, p := range reading.Ranking {
		if p.Choice == 0 {
			proposals = append(proposals, p.Proposal)
		}
	}
	reply := circularReply{
		response: &vote{Vote: reading.Vote}, doubt: doubtAboutVote(reading.Doubt),
		rest: slices.DeleteFunc(slices.Clone(reading.Rest), t.said.givesCommand),
		own:  t.linesOfVote(reading, proposals), weak: !reading.Named && reading.Doubt != 0,
	}
	reply.offPaper = len(reading.Ranking) > 0 &&
		!slices.ContainsFunc(reading.Ranking, func(p ballot.Pick) bool { return p.Choice > 0 })
	alone := reading.Doubt == 0 && reading.Rest == nil && t.inGame == nil && t.mail.Part == nil
	reply.unmistakable = reading.Named && (alone || slices.ContainsFunc(reply.own, speaksOfVote))
	return reply
}

// ballotReply returns what was typed in the mail's subject, or else in its text.
func (t *mailTx) ballotReply(subject bool) ballot.Reply {
	reply := ballot.Reply{Voter: t.sender.Name + " " + t.mail.FromName}
	if !subject {
		reply.Whole = t.mail.Text
	}
	for _, l := range t.said.Typed {
		if l.InSubject == subject || l.Text == "" {
			reply.Lines = append(reply.Lines,
				ballot.Line{Text: l.Text, Weak: l.InSignature, Command: t.said.isForOffice(l.Text)})
		}
	}
	return reply
}

// speaksOfVote marks a line that is about a ballot, in a mail about something else.
func speaksOfVote(line string) bool {
	terms := msg.Term("vote").Spellings()
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(terms, word) })
}

// linesOfVote returns the typed lines that are plainly part of a vote.
func (t *mailTx) linesOfVote(r ballot.Reading, proposals []string) (lines []string) {
	for _, l := range t.said.Typed {
		other := slices.Contains(r.Rest, l.Text) || l.InSignature ||
			slices.ContainsFunc(proposals, func(name string) bool { return strings.Contains(l.Text, name) })
		if l.Text != "" && (!other || speaksOfVote(l.Text)) {
			lines = append(lines, l.Text)
		}
	}
	return lines
}

func whyNoVote(r ballot.Reading) msg.Message {
	switch r.Fault {
	case ballot.NoSuchNumber:
		return msg.New("ballot.fault.number", "Number", r.Unclear)
	case ballot.FitsSeveral:
		return msg.New("ballot.fault.several", "Words", quotedLine(r.Unclear))
	case ballot.NoOrder:
		return msg.New("ballot.fault.order")
	case ballot.Objects:
		return msg.New("ballot.fault.objects")
	case ballot.TooLong:
		return msg.New("ballot.fault.long")
	}
	return msg.New("ballot.fault.none")
}

func doubtAboutVote(d ballot.Doubt) msg.Message {
	switch d {
	case ballot.Worded:
		return msg.New("ballot.doubt.worded")
	case ballot.Misspelt:
		return msg.New("ballot.doubt.misspelt")
	case ballot.NotListed:
		return msg.New("ballot.doubt.not_listed")
	case ballot.TwoOrders:
		return msg.New("ballot.doubt.two_orders")
	case ballot.FromQuote:
		return msg.New("ballot.doubt.from_quote")
	}
	return msg.Message{}
}

// vote is what one mail says. An empty one abstains.
type vote struct {
	ballot.Vote
	entered bool
}

func (v *vote) shown(t *officeTx, c *circular) []msg.Message {
	return append(describeVote(v.Vote, t.ballotPaper(c).names()), msg.New("ballot.or_vote_again"))
}

func (v *vote) record(t *officeTx, c *circular, from respondent) (notice, error) {
	cast, choices := t.voteOf(c, from.player.ID), t.ballotPaper(c).names()
	ranks := len(v.Ranking) > 0 || v.Empty()
	// A mail server stamps whole seconds.
	if ranks && from.arrived.Before(cast.Arrived.Truncate(time.Second)) {
		return notice{}, refusal(append(says("ballot.overtaken"), describeStandingVote(cast.Vote, choices)...))
	}
	cast.Vote = cast.With(v.Vote)
	if v.Empty() {
		cast.Vote = ballot.Vote{}
	}
	if ranks {
		cast.Arrived, cast.Entered = from.arrived, v.entered
	}
	voteTable.Put(t.tx, voteKey(c, cast.Player), cast)
	n := note("ballot.recorded", "Question", c.Title, "Entered", v.entered).adding(describeVote(cast.Vote, choices)...)
	if !c.late(t.now) {
		n = n.adding(msg.New("ballot.may_change", "Closes", c.Closes, "OnPaper", from.player.Email == ""))
	}
	if c.Closed && !v.entered {
		t.sendCount(c, note("ballot.recount", "Question", c.Title, "Name", from.player.Name))
	}
	return n, nil
}

func describeVote(v ballot.Vote, choices []string) (text []msg.Message) {
	for i, p := range v.Ranking {
		name := p.Name(choices)
		switch proposed := p.Choice == 0; i {
		case 0:
			text = append(text, msg.New("ballot.first", "Name", name, "Proposed", proposed))
		case 1:
			text = append(text, msg.New("ballot.second", "Name", name, "Proposed", proposed))
		default:
			text = append(text, msg.New("ballot.later", "Name", name, "Proposed", proposed))
		}
	}
	if len(v.Proposals) > 0 {
		text = append(text, msg.New("ballot.proposed", "Names", v.Proposals))
	}
	if v.Empty() {
		return says("ballot.abstains")
	}
	return text
}

func describeStandingVote(v ballot.Vote, choices []string) []msg.Message {
	if v.Empty() {
		return nil
	}
	return append(says("ballot.stands"), describeVote(v, choices)...)
}

func numberedChoices(choices []string) (lines []msg.Message) {
	for i, name := range choices {
		lines = append(lines, msg.New("ballot.numbered", "Number", i+1, "Name", name))
	}
	return lines
}
