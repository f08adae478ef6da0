package solving

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// Terms returns the words of an answer that say nothing to a person.
func Terms() string { return strings.Join(msg.Term("around_answer").Spellings(), " ") }

// withProblem compiles an expression in which PROBLEM is that word in any language, when it is first needed.
func withProblem(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expression, "PROBLEM", msg.Term("problem").Pattern()))
	})
}

// problemNamed finds "Problem 2" at the start of a line, or in a sentence that goes on to a move.
var problemNamed = withProblem(
	`(?i)^\W*PROBLEM[\s#]*(\d\d?)\b|\bPROBLEM[\s#]*(\d\d?)\b[^.]*\pL\pL[\s:]+(\S*[a-h][1-8].*)`)

// NamesProblem reports whether a line is plainly about a problem, and not about a game.
func NamesProblem(line string) bool { return problemNamed().MatchString(line) }

// HasSureLabel reports whether a line begins with a problem's number that cannot be a move's.
func HasSureLabel(line string) bool { return sureLabel().MatchString(line) }

// BeginsWithLabel reports whether a line begins with what may be a problem's number.
func BeginsWithLabel(line string) bool { return HasSureLabel(line) || bareLabel.MatchString(line) }

// Plays reports whether a text begins with a move that is legal in the problem.
func (t Task) Plays(text string, lang rules.Language) bool { return t.read(text, lang).moves > 0 }

// Labelled returns the lines that open an answer under a sure label, unless all of them may be moves of some game.
// certain is set if that is so even in a mail that shows no other sign of the problems.
func Labelled(lines []string, tasks []Task, lang rules.Language) (labelled []string, certain bool) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
	study := false
	for i, line := range lines {
		number, body := labelOf(sureLabel(), line)
		if number == 0 {
			number, body = namedIn(line)
		}
		if number == 0 || number > len(tasks) {
			continue
		}
		labelled = append(labelled, line)
		if body == "" && i+1 < len(lines) {
			body = lines[i+1]
			labelled = append(labelled, body)
		}
		task := tasks[number-1]
		study = study || task.Composition == nil && HoldsMove(body)
		certain = certain || NamesProblem(line) && HoldsMove(body) || task.Plays(body, lang)
	}
	if !certain && !study {
		return nil, false
	}
	return labelled, certain
}

// namedIn reads "PS for problem 1 my answer is Ra6". It returns 0 for any other line.
func namedIn(line string) (number int, answer string) {
	found := problemNamed().FindStringSubmatch(line)
	if found == nil || found[2] == "" {
		return 0, ""
	}
	number, _ = labelOf(bareLabel, found[2])
	return number, found[3]
}

// HasVariation reports whether a line of the text that was split is in this part, and has or goes on from other moves.
func (p Part) HasVariation(line string) bool {
	line = strings.Join(strings.Fields(line), " ")
	first, _, _ := strings.Cut(p.Text, "\n")
	if strings.HasSuffix(line, first) {
		return countMoves(line) > 1
	}
	return strings.Contains(p.Text, "\n"+line) && (countMoves(line) > 1 || laterMove.MatchString(line))
}
