package control

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"chesspost/tourney"
)

// requestKinds has a value of every type of request. A test fails if one is missing.
var requestKinds = []tourney.Request{
	// Events
	tourney.CreateEvent{}, tourney.AmendEvent{}, tourney.DeleteEvent{}, tourney.CommitDraw{}, tourney.StartEvent{},
	tourney.ImportGames{}, tourney.AdvanceEvent{}, tourney.PauseEvent{},
	tourney.AddEntrants{}, tourney.EnterLate{}, tourney.Withdraw{}, tourney.Readmit{}, tourney.Substitute{},
	// Games
	tourney.EnterTurn{}, tourney.EnterCommand{}, tourney.PromptAgain{}, tourney.Ruling{},
	tourney.AnnotateGame{}, tourney.RemoveNotes{},
	// Members
	tourney.AddMembers{}, tourney.EditPlayer{}, tourney.ForgetPlayer{}, tourney.GrantLeave{}, tourney.CancelLeave{},
	tourney.SignOut{},
	// Mail and letters
	tourney.Announce{}, tourney.SendStandings{}, tourney.RetryMail{}, tourney.DropMail{}, tourney.MarkPrinted{},
	tourney.SettleLetters{},
	// Ballots
	tourney.CreateBallot{}, tourney.EnterVote{}, tourney.RemindVoters{}, tourney.CloseBallot{},
	tourney.InviteSupporters{},
	// Problems
	tourney.SetProblems{}, tourney.EnterAnswers{}, tourney.MarkAnswers{}, tourney.CloseSolving{},
	// A player's own, from the web
	tourney.OwnAct{}, tourney.OwnSettings{}, tourney.OwnLeave{}, tourney.OwnAnswers{},
}

// requestCall is [call2] for a method that takes a request.
func requestCall[R any](
	name string, method func(*tourney.Office, time.Time, tourney.Request) (R, error),
) func(*Client, time.Time, request) (R, error) {
	return call2(name, func(o *tourney.Office, now time.Time, r request) (result R, err error) {
		if r.Request == nil {
			return result, notUnderstood(errors.New("it holds no request"))
		}
		return method(o, now, r.Request)
	})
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
	if err := decodeStrictly(bytes.NewReader(data), &named); err != nil {
		return err
	}
	for _, kind := range requestKinds {
		if t := reflect.TypeOf(kind); t.Name() == named.Kind {
			value := reflect.New(t)
			err := decodeStrictly(bytes.NewReader(named.Fields), value.Interface())
			r.Request = value.Elem().Interface().(tourney.Request)
			return err
		}
	}
	return fmt.Errorf("no request is named %q", named.Kind)
}
