package doctor

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"mime"
	"net/mail"
	"strings"
	"time"

	"chesspost/internal/daemon"
	"chesspost/internal/msg"
	"chesspost/mailer"
)

// watched is a folder that the daemon polls, and the first UID not yet looked at.
type watched struct {
	mailer.Folder
	next uint32
}

func (c *checker) checkDelivery(ctx context.Context, inbox *mailer.Inbox, sender *mailer.Sender) {
	folders := c.checkFolders(ctx, inbox)
	if len(folders) == 0 {
		return
	}

	// The mark goes in the subject, as some providers replace the Message-ID.
	mark, sent := rand.Text(), time.Now()
	if err := c.sendTestMail(ctx, sender, c.cfg.Address, mark); err != nil {
		c.fail("sending", err)
		return
	}
	c.pass("sending", "a test mail to %s was accepted", c.cfg.Address)
	c.checkOutside(ctx, sender)

	found, err := findMail(ctx, inbox, folders, mark)
	for err == nil && found == nil && time.Since(sent) < c.wait {
		if err = inbox.Wait(ctx, min(time.Second, c.wait), nil); err == nil {
			found, err = findMail(ctx, inbox, folders, mark)
		}
	}
	switch {
	case err != nil:
		c.fail("delivery", err)
	case found == nil:
		c.fail("delivery", fmt.Errorf("the test mail did not arrive within %s", msg.English.Span(c.wait)),
			"Check that the mailbox is not full, that address is the one that imap.username opens, "+
				"and that no filter or forwarding takes mail away. For a slow provider, give a longer --wait.")
	default:
		c.judgeArrival(found, sent)
		c.checkSearchFinds(ctx, inbox, found.folder, sent, mark)
	}
}

func (c *checker) sendTestMail(ctx context.Context, sender *mailer.Sender, to, mark string) error {
	raw, err := daemon.WriteTestMail(c.cfg, time.Now(), to, mark)
	if err != nil {
		return err
	}
	return sender.Send(ctx, c.cfg.Address, to, raw)
}

// checkOutside writes to another address only if asked. A blocked account can often still write to itself.
func (c *checker) checkOutside(ctx context.Context, sender *mailer.Sender) {
	if c.outside == "" {
		example := c.cfg.Director
		if _, domain, _ := strings.Cut(c.cfg.Address, "@"); strings.HasSuffix(example, "@"+domain) {
			example = "ADDRESS"
		}
		c.report(Finding{Verdict: Skipped, Check: "outside", Text: "mail to other domains was not tried, " +
			"and a provider may block only that; try it with chesspost doctor --to " + example})
	} else if err := c.sendTestMail(ctx, sender, c.outside, rand.Text()); err != nil {
		c.fail("outside", err)
	} else {
		c.pass("outside", "a test mail to %s was accepted; see that it arrives there", c.outside)
	}
}

// arrival is the test mail as it came back.
type arrival struct {
	folder mailer.Folder
	header mail.Header
	time   time.Time
}

// findMail looks once through what is new in each folder. It returns a nil arrival if the mail is not there.
func findMail(ctx context.Context, inbox *mailer.Inbox, folders []*watched, mark string) (*arrival, error) {
	const headBytes = 64 << 10
	for _, folder := range folders {
		if _, err := inbox.Select(ctx, folder.Name); err != nil {
			return nil, err
		}
		entries, err := inbox.List(ctx, folder.next)
		if err != nil {
			return nil, err
		}
		fetched, err := inbox.Fetch(ctx, entries, headBytes)
		if err != nil {
			return nil, err
		}
		for _, candidate := range fetched {
			folder.next = candidate.UID + 1
			message, err := mail.ReadMessage(bytes.NewReader(candidate.Raw))
			if err == nil && isTestMail(message.Header, mark) {
				return &arrival{folder.Folder, message.Header, candidate.Arrived}, nil
			}
		}
	}
	return nil, nil
}

func isTestMail(header mail.Header, mark string) bool {
	subject, err := new(mime.WordDecoder).DecodeHeader(header.Get("Subject"))
	// A bounce may repeat the subject, but not our header.
	return err == nil && strings.Contains(subject, mark) && header.Get("X-Chesspost-Kind") != ""
}

func (c *checker) judgeArrival(found *arrival, sent time.Time) {
	c.pass("delivery", "it was read back from %s after %.1f s", found.folder.Name, time.Since(sent).Seconds())
	if found.folder.Role == mailer.RoleJunk {
		c.note("delivery", "it was taken for junk, and players' providers may do the same; "+
			"have the domain's SPF and DKIM checked")
	}
	// Deadlines are set by this machine's clock, and replies are timed by the server's.
	const tolerated = 2 * time.Minute
	if gap := max(sent.Sub(found.time), time.Until(found.time)); gap > tolerated {
		c.fail("clock", fmt.Errorf("this machine's clock and the mail server's differ by %s", msg.English.Span(gap)),
			"Set the wrong clock right and keep it so (NTP), or players gain or lose that much at every deadline.")
	} else {
		c.pass("clock", "this machine and the mail server agree on the time")
	}
	stamp, _, _ := strings.Cut(found.header.Get("Authentication-Results"), ";")
	if words := strings.Fields(stamp); len(words) > 0 && !c.cfg.ParseOptions().Heeds(stamp) {
		c.note("senders", "the provider signs its checks of senders as %q; "+
			"give that as imap.authserv_id to have them heeded", words[0])
	}
}
