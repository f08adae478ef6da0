package reports_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"chesspost/internal/msg"
	"chesspost/reports/internal/sample"
	"chesspost/rules"
	"chesspost/tourney"
)

// unworded finds the id of a message that no catalogue could word, or what a faulty entry leaves behind.
var unworded = regexp.MustCompile(`\s[a-z]{3,}\.[a-z_]{3,}|\{\{|<no value>|<nil>|\x{fffd}`)

func inEachLanguage(t *testing.T, test func(*testing.T, msg.Language)) {
	t.Helper()
	for _, language := range msg.Languages() {
		t.Run(language.Code(), func(t *testing.T) {
			t.Parallel()
			test(t, language)
		})
	}
}

func addressedIn(language msg.Language, n tourney.Notice) tourney.Notice {
	n.To.MailLanguage, n.To.Language = rules.Language(language), rules.Language(language)
	n.Parts = slices.Clone(n.Parts)
	for i := range n.Parts {
		n.Parts[i].To = n.To
	}
	return n
}

// playersNotices returns a sample of all that a player may be sent.
func playersNotices(t *testing.T) map[string]tourney.Notice {
	t.Helper()
	all := map[string]tourney.Notice{}
	for name, n := range everyLayout(t) {
		if !slices.Contains([]tourney.Topic{tourney.TopicAlert, tourney.TopicDigest, tourney.TopicProbe}, n.Topic) {
			all[name] = n
		}
	}
	for _, variant := range rules.Variants() {
		n := promptAfter(t, variant.Key(), "", "", "", "")
		all["a prompt in "+variant.Key()] = n
		n.Topic, n.Games = tourney.TopicWelcome, []tourney.Game{*n.Game}
		all["a welcome to "+variant.Key()] = n
	}
	players := []string{"Ann", "Bob", "Cy", "Di", "Eve"}
	events := map[string]*sample.Event{"Swiss": sample.Swiss(t, players...), "cup": sample.Cup(t, players...)}
	for format, e := range events {
		for _, n := range e.Post() {
			if n.To.Person == "p1" {
				all[fmt.Sprint(format, " ", n.Topic)] = n
			}
		}
	}
	for bundle, part := range map[tourney.Topic]tourney.Topic{
		tourney.TopicDaily: tourney.TopicPrompt, tourney.TopicReceipt: tourney.TopicReceipt,
		tourney.TopicHeld: tourney.TopicHeld, tourney.TopicConfirm: tourney.TopicConfirm,
		tourney.TopicRefusal: tourney.TopicRefusal,
	} {
		n := noticeOn(t, tourney.TopicNote)
		n.Topic, n.Parts = bundle, []tourney.Notice{noticeOn(t, part), noticeOn(t, part)}
		n.Parts[1].Game.ID++
		all["several of "+string(part)] = n
	}
	n := noticeOn(t, tourney.TopicNote)
	n.Ballot = &tourney.Ballot{ID: "next", Question: "Which?", Choices: []string{"Alice", "Circe"}, Closes: mailTime}
	problem := tourney.Posed{Number: 1, Diagram: orFatal(n.Games[0].Position(0))(t).Diagram()}
	problem.Stipulation, problem.Points = "#2", 2
	n.Solving = &tourney.Solving{
		ID: "spring", Name: "Spring", Closes: mailTime, Problems: []tourney.Posed{problem},
		Sheets: []tourney.Sheet{{Marks: []tourney.Mark{{Read: "1. e4"}}}},
	}
	n.Ladder = []tourney.Rung{{Place: 1, Name: "Ann Sample", Points: 2}}
	for _, n.Topic = range []tourney.Topic{tourney.TopicBallot, tourney.TopicSolving, tourney.TopicMarks} {
		all[string(n.Topic)] = n
	}
	return all
}

func TestEveryMailIsWordedAndHarmlessInEachLanguage(t *testing.T) {
	notices := playersNotices(t)
	inEachLanguage(t, func(t *testing.T, language msg.Language) {
		for name, n := range notices {
			t.Run(name, func(t *testing.T) {
				m := wantHarmless(t, addressedIn(language, n))
				shown, _ := shownLines(m.HTML)
				if found := unworded.FindString(m.Subject + "\n" + m.Text + strings.Join(shown, "\n")); found != "" {
					t.Errorf("%q is not worded in:\n%s\n%s", found, m.Subject, m.Text)
				}
			})
		}
	})
}

func TestEveryLetterIsWordedInEachLanguage(t *testing.T) {
	notices := playersNotices(t)
	inEachLanguage(t, func(t *testing.T, language msg.Language) {
		var letters []tourney.Notice
		for name, n := range notices {
			// Letters are slow to make, and the mails have tried each variant's words. Alice has two boards.
			ofVariant := strings.HasPrefix(name, "a prompt in ") || strings.HasPrefix(name, "a welcome to ")
			if n.Parts == nil && !n.To.BoardInWords && (!ofVariant || strings.HasSuffix(name, " alice")) {
				n.To.Person = tourney.PlayerID(name)
				letters = append(letters, addressedIn(language, n))
			}
		}
		if found := unworded.FindAllString(letterText(t, lettersFor(t, letters...)), -1); found != nil {
			t.Errorf("these are not worded, or not in the font: %q", found)
		}
	})
}

func TestOnePDFHoldsAReplySlipInEachLanguage(t *testing.T) {
	var letters []tourney.Notice
	for _, language := range msg.Languages() {
		n := addressedIn(language, noticeOn(t, tourney.TopicPrompt))
		n.To.Person = tourney.PlayerID(language.Code())
		letters = append(letters, n)
	}
	pdf := lettersFor(t, letters...)
	if got := letterPages(pdf); got != len(letters) {
		t.Errorf("%d prompts take %d pages", len(letters), got)
	}
	text := letterText(t, pdf)
	for _, language := range msg.Languages() {
		say := msg.Reader{Language: language}.Say
		for _, label := range []string{
			say("mail.slip.game", "Game", 12, "Turn", 3), say("mail.slip.draw", "Offered", true),
			say("mail.slip.resign"), say("mail.slip.received"), say("mail.slip.posted"),
		} {
			if !strings.Contains(text, unwrapped(label)) {
				t.Errorf("no slip has %q", label)
			}
		}
	}
}

func TestEachLineThatTeachesACommandFitsAPhoneAndGivesOne(t *testing.T) {
	const narrow = 36
	inEachLanguage(t, func(t *testing.T, language msg.Language) {
		lists := []msg.Message{
			msg.New("mail.reply.board_style", "InWords", true), msg.New("mail.reply.board_style", "InWords", false),
		}
		for _, id := range []msg.ID{
			"mail.reply.commands", "mail.reply.undo", "mail.reply.undo_held", "mail.reply.help", "mail.held.yes",
			"mail.held.undo", "mail.guide.game_commands", "mail.guide.general_commands", "mail.guide.challenge",
			"mail.bundle.each", "mail.bundle.standings", "mail.bundle.score",
		} {
			lists = append(lists, msg.New(id))
		}
		for _, line := range (msg.Reader{Language: language}).Paragraphs(lists...) {
			command, _, explained := strings.Cut(line, " - ")
			words := slices.DeleteFunc(strings.Fields(command), func(w string) bool { return w == strings.ToUpper(w) })
			if utf8.RuneCountInString(line) > narrow || !explained || !isCommand(strings.Join(words, " ")) {
				t.Errorf("%q is not a command, a dash and its meaning in %d columns", line, narrow)
			}
		}
	})
}

func TestTheWelcomeAndTheGuideOfferEveryLanguageInItsOwnWords(t *testing.T) {
	for _, topic := range []tourney.Topic{tourney.TopicWelcome, tourney.TopicHelp} {
		n := noticeOn(t, topic)
		mail, letter := mailFor(t, n), letterText(t, lettersFor(t, n))
		for _, language := range msg.Languages() {
			say := msg.Reader{Language: language}.Say
			offer := say("mail.language.by_mail", "Code", language.Code())
			if !strings.Contains(offer, " "+language.Code()) {
				t.Errorf("%q does not give the code %s", offer, language.Code())
			}
			wantInOrder(t, mail, unwrapped(offer))
			if onPaper := say("mail.language.on_paper"); !strings.Contains(letter, unwrapped(onPaper)) {
				t.Errorf("the %s letter lacks %q", topic, onPaper)
			}
		}
	}
}

func TestTheDutchKnightSharesItsLetterWithNoPawn(t *testing.T) {
	n := noticeOn(t, tourney.TopicPrompt)
	n.To.Language = "nl"
	text := strings.Join(strings.Fields(strings.ReplaceAll(mailFor(t, n).Text, "|", "")), " ")
	if !strings.Contains(text, "P knight") || strings.Contains(text, "also stands for") {
		t.Error(text)
	}
}
