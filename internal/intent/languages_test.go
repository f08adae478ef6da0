package intent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/intent"
	"chesspost/internal/msg"
	"chesspost/mailer"
	"chesspost/rules"
	"chesspost/tourney"
)

// asked writes what a message asks for, on one line.
func asked(m tourney.Message) string {
	parts := []string{m.Turn, m.Try, m.Event, m.Name, m.Language, m.Letters, m.TimeZone, string(m.From), string(m.To)}
	for _, c := range slices.Backward(m.Commands) {
		parts = slices.Insert(parts, 0, string(c))
	}
	parts = append(parts, m.Challenges...)
	if m.Game != 0 {
		parts = append(parts, fmt.Sprint("#", m.Game))
	}
	if m.Question != "" {
		parts = append(parts, "?")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|")
}

func TestTheWordThatIsTaughtGivesItsCommand(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	ctx.NamesInChallenge = func(words string) (bool, bool) { return words == "Bob circe", words == "Bob circe" }
	withArgument := map[msg.Term][2]string{
		"enter": {"winter", "enter|winter"}, "standings": {"Winter Cup", "standings|Winter Cup"},
		"withdraw": {"winter-27", "withdraw|winter-27"}, "try": {"Nf3", "Nf3"}, "say": {"e4 e5", "say"},
		"leave":     {"2027-03-01 2027-03-14", "leave|2027-03-01|2027-03-14"},
		"challenge": {"Bob circe", "challenge|Bob circe"}, "language": {"it", "language|it"},
		"letters": {"de", "letters|de"}, "time zone": {"Europe/Rome", "time zone|Europe/Rome"},
		"game": {"7: Nf3", "Nf3|#7"},
	}
	for _, alone := range []msg.Term{
		"resign", "draw", "claim", "undo", "yes", "no", "board", "board words", "board picture", "games", "pgn",
		"sign in", "director", "help", "subscribe", "unsubscribe", "receipts off", "receipts on", "mail daily",
		"mail each", "cancel conditions", "cancel leave",
	} {
		withArgument[alone] = [2]string{"", string(alone)}
	}
	for _, l := range msg.Languages() {
		please := l.Phrases("polite")[0]
		for term, c := range withArgument {
			text := strings.TrimSpace(l.Phrases(term)[0] + " " + c[0])
			forms := []string{text}
			if term != "say" && term != "game" && (term != "try" || l != "") {
				forms = append(forms, please+" "+text, text+", "+please+".")
			}
			for _, typed := range forms {
				if m := readTyped(typed, ctx); asked(m) != c[1] || (m.Try != "") != (term == "try") {
					t.Errorf("%q asks for %q, want %q", typed, asked(m), c[1])
				}
			}
		}
	}
}

//nolint:misspell // French
func TestCommandsAsPeopleWriteThem(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	const march = "leave|2027-03-01|2027-03-14"
	for text, want := range map[string]string{
		"Abbandono": "resign", "Ich gebe auf.": "resign", "J’abandonne !": "resign", "ME RINDO": "resign",
		"Nf3¶Remise graag": "draw|Nf3", "rueckgaengig": "undo", "Nao, obrigado": "no", "echiquier svp": "board",
		"Urlaub vom 1. bis 14. März": march, "Conge du 1er au 14 mars": march, "ferie dal 1° al 14 marzo": march,
		"Vacaciones: del 1 al 14 de marzo": march, "férias de 1 a 14 de março": march, "verlof 1 t/m 14 mrt": march,
		"Urlaub ab 1. März":                   "?",
		"Iscrivimi al Winter Cup¶nome Ann Li": "enter|Winter Cup|Ann Li", "Mi ritiro dal torneo.": "withdraw",
		"Partie Nr. 7: Ich gebe auf": "resign|#7", "Partie n° 7 : Nf3": "Nf3|#7",
		"Sprache: Klingonisch": "language|Klingonisch",
		"Nf3¶Annulla la mossa": "undo|?", "Nf3¶nee": "?",
	} {
		if got := asked(readTyped(text, ctx)); got != want {
			t.Errorf("%q asks for %q, want %q", text, got, want)
		}
	}
}

func TestChatThatBeginsLikeACommandStaysChat(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	for _, text := range []string{
		"Nome curioso, il tuo", "Prova a resistere", "Dire que j'ai raté ça", "Entre nous, belle partie",
		"Urlaub vom 1. bis 14. März war schön", "Vacances bien méritées", "Lingua difficile!", "Letters are slow here",
		"Classifica molto corta", "Me retiro a dormir", "Sfida accettata!", "Kein Remis", "Patta? No grazie",
		"¿Tablas?",
		"Remis, nein danke", "Ich will kein¶Remis", "Sì, ma non ora", "Feliz¶año", "Leave a pawn for me",
		"Partita 12 si mette male", "Taal is geen bezwaar", "Nombre de coups",
	} {
		if m := readTyped(text, ctx); asked(m) != "" || m.Chat == "" {
			t.Errorf("%q asks for %q, with the chat %q", text, asked(m), m.Chat)
		}
	}
}

func TestATurnWithDoubtsInAnyLanguageIsAskedAbout(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	for _, text := range []string{
		"Vielleicht 2. d4", "2. d4¶Ich bin mir noch nicht sicher.", "2. d4¶Warte!", "2. d4¶Das nehme ich zurück.",
		"Peut-etre 2. d4", "2. d4¶Je réfléchis encore.", "2. d4¶J'ai changé d'avis.", "2. d4¶Oups, je voulais dire d3",
		"Magari 2. d4", "2. d4¶Ci ho ripensato.", "2. d4¶Aspetta", "2. d4¶Non sono sicuro.",
		"2. d4¶Scusi, intendevo d3",
		"A lo mejor 2. d4", "2. d4¶No estoy seguro.", "2. d4¶Olvídalo.", "2. d4¶Uy, quise decir d3",
		"Se calhar 2. d4", "2. d4¶Ainda nao decidi.", "2. d4¶Mudei de ideia.", "2. d4¶Isto é provisório.",
		"Wellicht 2. d4", "2. d4¶Ik twijfel nog.", "2. d4¶Toch niet.", "2. d4¶Oeps, ik bedoel d3",
	} {
		if m := readTyped(text, ctx); m.Turn != "" || m.Question == "" {
			t.Errorf("%q asks for %q", text, asked(m))
		}
	}
}

func TestConditionalLinesInEveryLanguage(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	ctx.Conditionals = true
	for _, l := range msg.Languages() {
		ifWord, then := l.Phrases("if")[0], l.Phrases("then")[0]
		text := fmt.Sprintf("2. d4¶%s 2... exd4 %s 3. c3¶%[1]s %[3]s %[2]s d5", ifWord, then, l.Phrases("any")[0])
		want := fmt.Sprint([][]string{{"exd4", "c3"}, {tourney.AnyTurn, "d5"}})
		if m := readTyped(text, ctx); fmt.Sprint(m.Lines) != want || m.Turn == "" {
			t.Errorf("%q gives %+v", text, m)
		}
	}
}

func TestAMailIsSplitAtGamesInAnyLanguage(t *testing.T) {
	text := "Partie 3 gegen Bob: e4\n\n- partita n. 4: d4\n\nPartij 5\nc4"
	var games []uint64
	for _, part := range intent.Split(mailer.Parse(mailOf("Re:", "text/plain", text), mailer.ParseOptions{}).Body,
		tourney.Context{})[1:] {
		games = append(games, part.Key)
	}
	if !slices.Equal(games, []uint64{3, 4, 5}) {
		t.Errorf("the parts are for games %v", games)
	}
}

func TestCommandWordsShowAStrangersLanguage(t *testing.T) {
	for text, want := range map[string]rules.Language{
		"aiuto": "it", "Anmelden winter¶name Ann Li": "de", "help": "", "abandono": "", "aide¶Hilfe": "",
		"Buongiorno": "",
	} {
		if got := readTyped(text, tourney.Context{}).WrittenIn; got != want {
			t.Errorf("%q is written in %q, want %q", text, got, want)
		}
	}
}

func TestAQuestionIsInTheSendersLanguage(t *testing.T) {
	for _, l := range msg.Languages() {
		want := msg.Reader{Language: l}.Say("question.contradiction")
		member := tourney.Context{Name: "Ann", MailLanguage: rules.Language(l)}
		if got := readTyped("yes¶no", member).Question; got != want {
			t.Errorf("%s: got %q, want %q", l.Code(), got, want)
		}
		member.MailLanguage = "de"
		if got := readTyped("yes¶no¶language "+l.Code(), member).Question; got != want {
			t.Errorf("after choosing %s: got %q, want %q", l.Code(), got, want)
		}
	}
}

func TestANameThatIsSignedIsNoChallenge(t *testing.T) {
	ctx := game(t, "chess", "1. e4 e5")
	ctx.Name = "Reto Meier"
	ctx.NamesInChallenge = func(words string) (bool, bool) { return words == "Meier" || words == "Bob", false }
	for text, want := range map[string]string{
		"Reto": "", "Ich gebe auf¶Reto": "resign", "Ich gebe auf¶¶Reto Meier": "resign", "Reto Bob": "challenge|Bob",
	} {
		if got := asked(readTyped(text, ctx)); got != want {
			t.Errorf("%q asks for %q, want %q", text, got, want)
		}
	}
}

func TestChatBeginsAfterTheWordForSay(t *testing.T) {
	for _, text := range []string{"sag: e4 war gut", "Bitte: sag: e4 war gut", "dire : e4 war gut"} {
		if m := readTyped(text, game(t, "chess", "1. e4 e5")); asked(m) != "say" || m.Chat != "e4 war gut" {
			t.Errorf("%q asks for %q, with the chat %q", text, asked(m), m.Chat)
		}
	}
}
