package mailer

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/emersion/go-smtp"
)

// command is one of the three that come before a mail's content.
type command struct {
	stage smtpStage
	line  string
	want  int
}

func (s *Sender) offers(extension string) bool {
	offered, _ := s.client.Extension(extension)
	return offered
}

func (s *Sender) envelope(from, to string, size int) []command {
	mail := "MAIL FROM:<" + from + ">"
	if s.offers("8BITMIME") {
		mail += " BODY=8BITMIME"
	}
	if s.offers("SIZE") {
		mail += " SIZE=" + strconv.Itoa(size)
	}
	if !isASCII(from + to) {
		mail += " SMTPUTF8"
	}
	return []command{
		{senderStage, mail, 250}, {recipientStage, "RCPT TO:<" + to + ">", 25}, {contentStage, "DATA", 354},
	}
}

// submit makes one attempt. A failure comes with the stage of the first command that failed.
func (s *Sender) submit(ctx context.Context, from, to string, raw []byte) (smtpStage, *Failure) {
	l, d := s.link, s.dialogue
	if !isASCII(from+to) && !s.offers("SMTPUTF8") {
		return senderStage, failf(Rejected, "Ask for an address in plain letters.",
			"%s cannot send to or from an address with letters beyond ASCII, as in %s", l, to)
	}
	commands, pipelined := s.envelope(from, to, len(raw)), s.offers("PIPELINING")
	var accepted atomic.Int32 // counts commands; after a timeout it is read while the exchange still runs
	err := l.do(ctx, func() error {
		if pipelined {
			for _, c := range commands {
				d.say(c.line)
			}
		}
		for _, c := range commands {
			if !pipelined {
				d.say(c.line)
			}
			if _, err := d.reply(c.want); err != nil {
				return err
			}
			accepted.Add(1)
			l.advance()
		}
		return l.writeContent(d, raw)
	})
	if err == nil {
		return contentStage, nil
	}
	at := min(int(accepted.Load()), len(commands)-1)
	var unanswered []command
	if pipelined {
		unanswered = commands[at+1:]
	}
	failure := l.smtpFailure(commands[at].stage, to, err)
	reusable := failure.Kind == Temporary || failure.Kind == Rejected || failure.Kind == Refused
	if !reusable || l.do(ctx, func() error { return d.reset(unanswered) }) != nil {
		l.close()
	}
	return commands[at].stage, failure
}

// writeContent sends the final dot only after the whole mail, or the server would accept half of one.
func (l *link) writeContent(d *dialogue, raw []byte) error {
	content := d.out.DotWriter()
	for piece := range slices.Chunk(raw, transferStep) {
		if _, err := content.Write(piece); err != nil {
			return err
		}
		l.advance()
	}
	if err := content.Close(); err != nil {
		return err
	}
	_, err := d.reply(250)
	return err
}

// reset gives up a mail. The commands that were sent behind the one that failed must have failed too:
// a server that has taken DATA all the same would read RSET as content, and only hanging up is safe.
func (d *dialogue) reset(unanswered []command) error {
	for _, c := range unanswered {
		if _, err := d.reply(c.want); err == nil {
			return errors.New("the server went on with a mail that it had refused")
		} else if !errors.As(err, new(*smtp.SMTPError)) {
			return err
		}
	}
	_, err := d.ask("RSET", 250)
	return err
}
