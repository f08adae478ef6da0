package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/sampleplayer"
	"chesspost/tourney"
)

const (
	// shortAllowance and shortReminder stand in for a week and its reminders, in the one turn that is lost on time.
	shortAllowance = 3 * time.Second
	shortReminder  = 2 * time.Second
	// checkEvery is how often the director looks at the event while no mail comes.
	checkEvery = 50 * time.Millisecond
)

// eventRunner runs the two sample events, acting as their director and their players.
type eventRunner struct {
	*club
	player sampleplayer.Player
	// incidents are what is to happen in certain games, besides ordinary play.
	incidents map[tourney.GameID]*incident
	// answered is the last turn that was answered in each game, as a mail may come twice.
	answered map[tourney.GameID]int
	// reported holds the games whose result is in the commentary.
	reported map[tourney.GameID]bool
	// remarks are the chat that is yet to be used.
	remarks []string
	// postponed is the prompt whose answer waits until the rest of its event is over.
	postponed *filedMail
}

func runEvents(ctx context.Context, c *club) error {
	r := &eventRunner{
		club: c, player: sampleplayer.New(rand.Uint64()), remarks: remarks,
		incidents: map[tourney.GameID]*incident{},
		answered:  map[tourney.GameID]int{}, reported: map[tourney.GameID]bool{},
	}
	if err := c.startDaemon(ctx); err != nil {
		return err
	}
	c.commentary.print("Sample players are about to play two events by mail, through the real daemon\n" +
		"and mail servers that live in memory. Nothing leaves this computer.")
	if err := r.championship(ctx); err != nil {
		return err
	}
	return r.extinction(ctx)
}

func (r *eventRunner) championship(ctx context.Context) error {
	create, err := r.writeEvent(championshipName, "")
	if err != nil {
		return err
	}
	id := create.Settings.ID
	r.commentary.heading(create.Settings.Name)
	r.commentary.add("White plays one move, Black two, White three, and so on, from a back rank drawn by lot.")
	public := fmt.Sprint(1000 + rand.IntN(9000))
	commit := tourney.CommitDraw{Event: id, Source: "a sample lottery"}
	if err := r.do(create, commit, tourney.StartEvent{Event: id, Public: public}); err != nil {
		return err
	}
	games, err := r.office.Games(time.Now(), id)
	if err != nil {
		return err
	}
	r.commentary.add("The director announces a sealed secret, then mixes in a lottery's number, %s, "+
		"so that anyone can check the draw. It puts %d players in two groups, and %d games begin.",
		public, len(create.Entrants), len(games))
	r.incidents[games[0].ID] = &incident{kind: illegalSeries, from: 3}
	r.incidents[games[1].ID] = &incident{kind: slip, from: 1}
	r.incidents[games[len(games)-1].ID] = &incident{kind: resignation, from: 5}
	if err := r.playUntilGamesLeft(ctx, id, 0); err != nil {
		return err
	}
	if err := r.startFinal(id); err != nil {
		return err
	}
	return r.finish(ctx, id)
}

// startFinal settles any tie across the qualifying line by lot, and starts the next stage.
func (r *eventRunner) startFinal(id tourney.EventID) error {
	standings, err := r.office.Standings(time.Now(), id)
	if err != nil {
		return err
	}
	r.commentary.heading("The final")
	advance, stage := tourney.AdvanceEvent{Event: id}, standings.Stages[0]
	for _, group := range stage.Groups {
		through, tied := withProspect(group, tourney.Qualified), withProspect(group, tourney.Tied)
		if len(tied) > 0 {
			r.commentary.add("%s are level on every tiebreak, so the director draws lots.", names(tied))
			rand.Shuffle(len(tied), func(i, j int) { tied[i], tied[j] = tied[j], tied[i] })
			for _, lucky := range tied[:stage.Advance-len(through)] {
				through, advance.Choose = append(through, lucky), append(advance.Choose, lucky.ID)
			}
		}
		r.commentary.add("%s go through from group %s.", names(through), group.Name)
	}
	return r.do(advance)
}

func withProspect(group tourney.Group, prospect tourney.Prospect) (seats []tourney.Seat) {
	for _, row := range group.Rows {
		if row.Prospect == prospect {
			seats = append(seats, row.Player)
		}
	}
	return seats
}

func names(seats []tourney.Seat) string {
	var list []string
	for _, seat := range seats {
		list = append(list, seat.Name)
	}
	return english.And(list)
}

func (r *eventRunner) extinction(ctx context.Context) error {
	create, err := r.writeEvent(extinctionName, "")
	if err != nil {
		return err
	}
	id := create.Settings.ID
	if err := r.do(create, tourney.StartEvent{Event: id}); err != nil {
		return err
	}
	games, err := r.office.Games(time.Now(), id)
	if err != nil {
		return err
	}
	hasNoEmail := func(e tourney.Entrant) bool { return e.Email == "" }
	onPaper := create.Entrants[slices.IndexFunc(create.Entrants, hasNoEmail)]
	r.commentary.heading(create.Settings.Name)
	r.commentary.add("Whoever has no man left of any one kind loses. "+
		"%s has no email: the director prints one letter for all their games, and enters the replies.", onPaper.Name)
	games = slices.DeleteFunc(games, func(g tourney.Game) bool {
		return g.White.ID == onPaper.ID || g.Black.ID == onPaper.ID
	})
	r.incidents[games[0].ID] = &incident{kind: agreedDraw, from: 15}
	r.incidents[games[1].ID] = &incident{kind: lossOnTime, from: 9}
	if err := r.playUntilGamesLeft(ctx, id, 1); err != nil {
		return err
	}
	if err := r.runOutOfTime(ctx, create.Settings); err != nil {
		return err
	}
	return r.finish(ctx, id)
}

// runOutOfTime shortens the allowance for one turn of the last game. A turn keeps the allowance
// that it began with, so nobody else can run short, however slow the machine.
func (r *eventRunner) runOutOfTime(ctx context.Context, usual tourney.Settings) error {
	if err := r.playUntil(ctx, func() (bool, error) { return r.postponed != nil, nil }); err != nil {
		return err
	}
	g, err := r.game(*r.postponed)
	if err != nil {
		return err
	}
	r.commentary.add("Game %s: %s has stopped reading mail. "+
		"To spare you the wait, the next turn is allowed %s instead of %s.",
		g.ID, g.Seat(g.ToMove.Other()).Name, msg.English.Span(shortAllowance), msg.English.Span(usual.ReplyWithin))
	short := usual
	short.ReplyWithin, short.RemindBefore = shortAllowance, []time.Duration{shortReminder}
	if err := r.do(tourney.AmendEvent{Settings: short}); err != nil {
		return err
	}
	turn, err := r.chooseTurn(ctx, g)
	if err != nil {
		return err
	}
	if _, err := r.reply(ctx, *r.postponed, turn.text()); err != nil {
		return err
	}
	if err := r.playUntilGamesLeft(ctx, usual.ID, 0); err != nil {
		return err
	}
	return r.do(tourney.AmendEvent{Settings: usual})
}

// finish plays an event's last stage out, and names the winner.
func (r *eventRunner) finish(ctx context.Context, id tourney.EventID) error {
	if err := r.playUntilGamesLeft(ctx, id, 0); err != nil {
		return err
	}
	standings, err := r.office.Standings(time.Now(), id)
	if err == nil {
		r.commentary.add("First place: %s. Everyone is sent the crosstable.", names(standings.Winners))
	}
	return err
}

// playUntilGamesLeft plays until at most left of an event's games are running, and the outbox is empty.
func (r *eventRunner) playUntilGamesLeft(ctx context.Context, id tourney.EventID, left int) error {
	return r.playUntil(ctx, func() (bool, error) {
		games, err := r.office.Games(time.Now(), id)
		playing := slices.DeleteFunc(games, func(g tourney.Game) bool { return g.Status != tourney.Playing })
		if err != nil || len(playing) > left {
			return false, err
		}
		unsent, err := r.office.Outbox()
		return len(unsent) == 0, err
	})
}

// playUntil has the players answer their mail and letters until isDone.
func (r *eventRunner) playUntil(ctx context.Context, isDone func() (bool, error)) error {
	for done := false; !done; {
		var err error
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-r.arrived:
		case <-time.After(checkEvery):
			done, err = isDone()
		}
		if err != nil {
			return err
		}
		for _, m := range r.collect() {
			if err := r.read(ctx, m); err != nil {
				return err
			}
		}
		if err := r.answerLetters(ctx); err != nil {
			return err
		}
	}
	return nil
}
