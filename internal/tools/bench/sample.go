package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"chesspost/internal/config"
	"chesspost/internal/daemon"
	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/rig"
	"chesspost/mailer"
	"chesspost/reports"
	"chesspost/rules"
	"chesspost/tourney"
)

// A sample event is Progressive Fischer Random in five groups of five, with two games for each pair.
const (
	groupSize    = 5
	eventPlayers = 25
	eventGames   = 100
	allPlayers   = 250
	mostClubs    = 12 // each has a mailbox of its own
)

func clubUser(i int) string   { return fmt.Sprint("club", i) }
func playerUser(i int) string { return fmt.Sprint("player", i) }

func sampleEntrant(number int) tourney.Entrant {
	user := playerUser(number)
	return tourney.Entrant{
		ID: tourney.PlayerID(user), Name: fmt.Sprint("Sample Player ", number), Email: mailstack.Address(user),
	}
}

// sample is a club's database, made or changed through the public API of tourney.
type sample struct {
	cfg    *config.Config
	office *tourney.Office
	random *rand.Rand
	events int
}

// move is a player's reply with a turn, ready to send.
type move struct {
	game tourney.GameID
	// turn counts the game's turns, this one included.
	turn     int
	from     string
	opponent string
	raw      []byte
}

// sampleClub is an installation with the web on.
type sampleClub struct {
	*rig.Club
	web *url.URL
}

// startServing starts the daemon, and waits for the front page, before which it reads every event.
// It returns how long that page took.
func (c *sampleClub) startServing(ctx context.Context) (d *rig.Daemon, took time.Duration, err error) {
	if d, err = c.Start(ctx); err != nil {
		return nil, 0, err
	}
	if err = d.AwaitLog(ctx, "serving the web", 1); err == nil {
		_, took, err = newBrowser().fetch(ctx, http.MethodGet, c.web.String())
	}
	if err != nil {
		d.Kill()
	}
	return d, took, err
}

// newClub gives out the next mailbox, with a database that fill has made.
func (b *bench) newClub(fill func(*sample) error) (*sampleClub, error) {
	user := clubUser(int(b.clubs.Add(1)) - 1)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	web := &url.URL{Scheme: "http", Host: free.Addr().String()}
	club := &sampleClub{rig.NewClub(b.binary, filepath.Join(b.dir, user), b.stack, user, mailer.TLS), web}
	// The daily backup would run as each daemon starts, in the midst of the measure.
	club.More = fmt.Sprintf("backup: {every: 0}\nweb: {listen: '%s', url: '%s'}", web.Host, web)
	if err := errors.Join(free.Close(), club.WriteConfig()); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(b.scratch, "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	s, err := openSample(club, scratch)
	if err != nil {
		return nil, err
	}
	defer s.office.Close()
	if err := errors.Join(fill(s), os.MkdirAll(dataDir(club), 0o700)); err != nil {
		return nil, err
	}
	return club, s.office.Backup(databasePath(club))
}

// clubWithMoves makes a club whose games have had some turns, and the replies that play the next in each.
func (b *bench) clubWithMoves(ctx context.Context, games, turns int) (club *sampleClub, moves []move, err error) {
	club, err = b.newClub(func(s *sample) error {
		moves, err = s.awaitMoves(ctx, games, turns)
		return err
	})
	return club, moves, err
}

func dataDir(club *sampleClub) string { return filepath.Join(club.Dir, "data") }

func databasePath(club *sampleClub) string {
	return daemon.DatabasePath(&config.Config{DataDir: dataDir(club)})
}

func openSample(club *sampleClub, dir string) (*sample, error) {
	cfg, err := config.Load(club.ConfigFile())
	if err != nil {
		return nil, err
	}
	cfg.DataDir = dir
	office, err := daemon.OpenOffice(cfg, true)
	return &sample{cfg: cfg, office: office, random: rand.New(rand.NewPCG(1, 2))}, err
}

func (s *sample) do(r tourney.Request) error { return carryOut(s.office, time.Now(), r) }

func carryOut(office *tourney.Office, now time.Time, r tourney.Request) error {
	outcome, err := office.Do(now, r)
	if err == nil && outcome.Refused != "" {
		err = errors.New(outcome.Refused)
	}
	return err
}

// addGames starts events that hold so many games, and hands each game to play.
func (s *sample) addGames(ctx context.Context, games int, play func(tourney.Game) error) error {
	for range games / eventGames {
		settings := tourney.DefaultSettings()
		settings.ID = tourney.EventID(fmt.Sprint("sample-", s.events))
		settings.Name = fmt.Sprint("Sample Event ", s.events)
		settings.Variant, settings.Start = "progressive", "fischer"
		settings.Stages = []tourney.StagePlan{{Name: "Groups", GroupSize: groupSize, Advance: 1}, {Name: "Final"}}
		entrants := make([]tourney.Entrant, eventPlayers)
		for i := range entrants {
			entrants[i] = sampleEntrant((s.events*eventPlayers + i) % allPlayers)
		}
		s.events++
		create := tourney.CreateEvent{Settings: settings, Entrants: entrants}
		if err := errors.Join(ctx.Err(), s.do(create), s.do(tourney.StartEvent{Event: settings.ID})); err != nil {
			return err
		}
		if play == nil {
			continue
		}
		started, err := s.office.Games(time.Now(), settings.ID)
		if err != nil {
			return err
		}
		for _, g := range started {
			if err := play(g); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sample) chooseTurn(g tourney.Game) (rules.Turn, error) {
	position, err := g.Position(len(g.Turns))
	if err != nil {
		return rules.Turn{}, err
	}
	return rig.QuietTurn(position, s.random)
}

// playTurns enters some random turns.
func (s *sample) playTurns(g tourney.Game, turns int) error {
	for range turns {
		turn, err := s.chooseTurn(g)
		if err != nil {
			return err
		}
		if err := s.do(tourney.EnterTurn{Game: g.ID, Turn: turn.String()}); err != nil {
			return err
		}
		g.Turns = append(g.Turns, tourney.Turn{State: turn.After.State()})
	}
	return nil
}

// awaitMoves adds games that have had some turns, and returns the replies to their prompts.
func (s *sample) awaitMoves(ctx context.Context, games, turns int) (moves []move, err error) {
	if err := s.addGames(ctx, games, func(g tourney.Game) error { return s.playTurns(g, turns) }); err != nil {
		return nil, err
	}
	err = s.emptyOutbox(func(prompt *tourney.Delivery) error {
		n := prompt.Notice
		message, err := reports.Mail(n, daemon.Club(s.cfg))
		if err != nil {
			return err
		}
		prompt.Subject, prompt.Text = message.Subject, message.Text
		turn, err := s.chooseTurn(*n.Game)
		if err != nil {
			return err
		}
		mail := mailclient.Mail{
			From: s.cfg.Address, To: n.To.Email, Subject: message.Subject, Text: message.Text,
			MessageID: n.Thread.MessageID, References: n.Thread.References,
		}
		opponent := string(n.Game.Seat(n.Game.ToMove.Other()).ID)
		moves = append(moves, move{n.Game.ID, turns + 1, n.To.Email, opponent, mail.Reply(turn.String()).Bytes()})
		return nil
	})
	return moves, err
}

// emptyOutbox records all waiting mail as sent, which starts the clocks. write, if any, sees each prompt.
func (s *sample) emptyOutbox(write func(*tourney.Delivery) error) error {
	const batch = 500
	for {
		due, err := s.office.Pending(time.Now(), batch, 0)
		if len(due.Notices) == 0 || err != nil {
			return err
		}
		deliveries := make([]tourney.Delivery, len(due.Notices))
		for i, n := range due.Notices {
			deliveries[i] = tourney.Delivery{Notice: n, At: time.Now()}
			if n.Topic == tourney.TopicPrompt && write != nil {
				if err := write(&deliveries[i]); err != nil {
					return err
				}
			}
		}
		if _, err := s.office.Delivered(time.Now(), deliveries); err != nil {
			return err
		}
	}
}

// checkPlayed makes sure, with the daemon stopped, that a figure is for moves that were really played.
func checkPlayed(club *sampleClub, moves []move) error {
	s, err := openSample(club, dataDir(club))
	if err != nil {
		return err
	}
	defer s.office.Close()
	for _, m := range moves {
		g, err := s.office.Game(time.Now(), m.game)
		if err != nil {
			return err
		}
		if len(g.Turns) != m.turn {
			return fmt.Errorf("game %s has %d turns after the mail with turn %d", m.game, len(g.Turns), m.turn)
		}
	}
	return nil
}
