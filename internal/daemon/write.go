package daemon

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strconv"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/tourney"
)

// write renders a notice. If it cannot, the delivery is already rejected, so that the director hears of it.
func (d *Daemon) write(n tourney.Notice) (delivery tourney.Delivery, raw []byte) {
	delivery.Notice = n
	fail := func(cause any) {
		delivery.Fate, delivery.Error = tourney.Rejected, fmt.Sprintf("chesspost could not write the mail: %v", cause)
	}
	defer func() {
		if fault := recover(); fault != nil {
			d.logPanic("writing a mail failed", fault)
			fail(fault)
		}
	}()
	showsTables := n.Topic == tourney.TopicWelcome || n.Topic == tourney.TopicStandings || n.Topic == tourney.TopicRound
	reader := msg.Reader{Language: msg.Language(n.To.MailLanguage)}
	if site := cmp.Or(d.cfg.Site.URL, d.cfg.Web.Public()); site != "" && n.To.Email != "" && showsTables {
		n.Text = append(slices.Clone(n.Text), reader.Say("mail.published_at", "URL", site))
	}
	message, err := reports.Mail(n, Club(d.cfg))
	if err == nil {
		delivery.Subject, delivery.Text = message.Subject, message.Text
		raw, err = mailer.Compose(d.outgoing(n, message))
	}
	if err != nil {
		fail(err)
	}
	return delivery, raw
}

func (d *Daemon) outgoing(n tourney.Notice, message reports.Message) mailer.Outgoing {
	out := mailer.Outgoing{
		From:    mailer.Address{Name: d.cfg.Name, Email: d.cfg.Address},
		To:      mailer.Address{Name: n.To.Name, Email: n.To.Email},
		ReplyTo: mailer.Address{Email: n.Thread.ReplyTo},
		Subject: message.Subject, Date: n.At, Answer: n.Answer, Text: message.Text, HTML: message.HTML,
		MessageID: n.Thread.MessageID, InReplyTo: n.Thread.InReplyTo, References: n.Thread.References,
		Headers: []mailer.Header{
			{Name: "X-Chesspost-Kind", Value: string(n.Topic.Kind())},
			{Name: "Content-Language", Value: msg.Language(n.To.MailLanguage).Code()},
		},
	}
	if message.PGN != nil {
		out.Attachments = []mailer.File{{Name: "games.pgn", ContentType: "application/x-chess-pgn", Data: message.PGN}}
	}
	if n.Game != nil {
		out.Headers = append(out.Headers, mailer.Header{Name: "X-Chesspost-Game", Value: n.Game.ID.String()})
		if n.Topic == tourney.TopicPrompt || n.Topic == tourney.TopicReminder {
			turn := strconv.Itoa(len(n.Game.Turns) + 1)
			out.Headers = append(out.Headers, mailer.Header{Name: "X-Chesspost-Turn", Value: turn})
		}
	}
	if n.Optional {
		// RFC 2369. The subject names this mail, so that the request shows whose it is.
		link := "<mailto:" + url.PathEscape(d.cfg.Address) + "?subject=" + url.PathEscape(n.UnsubscribeSubject()) + ">"
		out.Headers = append(out.Headers, mailer.Header{Name: "List-Unsubscribe", Value: link})
	}
	if n.Topic == tourney.TopicProbe {
		// A probe must be larger than a reply that quotes a prompt, which a nearly full mailbox would turn away.
		padding := bytes.Repeat([]byte("This makes the test as large as a reply.\n"), 1000)
		out.Attachments = []mailer.File{{Name: "padding.txt", ContentType: "text/plain", Data: padding}}
	}
	for _, picture := range message.Pictures {
		out.Inline = append(out.Inline,
			mailer.File{Name: picture.Name, ContentType: "image/png", ContentID: picture.ContentID, Data: picture.PNG})
	}
	return out
}

// WriteTestMail writes a probe to an address, as the daemon would. Its subject ends with mark.
func WriteTestMail(cfg *config.Config, now time.Time, to, mark string) ([]byte, error) {
	delivery, raw := newDaemon(cfg, nil, slog.Default()).write(tourney.Notice{
		Topic: tourney.TopicProbe, At: now,
		To: tourney.Recipient{Email: to}, Thread: tourney.Thread{Tag: mark},
	})
	if delivery.Fate != tourney.Accepted {
		return nil, errors.New(delivery.Error)
	}
	return raw, nil
}
