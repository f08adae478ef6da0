package eventfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// column is a kind of column: what its cells say of a player.
type column int

const (
	idColumn column = iota
	nameColumn
	firstNameColumn
	lastNameColumn
	emailColumn
	otherEmailsColumn
	postalColumn
	placeColumn // town, postcode or country, which follow the street
	zoneColumn
	languageColumn
	mailLanguageColumn
	ratingColumn
	groupColumn
	sharesColumn
)

var nameKinds = []column{nameColumn, firstNameColumn, lastNameColumn}

// synonyms are headings as fold writes them. Where a sheet has two of a kind, the earlier here is read.
var synonyms = map[column]string{
	idColumn: "id playerid handle",
	nameColumn: "name fullname playername playersname nameofplayer displayname names player players entrant " +
		"participant competitor nom nombre nome naam navn namn nimi spieler joueur speler jugador giocatore имя фио",
	firstNameColumn: "firstname firstnames first givenname givennames forename forenames christianname " +
		"vorname prenom voornaam fornavn fornamn",
	lastNameColumn: "lastname last surname familyname nachname familienname nomdefamille achternaam " +
		"apellido apellidos cognome efternavn etternavn efternamn фамилия",
	emailColumn: "email emailaddress emails email1 email1value primaryemail playeremail contactemail " +
		"mail mailaddress emailaddr emailadresse emailadres adresseemail courriel correo correoelectronico epost почта",
	otherEmailsColumn: "otheremails otheremail secondemail secondaryemail " +
		"alternativeemail alternateemail altemail",
	postalColumn: "postal postaladdress mailingaddress homeaddress address streetaddress street address1 " +
		"addressline1 adresse anschrift adres direccion indirizzo адрес", //nolint:misspell // Dutch
	placeColumn: "address2 addressline2 address3 addressline3 town city county state province " +
		"postcode postalcode zip zipcode country plz ort land",
	zoneColumn:         "timezone tz zeitzone",
	languageColumn:     "language notation notationlanguage lang sprache langue taal",
	mailLanguageColumn: "maillanguage languageofmail languageformail",
	ratingColumn:       "rating ratings elo elorating grade rtg iccfrating fiderating",
	groupColumn:        "group",
	sharesColumn:       "sharesaddress",
}

func isSynonym(kind column, folded string) bool {
	return folded != "" && strings.Contains(" "+synonyms[kind]+" ", " "+folded+" ")
}

var aside = regexp.MustCompile(`\(.*\)|\[.*\]|^your `)

// fold makes "Your E-mail (required):" into "email".
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '@' {
			return r
		}
		return -1
	}, norm.NFD.String(aside.ReplaceAllString(strings.ToLower(oneLine(heading)), "")))
}

var numberedEmail = regexp.MustCompile(`^email[2-9](value|address|adresse)?$`) //nolint:misspell // German

func looksLikeEmail(folded string) bool {
	return strings.Contains(folded, "email") && !strings.Contains(folded, "@")
}

func columnsOf(headings []string) map[column][]int {
	folded := make([]string, min(len(headings), headingColumnLimit))
	headed := map[string][]int{}
	for i := range folded {
		if len(headings[i]) <= headingSizeLimit {
			folded[i] = fold(headings[i])
			headed[folded[i]] = append(headed[folded[i]], i)
		}
	}
	columns := map[column][]int{}
	for kind, words := range synonyms {
		for word := range strings.FieldsSeq(words) {
			columns[kind] = append(columns[kind], headed[word]...)
		}
	}
	for i, heading := range folded {
		if numberedEmail.MatchString(heading) {
			columns[otherEmailsColumn] = append(columns[otherEmailsColumn], i)
		}
	}
	slices.Sort(columns[placeColumn])
	slices.Sort(columns[otherEmailsColumn])
	// Missing this column would quietly put everyone who has a postal address on paper.
	if i := slices.IndexFunc(folded, looksLikeEmail); i >= 0 && len(columns[emailColumn]) == 0 {
		columns[emailColumn] = []int{i}
	}
	return columns
}

// wordSet holds the words of a text, as fold writes them.
func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range wordsOf(text) {
		set[word] = true
	}
	return set
}

func wordsOf(text string) []string {
	words := strings.FieldsFunc(oneLine(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	for i := range words {
		words[i] = fold(words[i])
	}
	return words
}

var (
	// askingWords make a question or a request of a heading, and say nothing of what it asks for.
	askingWords = wordSet(`what whats which is are s your you my the a an of in and please enter give type write
		tell us state provide full complete preferred best current chess player players entrant participant member
		wie was ist lautet dein deine ihr ihre du sie bitte und vollständiger
		quel quelle est votre vos ton ta et de complet cuál es tu tus su y completo qual è il la tuo tua e
		wat je jouw uw en volledige é o seu sua teu vad är ditt din och hva er og hvad dit jak twoje i ваше ваш ваша и`)

	// answers are what a question may ask for, besides synonyms.
	answers = map[column]map[string]bool{
		nameColumn: wordSet(`called heißt heißen heisst appelez llamas llama chiami heet heter hedder jméno név
			nume isim όνομα ονοματεπώνυμο имя зовут 氏名 名前 お名前 姓名 이름`),
		firstNameColumn: wordSet("fname namefirst vor imię etunimi keresztnév prenume 名"),
		lastNameColumn: wordSet(
			"lname namelast nomfamille sobrenome apelido nazwisko příjmení sukunimi vezetéknév soyadı прізвище 姓"),
		emailColumn: wordSet("username"),
	}

	// othersWords show that a name or an address is not the player's own.
	othersWords = wordSet(`parent parents guardian guardians mother father spouse partner friend friends emergency
		referred referrer recommended sponsor opponent captain coach teacher secretary organiser organizer manager
		assistant club team school company organization organisation paypal eltern verein équipe equipo squadra`)

	description = regexp.MustCompile(`(?s)[?\n].*`)
)

// askedFor returns what a heading asks for if it asks for nothing else, as "What is your e-mail address?" does.
func askedFor(heading string) (column, bool) {
	heading = description.ReplaceAllString(strings.ToLower(strings.TrimSpace(heading)), "")
	heading = strings.ReplaceAll(heading, "e-mail", "email")
	// An aside may matter, as in "Name (first)".
	for _, text := range []string{heading, aside.ReplaceAllString(heading, "")} {
		words := slices.DeleteFunc(wordsOf(text), func(word string) bool { return askingWords[word] })
		if kind, known := kindOf(strings.Join(words, "")); known {
			return kind, true
		}
		// "First and last name", "Nome e cognome"
		if len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !isNameWord(word) }) {
			return nameColumn, true
		}
	}
	return 0, false
}

func kindOf(word string) (column, bool) {
	for _, kind := range slices.Concat(nameKinds, []column{emailColumn, postalColumn, ratingColumn}) {
		if answers[kind][word] || isSynonym(kind, word) {
			return kind, true
		}
	}
	return 0, false
}

func isNameWord(word string) bool {
	kind, known := kindOf(word)
	return known && slices.Contains(nameKinds, kind)
}

func isAnothers(heading string) bool {
	return slices.ContainsFunc(wordsOf(heading), func(word string) bool { return othersWords[word] })
}
