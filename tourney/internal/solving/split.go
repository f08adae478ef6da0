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
	sureLabel = regexp.MustCompile(`(?i)^(?:(?:prob\pL*|n[or°º]|№|p)[\s.#]*(\d\d?)\b\.?|` +
		`\pL{3,}\.?\s+(\d\d?)\s*(?:[:)]|$)|(\d\d?)\s*:)[\s:)=–—-]*`)
	// A bare label may be either: "2.", "2)", "#2", "2 ". Black's "2..." is none.
	bareLabel = regexp.MustCompile(`^[#(]?(\d\d?)(?:[.):]+|\s|$)[\s=–—-]*`)
	// Within a line, only a sure label or a list of single moves divides answers.
	innerSureLabel = regexp.MustCompile(`(?i)[,;]?\s+((?:(?:prob\pL*|n[or]\.)\s*)?\d\d?:\s)`)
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
			for i, key := range listedKey.FindAllString(line, -1) {
				s.take(strings.TrimRight(key, ",;"), i > 0)
			}
			continue
		}
		from := 0
		for _, at := range innerSureLabel.FindAllStringSubmatchIndex(line, -1) {
			if HoldsMove(line[from:at[0]]) {
				s.take(line[from:at[0]], false)
				from = at[2]
			}
		}
		s.take(line[from:], false)
	}
	s.parts = slices.DeleteFunc(s.parts, func(p Part) bool { return p.Text == "" })
	return s.parts, strings.TrimSpace(strings.Join(s.rest, "\n"))
}

// BeginsWithLabel reports whether a line begins with what may be a problem's number.
func BeginsWithLabel(line string) bool {
	return sureLabel.MatchString(line) || bareLabel.MatchString(line)
}

var problemNamed = regexp.MustCompile(`(?im)^\s*problem\s*\d`)

// NamesProblem reports whether a text is plainly about problems, and not about a game.
func NamesProblem(text string) bool { return problemNamed.MatchString(text) && HoldsMove(text) }

type splitter struct {
	tasks []Task
	lang  rules.Language
	parts []Part
	rest  []string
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

func (s *splitter) take(line string, inList bool) {
	if line == "" {
		s.apart = true
		return
	}
	if number, body := labelOf(sureLabel, line); number > 0 {
		if s.astray = number > len(s.tasks); !s.astray {
			s.begin(number, body, true)
			return
		}
	}
	number, body := labelOf(bareLabel, line)
	switch other := s.onlyFit(line, number); {
	case s.astray:
		s.rest = append(s.rest, line)
	case other > 0:
		s.begin(other, line, false)
	case s.isLabel(number, body, line, inList):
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

// isLabel decides, by which moves are legal, whether a bare number is a problem's or a move's.
func (s *splitter) isLabel(number int, body, line string, inList bool) bool {
	last := s.last()
	if number == 0 || number > len(s.tasks) {
		return false
	} else if last == nil {
		return true
	} else if last.Text == "" {
		return number > 1
	}
	own, before := s.moves(number, body), s.moves(last.Problem, last.Text)
	added := s.moves(last.Problem, last.Text+"\n"+line) - before
	if added > 0 && added >= own || s.isVariation(number, body, own > 0) {
		return false
	}
	for _, earlier := range slices.Backward(s.parts) {
		if earlier.Problem == number {
			judged := s.tasks[number-1].Composition != nil
			return own > 0 && s.moves(number, earlier.Text) == 0 || !judged && strings.HasPrefix(body, "1.")
		}
	}
	return own > 0 || !inList && !s.sure && (number > last.Problem || s.tasks[number-1].Composition == nil)
}

// isVariation reports whether a numbered move goes on with the play after a key, which the referee does not read.
func (s *splitter) isVariation(number int, body string, legalAsAnswer bool) bool {
	last, other := s.last(), s.tasks[number-1].Composition
	c := s.tasks[last.Problem-1].Composition
	if c == nil || !c.KeyIsEnough() || number == 1 || number > c.Moves() || strings.HasPrefix(body, "1.") {
		return false
	}
	first, _, _ := strings.Cut(body, " ")
	mates := strings.HasSuffix(first, "#") && other != nil && other.Moves() > 1
	afterDefence := countMoves(last.Text) > 1 && !strings.HasSuffix(last.Text, "#")
	return mates && afterDefence || !legalAsAnswer && (mates || afterDefence)
}

// continues reports whether a line goes on with the last answer. One for the editor may well be in words.
func (s *splitter) continues(line string) bool {
	last := s.last()
	return last != nil && (last.Text == "" || HoldsMove(line) || !s.apart && s.tasks[last.Problem-1].Composition == nil)
}
