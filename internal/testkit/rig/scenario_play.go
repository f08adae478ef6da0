package rig

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/rules"
)

// Game is a game as the commands print it in JSON.
type Game struct {
	ID, White, Black       string
	Variant, FEN           string
	Turns                  [][]string
	Deadline               *time.Time
	Status, Result, Reason string
}

// Board is the players' own record of a game, kept apart from the club's.
type Board struct {
	ID, Event string
	// Players are White and Black.
	Players  [2]string
	Position *rules.Position
	Turns    [][]string
}

// Mover is the player whose turn it is.
func (b *Board) Mover() string { return b.Players[len(b.Turns)%2] }

// Opponent is the player who waits for a turn.
func (b *Board) Opponent() string { return b.Players[1-len(b.Turns)%2] }

// Play records a turn, and returns its text.
func (b *Board) Play(turn rules.Turn) string {
	b.Position, b.Turns = turn.After, append(b.Turns, turn.SAN())
	return turn.String()
}

// NewBoards sets up a board for each game of an event that is being played.
func (s *Scenario) NewBoards(event string) []*Board {
	s.Helper()
	var boards []*Board
	for _, g := range s.games(event) {
		if g.Status != "playing" {
			continue
		}
		variant, err := rules.Lookup(g.Variant)
		s.Check(err)
		start, err := variant.ParseFEN(g.FEN)
		s.Check(err)
		boards = append(boards, &Board{
			ID: g.ID, Event: event, Players: [2]string{g.White, g.Black}, Position: start, Turns: g.Turns,
		})
	}
	return boards
}

func (s *Scenario) games(event string) (games []Game) {
	s.Helper()
	s.Check(json.Unmarshal([]byte(s.Command("games", event, "--format", "json")), &games))
	return games
}

// Game returns the club's record of a game.
func (s *Scenario) Game(b *Board) Game {
	s.Helper()
	games := s.games(b.Event)
	return games[slices.IndexFunc(games, func(g Game) bool { return g.ID == b.ID })]
}

// CheckTurns checks that the club has the turns that the players sent, and returns its record of the game.
func (s *Scenario) CheckTurns(b *Board) Game {
	s.Helper()
	g := s.Game(b)
	if !slices.EqualFunc(g.Turns, b.Turns, slices.Equal) {
		s.Errorf("game %s has the turns\n%v\nbut the players sent\n%v", b.ID, g.Turns, b.Turns)
	}
	return g
}

// AwaitPrompt waits for the prompt for the turn that is due.
func (s *Scenario) AwaitPrompt(b *Board) mailclient.Mail {
	s.Helper()
	due := len(b.Turns) + 1
	return s.awaitFirst(fmt.Sprintf("the prompt for turn %d of game %s", due, b.ID), func() []mailclient.Mail {
		prompts := s.Got(b.Mover(), "prompt", b.ID)
		return slices.DeleteFunc(prompts, func(m mailclient.Mail) bool { return m.Turn != due })
	})
}

// ChooseTurn plays a turn on the players' own board, and returns its text.
func (s *Scenario) ChooseTurn(b *Board) string {
	s.Helper()
	turn, err := QuietTurn(b.Position, s.random)
	s.Check(err)
	return b.Play(turn)
}

// DraftTurn waits for the prompt and drafts a reply with a turn.
func (s *Scenario) DraftTurn(b *Board) mailclient.Draft {
	s.Helper()
	prompt := s.AwaitPrompt(b)
	return prompt.Reply(s.ChooseTurn(b))
}

// Move plays a turn by mail, and waits until the opponent has been prompted.
func (s *Scenario) Move(b *Board) {
	s.Helper()
	s.Send(s.DraftTurn(b))
	s.AwaitPrompt(b)
}

// Scores returns each player's score in an event's latest stage.
func (s *Scenario) Scores(event string) map[string]float64 {
	s.Helper()
	var standings struct {
		Stages []struct {
			Groups []struct {
				Rows []struct {
					Player string
					Score  float64
				}
			}
		}
	}
	s.Check(json.Unmarshal([]byte(s.Command("standings", event, "--format", "json")), &standings))
	scores := map[string]float64{}
	for _, group := range standings.Stages[len(standings.Stages)-1].Groups {
		for _, row := range group.Rows {
			scores[row.Player] = row.Score
		}
	}
	return scores
}
