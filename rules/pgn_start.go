package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	// castlingTag is our own: a FEN cannot say in which way its rights are used.
	castlingTag = "Castling"
	chess960    = "Chess960"
)

// These match a name as bareName gives it.
var (
	fischerName = regexp.MustCompile(`960|(?:double)?fischer(?:r?andom)?|^(?:d?frc|freestyle|wild/?(?:fr|22))$`)
	// These say only how the men stood at the start, or how fast the game was.
	startName      = regexp.MustCompile(`^(?:|\?|-|fromposition|setup|thematic|odds|wild/?8a?)$`)
	speedName      = regexp.MustCompile(`^(?:classic|regular|untimed|rapid|blitz|bullet|lightning|correspondence)$`)
	noCastlingName = regexp.MustCompile(`^(?:nocastl(?:e|ing)|wild/?[234])$`)
	iccNames       = map[string]string{"wild/26": "giveaway"}
)

// bareName drops what programs differ in: "Anti-Chess" and "antichess" are both "anti".
func bareName(name string) string {
	return strings.ReplaceAll(strings.ToLower(nameSeparators.Replace(name)), "chess", "")
}

func variantCalled(bare string) *Variant {
	for _, v := range allVariants() {
		names := append([]string{v.key, v.name, v.pgnName}, v.otherNames...)
		if slices.ContainsFunc(names, func(name string) bool { return bareName(name) == bare }) {
			return v
		}
	}
	return nil
}

// variantName is the Variant tag, or what the tags of xiangqi programs, which seldom write one, imply.
func (r Record) variantName() string {
	if name := r.Tag("Variant"); name != "" {
		return name
	}
	if game := variantCalled(bareName(r.Tag("Game"))); game != nil && game.hasWXF || r.has("Red") ||
		namedBy(r.Tag("Format"), "ICCS", "UCCI", "WXF") || strings.Count(r.Tag("FEN"), "/") == 9 {
		return "xiangqi"
	}
	return ""
}

// variant reads the tags' name for the game, and the way of castling if the name implies one.
func (r Record) variant(fallback *Variant) (*Variant, Castling, error) {
	name := r.variantName()
	if fallback != nil && namedBy(name, fallback.key, fallback.name, fallback.pgnName) {
		return fallback, "", nil // which may be from a file
	}
	bare, castling := bareName(name), Castling("")
	switch {
	case fischerName.MatchString(bare):
		bare, castling = fischerName.ReplaceAllString(bare, ""), Chess960Castling
	case noCastlingName.MatchString(bare):
		bare, castling = "", NoCastling
	case speedName.MatchString(bare), namedBy(name, "chess"):
		bare = "standard"
	}
	if startName.MatchString(bare) {
		return cmp.Or(fallback, variantCalled("standard")), castling, nil
	}
	if v := variantCalled(cmp.Or(iccNames[bare], bare)); v != nil {
		return v, castling, nil
	}
	_, err := Lookup(name)
	return nil, "", fmt.Errorf("the Variant tag: %w", err)
}

// Start returns the position that the game begins from, by its Variant, SetUp, FEN and Castling tags. fallback
// is the variant if the tags name it, or none, or only a start such as Chess960; nil means orthodox chess.
// The error is a fault of this game alone, which may be one that [ReadPGN] found in its tags.
func (r Record) Start(fallback *Variant) (*Position, error) {
	if r.fault != nil {
		return nil, r.fault
	}
	v, castling, err := r.variant(fallback)
	if err != nil {
		return nil, err
	}
	setup := Setup{Castling: cmp.Or(Castling(r.Tag(castlingTag)), castling)}
	if r.Tag("SetUp") != "0" {
		setup.FEN = r.Tag("FEN")
	}
	start, err := v.Position(setup)
	if err != nil && setup.FEN != "" {
		setup.FEN = v.withoutStaleRights(setup)
		return v.Position(setup)
	}
	return start, err
}

var rightsShape = regexp.MustCompile(`^(?:[KQA-Lkqa-l]{1,4}|-) (?:[a-l]\d|-)$`)

// withoutStaleRights drops the rights to castle and to take en passant that a FEN's men cannot have, as editors
// leave them behind. That takes nothing from a player, since such a right could never be used.
func (v *Variant) withoutStaleRights(s Setup) string {
	fields := strings.Fields(s.FEN)
	if len(fields) == 3 {
		fields = append(fields, "-")
	}
	if len(fields) < 4 || !rightsShape.MatchString(fields[2]+" "+fields[3]) {
		return s.FEN
	}
	read := func(rights, passed string) (*board, error) {
		return v.readFEN(strings.Join([]string{fields[0], fields[1], rights, passed}, " "), s.Castling)
	}
	if _, err := read("-", fields[3]); err != nil {
		fields[3] = "-"
	}
	if _, err := read(fields[2], "-"); err != nil {
		// Beside a stale right, one with the king or rook away from home is stale too, and no sign of Chess960.
		fields[2] = cmp.Or(strings.Map(func(letter rune) rune {
			if b, err := read(string(letter), "-"); err != nil || s.Castling == "" && b.castling != OrthodoxCastling {
				return -1
			}
			return letter
		}, fields[2]), "-")
	}
	return strings.Join(fields, " ")
}

// Tags returns the PGN tags for a game that starts here: Variant unless it is orthodox chess, SetUp and FEN
// unless this is the usual start, Castling if those do not settle the way of castling, and Ranks in xiangqi.
func (p *Position) Tags() []Tag {
	v, castling := p.board.v, p.board.castling
	var tags []Tag
	switch orthodox := v.pgnName == standardPGNName; {
	case orthodox && castling == Chess960Castling:
		tags = append(tags, Tag{"Variant", chess960})
	case !orthodox:
		tags = append(tags, Tag{"Variant", v.pgnName})
	}
	if usual, err := v.Position(Setup{}); err != nil || usual.State() != p.State() || v.defined && v.ownStartOnly {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", p.FEN()})
	}
	if read, err := (Record{Tags: tags}).Start(v); err != nil || read.board.castling != castling {
		tags = append(tags, Tag{castlingTag, string(castling)})
	}
	if v.hasWXF {
		tags = append(tags, Tag{ranksTag, fromOne})
	}
	return tags
}
