package control

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"time"

	"chesspost/tourney"
)

// call is one call of a [Door] method. Each method uses the fields that it has parameters for.
type call struct {
	Method  string          `json:"method"`
	Now     time.Time       `json:"now,omitzero"`
	Request *request        `json:"request,omitempty"`
	Event   tourney.EventID `json:"event,omitempty"`
	Game    tourney.GameID  `json:"game,omitempty"`
	All     bool            `json:"all,omitempty"`
	Path    string          `json:"path,omitempty"`
}

const (
	methodDo          = "do"
	methodPreview     = "preview"
	methodEvents      = "events"
	methodEvent       = "event"
	methodPlayers     = "players"
	methodGames       = "games"
	methodGame        = "game"
	methodJournal     = "journal"
	methodStandings   = "standings"
	methodPublication = "publication"
	methodStatus      = "status"
	methodOutbox      = "outbox"
	methodLetters     = "letters"
	methodBackup      = "backup"
	methodVerify      = "verify"
)

func (q call) answer(door Door) (any, error) {
	switch {
	case q.Method == methodDo && q.Request != nil:
		return door.Do(q.Now, q.Request.Request)
	case q.Method == methodPreview && q.Request != nil:
		return door.Preview(q.Now, q.Request.Request)
	}
	switch q.Method {
	case methodEvents:
		return door.Events()
	case methodEvent:
		return door.Event(q.Event)
	case methodPlayers:
		return door.Players()
	case methodGames:
		return door.Games(q.Now, q.Event)
	case methodGame:
		return door.Game(q.Now, q.Game)
	case methodJournal:
		return door.Journal(q.Game)
	case methodStandings:
		return door.Standings(q.Now, q.Event)
	case methodPublication:
		return door.Publication(q.Now, q.Event, q.All)
	case methodStatus:
		return door.Status(q.Now)
	case methodOutbox:
		return door.Outbox()
	case methodLetters:
		return door.Letters(q.Now, q.All)
	case methodBackup:
		return struct{}{}, door.Backup(q.Path)
	case methodVerify:
		return door.Verify()
	default:
		return nil, notUnderstood(fmt.Errorf("no call is named %q", q.Method))
	}
}

// Do carries out a request, at most once.
func (c *Client) Do(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return ask[tourney.Outcome](c, call{Method: methodDo, Now: now, Request: &request{r}})
}

// Preview says what a request would do.
func (c *Client) Preview(now time.Time, r tourney.Request) (tourney.Outcome, error) {
	return ask[tourney.Outcome](c, call{Method: methodPreview, Now: now, Request: &request{r}})
}

// Events lists the events.
func (c *Client) Events() ([]tourney.Event, error) {
	return ask[[]tourney.Event](c, call{Method: methodEvents})
}

// Event returns one event with its entries and draws.
func (c *Client) Event(id tourney.EventID) (tourney.Event, error) {
	return ask[tourney.Event](c, call{Method: methodEvent, Event: id})
}

// Players lists everyone whom the office knows.
func (c *Client) Players() ([]tourney.Player, error) {
	return ask[[]tourney.Player](c, call{Method: methodPlayers})
}

// Games lists an event's games.
func (c *Client) Games(now time.Time, event tourney.EventID) ([]tourney.Game, error) {
	return ask[[]tourney.Game](c, call{Method: methodGames, Now: now, Event: event})
}

// Game returns one game.
func (c *Client) Game(now time.Time, game tourney.GameID) (tourney.Game, error) {
	return ask[tourney.Game](c, call{Method: methodGame, Now: now, Game: game})
}

// Journal returns the evidence kept on a game.
func (c *Client) Journal(game tourney.GameID) ([]tourney.JournalEntry, error) {
	return ask[[]tourney.JournalEntry](c, call{Method: methodJournal, Game: game})
}

// Standings returns an event's tables.
func (c *Client) Standings(now time.Time, event tourney.EventID) (tourney.Standings, error) {
	return ask[tourney.Standings](c, call{Method: methodStandings, Now: now, Event: event})
}

// Publication returns what may be published of an event, or with all set, every move.
func (c *Client) Publication(now time.Time, event tourney.EventID, all bool) (tourney.Publication, error) {
	return ask[tourney.Publication](c, call{Method: methodPublication, Now: now, Event: event, All: all})
}

// Status returns what needs attention.
func (c *Client) Status(now time.Time) (tourney.Status, error) {
	return ask[tourney.Status](c, call{Method: methodStatus, Now: now})
}

// Outbox lists the unsent mail.
func (c *Client) Outbox() ([]tourney.Unsent, error) {
	return ask[[]tourney.Unsent](c, call{Method: methodOutbox})
}

// Letters returns the letters to print.
func (c *Client) Letters(now time.Time, printedToo bool) ([]tourney.Notice, error) {
	return ask[[]tourney.Notice](c, call{Method: methodLetters, Now: now, All: printedToo})
}

// Backup has the process that holds the database copy it to path.
func (c *Client) Backup(path string) error {
	// The daemon has a working directory of its own.
	path, err := filepath.Abs(path)
	if err == nil {
		_, err = ask[struct{}](c, call{Method: methodBackup, Path: path})
	}
	return err
}

// Verify checks the database.
func (c *Client) Verify() (tourney.Verification, error) {
	return ask[tourney.Verification](c, call{Method: methodVerify})
}

// requestKinds has a value of every request that can cross the socket.
var requestKinds = []tourney.Request{
	tourney.CreateEvent{}, tourney.AmendEvent{}, tourney.AddEntrants{}, tourney.CommitDraw{}, tourney.StartEvent{},
	tourney.AdvanceEvent{}, tourney.PauseEvent{}, tourney.EnterTurn{}, tourney.EnterCommand{}, tourney.PromptAgain{},
	tourney.Ruling{}, tourney.Withdraw{}, tourney.Substitute{}, tourney.GrantLeave{}, tourney.CancelLeave{},
	tourney.EditPlayer{}, tourney.Announce{}, tourney.SendStandings{}, tourney.RetryMail{}, tourney.DropMail{},
	tourney.MarkPrinted{}, tourney.DeleteEvent{},
}

// request carries a [tourney.Request] as JSON, under the name of its type.
type request struct{ tourney.Request }

type namedRequest struct {
	Kind   string          `json:"kind"`
	Fields json.RawMessage `json:"fields"`
}

func (r request) MarshalJSON() ([]byte, error) {
	fields, err := json.Marshal(r.Request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(namedRequest{reflect.TypeOf(r.Request).Name(), fields})
}

func (r *request) UnmarshalJSON(data []byte) error {
	var named namedRequest
	if err := decodeStrictly(data, &named); err != nil {
		return err
	}
	for _, kind := range requestKinds {
		if t := reflect.TypeOf(kind); t.Name() == named.Kind {
			value := reflect.New(t)
			err := decodeStrictly(named.Fields, value.Interface())
			r.Request = value.Elem().Interface().(tourney.Request)
			return err
		}
	}
	return fmt.Errorf("no request is named %q", named.Kind)
}
