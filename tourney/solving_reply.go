package tourney

import (
	"slices"
	"strings"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/courtesy"
	"chesspost/tourney/internal/solving"
)

// These bound the work of reading one reply.
const (
	longestReply   = 8 * longestAnswer
	mostReplyLines = 400
)

func checkReplyLength(text string) error {
	if utf8.RuneCountInString(text) > longestReply || strings.Count(strings.TrimSpace(text), "\n") >= mostReplyLines {
		return refused("solving.too_long", "Limit", longestReply, "Lines", mostReplyLines)
	}
	return nil
}

func (solvingKind) read(t *mailTx, c *circular) circularReply {
	if t.repliesTo(c) && t.parent != nil && t.parent.Topic == TopicMarks {
		return circularReply{advice: says("solving.about_marks")}
	}
	is, lang := t.issueOf(c), t.sender.Language
	lines, aside, doubtful := solversLines(t.said)
	text := strings.Join(lines, "\n")
	if err := checkReplyLength(text); err != nil {
		return circularReply{advice: reasons(err)}
	}
	tasks := is.tasks()
	parts, rest := solving.Split(text, tasks, lang)
	sheet := t.sheet(is, t.sender.ID)
	if len(parts) == 0 {
		advice := says("solving.none_found")
		if len(sheet.Entries) > 0 {
			advice = append(advice, msg.New("solving.stand"))
		}
		return circularReply{advice: advice}
	}
	reply := circularReply{response: &answers{Parts: parts}, likeTurn: true}
	reply.own, reply.unmistakable = solving.Labelled(lines, tasks, lang)
	reply.weak = reply.own == nil && !slices.ContainsFunc(parts, func(p solving.Part) bool {
		return tasks[p.Problem-1].Plays(p.Text, lang)
	})
	// Nobody reads an answer that the referee has marked, or any before the close.
	title := t.readerFor(t.sender).Text(c.title())
	harmless := strings.Join([]string{solving.Terms(), t.sender.Name, t.mail.FromName, title}, " ")
	worded := func(text string) bool { return !courtesy.Only(text, harmless) }
	for _, line := range slices.Concat(aside, strings.Split(rest, "\n")) {
		if worded(line) || solving.HoldsMove(line) {
			reply.rest = append(reply.rest, line)
		}
	}
	reply.own = append(reply.own, t.linesOfPlay(lines, parts, tasks, reply.weak)...)
	earlier := is.marks(sheet)
	mayBeOthers := reply.rest != nil && slices.ContainsFunc(t.openCirculars(t.mail.Arrived), func(o *circular) bool {
		return o.Ref.Kind == c.Ref.Kind && o.Ref != c.Ref
	})
	for _, p := range parts {
		task, old := tasks[p.Problem-1], earlier[p.Problem-1].Answer
		if worded(p.Text) {
			reply.rest = append(reply.rest, p.Text)
		}
		lesser := !solving.HoldsMove(p.Text) && solving.HoldsMove(old.Text) ||
			old.Moves != "" && (!task.Plays(p.Text, lang) || countWords(p.Text) > remarkWords && worded(p.Text))
		replaces := old.Text != "" && old.Text != p.Text
		reply.replaces = reply.replaces || replaces
		if replaces && (lesser || mayBeOthers) {
			reply.doubt = msg.New("solving.would_replace", "Number", p.Problem, "Answer", quotedLine(old.Text))
		}
	}
	if doubtful {
		reply.doubt = msg.New("solving.in_quote")
	}
	return reply
}

// linesOfPlay returns the lines of answers that are no turn as a whole, so that none is picked out of a variation.
// If no answer is legal, only a study's can be told from a game's score.
func (t *mailTx) linesOfPlay(lines []string, parts []solving.Part, tasks []solving.Task, weak bool) []string {
	due := t.dueGames()
	return only(lines, func(line string) bool {
		inAnswer := slices.ContainsFunc(parts, func(p solving.Part) bool {
			return (!weak || tasks[p.Problem-1].Composition == nil) && p.HasVariation(line)
		})
		return inAnswer && !slices.ContainsFunc(due, func(g *game) bool {
			_, err := g.position().Play(line, t.sender.Language)
			return err == nil
		})
	})
}

// remarkWords is the length above which the words beside a move may make it a remark, and no answer.
const remarkWords = 3

// solversLines gathers the lines that may hold answers. aside has the others, but for commands and a signature.
// doubtful is set if any move stood where a mail program may have put it.
func solversLines(said Message) (lines, aside []string, doubtful bool) {
	ofGame := false
	for _, line := range said.Typed {
		text, moves := line.Text, solving.HoldsMove(line.Text)
		ofGame = gameLabel().MatchString(text) || ofGame && text != "" && !solving.HasSureLabel(text)
		switch {
		case said.givesCommand(text) && !moves, line.InSignature && !moves && !said.isForOffice(text):
			text = ""
		case ofGame, said.isForOffice(text) && !solving.NamesProblem(text), !moves && (line.InSubject || line.InQuote),
			line.InSignature && !solving.BeginsWithLabel(text):
			aside, text = append(aside, text), ""
		default:
			doubtful = doubtful || line.InQuote
		}
		lines = append(lines, text)
	}
	return lines, aside, doubtful
}
