package solving

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/rules"
)

// sampleTasks are a #2 with the key Ra6, a helpmate, a study, a #1 with two keys, and a series-mate.
func sampleTasks(t testing.TB) []Task {
	task := func(fen, stipulation string) Task {
		c, err := rules.Compose(fen, stipulation, nil)
		if err != nil {
			t.Fatal(err)
		}
		found, err := c.Solve(t.Context(), rules.Problem{All: true})
		if err != nil {
			t.Fatal(err)
		}
		return Task{c, found.Keys, found.Complete}
	}
	return []Task{
		task("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "#2"), task("7k/8/5K2/8/8/8/8/R7 b - - 0 1", "h#2"), {},
		task("6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", "#1"), task("k7/8/K7/8/8/8/7P/8 w - - 0 1", "ser-#5"),
	}
}

func TestAReplyIsDividedAsItsWriterMeant(t *testing.T) {
	tasks := sampleTasks(t)
	for text, want := range map[string]string{
		"1: Ra6\n2: Kh7 Kf7 Kh8 Rh1\n4: Rb8":                       "1 right, 2 right, 4 right",
		"Dear editor,\n\n1. Ra6!\n4. Ra8#\n\nRegards":              "1 right, 4 right | Dear editor, Regards",
		"1) 1.Ra6\n2) 1.Kh7 Kf7 2.Kh8 Rh1#":                        "1 right, 2 right",
		"2. 1.Kh7 Kf7\n2.Kh8 Rh1#\n1. Ra6":                         "2 right, 1 right",
		"Problem 2\n1. Kh7 Kf7\n2. Kh8 Rh1#\n\nProblem 1 (#2) Ra6": "2 right, 1 right",
		"No. 1 - Ra6\nNr.4 Ra8\nAufgabe 5: h4 h5 h6 h7 h8=Q":       "1 right, 4 right, 5 right",
		"1. Ra6 bxa6\n2. b7#\n4. Rb8":                              "1 right, 4 right",
		"1. Ra6\n1... bxa6 2. b7#\n2. Kh7 Kf7 Kh8 Rh1":             "1 right, 2 right",
		"1: Ra6, 4: Ra8; 5: h4 h5 h6 h7 h8=R":                      "1 right, 4 right, 5 right",
		"1. Ra6 4. Rb8":                                            "1 right, 4 right",
		"#1 Ra6\n#4 Ra8":                                           "1 right, 4 right",
		"* 1 Ra6\n* 4 1118":                                        "1 right, 4 right",
		"5.\n1. h4\n2. h5\n3. h6\n4. h7\n5. h8=Q#":                 "5 right",
		"5) 1.h4 2.h5 3.h6 4.h7 5.h8=Q":                            "5 right",
		"1.Kh7 Kf7 2.Kh8 Rh1#":                                     "2 right",
		"1. Ra6!\n5. h4-h5-h6-h7-h8=Q#":                            "1 right, 5 open",
		"1. Ra6 bxa6\n2. Kh7-Kf7-Kh8-Rh1#":                         "1 right, 2 open",
		"Problem 4: Ra8\n1. R-QR6":                                 "4 right, 1 right",
		"1.Ra6\n\nKg7 draws\n\n1.Kh7 Kf7 2.Kh8 Rh1":                "1 right, 2 right | Kg7 draws",
		"1.Ra6 Bc7 2.Rxa7#; 5. 1.h2-h4 2.h5 3.h6 4.h7 5.h8Q":       "1 right, 5 right",
		"3. 1.Kg7 h4\n2. Kf6 Kb6\n3. Ke5 h3\n4. Kd6 h2":            "3 open",
		"Rb8": "4 right",
		"3. 1.Kg7 h4\n2. Kf6 Kb6\n3. Ke5 and\nit is drawn\n4. Ra8": "3 open, 4 right",
		"1. Ra5\n2. Kh7 Kf7 Kh8 Ra2":                               "1 wrong, 2 wrong",
		"1. Ra6\n2. Qh5":                                           "1 right, 2 illegal",
		"Problem 1: Ra5\nProblem 1: Ra6":                           "1 wrong, 1 right",
		"1: Ra6\nProblem 9: Qh5\n1. Kd4":                           "1 right | Problem 9: Qh5 1. Kd4",
		"Ra6":                                                      " | Ra6",
		"In 2 weeks I am away.":                                    " | In 2 weeks I am away.",
	} {
		parts, rest := Split(text, tasks, "")
		var found []string
		for _, p := range parts {
			found = append(found, fmt.Sprint(p.Problem, " ", tasks[p.Problem-1].Judge(p.Text, "").Verdict))
		}
		got := strings.Join(found, ", ") + " | " + strings.Join(strings.Fields(rest), " ")
		if strings.TrimSuffix(got, " | ") != want {
			t.Errorf("%q gives %q, from %+v", text, got, parts)
		}
	}
}

func TestOnlyAnAnswerThatIsSurelyWrongEarnsNothingUnseen(t *testing.T) {
	tasks := sampleTasks(t)
	for problem, verdicts := range map[int]map[Verdict][]string{
		1: {
			Right: {
				"1.Ra6!", "a1-a6", "Key: Ra6", "1.Ra6! zugzwang 1...bxa6 2.b7#", "♖a6", "so Ra1 - a6",
				"1.Ra5? a6 1.Ra6!", "Ra6 Bc7 Rxa7#", "1.Ra6 Bc7 2.Rxa7",
			},
			Wrong:   {"Ra5", "1.Rxa7+ Bxa7 2.bxa7"},
			Illegal: {"Qa6", "Rb2"},
			Open: {
				"Ra5 or Ra6", "rook to a6", "no solution", "Ra6 or Ra5", "Ra6, Ra5, Rxa7", "Ra6/Ra5",
				"I think Ra6 or Ra5", "1.Ra6 bxa6 2.b7# or 1.Ra5", "Ra6 or Qh5 or Ra5", "1. Ra6\n1. Ra5",
			},
		},
		2: {
			Right:   {"1.Kh7 Kf7 2.Kh8 Rh1#", "Kg8, Kg6, Kh8, Ra8", "1.Kh7 Kf7 2.Kh8 Rh1# and 1.Kg8 Kg6 2.Kh8 Ra8#"},
			Wrong:   {"1.Kh7 Kf7 2.Kh8 Ra2"},
			Illegal: {"Kh6"},
			Open:    {"Kh7", "1.Kh7 Kf7 2.Kh8 Rh9", "1.Kh7 Kf7 2.Kh8 Ra2 or 1.Kg8 Kg6 2.Kh8 Ra8#"},
		},
	} {
		for want, texts := range verdicts {
			for _, text := range texts {
				got := tasks[problem-1].Judge(text, "")
				if got.Verdict != want || strings.ContainsAny(got.Moves, "+#") {
					t.Errorf("%q to problem %d is read as %+v", text, problem, got)
				}
			}
		}
	}
	untested := Task{Composition: tasks[0].Composition}
	if got := untested.Judge("Ra6", "").Verdict; got != Open {
		t.Errorf("a key that the test did not reach is %s", got)
	}
}

func TestTheLastAnswerToArriveInTimeStands(t *testing.T) {
	closes := time.Date(2027, 3, 31, 0, 0, 0, 0, time.UTC)
	var e Entry
	add := func(hours time.Duration, verdict Verdict) {
		e.Add(Answer{fmt.Sprint(verdict, hours), closes.Add(hours * time.Hour), Reading{Verdict: verdict}}, closes)
	}
	expect := func(points float64, open, late bool) {
		t.Helper()
		if m := e.Mark(5, closes); m.Points != points || m.Open != open || (m.Late.Text != "") != late {
			t.Errorf("the mark is %+v", m)
		}
	}
	add(-2, Right)
	add(-3, Wrong)
	expect(5, false, false)
	add(-1, Illegal)
	expect(0, true, false)
	e.Rule(2.5, closes)
	expect(2.5, false, false)
	add(0, Wrong)
	for late := range 3 * mostKept {
		add(time.Duration(late+1), Right)
	}
	expect(0, false, true)
	e.Credit(closes)
	add(100, Wrong)
	expect(5, false, true)
}

func TestEqualSumsShareAPlace(t *testing.T) {
	got := Ladder(map[string][]float64{"ann": {0.1, 0.2}, "bob": {0.3}, "cy": {0}, "di": {2.5, 8}})
	want := []Rung[string]{{"di", 10.5, 1, 2}, {"ann", 0.3, 2, 2}, {"bob", 0.3, 2, 1}, {"cy", 0, 4, 1}}
	if !slices.Equal(got, want) {
		t.Errorf("the ladder is %v", got)
	}
}

// FuzzSplit holds that nothing which looks like a move is dropped.
func FuzzSplit(f *testing.F) {
	tasks := sampleTasks(f)
	for _, seed := range []string{"1: Ra6, 4: Ra8", "2.\n1.Kh7 Kf7\n2.Kh8 Rh1#", "1. Ra6 4. Rb8", "No. 9 e4\n\nRb8"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Labelled(strings.Split(text, "\n"), tasks, "de")
		parts, kept := Split(text, tasks, "de")
		for _, p := range parts {
			tasks[p.Problem-1].Judge(p.Text, "de")
			kept += "\n" + p.Text
		}
		for _, move := range moveLike.FindAllString(text, -1) {
			if !strings.Contains(kept, move) {
				t.Errorf("%q is lost from %q: %q", move, text, kept)
			}
		}
	})
}

func TestAProblemIsNamedInAnyLanguage(t *testing.T) {
	for _, name := range []string{"Aufgabe", "Problème", "probleme", "Problema", "Opgave"} {
		text := name + " 2 Ra6\n" + name + " 1 keine Lösung"
		parts, _ := Split(text, make([]Task, 2), "")
		if want := []Part{{2, "Ra6"}, {1, "keine Lösung"}}; !slices.Equal(parts, want) || !NamesProblem(text) {
			t.Errorf("%q is divided into %v", text, parts)
		}
	}
}
