package eventfile

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"chesspost/internal/textfile"
	"chesspost/tourney"
)

var (
	ann = tourney.Entrant{Name: "Ann Sample", Email: "ann@example.org"}
	bob = tourney.Entrant{Name: "Bob Sample", Email: "bob@example.org"}
)

const (
	microsoft = "ID,Start time,Completion time,Email,Name,"
	unsigned  = "\n1,1/2/27 9:00,1/2/27 9:05,anonymous,,"
	signed    = "\n2,1/2/27 9:10,1/2/27 9:15,bob@example.org,Bob Sample,"
	sent      = "\n2027/01/02 9:00:00 AM GMT,"
)

func readNamed(t *testing.T, content string, flags ...string) (*List, error) {
	t.Helper()
	var columns Columns
	for _, flag := range flags {
		if err := columns.Set(flag); err != nil {
			return nil, err
		}
	}
	return ReadList(writeFile(t, t.TempDir(), "entries", content), textfile.Options{}, columns)
}

func wantWarnings(t *testing.T, list *List, mentions ...string) {
	t.Helper()
	for _, mention := range mentions {
		if all := strings.Join(list.Warnings, "\n"); !strings.Contains(all, mention) {
			t.Errorf("the warnings lack %q:\n%s", mention, all)
		}
	}
}

func TestExportsOfFormsAndContactsAreRead(t *testing.T) {
	for file, tt := range map[string]struct {
		others []string
		passed string
	}{
		"entries-form-headings.csv":   {nil, `passed over A ("Timestamp").`},
		"entries-google-contacts.csv": {[]string{"ann@example.net"}, `passed over C ("E-mail 1 - Label").`},
		"entries-microsoft-forms.csv": {nil,
			`passed over A ("ID"), B ("Start time"), C ("Completion time"), D ("Email") and E ("Name").`},
	} {
		list, err := ReadList("../../testdata/files/"+file, textfile.Options{}, Columns{})
		want := []tourney.Entrant{{Name: ann.Name, Email: ann.Email, OtherEmails: tt.others}}
		if err != nil || !reflect.DeepEqual(list.Entrants, want) {
			t.Fatalf("%s: got %+v, %v", file, list, err)
		}
		wantWarnings(t, list, tt.passed)
	}
}

func TestAFormIsReadWhateverItsQuestions(t *testing.T) {
	const both, halves = "Ann Sample,ann@example.org", "Ann,Sample,ann@example.org"
	for headings, answers := range map[string]string{
		"What is your name?,Where can we reach you?": both,
		"Name2,Email2":                                               both,
		"Your name,Your e-mail":                                      both,
		"Name,Email":                                                 both,
		"Wie heißt du?,Deine E-Mail-Adresse":                         both,
		"Vor- und Nachname,Kontakt":                                  both,
		"Nom et prénom,Adresse de messagerie":                        both,
		"¿Cómo te llamas?,Dirección de correo electrónico":           both,
		"Imię i nazwisko,Poczta":                                     both,
		"Kuka olet?,Sähköposti":                                      both,
		"お名前,メールアドレス":                                                both,
		"\"Full name\nAs on the crosstable\",Contact":                both,
		"Name (first),Name (last),Contact":                           halves,
		"What is your first name?,And your surname?,Contact":         halves,
		"Quel est votre prénom ?,Quel est votre nom ?,Contact":       halves,
		"Imię,Nazwisko,Kontakt":                                      halves,
		"Your name please,Contact,Role,Reach me by":                  both + ",Player,Email",
		"May we email you?,Club name,Your name please,Contact":       "Yes,Sample Knights," + both,
		"Parent's name,Parent's email,Player's name?,Which email?":   "Pat Sample,pat@example.org," + both,
		"Please enter your name,Which email?,Type the address again": both + ",ANN@example.org",
	} {
		t.Run(headings, func(t *testing.T) {
			wantEntrants(t, microsoft+headings+unsigned+answers, []tourney.Entrant{ann})
			wantEntrants(t, "Entries,2027\n\nTimestamp,"+headings+sent+answers, []tourney.Entrant{ann})
		})
	}
}

func TestThoseWhoSignedInAndThoseWhoDidNotAreBothRead(t *testing.T) {
	wantEntrants(t, microsoft+"Your name,What is your email?"+unsigned+"Ann Sample,ann@example.org"+signed+",",
		[]tourney.Entrant{ann, bob})
}

func TestAQuestionLeftEmptyIsFilledFromTheFormsOwnColumn(t *testing.T) {
	wantEntrants(t, "Timestamp,Username,Name,Email"+sent+"ann@example.org,Ann Sample,"+
		sent+"bob@example.org,Bob Sample,bob@example.org", []tourney.Entrant{ann, bob})
}

func TestAFormsNumbersAreNoIDsWhenItsColumnsAreNamed(t *testing.T) {
	list, err := readNamed(t, microsoft+"Who,Where"+unsigned+"Ann Sample,ann@example.org", "name=Who", "email=Where")
	if err != nil || !reflect.DeepEqual(list.Entrants, []tourney.Entrant{ann}) {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestAQuestionGivesARatingOnlyIfItIsAnsweredInNumbers(t *testing.T) {
	const form = "Timestamp,Username,Name,What is your current rating?" + sent + "ann@example.org,Ann Sample,"
	wantEntrants(t, form+"1.850", []tourney.Entrant{{Name: ann.Name, Email: ann.Email, Rating: 1850}})
	wantWarnings(t, wantEntrants(t, form+"fairly good", []tourney.Entrant{ann}),
		`and D ("What is your current rating?").`)
}

func TestADoubtfulColumnIsRefusedUntilItIsNamed(t *testing.T) {
	for name, tt := range map[string]struct {
		content, mention string
		flags            []string
	}{
		"two addresses": {"Timestamp,Username,Name,Contact" + sent + "work@example.org,Ann Sample,ann@example.org",
			"differ in row 2; choose with --column email=B, or D", []string{"email=contact"}},
		"twin headings": {"Name,Email Address,Email address\nAnn Sample,ann@example.org,anm@example.org",
			"--column email=B, or C", []string{"e-mail=b"}},
		"two names": {microsoft + "Your name,What is your full name?,Contact" +
			unsigned + "Annie,Ann Sample,ann@example.org",
			"--column name=F, or G", []string{"name=What is"}},
		"another's address": {"Name,Referred by\nAnn Sample,ann@example.org", "--column email=B", []string{"email=B"}},
		"another's name":    {"Club name,Contact\nAnn Sample,ann@example.org", "--column name=A", []string{"name=A"}},
		"nothing bears it out": {"Kuka,Seura,Posti\nAnn Sample,Ann Arbor Knights,ann@example.org",
			`The columns are A ("Kuka"), B ("Seura") and C ("Posti")`, []string{"name=Kuka"}},
		"unknown halves": {"Eesnimi,Perenimi,Post\nAnn,Sample,ann@example.org",
			"two parts", []string{"name=Eesnimi", "name=Perenimi"}},
		"one known half": {"First name?,Perenimi,Post\nAnn,Sample,ann@example.org",
			"two parts", []string{"name=A", "name=B"}},
		"no headings":  {"Ann Sample;ann@example.org", "--column name=A", []string{"name=A"}},
		"not a rating": {"Name,Email,Grade\nAnn Sample,ann@example.org,5th", "not a rating", []string{"rating=none"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readNamed(t, tt.content)
			wantError(t, err, tt.mention)
			list, err := readNamed(t, tt.content, tt.flags...)
			if err != nil || !reflect.DeepEqual(list.Entrants, []tourney.Entrant{ann}) {
				t.Errorf("with %q: got %+v, %v", tt.flags, list, err)
			}
		})
	}
}

func TestAnAddressIsNotTakenFromAColumnThatNeverRepeatsTheKnownOne(t *testing.T) {
	_, err := readNamed(t,
		"Your name please,Email,Who told you?\nAnn Sample,ann@example.org,\nBob Sample,,pat@example.org")
	wantError(t, err, "no row has both")
}

func TestAColumnThatIsWronglyNamedIsRefused(t *testing.T) {
	for flag, mention := range map[string]string{
		"email":       "such as email=B",
		"emial=B":     `"email"`,
		"email=Phone": `no column "Phone"; the columns are A ("Name"), B ("Mail one") and C ("Mail two")`,
		"email=D":     `no column "D"`,
		"email=Mail":  "give its letter",
	} {
		_, err := readNamed(t, "Name,Mail one,Mail two\nAnn Sample,ann@example.org,ann@example.net", flag)
		wantError(t, err, mention)
	}
}

func TestATournamentFileNamesTheColumnsOfItsList(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "list.csv", "Hráči;rok 2027;jaro;A;B\nKdo;Ulice;Obec\nPat Sample;1 Sample Street;Sampleton\n")
	const file = minimal + "players_file: list.csv\n"
	_, err := readChecked(writeFile(t, dir, "cup.yaml", file), time.UTC)
	wantError(t, err, "players_file_columns: {")
	const columns = "players_file_columns: {name: Kdo, postal: [Ulice, C]}"
	read, err := readChecked(writeFile(t, dir, "cup.yaml", file+columns), time.UTC)
	want := []tourney.Entrant{{Name: "Pat Sample", Postal: "1 Sample Street\nSampleton"}}
	if err != nil || !reflect.DeepEqual(read.Entrants, want) {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestKnownHeadingsWinAndOtherAddressesAreRemarkedOn(t *testing.T) {
	wantWarnings(t, wantEntrants(t, "Timestamp,Username,Name,Email"+sent+"work@example.org,Ann Sample,ann@example.org",
		[]tourney.Entrant{ann}), `row 2 has another address in column B ("Username")`, "--column email=B")
	wantWarnings(t, wantEntrants(t, "Name,Address,Contact\nPat Sample,1 Sample Street,ann@example.org",
		[]tourney.Entrant{{Name: "Pat Sample", Postal: "1 Sample Street"}}), "--column email=C")
	wantWarnings(t, wantEntrants(t, microsoft+"Email address,What is your rating?"+signed+"bob@example.net,1850",
		[]tourney.Entrant{{ID: "2", Name: bob.Name, Email: bob.Email, OtherEmails: []string{"bob@example.net"}}}),
		"--column email=F")
}

func TestAFormSentTwiceEntersOnePerson(t *testing.T) {
	const form = "Timestamp,Username,Name,Rating" + sent + "ANN@example.org,ann sample,1" +
		sent + "bob@example.org,Bob Sample,"
	wantWarnings(t, wantEntrants(t, form+sent+"ann@example.org,Ann Sample,", []tourney.Entrant{bob, ann}),
		"left out row 2 (ann sample), as a later row")
	_, err := readNamed(t, form+sent+"ann@example.net,Ann Sample,")
	wantError(t, err, "row 4 (Ann Sample) has the name of row 2 but another address")
}

func TestAddressBooksAreReadWithoutTheirIncompleteContacts(t *testing.T) {
	unused := strings.Repeat(",Fax", manyEmptyColumns)
	want := []tourney.Entrant{
		{Name: ann.Name, Email: ann.Email, OtherEmails: []string{"a@example.net", "a@example.com"}},
	}
	for _, content := range []string{
		"First Name,Last Name,E-mail 1 - Label,E-mail 1 - Value,E-mail 2 - Label,E-mail 3 - Value" + unused +
			"\nPat,Sample\nAnn,Sample,* Home,ann@example.org ::: a@example.net,Work,a@example.com" +
			"\n,,,shop@example.org",
		"First Name,Last Name,E-mail Address,E-mail Type,E-mail Display Name,E-mail 2 Address,E-mail 3 Address" +
			unused + "\nPat,Sample\n" +
			"Ann,Sample,ann@example.org,SMTP,Ann (ann@example.org),a@example.net,a@example.com" +
			"\n,,shop@example.org",
		"Email Address,First Name,Last Name,MEMBER_RATING,OPTIN_TIME" + unused +
			"\n,Pat,Sample\nann@example.org or a@example.net | a@example.com,Ann,Sample,2\nshop@example.org",
	} {
		wantWarnings(t, wantEntrants(t, content, want),
			"left out row 2 (Pat Sample) and row 4 (shop@example.org)", " empty columns.")
	}
	wantEntrants(t, "Email Address,Name,TIMEZONE\nann@example.org,Ann Sample,america/port_of_spain",
		[]tourney.Entrant{{Name: ann.Name, Email: ann.Email, TimeZone: "America/Port_of_Spain"}})
}

func TestAFormsWorkbookIsRead(t *testing.T) {
	rows := rowXML("Id", "Startzeit", "E-Mail", "Name", "Wie heißen Sie?", "Kontakt") +
		rowXML("1", "46389.375127", "anonymous", "", "Ann Sample", "ann@example.org")
	wantEntrants(t, bookOf(t, rows, "", nil), []tourney.Entrant{ann})
}

func FuzzList(f *testing.F) {
	f.Add(microsoft+"Your name,Contact"+unsigned+"Ann Sample,ann@example.org"+signed, "name=F")
	f.Add("Ann Sample;ann@example.org ::: a@example.net\n", "postal=none")
	f.Fuzz(func(t *testing.T, content, flag string) {
		var columns Columns
		_ = columns.Set(flag) // a bad one names nothing
		found, err := readDelimited(content)
		if err != nil || found.chooseColumns(columns) != nil {
			return
		}
		found.remarks(columns)
		var list List
		if list.addRows(found) == nil && len(list.Entrants) > strings.Count(content, "\n")+1 {
			t.Errorf("%d entrants are more than there are rows", len(list.Entrants))
		}
	})
}
