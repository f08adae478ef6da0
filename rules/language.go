package rules

import (
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/suggest"
)

// Language chooses a set of piece letters, or the words of a [Text]. It is a code such as "de"; "" and unknown
// codes mean English. Some languages have only letters, and their words are English.
type Language string

// alphabet has a language's letters for king, queen, rook, bishop and knight.
type alphabet struct {
	code          Language
	name, ownName string
	entry         msg.ID // its name in the catalogue
	letters       [5]string
}

var (
	germanic  = [...]string{"K", "D", "T", "L", "S"}
	alphabets = []alphabet{
		{"", "English", "en", "rules.language.en", [...]string{"K", "Q", "R", "B", "N"}},
		{"de", "German", "deutsch", "rules.language.de", germanic},
		{"nl", "Dutch", "nederlands", "rules.language.nl", [...]string{"K", "D", "T", "L", "P"}},
		{"fr", "French", "français", "rules.language.fr", [...]string{"R", "D", "T", "F", "C"}},
		{"it", "Italian", "italiano", "rules.language.it", [...]string{"R", "D", "T", "A", "C"}},
		{"es", "Spanish", "español", "rules.language.es", [...]string{"R", "D", "T", "A", "C"}},
		{"pt", "Portuguese", "português", "rules.language.pt", [...]string{"R", "D", "T", "B", "C"}},
		{"da", "Danish", "dansk", "rules.language.da", germanic},
		{"no", "Norwegian", "norsk", "rules.language.no", germanic},
		{"sv", "Swedish", "svenska", "rules.language.sv", germanic},
		// Before Polish: H is more often a knight.
		{"hu", "Hungarian", "magyar", "rules.language.hu", [...]string{"K", "V", "B", "F", "H"}},
		{"pl", "Polish", "polski", "rules.language.pl", [...]string{"K", "H", "W", "G", "S"}},
		{"cs", "Czech", "čeština", "rules.language.cs", [...]string{"K", "D", "V", "S", "J"}},
		{"fi", "Finnish", "suomi", "rules.language.fi", [...]string{"K", "D", "T", "L", "R"}},
		{"ru", "Russian", "русский", "rules.language.ru", [...]string{"Кр", "Ф", "Л", "С", "К"}},
	}
	englishLetters = &alphabets[0]
)

// ParseLanguage reads a code ("de", "pt-BR") or a name ("German", "Deutsch", "tedesco"). English is returned as "".
func ParseLanguage(text string) (Language, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(text, "_", "-"), "-")
	code = english.WithoutAccents(code)
	if namedBy(code, "nb", "nn") {
		code = "no"
	}
	for _, a := range alphabets {
		if namedBy(code, string(a.code), a.name, english.WithoutAccents(a.ownName)) {
			return a.code, nil
		}
	}
	// A player may send back any name that the error lists.
	for _, reader := range msg.Languages() {
		for _, a := range alphabets {
			if namedBy(code, english.WithoutAccents(a.code.NameText().In(Language(reader)))) {
				return a.code, nil
			}
		}
	}
	return "", unknownLanguageError(text)
}

type unknownLanguageError string

func (e unknownLanguageError) Error() string { return e.Text().String() }

// Text is for [ErrorText].
func (e unknownLanguageError) Text() Text {
	var names []string
	var all []msg.Message
	for _, a := range alphabets {
		names, all = append(names, a.name), append(all, msg.New(a.entry))
	}
	var nearest msg.Message
	if i := slices.Index(names, suggest.Nearest(string(e), names)); i >= 0 {
		nearest = all[i]
	}
	return Text(msg.New("rules.letters.unknown_language",
		"Typed", clip(string(e)), "Nearest", nearest, "Languages", all))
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

// NameText is the language's name for any language.
func (l Language) NameText() Text { return Text(msg.New(l.alphabet().entry)) }

// Letters lists the language's piece letters: "K king, D queen, T rook, L bishop, S knight".
func (l Language) Letters() string { return l.LettersText().String() }

// LettersText is [Language.Letters] for any language.
func (l Language) LettersText() Text {
	letters := l.alphabet().letters
	return Text(msg.New("rules.letters.all",
		"King", letters[0], "Queen", letters[1], "Rook", letters[2], "Bishop", letters[3], "Knight", letters[4]))
}

// Spelling returns the letters in which an English text shows moves to a player who writes this language's. They are
// the player's own if one of them means another man in English, as the French R does, and otherwise English.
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
	taken := v.ownLetters()
	if lang.alphabet() == englishLetters && !strings.ContainsAny(taken, "KQRBN") {
		return moves
	}
	return manInSAN.ReplaceAllStringFunc(moves, lang.replacer(taken).Replace)
}

// ownLetters lists the letters of the men that chess lacks.
func (v *Variant) ownLetters() (letters string) {
	for k := firstFairy; k < kindCount; k++ {
		if man := &v.men[k]; man.letter != 0 {
			letters += string(man.letter) + man.aliases
		}
	}
	return letters
}

// replacer turns English piece letters into the language's, or into figurines where those are taken.
func (l Language) replacer(taken string) *strings.Replacer {
	var pairs []string
	for i, letter := range l.alphabet().letters {
		if strings.Contains(taken, letter) {
			letter = string(figurines[i])
		}
		pairs = append(pairs, englishLetters.letters[i], letter)
	}
	return strings.NewReplacer(pairs...)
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
