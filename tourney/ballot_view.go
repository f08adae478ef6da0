package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/ballot"
)

// Ballot is a question on which members rank some choices.
type Ballot struct {
	ID       BallotID `json:"id"`
	Question string   `json:"question"`
	Choices  []string `json:"choices"`
	Notes    string   `json:"notes,omitempty"`
	// Event is set if only its players may vote.
	Event  EventID   `json:"event,omitempty"`
	Closes time.Time `json:"closes"`
}

// BallotCount is a ballot with its votes.
type BallotCount struct {
	Ballot
	// Closed is set once it has closed and all the mail that came in time has been read.
	Closed bool `json:"closed,omitempty"`
	// Electorate is how many members may vote.
	Electorate int `json:"electorate"`
	// Tallies are in the order of Choices. Proposals are the voters' own, with the best supported first.
	Tallies   []Tally `json:"tallies"`
	Proposals []Tally `json:"proposals,omitempty"`
	Votes     []Vote  `json:"votes,omitempty"`
	// Unconfirmed names the members whose latest vote awaits their "yes".
	Unconfirmed []string `json:"unconfirmed,omitempty"`
}

// Tally is the support for one choice.
type Tally struct {
	Name   string `json:"name"`
	First  int    `json:"first"`
	Second int    `json:"second"`
	// Named counts the voters who have ranked it anywhere, or proposed it.
	Named int `json:"named"`
}

// Vote is how one member has voted.
type Vote struct {
	Player PlayerID `json:"player"`
	// Name is empty if they have been forgotten.
	Name      string   `json:"name,omitempty"`
	Ranking   []string `json:"ranking,omitempty"`
	Proposals []string `json:"proposals,omitempty"`
	// Entered is set if the director gave the ranking for them.
	Entered bool `json:"entered,omitempty"`
}

// Ballots returns every ballot, the newest first.
func (o *Office) Ballots() ([]BallotCount, error) {
	return query(o, time.Time{}, func(t *officeTx) (all []BallotCount) {
		circulars := t.circulars(TopicBallot)
		slices.SortStableFunc(circulars, func(a, b circular) int { return b.Created.Compare(a.Created) })
		for _, c := range circulars {
			all = append(all, t.countBallot(&c))
		}
		return all
	})
}

// Ballot returns one ballot, or a [*NotFoundError].
func (o *Office) Ballot(id BallotID) (BallotCount, error) {
	return query(o, time.Time{}, func(t *officeTx) BallotCount { return t.countBallot(t.circular(ballotRef(id))) })
}

func (t *officeTx) viewBallot(c *circular) Ballot {
	paper := t.ballotPaper(c)
	return Ballot{BallotID(c.Ref.ID), c.Title, paper.names(), paper.Notes, c.Event, c.Closes}
}

func (t *officeTx) countBallot(c *circular) BallotCount {
	count := BallotCount{
		Ballot: t.viewBallot(c), Closed: c.Closed, Electorate: len(t.audience(c)), Unconfirmed: t.unconfirmedVoters(c),
	}
	var votes []ballot.Vote
	for _, cast := range t.votesIn(c) {
		view := Vote{Player: cast.Player, Proposals: cast.Proposals, Entered: cast.Entered}
		p := t.findPlayer(cast.Player)
		if p != nil && !p.Forgotten {
			view.Name = p.Name
		}
		if p == nil || !t.mayRespond(c, p) { // they could when they voted
			count.Electorate++
		}
		for _, pick := range cast.Ranking {
			view.Ranking = append(view.Ranking, pick.Name(count.Choices))
		}
		votes, count.Votes = append(votes, cast.Vote), append(count.Votes, view)
	}
	named := func(tallies []ballot.Tally) (views []Tally) {
		for _, tally := range tallies {
			views = append(views, Tally{tally.Name(count.Choices), tally.First, tally.Second, tally.Named})
		}
		return views
	}
	listed, proposed := ballot.Count(len(count.Choices), votes)
	count.Tallies, count.Proposals = named(listed), named(proposed)
	return count
}

// Ranked returns the tallies with the most first choices first, and then by second choices.
func (c BallotCount) Ranked() []Tally {
	return slices.SortedStableFunc(slices.Values(c.Tallies), func(a, b Tally) int {
		return ballot.ByMerit(ballot.Tally{First: a.First, Second: a.Second},
			ballot.Tally{First: b.First, Second: b.Second})
	})
}

func (t *officeTx) unconfirmedVoters(c *circular) (names []string) {
	listed := map[PlayerID]bool{}
	for _, p := range t.unconfirmedResponses(c) {
		if !listed[p.Player] && p.Arrived.After(t.voteOf(c, p.Player).Arrived) {
			listed[p.Player], names = true, append(names, t.player(p.Player).Name)
		}
	}
	return names
}

// sendCount adds a ballot's count to an alert, and sends that.
func (t *officeTx) sendCount(c *circular, n notice) {
	count := t.countBallot(c)
	n = n.adding(msg.New("ballot.turnout", "Count", len(count.Votes), "Of", count.Electorate))
	for _, tally := range count.Ranked() {
		n = n.adding(msg.New("ballot.tally", "Name", tally.Name, "First", tally.First, "Second", tally.Second))
	}
	for _, tally := range count.Proposals {
		n = n.adding(msg.New("ballot.proposal_tally",
			"Name", tally.Name, "Count", tally.Named, "First", tally.First, "Second", tally.Second))
	}
	if names := count.Unconfirmed; names != nil {
		n = n.adding(msg.New("ballot.unconfirmed", "Names", names))
	}
	t.alert(nil, n.adding(msg.New("ballot.how_to_invite", "ID", count.ID)))
}
