package demo

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/sampleplayer"
	"chesspost/internal/weblink"
	"chesspost/tourney"
)

const sampleLetter = "I am moving house next month. Should I ask for leave now, or when I know the dates?"

// freeAddress finds a port on loopback that nothing uses.
func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// serveSeason serves a club in mid-season until ctx ends. Each line of input gets new links.
func serveSeason(ctx context.Context, c *club, in io.Reader, out io.Writer) error {
	c.commentary.print("Setting up a sample club in mid-season. Nothing leaves this computer.")
	opponents := &friendly{club: c, player: sampleplayer.New(rand.Uint64())}
	if err := (season{c, opponents.player}).prepare(ctx); err != nil {
		return err
	}
	if err := c.startDaemon(ctx); err != nil {
		return err
	}
	if err := opponents.attend(ctx, readLines(ctx, in), out); ctx.Err() == nil {
		return err
	}
	return nil // Ctrl-C is the way to leave
}

// attend prints the links once the director has something of each kind to see to, and answers the guest's turns.
func (f *friendly) attend(ctx context.Context, lines <-chan string, out io.Writer) (err error) {
	letter := mailclient.Draft{From: "ann@example.org", To: clubAddress, Text: sampleLetter}
	for ticks, wrote := time.Tick(checkEvery), false; err == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
			if f.directorHasWork() {
				ticks, err = nil, f.printLinks(out)
			}
		case _, more := <-lines:
			if !more {
				lines = nil
			} else if ticks == nil {
				err = f.printLinks(out)
			}
		case <-f.arrived:
			if !wrote { // mail that is there before the first poll would get no answer
				wrote, err = true, f.playersSMTP.Send(ctx, letter.From, letter.To, letter.Bytes())
			}
			for _, m := range f.collect() {
				err = cmp.Or(err, f.react(ctx, m))
			}
		}
	}
	return err
}

// directorHasWork reports whether the letter, the call for a ruling and the stuck mail are all there.
func (c *club) directorHasWork() bool {
	var letter, call bool
	for _, m := range c.mails {
		if m.To == directorAddress {
			letter, call = letter || m.Says("moving house"), call || m.Game != ""
		}
	}
	unsent, _ := c.office.Outbox() // the pages will show any fault
	return letter && call && !slices.ContainsFunc(unsent, func(u tourney.Unsent) bool { return !u.Failed })
}

// react has the guest's opponents move and agree, and shows a link that someone has asked for by mail.
func (f *friendly) react(ctx context.Context, m filedMail) error {
	if link := weblink.SignIn(f.cfg.Web.URL, ""); strings.Contains(m.Text, link) {
		_, rest, _ := strings.Cut(m.Text, link)
		f.commentary.print("\nA link has been mailed to %s:\n  %s", m.To, link+strings.Fields(rest)[0])
	}
	if m.Game == "" || m.To == guestAddress || m.To == directorAddress {
		return nil
	}
	g, err := f.game(m)
	switch kind := tourney.Kind(m.Kind); {
	case err != nil, g.White.ID != guestID && g.Black.ID != guestID:
	case kind == tourney.KindPrompt:
		err = f.answer(ctx, m)
	case kind == tourney.KindConfirm:
		_, err = f.reply(ctx, m, "yes")
	}
	return err
}

func (c *club) printLinks(out io.Writer) error {
	for _, who := range [][2]string{{"As the controller", directorAddress}, {"As a player", guestAddress}} {
		secret, err := c.office.SignInLink(time.Now(), who[1])
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n%s:\n  %s\n", who[0], weblink.SignIn(c.cfg.Web.URL, secret))
	}
	fmt.Fprintf(out, "\nThe public site:\n  %s/\n", c.cfg.Web.URL)
	c.commentary.print("\nYour opponents answer each turn. A link works once: press Enter for new ones. Ctrl-C stops.")
	return nil
}
