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

	line int
}

// Line is the line of its file on which the game begins, or 0 if it was not read from one.
func (r Record) Line() int { return r.line }

// Check referees the score from start, with whatever the tags say about reading it.
func (r Record) Check(start *Position, lang Language) Verdict { return Check(start, r.Score, lang) }

// Result is the result in the Result tag, or else the one that ends the movetext, or else [Unfinished].
func (r Record) Result() Result {
	if result := resultNamed(r.Tag("Result")); result != Unfinished {
		return result
	}
	words := strings.Fields(r.Score)
	if len(words) == 0 || words[len(words)-1] == string(BothLose) {
		return Unfinished
	}
	return resultNamed(words[len(words)-1])
}

func resultNamed(text string) Result {
	if r := Result(text); r == WhiteWins || r == BlackWins || r == Draw || r == BothLose {
		return r
	}
	return Unfinished
}

const (
	maxPGNText     = 64 << 20
	maxPGNGames    = 50_000
	maxPGNTags     = 1_000_000
	longestTag     = 2000
	longestTagName = 64
	tagSpace       = " \t\n\f"
	// castlingTag is our own: a FEN cannot say in which way its rights are used.
	castlingTag = "Castling"
	chess960    = "Chess960"
)

var (
	tagPattern  = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\\n]|\\.)*)"\s*\]|^\[(\w+) "([^\n]*)"\]`)
	tagEscapes  = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	fischerName = regexp.MustCompile(`(?i)\s*(?:(?:chess ?)?960|fischer ?r?andom(?: chess)?|fischer)\s*`)
)

// ReadPGN divides a file into its games. Text without tags, even none at all, is one game.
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
	text = unixLines.Replace(text)

	records := []Record{{line: 1}}
	line, counted := 1, 0
	scoreFrom, hasMoves, tags := 0, false, 0
	for i := 0; i < len(text); {
		rest, length := text[i:], 1
		lineStart := i == 0 || text[i-1] == '\n'
		switch c := rest[0]; {
		case c == '{':
			// A comment that is never closed is left for Check to report.
			if length = bracketLength(rest, lineStart); length == 0 {
				length = len(rest)
			}
		case lineStart && (c == '%' || c == ';'):
			length = lineLength(rest)
		case c == '[' && opensTag(rest):
			var tag Tag
			if tag, length = readTag(rest[:min(len(rest), longestTag)]); length == 0 {
				line := strings.Count(text[:i], "\n") + 1
				return nil, fmt.Errorf("line %d: the tag %s is not closed", line, clip(rest[:lineLength(rest)]))
			}
			last := &records[len(records)-1]
			switch {
			case hasMoves && len(last.Tags) == 0 && !strings.Contains(text[:i], "1."): // a title above the first game
			case hasMoves || len(last.Tags) == maxTags || last.has(tag.Name):
				last.Score = strings.TrimSpace(text[scoreFrom:i])
				records = append(records, Record{})
				last = &records[len(records)-1]
			}
			if len(last.Tags) == 0 {
				line, counted = line+strings.Count(text[counted:i], "\n"), i
				last.line = line
			}
			last.Tags = append(last.Tags, tag)
			if tags++; tags > maxPGNTags || len(records) > maxPGNGames {
				return nil, fmt.Errorf("the file has more than %d games or %d tags; divide it", maxPGNGames, maxPGNTags)
			}
			scoreFrom, hasMoves = i+length, false
		case c > ' ':
			hasMoves = true
		}
		i += length
	}
	records[len(records)-1].Score = strings.TrimSpace(text[scoreFrom:])
	return records, nil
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

// Tag returns the value of a tag, whatever the case of its name, or "".
func (r Record) Tag(name string) string {
	for _, t := range r.Tags {
		if strings.EqualFold(t.Name, name) {
			return strings.TrimSpace(t.Value)
		}
	}
	return ""
}

// Start returns the position that the game begins from, by its Variant, SetUp, FEN and Castling tags. fallback
// is the variant if the tags name none, or only a start such as Chess960; nil means orthodox chess.
func (r Record) Start(fallback *Variant) (*Position, error) {
	setup := Setup{Castling: Castling(r.Tag(castlingTag))}
	if r.Tag("SetUp") != "0" {
		setup.FEN = r.Tag("FEN")
	}
	name := r.Tag("Variant")
	if fischerName.MatchString(name) {
		name, setup.Castling = fischerName.ReplaceAllString(name, ""), cmp.Or(setup.Castling, Chess960Castling)
	}
	v := fallback
	if v == nil || !namedBy(name, "", "?", "from position") {
		var err error
		if v, err = Lookup(cmp.Or(strings.Trim(name, "?"), "chess")); err != nil {
			return nil, fmt.Errorf("the Variant tag: %w", err)
		}
	}
	return v.Position(setup)
}

// Tags returns the PGN tags for a game that starts here: Variant unless it is orthodox chess, SetUp and FEN
// unless this is the usual start, and Castling if those do not settle the way of castling.
func (p *Position) Tags() []Tag {
	v, castling := p.board.v, p.board.castling
	var tags []Tag
	switch orthodox := v.pgnName == standardPGNName; {
	case orthodox && castling == Chess960Castling:
		tags = append(tags, Tag{"Variant", chess960})
	case !orthodox:
		tags = append(tags, Tag{"Variant", v.pgnName})
	}
	if usual, err := v.Position(Setup{}); err != nil || usual.State() != p.State() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", p.FEN()})
	}
	if read, err := (Record{Tags: tags}).Start(nil); err != nil || read.board.castling != castling {
		tags = append(tags, Tag{castlingTag, string(castling)})
	}
	return tags
}
