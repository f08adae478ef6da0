package mailtest

import (
	"bytes"
	"regexp"
	"slices"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/msg"
	"chesspost/internal/testkit/leftover"
	"chesspost/rules"
	"chesspost/tourney"
)

// speakers are what a player of each language types. A bishop's letter shows that their letters are read and written.
var speakers = map[rules.Language]struct{ knight, bishop, chat, help, resign, yes string }{
	"de": {"Sf3", "Lb5", "Viel Glück", "Hilfe", "Ich gebe auf", "Ja"},
	"fr": {"Cf3", "Fb5", "Bonne partie", "aide", "J’abandonne", "Oui"}, //nolint:misspell // French
	"it": {"Cf3", "Ab5", "In bocca al lupo", "aiuto", "Abbandono", "Sì"},
	"es": {"Cf3", "Ab5", "Mucha suerte", "ayuda", "Me rindo", "Sí"},
	"pt": {"Cf3", "Bb5", "Boa sorte", "ajuda", "Abandono", "Sim"},
	"nl": {"Pf3", "Lb5", "Veel succes", "hulp", "Ik geef op", "Ja"},
}

var markup = regexp.MustCompile(`(?s)<style.*?</style>|<img[^>]*? alt="([^"]*)"[^>]*>|<[^>]*>|&\w+;`)

// wantLanguage checks the header and the words of mails.
func wantLanguage(t *testing.T, language rules.Language, mails ...mailclient.Mail) {
	t.Helper()
	code := msg.Language(language).Code()
	for _, m := range mails {
		if !bytes.Contains(m.Raw, []byte("\r\nContent-Language: "+code+"\r\n")) {
			t.Errorf("this is not marked as %s:%s", code, show([]mailclient.Mail{m}))
		}
		all := m.Subject + "\n" + m.Text + markup.ReplaceAllString(m.HTML, " $1 ")
		names := "Postal Chess Club, Winter Cup, Ann Sample, Bob Sample"
		if words := leftover.English(all, msg.Language(language), names); words != nil {
			t.Errorf("%q is left in English in:\n%s\n%s", words, m.Subject, m.Text)
		}
	}
}

func TestAGameIsPlayedInEachLanguage(t *testing.T) {
	t.Parallel()
	for _, l := range msg.Languages()[1:] {
		t.Run(l.Code(), func(t *testing.T) {
			t.Parallel()
			language, s := rules.Language(l), settingsFor("chess")
			types, known := speakers[language]
			if !known {
				t.Fatal("speakers needs this language")
			}
			s.UndoWithin = time.Hour
			ann, bob := shared.person(t, "ann").entrant("Ann Sample"), shared.person(t, "bob").entrant("Bob Sample")
			ann.MailLanguage, bob.MailLanguage = language, language
			tg := shared.startGameBetween(t, s, ann, bob, "e4", "e5")

			tg.play(types.knight).saying(types.knight)
			tg.send(tg.black.latest("prompt").Reply(types.bishop))
			tg.send(tg.black.gets("refusal").Reply("d6"))
			tg.black.gets("receipt")
			tg.send(tg.white.gets("prompt").Reply(types.bishop + "\n\n" + types.chat + "!"))
			tg.wantMoves("e4 e5 Nf3 d6")
			tg.send(tg.white.gets("held").saying(types.bishop, types.chat).Reply(types.yes))
			tg.wantMoves("e4 e5 Nf3 d6 Bb5+")
			prompt := tg.black.gets("prompt").saying(types.bishop, types.chat)
			tg.send(tg.black.writes(types.help))
			tg.black.gets("info").saying("language en")
			tg.send(prompt.Reply(types.resign))
			tg.send(tg.black.gets("confirm").Reply(types.yes))
			tg.wantResult("1-0", tourney.ByResignation)

			for _, p := range []*person{tg.white, tg.black} {
				mails, _ := shared.mailTo(p.email)
				wantLanguage(t, language, mails...)
			}
		})
	}
}

func TestAPlayerChoosesTheirOwnLanguageAndNobodyElses(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	tg.send(tg.white.writes("language it"))
	wantLanguage(t, "it", tg.white.gets("info").Mail)

	// The prompt that it answers is in English.
	tg.send(tg.prompt.Reply("Cf3"))
	wantLanguage(t, "it", tg.white.gets("receipt").saying("Cf3").Mail)
	wantLanguage(t, "", tg.black.gets("prompt").saying("played", "Nf3").Mail)

	for _, step := range []struct {
		line          string
		mail, letters rules.Language
	}{
		{"letters en", "it", ""}, {"lingua klingon", "it", ""}, {"language pl", "it", "pl"},
		{"Sprache Deutsch", "de", "de"}, {"language en", "", ""},
	} {
		tg.send(tg.white.writes(step.line))
		answer := tg.white.gets("info")
		players, err := shared.office.Players()
		if err != nil {
			t.Fatal(err)
		}
		p := players[slices.IndexFunc(players, func(p tourney.Player) bool { return p.ID == tg.white.id })]
		if p.MailLanguage != step.mail || p.Language != step.letters {
			t.Errorf("after %q their mail is in %q and their letters are %q", step.line, p.MailLanguage, p.Language)
		}
		wantLanguage(t, step.mail, answer.Mail)
	}
}

func TestTheOldLanguageSettingMeansOnlyPieceLetters(t *testing.T) {
	t.Parallel()
	ann, bob := shared.person(t, "ann").entrant("Ann Sample"), shared.person(t, "bob").entrant("Bob Sample")
	ann.Language, bob.Language = "de", "de"
	tg := shared.startGameBetween(t, settingsFor("chess"), ann, bob)
	wantLanguage(t, "", tg.play("Sf3").saying("played", "Nf3").Mail)
}

func TestAStrangerIsAnsweredInTheLanguageOfTheirCommand(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	stranger := c.person(t, "cyd")
	c.send(t, stranger.writes("aiuto"))
	wantLanguage(t, "it", stranger.gets("info").Mail)
}

func TestAChallengeMayNameItsVariantInThePlayersLanguage(t *testing.T) {
	t.Parallel()
	c := newClub(t, "")
	tg := c.startGame(t, settingsFor("chess"))
	tg.send(tg.white.writes("lingua it"))
	extinction, err := rules.Lookup("extinction")
	if err != nil {
		t.Fatal(err)
	}
	tg.send(tg.prompt.Reply("sfido " + string(tg.black.id) + " a una partita di " + extinction.NameText().In("it")))
	c.await(t, tg.black.email, 0, func(m mailclient.Mail) bool { return m.Kind == "confirm" })
	tg.black.latest("confirm").saying("challenges you", "Extinction Chess")
}

func TestADrawThatIsAcceptedWithOtherWordsIsConfirmedFirst(t *testing.T) {
	t.Parallel()
	s := settingsFor("chess")
	s.UndoWithin = time.Hour
	tg := shared.startGame(t, s)
	offer := tg.play("e4\ndraw")
	for _, text := range []string{
		"Remis\nnein danke", "Remis\nlehne ich ab.", "Nulle !\nTu rêves.", "draw\nis refused.",
	} {
		tg.send(offer.Reply(text))
		if g := tg.game(); g.Status != tourney.Playing || len(tg.black.unread()) == 0 {
			t.Fatalf("%q left the game %s, or got no answer", text, g.Status)
		}
	}
	tg.send(offer.Reply("draw\nThanks for the game"))
	tg.wantResult("1/2-1/2", tourney.ByAgreement)
}

func TestACommandMayBeCopiedWithItsQuotationMarks(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "chess")
	for line, language := range map[string]rules.Language{
		"«\u00a0langue fr\u00a0»": "fr", "«lingua it»": "it", "„Sprache de“.": "de", "“language en”": "",
	} {
		tg.send(tg.white.writes(line))
		wantLanguage(t, language, tg.white.gets("info").Mail)
	}
	tg.send(tg.white.writes("fuso horário São Paulo"))
	tg.white.gets("info").saying("America/Sao_Paulo")
	tg.send(tg.white.writes("language es"), tg.prompt.Reply("¡Cf3!"))
	tg.wantMoves("Nf3")
}
