package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Tag is one of a PGN game's tag pairs. Value is plain text, without PGN's escapes.
type Tag struct{ Name, Value string }

// Record is one game of a PGN file.
type Record struct {
	Tags []Tag
	// Score is the movetext as it was written, for [Check].
	Score string

	line  int
	fault error // in its tags
	// preface is any words above its tags, or among them.
	preface string
}

// Line is the line of its file on which the game begins, or 0 if it was not read from one.
func (r Record) Line() int { return r.line }

const (
	maxPGNText     = 64 << 20
	maxPGNGames    = 50_000
	maxPGNTags     = 1_000_000
	longestTag     = 2000
	longestTagName = 64
	tagSpace       = " \t\n\f"
)

var (
	tagPattern = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*)"\s*\]|^\[(\w+) "([^\n]*)"\]`)
	tagEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	// unquotedTag has lost its first quotation mark.
	unquotedTag = regexp.MustCompile(`^\[[A-Z]\w* `)
)

// ReadPGN divides a file into its games. Text without tags is divided after each result; even no text is one game.
// A fault in one game's tags is left for [Record.Start] to report. A file in the WXF format is read as PGN.
// The text may be UTF-8, UTF-16 with a byte order mark, or Windows-1252.
// It may have 64 MB, 50,000 games and a million tags.
func ReadPGN(text string) ([]Record, error) {
	if len(text) > maxPGNText {
		return nil, errors.New("the file is larger than 64 MB")
	}
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.ValidString(text) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	text, _, err := transform.String(unicode.BOMOverride(fallback), text)
	if err != nil {
		return nil, fmt.Errorf("the file is not text: %w", err)
	}
	records := divideAtTags(wxfAsPGN(unixLines.Replace(text)))
	tags := 0
	for _, r := range records {
		tags += len(r.Tags)
	}
	if tags > maxPGNTags || len(records) > maxPGNGames {
		return nil, fmt.Errorf("the file has more than %d games or %d tags; divide it", maxPGNGames, maxPGNTags)
	}
	return records, nil
}

// divideAtTags finds the games of a text. It stops once they are past the limits.
func divideAtTags(text string) []Record {
	var records []Record
	scoreFrom, hasMoves, tags := 0, false, 0
	line, counted := 1, 0
	for i := 0; i < len(text) && tags <= maxPGNTags && len(records) <= maxPGNGames; {
		rest, length := text[i:], 1
		lineStart := i == 0 || text[i-1] == '\n'
		switch c := rest[0]; {
		case c == '{':
			length = commentLength(rest)
		case lineStart && (c == '%' || c == ';'):
			length = lineLength(rest)
		case c == '[' && (opensTag(rest) || tags > 0 && i == scoreFrom+1 && lineStart && unquotedTag.MatchString(rest)):
			line, counted = line+strings.Count(text[counted:i], "\n"), i
			var tag Tag
			var fault error
			if opensTag(rest) {
				tag, length = readTag(rest[:min(len(rest), longestTag)])
			}
			if length <= 1 {
				length = lineLength(rest)
				tag.Name = firstName.FindString(rest[:length])
				fault = fmt.Errorf(`line %d: the tag %s is not closed; write it as [%s "…"]`,
					line, clip(rest[:length]), clip(tag.Name))
			}
			switch last := len(records) - 1; {
			case tags == 0:
				preface := text[:i]
				if games, hasMoves := untaggedGames(preface); hasMoves { // else it is a title
					records, preface = games, wordsAfterGames(preface)
				}
				records = append(records, Record{line: line, preface: preface})
			case hasMoves || len(records[last].Tags) == maxTags || records[last].has(tag.Name):
				records[last].Score = strings.TrimSpace(text[scoreFrom:i])
				records = append(records, Record{line: line, preface: wordsAfterGames(records[last].Score)})
			case strings.TrimSpace(text[scoreFrom:i]) != "":
				records[last].preface += text[scoreFrom:i]
			}
			last := &records[len(records)-1]
			last.Tags, last.fault = append(last.Tags, tag), cmp.Or(last.fault, fault)
			scoreFrom, hasMoves, tags = i+length, false, tags+1
		case c > ' ':
			hasMoves = true
		}
		i += length
	}
	if tags == 0 {
		records, _ = untaggedGames(text)
		return records
	}
	records[len(records)-1].Score = strings.TrimSpace(text[scoreFrom:])
	return records
}

// wordsAfterGames returns the lines that follow the last result, which introduce the next game.
func wordsAfterGames(text string) string {
	from := len(text)
	for from > 0 {
		begin := strings.LastIndexByte(text[:from-1], '\n') + 1
		line := strings.TrimSpace(text[begin:from])
		if slices.ContainsFunc([]string{"1-0", "0-1", "0-0", "1/2-1/2", "½-½", "*"},
			func(result string) bool { return strings.HasSuffix(line, result) }) {
			break
		}
		from = begin
	}
	if beginsWithMove.MatchString(withoutBrackets(text[from:])) { // a game with no result
		return ""
	}
	return text[from:]
}

var firstName = regexp.MustCompile(`\w+`)

// commentLength measures the comment that text begins with. One that is never closed ends at the next game's
// tags, so that it spoils only its own game, where Check reports it.
func commentLength(text string) int {
	end := strings.IndexAny(text[1:], "{}") + 1
	switch {
	case end == 0:
		end = len(text)
	case text[end] == '}':
		return end + 1
	}
	for at := 0; ; {
		n := strings.Index(text[at:end], "\n\n[")
		if n < 0 {
			return end
		}
		if at += n + 2; opensTag(text[at:]) {
			return at
		}
	}
}

// opensTag reports whether a bracket is followed by a name and a quotation mark.
func opensTag(text string) bool {
	name, _, quoted := strings.Cut(text[1:min(len(text), longestTagName)], `"`)
	name = strings.Trim(name, tagSpace)
	return quoted && name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return c != '_' && (c < '0' || c > '9') && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z')
	})
}

// readTag reads the tag that opensTag has found. Its length is 0 if it is not closed.
func readTag(text string) (tag Tag, length int) {
	// Nearly every tag has no escapes, and the pattern would take ten times as long over it.
	name, rest, _ := strings.Cut(text[1:], `"`)
	if value, after, _ := strings.Cut(rest, `"`); strings.HasPrefix(after, "]") && !strings.ContainsAny(value, "\\\n") {
		return Tag{strings.Trim(name, tagSpace), value}, len(text) - len(after) + 1
	}
	m := tagPattern.FindStringSubmatch(text)
	if m == nil {
		return Tag{}, 0
	}
	return Tag{m[1] + m[3], tagEscapes.Replace(m[2] + m[4])}, len(m[0])
}

// maxTags bounds the search for a repeated tag, which is what starts the next game after one without moves.
const maxTags = 200

var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r Record) has(name string) bool {
	return slices.ContainsFunc(r.Tags, func(t Tag) bool { return t.Name == name })
}

// Tag returns the value of a tag, whatever the case of its name, or "". In xiangqi, Red stands for White.
func (r Record) Tag(name string) string {
	for _, t := range r.Tags {
		if strings.EqualFold(t.Name, name) {
			return strings.TrimSpace(t.Value)
		}
	}
	if strings.EqualFold(name, "White") {
		return r.Tag("Red")
	}
	return ""
}
