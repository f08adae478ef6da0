package tourney

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/redact"
)

// plant puts a person in every place of a value that could hold one, and returns the value.
func plant(v reflect.Value, p *Player) reflect.Value {
	text := "from " + p.Name + " <" + p.Email + ">"
	samples := []any{
		p.ID, text, msg.New("game.label", "White", []string{text}), json.RawMessage(`{"a":["` + text + `"]}`),
	}
	if at := slices.IndexFunc(samples, func(s any) bool { return reflect.TypeOf(s) == v.Type() }); at >= 0 {
		v.Set(reflect.ValueOf(samples[at]))
		return v
	}
	if v.Type() == reflect.TypeFor[rules.Definition]() { // only its free text can be changed
		v.Set(reflect.ValueOf(rules.Definition{Rules: text}))
		return v
	}
	fresh := func(t reflect.Type) reflect.Value { return plant(reflect.New(t).Elem(), p) }
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer:
		v.Set(fresh(t.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.Append(v, fresh(t.Elem())))
	case reflect.Array:
		plant(v.Index(0), p)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(fresh(t.Key()), fresh(t.Elem()))
	case reflect.Struct:
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Name != eventIDs[t] {
				plant(value, p)
			}
		}
	default:
	}
	return v
}

func TestForgettingReachesEveryFieldOfEveryTable(t *testing.T) {
	p := &Player{ID: "zeb", Name: "Zeb Sample", Email: "zeb@example.org"}
	e := &erasure{
		person: p, standIn: &Player{ID: "former-1"},
		text: redact.New([]redact.Term{{Text: p.Name}, {Text: p.Email}}, nil),
	}
	for _, table := range allTables {
		if table.Name() == drawTable.Name() { // Draw.forget sees to it
			continue
		}
		get, _ := reflect.TypeOf(table).MethodByName("Get")
		record := plant(reflect.New(get.Type.Out(0)).Elem(), p)
		holds := func() bool {
			data, _ := json.Marshal(record.Interface())
			return strings.Contains(strings.ToLower(string(data)), "zeb")
		}
		r, planted := redaction{erasure: e}, holds()
		r.value(record)
		if holds() || r.changed != planted {
			t.Errorf("%s: changed is %t, and it holds %+v", table.Name(), r.changed, record.Elem())
		}
	}
}

func TestEachTableIsKnownToBeSharedOrNot(t *testing.T) {
	own := strings.Fields("inbox journal outages sent recent early strays wrote erased limits prompts quota " +
		"sign-in-links sessions " +
		"notes " +
		"circular-copies votes " +
		"chat ended sheets " +
		"by-address playing due held bounced sharers unsubscribed optional-quota gathered daily")
	for _, one := range allTables {
		shared := slices.ContainsFunc(sharedTables, func(other table) bool { return other.Name() == one.Name() })
		if shared == slices.Contains(own, one.Name()) {
			t.Errorf("forgetting a person drops each record of %s that refers to them: "+
				"list it here if that is right, and else in sharedTables", one.Name())
		}
	}
}
