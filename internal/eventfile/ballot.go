package eventfile

import (
	"errors"
	"time"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// Ballot is a ballot's file that has been read. Pass the office's errors through [List.Locate].
type Ballot struct {
	Request tourney.CreateBallot
	List
}

type ballotDocument struct {
	ID       string   `yaml:"id"`
	Question string   `yaml:"question"`
	Choices  []string `yaml:"choices"`
	Closes   string   `yaml:"closes"`
	Event    string   `yaml:"event"`
	Notes    string   `yaml:"notes"`
}

// ReadBallot reads a ballot's file. A date in it means the end of that day in zone.
func ReadBallot(path string, zone *time.Location, decoding textfile.Options) (*Ballot, error) {
	var doc ballotDocument
	source, err := yamlfile.Read(path, decoding, &doc)
	if err != nil {
		return nil, err
	}
	in := section{file: source, zone: zone}
	b := &Ballot{List: List{source: source}, Request: tourney.CreateBallot{
		ID: tourney.BallotID(oneLine(doc.ID)), Question: doc.Question, Choices: doc.Choices,
		Closes: in.moment("closes", doc.Closes), Event: tourney.EventID(oneLine(doc.Event)), Notes: doc.Notes,
	}}
	b.warn(source.Warning)
	return b, errors.Join(in.faults...)
}
