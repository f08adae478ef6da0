package solving

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chesspost/rules"
)

// Part is what a text says of one problem, whose number counts from 1.
type Part struct {
	Problem int    `json:"problem"`
	Text    string `json:"text"`
}

var (
	// A sure label cannot be a move's number: "Problem 2", "No. 2", "Aufgabe 2:", "2:".
	sureLabel = withProblem(`(?i)^(?:(?:PROBLEM|prob\pL*|n[or°º]|№|p)[\s.#]*(\d\d?)\b\.?|` +
		`\pL{3,}\.?\s+(\d\d?)\s*(?:[:)]|$)|(\d\d?)\s*:)[\s:)=–—-]*`)
	// A bare label may be either: "2.", "2)", "#2", "2 ". Black's "2..." is none.
	bareLabel = regexp.MustCompile(`^[#(]?(\d\d?)(?:[.):]+|\s|$)[\s=–—-]*`)
	// Within a line, only a sure label, a number before "1." or a list of single moves divides answers.
	innerSureLabel = withProblem(`(?i)[,;]?\s+((?:(?:PROBLEM|prob\pL*|n[or]\.)\s*)?\d\d?(?::\s|[.)]\s+1\.[^.]))`)
	laterMove      = regexp.MustCompile(`^(?:\d*\s*(?:\.\.|…)|[2-9]\.)`)
	listOfKeys     = regexp.MustCompile(`^(?:\d\d?[.)]\s*[^\s.)]+(?: |$)){2,}$`)
	listedKey      = regexp.MustCompile(`\d\d?[.)]\s*\S+`)
)

// Split divides a solver's text by problem. A later part for a problem replaces an earlier one.
// rest is what belongs to none.
func Split(text string, tasks []Task, lang rules.Language) (parts []Part, rest string) {
	s := splitter{tasks: tasks, lang: lang}
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(strings.Join(strings.Fields(line), " "), "*•- ")
		if listOfKeys.MatchString(line) {
			for _, key := range listedKey.FindAllString(line, -1) {
				s.take(strings.TrimRight(key, ",;"))
			}
			continue
		}
		from := 0
		for _, at := range innerSureLabel().FindAllStringSubmatchIndex(line, -1) {
			if HoldsMove(line[from:at[0]]) {
				s.take(line[from:at[0]])
				from = at[2]
			}
		}
		s.take(line[from:])
	}
	s.parts = slices.DeleteFunc(s.parts, func(p Part) bool { return p.Text == "" })
	return s.parts, strings.TrimSpace(strings.Join(s.rest, "\n"))
}

// mostRefereed bounds, in bytes, what the referee is asked to read for one text. Past it, the labels alone decide.
const mostRefereed = 50000

type splitter struct {
	tasks []Task
	lang  rules.Language
	parts []Part
	rest  []string
	// refereed counts towards mostRefereed.
	refereed int
	// sure is set if the last part had a sure label, apart after an empty line, and astray under a label of no problem.
	sure, apart, astray bool
}

// labelOf returns the number with which a line begins, or 0, and what follows it.
func labelOf(label *regexp.Regexp, line string) (number int, body string) {
	found := label.FindStringSubmatch(line)
	if found == nil || strings.Contains(found[0], "..") {
		return 0, line
	}
	number, _ = strconv.Atoi(strings.Join(found[1:], "")) // one group has matched
	return number, line[len(found[0]):]
}

func (s *splitter) take(line string) {
	if line == "" {
		s.apart = true
		return
	}
	if number, body := labelOf(sureLabel(), line); number > 0 {
		if s.astray = number > len(s.tasks); !s.astray {
			s.begin(number, body, true)
			return
		}
	}
	if number, body := namedIn(line); number > 0 && number <= len(s.tasks) {
		s.rest = append(s.rest, line)
		s.begin(number, body, true)
		return
	}
	number, body := labelOf(bareLabel, line)
	switch other := s.onlyFit(line, number); {
	case s.astray:
		s.rest = append(s.rest, line)
	case other > 0:
		s.begin(other, line, false)
	case s.isLabel(number, body, line):
		s.begin(number, body, false)
	case s.continues(line):
		s.last().Text, s.apart = strings.TrimSpace(s.last().Text+"\n"+line), false
	default:
		s.rest = append(s.rest, line)
	}
}

func (s *splitter) begin(problem int, text string, sure bool) {
	s.parts, s.sure, s.apart = append(s.parts, Part{problem, text}), sure, false
}

// last returns the part that is being written, or nil.
func (s *splitter) last() *Part {
	if len(s.parts) == 0 {
		return nil
	}
	return &s.parts[len(s.parts)-1]
}

// moves counts the legal moves with which a text begins, taken as an answer to a problem.
func (s *splitter) moves(problem int, text string) int {
	if s.refereed += len(text); s.refereed > mostRefereed {
		return 0
	}
	return s.tasks[problem-1].read(text, s.lang).moves
}

// onlyFit returns the one problem that a line without a label can be meant for, or 0. A leading "1." is taken for
// a move's number only if several moves show it, or if it begins a further paragraph.
func (s *splitter) onlyFit(line string, number int) (problem int) {
	last := s.last()
	switch {
	case number > 1, last != nil && (number == 0 && !s.apart || s.sure || last.Text == ""), !HoldsMove(line):
		return 0
	case len(s.tasks) == 1 && last == nil && number == 0:
		return 1
	case number == 1 && (s.tasks[0].Composition == nil && last == nil || s.moves(1, line) > 0):
		return 0
	}
	for i := range s.tasks {
		if moves := s.moves(i+1, line); moves > number || moves > 0 && last != nil && s.apart {
			if problem > 0 || slices.ContainsFunc(s.parts, func(p Part) bool { return p.Problem == i+1 }) {
				return 0
			}
			problem = i + 1
		}
	}
	return problem
}

// isLabel decides, by which moves are legal, whether a bare number is a problem's or a move's. In doubt it is
// a problem's, since a stray answer is shown back and marked, while one that is taken into another is not.
func (s *splitter) isLabel(number int, body, line string) bool {
	last := s.last()
	if number == 0 || number > len(s.tasks) {
		return false
	} else if last == nil {
		return true
	} else if last.Text == "" {
		return number > 1
	}
	own, added, opens := s.moves(number, body), s.adds(line), strings.HasPrefix(body, "1.")
	for _, earlier := range slices.Backward(s.parts) {
		if earlier.Problem == number {
			return opens || own > added && s.moves(number, earlier.Text) == 0
		}
	}
	task := s.tasks[last.Problem-1]
	switch c := task.Composition; {
	case opens:
		return true
	case c == nil: // the editor reads all of it
		lines := strings.Split(last.Text, "\n")
		previous, _ := labelOf(bareLabel, lines[len(lines)-1])
		return own > 0 || !s.sure && number > max(last.Problem, previous+1)
	case c.KeyIsEnough():
		return !s.isVariation(number, body, own > 0)
	default:
		unfinished := s.moves(last.Problem, last.Text) < task.length() && number <= c.Moves()
		return own > added || added == 0 && !unfinished
	}
}

// adds counts the moves by which a line would lengthen the last answer.
func (s *splitter) adds(line string) int {
	last := s.last()
	if c := s.tasks[last.Problem-1].Composition; c == nil || c.KeyIsEnough() {
		return 0
	}
	return s.moves(last.Problem, last.Text+"\n"+line) - s.moves(last.Problem, last.Text)
}

// isVariation reports whether a numbered move follows a defence to the key, which the referee does not read.
func (s *splitter) isVariation(number int, body string, legalAsAnswer bool) bool {
	last, other := s.last(), s.tasks[number-1].Composition
	first, _, _ := strings.Cut(body, " ")
	length, mates := s.tasks[last.Problem-1].Composition.Moves(), strings.HasSuffix(first, "#")
	switch {
	case number == 1, number > length, countMoves(last.Text) < 2, strings.HasSuffix(last.Text, "#"),
		len(moveLike.FindAllString(first, 3)) > 2:
		return false
	case other == nil:
		return mates
	}
	return !legalAsAnswer && (number < length || countMoves(body) == 1) || mates && other.Moves() > 1
}

// continues reports whether a line goes on with the last answer. One for the editor may well be in words.
func (s *splitter) continues(line string) bool {
	switch last := s.last(); {
	case last == nil:
		return false
	case last.Text == "":
		return true
	case s.tasks[last.Problem-1].Composition == nil:
		return HoldsMove(line) || !s.apart
	default:
		return HoldsMove(line) && (!s.apart || laterMove.MatchString(line) || s.adds(line) > 0)
	}
}
