package demo

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/eventfile"
	"chesspost/internal/sampleplayer"
	"chesspost/internal/textfile"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	guestAddress = "guest@example.org"
	guestID      = "guest"
	// answerTimeout is how long to wait for an answer to a typed line before taking the next.
	answerTimeout = 15 * time.Second
)

// friendly is one game between the guest, who has White, and a sample player.
type friendly struct {
	*club
	player sampleplayer.Player
	out    io.Writer
	id     tourney.GameID
	// replyTo is the mail that a typed line answers, and prompted the turn of the guest's latest prompt.
	replyTo  filedMail
	prompted int
	// typed is the last mail sent from the terminal, and awaited is set until it has an answer.
	typed   []byte
	awaited bool
	over    bool
}

// variantLine checks the variant that was asked for, and returns the line of a tournament file that names it.
func variantLine(key, path string) (string, error) {
	if path == "" {
		variant, err := rules.Lookup(key)
		if err != nil {
			return "", err
		}
		return "variant: " + variant.Key(), nil
	}
	if _, err := eventfile.ReadVariant(path, textfile.Options{}); err != nil {
		return "", err
	}
	path, err := filepath.Abs(path)
	return "variant_file: " + strconv.Quote(path), err
}

func playFriendly(ctx context.Context, c *club, line string, in io.Reader, out io.Writer) error {
	g, err := pairFriendly(c, line)
	if err != nil {
		return err
	}
	variant, err := g.Rules()
	if err != nil {
		return err
	}
	if err := c.startDaemon(ctx); err != nil {
		return err
	}
	imap, smtp := c.servers.IMAP(guestAddress), c.servers.SMTP(guestAddress)
	c.commentary.heading(variant.Name())
	c.commentary.add("You have White against %s. Your mail is shown here, "+
		`and each line that you type is mailed as your reply: a turn, or a word such as "help", "draw" or "resign".`,
		g.Black.Name)
	c.commentary.print(`
Or answer from a mail program on this computer, with these settings:
  Address and username  %s
  Password              %s
  IMAP                  %s, port %d, no encryption
  SMTP                  %s, port %d, no encryption
Ctrl-C stops.`, guestAddress, password, imap.Host, imap.Port, smtp.Host, smtp.Port)

	f := &friendly{club: c, player: sampleplayer.New(rand.Uint64()), out: out, id: g.ID}
	if err := f.play(ctx, in); err != nil && ctx.Err() == nil {
		return err
	}
	// Ctrl-C is an ordinary way to leave a game, so its record is written all the same.
	if err := c.writeOutputs(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	c.printNextSteps("game show "+g.ID.String(), "game journal "+g.ID.String())
	return nil
}

// pairFriendly starts the game. The draw decides the colours, so it is repeated until the guest has White.
func pairFriendly(c *club, line string) (tourney.Game, error) {
	create, err := c.writeEvent(friendlyName, line)
	for err == nil {
		if err = c.do(create, tourney.StartEvent{Event: create.Settings.ID}); err != nil {
			break
		}
		var games []tourney.Game
		if games, err = c.office.Games(time.Now(), create.Settings.ID); err != nil {
			break
		}
		if games[0].White.ID == guestID {
			return games[0], nil
		}
		err = c.resetDatabase()
	}
	return tourney.Game{}, err
}

// play takes a line only when the guest is to move and has seen the answer to the last,
// so that piped input means the same as typed.
func (f *friendly) play(ctx context.Context, in io.Reader) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines := readLines(ctx, in)
	for promptShown := false; !f.over; {
		g, err := f.office.Game(time.Now(), f.id)
		if err != nil {
			return err
		}
		var next <-chan string
		var timeout <-chan time.Time
		if f.awaited {
			timeout = time.After(answerTimeout)
		} else if g.Status == tourney.Playing && f.prompted > len(g.Turns) {
			next = lines
			if !promptShown {
				fmt.Fprint(f.commentary.out, "\nType your reply: ")
			}
			promptShown = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			f.commentary.print("No answer has come to that.")
			f.awaited = false
		case line, more := <-next:
			promptShown = false
			if !more {
				f.commentary.print("\nThe input has ended, so the game is left unfinished.")
				return nil
			}
			if line != "" {
				f.typed, err = f.reply(ctx, f.replyTo, line)
				f.awaited = true
			}
		case <-f.arrived:
			for _, m := range f.collect() {
				promptShown = promptShown && m.To != guestAddress
				if err := f.read(ctx, m); err != nil {
					return err
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readLines passes on the input's lines, and closes the channel at its end.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for input := bufio.NewScanner(in); input.Scan(); {
			select {
			case lines <- strings.Trim(input.Text(), " \t\r\ufeff"):
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (f *friendly) read(ctx context.Context, m filedMail) error {
	kind := tourney.Kind(m.Kind)
	switch {
	case m.From == guestAddress:
		if f.typed == nil || !bytes.HasSuffix(m.Raw, f.typed) {
			f.commentary.print("\nA reply has come from your mail program.")
		}
	case m.From != clubAddress:
	case m.To == guestAddress:
		fmt.Fprintf(f.out, "\n%s\nFrom: %s\nSubject: %s\n\n%s\n",
			strings.Repeat("=", 72), m.From, m.Subject, strings.TrimSpace(m.Text))
		f.awaited, f.over = false, f.over || kind == tourney.KindResult
		if kind == tourney.KindPrompt {
			f.prompted = m.Turn
		}
		switch kind {
		case tourney.KindPrompt, tourney.KindRefusal, tourney.KindConfirm, tourney.KindHeld:
			f.replyTo = m
		}
	case kind == tourney.KindPrompt:
		return f.answer(ctx, m)
	}
	return nil
}

// answer has the sample player move, or accept a draw if it is behind.
func (f *friendly) answer(ctx context.Context, m filedMail) error {
	g, err := f.game(m)
	if err != nil || g.Status != tourney.Playing || m.Turn != len(g.Turns)+1 {
		return err
	}
	p, err := g.Position(len(g.Turns))
	if err != nil {
		return err
	}
	text := "draw"
	if g.DrawOffer == nil || sampleplayer.Lead(p, g.ToMove) > 0 {
		text = p.Variant().Join(f.player.Choose(ctx, p, false))
	}
	_, err = f.reply(ctx, m, text)
	return err
}
