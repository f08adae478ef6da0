package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/suggest"
)

// Language chooses a set of piece letters. It is a code such as "de"; "" and unknown codes mean English.
type Language string

// alphabet has a language's letters for king, queen, rook, bishop and knight.
type alphabet struct {
	code          Language
	name, ownName string
	letters       [5]string
}

var (
	germanic  = [...]string{"K", "D", "T", "L", "S"}
	alphabets = []alphabet{
		{"", "English", "en", [...]string{"K", "Q", "R", "B", "N"}},
		{"de", "German", "deutsch", germanic},
		{"nl", "Dutch", "nederlands", [...]string{"K", "D", "T", "L", "P"}},
		{"fr", "French", "français", [...]string{"R", "D", "T", "F", "C"}},
		{"it", "Italian", "italiano", [...]string{"R", "D", "T", "A", "C"}},
		{"es", "Spanish", "español", [...]string{"R", "D", "T", "A", "C"}},
		{"pt", "Portuguese", "português", [...]string{"R", "D", "T", "B", "C"}},
		{"da", "Danish", "dansk", germanic},
		{"no", "Norwegian", "norsk", germanic},
		{"sv", "Swedish", "svenska", germanic},
		{"hu", "Hungarian", "magyar", [...]string{"K", "V", "B", "F", "H"}}, // before Polish: H is more often a knight
		{"pl", "Polish", "polski", [...]string{"K", "H", "W", "G", "S"}},
		{"cs", "Czech", "čeština", [...]string{"K", "D", "V", "S", "J"}},
		{"fi", "Finnish", "suomi", [...]string{"K", "D", "T", "L", "R"}},
		{"ru", "Russian", "русский", [...]string{"Кр", "Ф", "Л", "С", "К"}},
	}
	englishLetters = &alphabets[0]
)

// ParseLanguage reads a code ("de", "pt-BR") or a name ("German", "Deutsch"). English is returned as "".
func ParseLanguage(text string) (Language, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(text, "_", "-"), "-")
	if namedBy(code, "nb", "nn") {
		code = "no"
	}
	var names []string
	for _, a := range alphabets {
		if namedBy(code, string(a.code), a.name, a.ownName) {
			return a.code, nil
		}
		names = append(names, a.name)
	}
	return "", fmt.Errorf("no piece letters are known for the language %q%s The languages are %s",
		clip(text), cmp.Or(suggest.Hint(text, names), "."), english.List(names, "and"))
}

// ownRussian is Russian for a player who has chosen it, and may type Latin twins of its letters.
// For anyone else a Latin C is French, not Russian.
var ownRussian = alphabets[len(alphabets)-1]

// Languages lists the languages whose piece letters are known, English first.
func Languages() []Language {
	codes := make([]Language, len(alphabets))
	for i, a := range alphabets {
		codes[i] = a.code
	}
	return codes
}

func (l Language) alphabet() *alphabet {
	if l == ownRussian.code {
		return &ownRussian
	}
	return &alphabets[max(0, slices.IndexFunc(alphabets, func(a alphabet) bool { return a.code == l }))]
}

// Name is the language's name in English.
func (l Language) Name() string { return l.alphabet().name }

// Letters lists the language's piece letters: "K king, D queen, T rook, L bishop, S knight".
func (l Language) Letters() string {
	var parts []string
	for i, letter := range l.alphabet().letters {
		parts = append(parts, letter+" "+orthodoxNames[rune(englishLetters.letters[i][0])])
	}
	return strings.Join(parts, ", ")
}

// Spelling returns the language in whose letters a player is written to. That is their own if one of
// its letters means another man in English, as the French R does, and otherwise English.
func (l Language) Spelling() Language {
	for i, letter := range l.alphabet().letters {
		if english := slices.Index(englishLetters.letters[:], letter); english >= 0 && english != i {
			return l
		}
	}
	return ""
}

// Spell puts the language's piece letters in place of the English ones, in moves that the referee wrote.
// Words around the moves are left alone. In a variant with men of its own, use [Variant.Spell].
func (l Language) Spell(moves string) string { return new(Variant).Spell(moves, l) }

// manInSAN finds the letter of a man that moves, or that a man becomes, or letters with nothing else.
var manInSAN = regexp.MustCompile(`\b[KQRBN][a-l]?\d{0,2}x?[a-l]\d|=[KQRBN]\b|^[KQRBN]+$`)

// Spell is [Language.Spell], but writes a figurine for a man whose letter in the language belongs to
// one of the variant's own men: the French knight is ♘ where C is the chancellor.
func (v *Variant) Spell(moves string, lang Language) string {
	var pairs []string
	for i, letter := range lang.alphabet().letters {
		if v.kindLettered([]rune(letter)[0]) >= firstFairy {
			letter = string(figurines[i])
		}
		pairs = append(pairs, englishLetters.letters[i], letter)
	}
	return manInSAN.ReplaceAllStringFunc(moves, strings.NewReplacer(pairs...).Replace)
}

// figurines are in the order of the kinds, White's and then Black's.
var figurines = []rune("♔♕♖♗♘♙♚♛♜♝♞♟")

// cyrillicTwins turns Latin letters into the Russian piece letters that they look like.
var cyrillicTwins = strings.NewReplacer("K", "К", "k", "к", "p", "р", "C", "С", "c", "с")

// kindsFor returns the kinds that some letters can stand for. They are exact unless
// their case is wrong, or they are the P that SAN leaves out.
func (v *Variant) kindsFor(letters string, a *alphabet) (kinds kindSet, exact bool) {
	runes := []rune(letters)
	if i := slices.Index(figurines, runes[0]); i >= 0 && len(runes) == 1 {
		return 1 << (int(king) + i%int(pawn)), true
	}
	upper := strings.ToUpper(string(runes[0]))
	exact = upper == string(runes[0])
	if a == &ownRussian {
		if strings.EqualFold(letters, "K") {
			kinds = 1 << king // or the knight, below
		}
		letters = cyrillicTwins.Replace(letters)
	}
	if a == englishLetters && strings.EqualFold(letters, "Kt") {
		letters = "N" // as older books have it
	}
	for i, letter := range a.letters {
		if strings.EqualFold(letter, letters) {
			kinds |= 1 << (int(king) + i)
		}
	}
	if len(runes) > 1 {
		return kinds, exact
	}
	// The men that only this variant has keep their letters in every language.
	switch k := v.kindLettered([]rune(upper)[0]); {
	case k == pawn && a == englishLetters, upper == "П":
		return 1 << pawn, false
	case k >= firstFairy, k != anyKind && a == englishLetters:
		kinds |= 1 << k
	}
	return kinds, exact
}
