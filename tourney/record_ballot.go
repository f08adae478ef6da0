package tourney

import (
	"time"

	"chesspost/tourney/internal/ballot"
	"chesspost/tourney/internal/store"
)

// ballotPaper is what a ballot asks. The question is its circular's title.
type ballotPaper struct {
	Choices []choiceName `json:"choices"`
	Notes   string       `json:"notes,omitempty"`
}

// choiceName stays as it is when a member who has that name is forgotten.
type choiceName string

func (p *ballotPaper) names() (names []string) {
	for _, name := range p.Choices {
		names = append(names, string(name))
	}
	return names
}

// castVote is a member's vote as it stands. It is empty if they have taken it back.
type castVote struct {
	ballot.Vote
	Player PlayerID `json:"player"`
	// Arrived is when its ranking came, or the word to abstain.
	Arrived time.Time `json:"arrived,omitzero"`
	// Entered is set if the director gave that for them.
	Entered bool `json:"entered,omitempty"`
}

func ballotRef(id BallotID) circularRef { return circularRef{TopicBallot, circularID(id)} }

func voteKey(c *circular, p PlayerID) store.Key { return c.Ref.key() + store.Text(p) }

func (t *recordTx) ballotPaper(c *circular) *ballotPaper { return ballotTable.Get(t.tx, c.Ref.key()) }

func (t *recordTx) voteOf(c *circular, p PlayerID) castVote {
	if v := voteTable.Get(t.tx, voteKey(c, p)); v != nil {
		return *v
	}
	return castVote{Player: p}
}

// votesIn returns those that count, in order of the voters' ids.
func (t *recordTx) votesIn(c *circular) (votes []castVote) {
	for _, v := range voteTable.Under(t.tx, c.Ref.key()) {
		if !v.Empty() {
			votes = append(votes, *v)
		}
	}
	return votes
}

// moveVotes gives a person's votes to their stand-in, so that forgetting them changes no count.
func (t *recordTx) moveVotes(from, to PlayerID) {
	for _, c := range t.circulars(TopicBallot) {
		if v := t.voteOf(&c, from); !v.Empty() {
			v.Player = to
			voteTable.Put(t.tx, voteKey(&c, to), v)
		}
	}
}
