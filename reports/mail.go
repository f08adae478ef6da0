package reports

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Message is a mail without its headers.
type Message struct {
	Subject string
	// Text and HTML say the same. Both are harmless when a reply quotes them in full.
	Text, HTML string
	// Pictures are to be sent inline with the HTML.
	Pictures []Picture
	// PGN, if set, is a file to attach.
	PGN []byte
}

// Picture is a board that a message's HTML refers to as cid:ContentID.
type Picture struct {
	Name string
	// ContentID is without angle brackets.
	ContentID string
	PNG       []byte
}

// Mail writes the mail that tells a notice. It is safe for concurrent use.
func Mail(n tourney.Notice, club Club) (Message, error) {
	d, err := draftMail(n, club)
	if err != nil {
		return Message{}, err
	}
	if n.To.SharesAddress {
		var first body.Body
		first.Add(body.Paragraph, d.say("mail.shared_address", "Name", d.recipientName()))
		d.Body = append(first, d.Body...)
	}
	opening := body.Opening{Preview: d.preview(), Language: d.reader.Language, RepliesComeToUs: !d.passesOnLetter()}
	page, pictures, err := d.HTML(opening)
	if err != nil {
		return Message{}, fmt.Errorf("write notice %d: %w", n.ID, err)
	}
	message := Message{Subject: d.subject(), Text: d.Text(opening), HTML: page}
	for _, picture := range pictures {
		message.Pictures = append(message.Pictures, Picture(picture))
	}
	if n.Topic == tourney.TopicPGN {
		var file bytes.Buffer
		if err := WritePGN(&file, n.Games, club); err != nil {
			return Message{}, fmt.Errorf("write notice %d: %w", n.ID, err)
		}
		message.PGN = file.Bytes()
	}
	return message, nil
}

// The longest that names and titles are shown, in letters.
const (
	longestEventName  = 60
	longestPlayerName = 40
	longestTitle      = 80
)

// subjectBrackets keeps a name from passing for the tag that proves a reply.
var subjectBrackets = strings.NewReplacer("[", "(", "]", ")")

// subject is the same for all of a player's mails about one game, so that they thread.
func (d *draft) subject() string {
	source := describe.Shorten(cmp.Or(d.eventName(), describe.Line(d.club.Name), "chesspost"), longestEventName)
	lead, rest := source, describe.Shorten(d.title, longestTitle)
	switch g := d.n.Game; {
	case g == nil || d.n.Side == nil:
	case d.n.Thread.GameFirst:
		opponent := subjectName(g.Seat(d.n.Side.Other()))
		lead, rest = d.say("mail.game_against", "Game", g.ID, "Opponent", opponent), source
	default:
		rest = d.say("mail.pairing", "Game", g.ID, "White", subjectName(g.White), "Black", subjectName(g.Black))
	}
	if d.n.To.SharesAddress { // after the brackets, which mail programs pass over when they thread by subject
		rest = d.say("mail.subject_for", "Name", describe.Shorten(d.n.To.Name, longestPlayerName), "Subject", rest)
	}
	subject := "[" + subjectBrackets.Replace(lead) + "] " + subjectBrackets.Replace(rest)
	return strings.TrimSpace(subject + " " + describe.Line(d.n.Thread.Tag))
}

func (d *draft) recipientName() string { return describe.Line(d.n.To.Name) }

func nameOf(seat tourney.Seat) string { return table.Name(seat) }

// subjectName is short, to leave room for the tag, and stays the same when a namesake enters.
func subjectName(seat tourney.Seat) string {
	return cmp.Or(describe.Shorten(seat.Name, longestPlayerName), describe.Line(string(seat.ID)))
}

func (d *draft) pairing(g tourney.Game) string {
	return d.say("mail.pairing", "Game", g.ID, "White", nameOf(g.White), "Black", nameOf(g.Black))
}

// signOff says where a mail comes from and whom to ask.
func (d *draft) signOff() {
	var about, director string
	if g := d.n.Game; g != nil && g.Round > 0 {
		about = d.say("rounds.about_game", "Pairing", d.pairing(*g), "Event", d.eventName(),
			"Stage", describe.Shorten(g.Stage, longestEventName), "Round", g.Round)
	} else if g != nil {
		about = d.say("mail.about_game", "Pairing", d.pairing(*g), "Event", d.eventName())
	}
	if d.n.Topic.Kind() != tourney.KindDirector {
		director = d.club.Director
	}
	if d.n.Optional && !d.paper {
		d.tell(body.Small, "mail.how_to_unsubscribe")
	}
	d.Add(body.Small, about, d.say("mail.sent_by", "Club", d.club.Name, "Director", director))
}
