package tourney

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// Forgetting ends by going through every field of every table, so that one added later is not missed.

// sharedTables have records that others need too, so these stay and are redacted. Of any other table,
// a record goes whole if its key or a field is the person's id or address, or one of their games.
var sharedTables = []table{
	stateTable, eventTable, entryTable, drawTable, groupTable, playerTable, gameTable, letterTable, mailQueue.Mails,
	pendingTable, cursorTable, seenTable, slotIndex, groupIndex, runningIndex, timerIndex, editionTable,
	circularTable, closeIndex, ballotTable, problemTable,
}

func (e *erasure) sweepTables() {
	for _, t := range allTables {
		shared := slices.ContainsFunc(sharedTables, func(other table) bool { return other.Name() == t.Name() })
		t.Revise(e.tx, func(key store.Key, record any) (changed, keep bool) {
			r := redaction{erasure: e}
			r.value(reflect.ValueOf(record))
			return r.changed, shared || !r.theirs && !e.isInKey(key)
		})
	}
}

// isInKey looks at each word, as the key of a limit is a kind and then whom it is for.
func (e *erasure) isInKey(key store.Key) bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(key.Texts(), " ")), func(word string) bool {
		return word == string(e.person.ID) || e.isAddress(word)
	})
}

func (e *erasure) isAddress(text string) bool { return slices.Contains(e.addresses, tidyAddress(text)) }

// redaction takes the person out of one record.
type redaction struct {
	*erasure
	changed, theirs bool
}

// eventIDs are the fields that hold ids given by an event, in which another person may have had this one's.
var eventIDs = map[reflect.Type]string{
	reflect.TypeFor[Seat](): "ID", reflect.TypeFor[Player](): "OtherIDs",
}

func (r *redaction) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanSet() && r.known(v.Addr().Interface()):
	case kind == reflect.Pointer && !v.IsNil():
		r.value(v.Elem())
	case kind == reflect.Interface && !v.IsNil():
		v.Set(r.copyOf(v.Elem()))
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			r.value(v.Index(i))
		}
	case kind == reflect.Map:
		for _, key := range v.MapKeys() {
			item := r.copyOf(v.MapIndex(key))
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(r.copyOf(key), item)
		}
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Name != eventIDs[v.Type()] {
				r.value(value)
			}
		}
	}
}

// copyOf redacts a value that cannot be set.
func (r *redaction) copyOf(v reflect.Value) reflect.Value {
	settable := reflect.New(v.Type()).Elem()
	settable.Set(v)
	r.value(settable)
	return settable
}

// known sees to the types that can stand for a person. A string type with a name of its own holds no free text.
func (r *redaction) known(field any) bool {
	switch field := field.(type) {
	case *Draw: // its ids are an event's, and it must stay as it was published
	case *rules.Definition: // the rest is needed to referee its games
		field.Rules = r.words(field.Rules)
	case *rules.Refusal: // its Text cannot be edited, and quotes what its Reason does
		if reason := r.words(field.Reason); reason != field.Reason {
			*field = rules.Refusal{Kind: field.Kind, Move: field.Move, Reason: reason, Board: field.Board}
		}
	case *PlayerID:
		if *field == r.person.ID {
			*field, r.changed, r.theirs = r.standIn.ID, true, true
		}
	case *GameID:
		r.theirs = r.theirs || r.games[*field]
	case *string:
		if r.isAddress(*field) {
			*field, r.changed, r.theirs = "", true, true
		}
		*field = r.words(*field)
	case *[]string:
		if slices.ContainsFunc(*field, r.isAddress) {
			*field, r.changed = slices.DeleteFunc(*field, r.isAddress), true
		}
		return false
	case *msg.Message:
		*field = field.EditVerbatim(r.fact)
	case *json.RawMessage:
		r.encoded(field)
	default:
		return false
	}
	return true
}

func (r *redaction) words(text string) string {
	redacted := r.text.Text(text)
	r.changed = r.changed || redacted != text
	return redacted
}

// fact also replaces a name that could be an ordinary word, where it is the whole fact.
func (r *redaction) fact(text string) string {
	if slices.Contains(r.names, text) {
		r.changed = true
		return r.standIn.Name
	}
	r.theirs = r.theirs || r.isAddress(text)
	return r.words(text)
}

func (r *redaction) encoded(data *json.RawMessage) {
	var decoded any
	decoder := json.NewDecoder(strings.NewReader(string(*data)))
	decoder.UseNumber()
	if decoder.Decode(&decoded) != nil {
		return // it is empty
	}
	r.value(reflect.ValueOf(&decoded))
	*data, _ = json.Marshal(decoded) // what was JSON can be so again
}
