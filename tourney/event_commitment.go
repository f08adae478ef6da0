package tourney

import (
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
)

// Commitment is what is announced before a draw.
type Commitment struct {
	Hash   string    `json:"hash"`   // SHA-256 of the secret, in hex
	Source string    `json:"source"` // where the public number will come from
	At     time.Time `json:"at"`
}

// CommitDraw fixes the secret of the next stage's draw and announces its hash, with the
// Source of the public number that will be mixed in, such as a named lottery draw.
type CommitDraw struct {
	Event  EventID
	Source string
}

// nextSecret is the same however often it is asked for, so that neither a dry run
// nor a restored backup can throw the dice again.
func (t *eventTx) nextSecret(e *event) string {
	return hashOf(t.state.Secret.DrawSeed(string(e.id()), e.Begun+1))
}

func (r CommitDraw) apply(t *officeTx) error {
	e := t.event(r.Event)
	source := english.OneLine(r.Source)
	switch c := e.Commitment; {
	case e.Begun == len(e.Settings.plans()):
		return refused("lots.all_drawn", "Event", e.id())
	case c != nil:
		return refused("lots.announced_already", "When", c.At, "Hash", c.Hash, "Source", c.Source)
	case source == "" || len(source) > longestPostal:
		return refused("lots.needs_source")
	}
	e.Commitment = &Commitment{Hash: hashOf(t.nextSecret(e)), Source: source, At: t.now}
	t.changedEvent(e)
	t.tellEntrants(e, noteOf(e.announcement()))
	t.say("lots.committed", "Hash", e.Commitment.Hash, "Source", source)
	t.warn("lots.publish")
	return nil
}

// announcement tells of the event's commitment.
func (e *event) announcement() msg.Message {
	return msg.New("lots.announcement",
		"Stage", e.plan(e.Begun).title(), "Hash", e.Commitment.Hash, "Source", e.Commitment.Source)
}

// revelation gives the secret of a draw that was announced.
func (d Draw) revelation() []msg.Message {
	if d.Commitment == nil {
		return nil
	}
	return says("lots.revealed", "Public", d.Public, "Secret", d.Secret)
}
