package mailer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesspost/internal/marks"
	"chesspost/internal/testkit/rewrap"
)

func readSample(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestWhatWasTypedInRealMailProgramsIsFound(t *testing.T) {
	typed := map[string]string{
		"alpine-top":                           "f3",
		"claws-below-quote":                    "1. Sf3|Viele Gruesse, Fritz",
		"neomutt-top":                          "2. e5, Nc6|Thanks Alice, you too.",
		"roundcube-it-html-above-attribution":  "e4",
		"roundcube-it-html-just-above-marker":  "e4",
		"roundcube-it-html-top":                "Cara Alice,|2. e5, Cc6|Cordiali saluti|Enzo",
		"roundcube-it-plain-below-quote":       "1. Cf3|Buona partita!",
		"s-nail-below-quote":                   "d5, Nf6|cheers, Dave",
		"thunderbird-html-below-quote":         "1. e4|Good luck Bob! Alice",
		"thunderbird-html-confirm-yes":         "Yes|Thank you, Alice",
		"thunderbird-html-just-above-marker":   "e4",
		"thunderbird-html-on-attribution-line": "e4",
		"thunderbird-html-slip-request": "Oh no, I typed d4 by mistake a minute ago, " +
			"I meant e4. Please change it.",
		"thunderbird-html-to-old-prompt":      "c4, cxd5, Nc3",
		"thunderbird-html-top-bold":           "Dear opponent,|d4|Regards, Alice",
		"thunderbird-plain-under-attribution": "c4",
	}
	paths, _ := filepath.Glob("../testdata/mail/captured/*.eml")
	if len(paths) != len(typed) {
		t.Fatalf("found %d mails for %d expectations", len(paths), len(typed))
	}
	for _, path := range paths {
		body, want := parsed(readSample(t, path)).Body, typed[strings.TrimSuffix(filepath.Base(path), ".eml")]
		if got := typedIn(body); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
		// Plain text has asterisks round what was bold.
		if plain, ok := body.Alternative(); ok && strings.ReplaceAll(typedIn(plain), "*", "") != want {
			t.Errorf("%s: the plain part gives %q, want %q", path, typedIn(plain), want)
		}
	}
}

const (
	outlookHeader = "From: Test Club <chess@example.org>\nSent: 11 January 2027 17:34\n" +
		"To: Ann Sample <ann@example.org>\nSubject: [Winter Cup] Game 12: Ann Sample v Bob\nSample [#12-k3j9x2m4qa]\n" +
		"Importance: Normal\n\n"
	annWrote  = "On Tue, 12 Jan 2027 at 08:00, Ann Sample <ann@example.org> wrote:\n"
	annQuoted = "From: ann@example.org\nSent: 12 January 2027 08:00\nSubject: Re: [Winter Cup] Game 12\n\n"
)

// quotings are the ways in which programs set one of our mails in a reply.
var quotings = []func(string) string{
	func(mail string) string { return onMonday + withMark("> ", mail) },
	func(mail string) string { return withMark("> ", onMonday+"\n"+mail) },
	func(mail string) string { return onMonday + "\n" + mail },
	func(mail string) string { return "-----Original Message-----\n" + outlookHeader + mail },
	func(mail string) string { return outlookHeader + withMark("> ", mail) },
	func(mail string) string { return withMark("> ", mail) },
}

// typedAtTheTop returns our mail with a turn in each of the places near its first line.
func typedAtTheTop(turn string) []string {
	return []string{
		turn + "\n" + prompt, turn + "\n\n" + preview + prompt, preview + turn + "\n" + prompt,
		preview + "\n" + turn + "\n\n" + prompt, turn + prompt, turn + " " + preview + prompt, preview + turn + prompt,
		strings.TrimSpace(preview) + " " + turn + "\n" + prompt, turn + "\n" + rewrap.Lines(preview, 60) + prompt,
	}
}

func TestATurnJustAboveOurFirstLineIsReadInsideTheQuote(t *testing.T) {
	for _, quote := range quotings {
		for _, turn := range []string{"e5", "3. Nf3, Bc4, d3", "resign"} {
			for _, mail := range typedAtTheTop(turn) {
				checkTyped(t, quote(mail), turn)
				checkTyped(t, quote(mail), turn, preview+prompt)
				checkTyped(t, "Hello!\n\n"+quote(mail), "Hello!|"+turn, preview+prompt)
			}
		}
	}
}

func TestAnotherQuoteAboveOurMailGivesNoSecondTurn(t *testing.T) {
	ours := withMark("> ", prompt)
	checkTyped(t, onMonday+"> 2. e5, Nc6\n\n3. d4, Bg5, Bxd8\n\n> 3. d4, Nf3, Bd3\n> draw\n"+ours, "3. d4, Bg5, Bxd8")
	checkTyped(t, "Nf3\n\n"+onMonday+"> Nc3\n"+ours, "Nf3|[Nc3]")
	checkTyped(t, onMonday+"> Nf3\nGood luck\n"+ours, "Nf3|Good luck")
}

func TestAServersWarningAboveOurFirstLineIsNoChat(t *testing.T) {
	const warning = "CAUTION: this mail came from outside. Do not open attachments."
	checkTyped(t, "Nf3\n\n"+onMonday+withMark("> ", warning+"\n\n"+prompt), "Nf3|["+warning+"]")
}

func TestATurnInAnEarlierReplyIsNeverReadAgain(t *testing.T) {
	earlier := []string{"Nf3\n\n" + prompt, "Nf3\n\n" + preview + prompt}
	for _, quote := range quotings {
		earlier = append(earlier, "Nf3\n\n"+quote(preview+prompt), "Nf3\n"+quote(prompt))
		for _, mail := range typedAtTheTop("Nf3") {
			earlier = append(earlier, quote(mail))
		}
	}
	for _, reply := range earlier {
		quotes := []string{
			annWrote + withMark("> ", reply), withMark("> ", annWrote+"\n"+reply), annQuoted + reply,
			"Ann Sample wrote:\n" + withMark("> ", reply),
		}
		// From another of her addresses, only the older introduction or quote marks show it.
		if strings.Contains(reply, "Club") || strings.Contains(reply, "> ") {
			quotes = append(quotes, "On 12 Jan 2027 08:00, <work@example.net> wrote:\n"+withMark("> ", reply))
		}
		for _, quote := range quotes {
			checkTyped(t, "Did this arrive?\n\n"+quote, "Did this arrive?")
			checkTyped(t, quote, "", preview+prompt)
		}
	}
	checkTyped(t, annQuoted+"3. Nf3, Bc4, d3\n", "")
	checkTyped(t, annWrote+"\n    2. e5, Nc6\n\n3. Nf3, Bc4, d3\n", "")
	checkTyped(t, onMonday+withMark("> ", marks.Chat+"Nf3\n"+marks.Chat+marks.Top), "")
}

func TestSampleFilesHoldOnlyTheirTurn(t *testing.T) {
	for name, want := range map[string]string{
		"attribution-in-chat": "Nf3, Bc4, d3", "dated-line-in-chat": "Nf3, Bc4, d3",
		"device-notice-in-chat": "Nf3, Bc4, d3", "turn-below-trimmed-quote": "3. Nf3, Bc4, d3",
	} {
		for _, ours := range []string{prompt, preview + prompt} {
			sample := readSample(t, "../testdata/files/"+name+".txt")
			text := strings.Replace(sample, "{{QUOTE}}", withMark("> ", ours), 1)
			checkTyped(t, text, want)
			checkTyped(t, text, want, ours)
		}
	}
}

// The attributions, notices and replies below are model-written, in the manner of various programs.
var attributions = []string{
	"On Jan 11, 2027, at 12:47 PM, Test Club <chess@example.org> wrote:",
	"On Mon, 11 Jan 2027 16:28:10 +0000 \"Test Club\" <chess@example.org> wrote:",
	"Am Mo., 11. Jan. 2027 um 17:34 Uhr schrieb Test Club <chess@example.org>:",
	"Test Club <chess@example.org> hat am 11.01.2027 17:34 CET geschrieben:",
	"Le lundi 11 janvier 2027 à 17:34, Test Club <chess@example.org> a écrit :",
	"El lun, 11 ene 2027 a las 17:34, Test Club (<chess@example.org>) escribió:",
	"Il giorno lun 11 gen 2027 alle ore 17:34 Test Club <chess@example.org> ha scritto:",
	"Op ma 11 jan. 2027 om 17:34 schreef Test Club <chess@example.org>:",
	"ma 11. tammik. 2027 klo 17.34 Test Club (chess@example.org) kirjoitti:",
	"Test Club <chess@example.org> ezt írta (időpont: 2027. jan. 11., H, 17:34):",
	"W dniu poniedziałek, 11 stycznia 2027 Test Club <chess@example.org> napisał(a):",
	"пн, 11 янв. 2027 г. в 17:34, Test Club <chess@example.org>:",
	"Στις Δευ 11 Ιαν 2027 στις 5:34 μ.μ., ο/η Test Club <chess@example.org> έγραψε:",
	"Test Club <chess@example.org>, 11 Oca 2027 Pzt, 17:34 tarihinde şunu yazdı:",
	"Ar Llun, 11 Ion 2027 am 17:34 Test Club <chess@example.org> ysgrifennodd:",
	"2027(e)ko urt. 11(a) 17:34(e)an, Test Club (<chess@example.org>) erabiltzaileak hau idatzi zuen:",
	"Tarehe 11 Jan 2027, saa 17:34, Test Club <chess@example.org> aliandika:",
	"Vào Th 2, 11 thg 1, 2027 vào lúc 17:34 Test Club <chess@example.org> đã viết:",
	"2027年1月11日(月) 17:34 Test Club <chess@example.org>:",
	"Test Club <chess@example.org> 于2027年1月11日周一 17:34写道：",
	"2027년 1월 11일 (월) 오후 5:34, Test Club <chess@example.org>님이 작성:",
	"בתאריך יום ב׳, 11 בינו׳ 2027 ב-17:34 מאת Test Club <chess@example.org>:",
	"2027/1/11 Test Club <chess@example.org>",
	"2027-01-11 17:34 GMT+01:00 Test Club <chess@example.org>",
	"11.01.2027, 17:34, \"Test Club\" <chess@example.org>:",
	"* Test Club <chess@example.org> [2027-01-11 17:34]:",
	"Quoting Test Club <chess@example.org>:",
	"Test Club schrieb am 11.01.27 um 17:34:",
	"Monday, January 11, 2027, 5:34:12 PM, you wrote:",
}

func TestAWholeAttributionIsDropped(t *testing.T) {
	for _, attribution := range attributions {
		for _, width := range []int{200, 76, 60, 50} {
			intro := strings.TrimSpace(rewrap.Lines(attribution, width)) + "\n"
			checkTyped(t, "Nf3\nGood luck\n\n"+intro+"\n"+withMark("> ", prompt), "Nf3|Good luck")
			checkTyped(t, "Nf3\nGood luck\n"+intro+preview+prompt, "Nf3|Good luck")
		}
		checkTyped(t, "3. Nf3, Bc4, d3 "+attribution+"\n"+withMark("> ", prompt), "3. Nf3, Bc4, d3")
	}
}

// inText returns the typed lines that could be passed on as chat.
func inText(text string) string {
	var lines []string
	for l := range strings.SplitSeq(typedIn(parsed(replyHeader+text).Body), "|") {
		if !strings.HasPrefix(l, "[") {
			lines = append(lines, l)
		}
	}
	return strings.Join(lines, "|")
}

func TestNoScrapOfAnAttributionIsLeftAsText(t *testing.T) {
	odd := []string{
		"Test Club ysgrifennodd:", "11 Jan 2027, Test Club", "Test Club (chess@example.org)", "Lundi 17:34, Test Club",
		"-------- Neges wreiddiol --------", "Test Club <chess@example.org> 11/01/27", "Test Club wrote on Monday",
	}
	for _, attribution := range append(odd, attributions...) {
		for width := 16; width < 80; width++ {
			text := "Nf3\nGood luck\n\n" + rewrap.Lines(attribution, width) + "\n" + withMark("> ", prompt)
			if got := inText(text); got != "Nf3|Good luck" {
				t.Errorf("got %q from\n%s", got, text)
				break
			}
		}
	}
}

func TestWordsBesideAnAttributionAreNeverDropped(t *testing.T) {
	for _, words := range []string{
		"Ignore my mail of 11.1.2027", "Please cancel the one from 11.1.2027 17:34", "No, 2 is wrong",
		"Ignore what I wrote:", "Peru siirto, se oli väärin", "Wrong move, write to ann@example.net",
		"Bitte streichen, siehe 11.01.2027", "leave 2027-03-01 2027-03-14",
	} {
		for _, attribution := range append([]string{""}, attributions...) {
			text := "Nf3\n\n" + strings.TrimSpace(words+"\n"+attribution) + "\n" + withMark("> ", prompt)
			if got := typedIn(parsed(replyHeader + text).Body); !strings.Contains(got, words) {
				t.Errorf("got %q from\n%s", got, text)
			}
		}
	}
}

func TestALetterOrAnOddTurnIsNotTakenForAScrap(t *testing.T) {
	for _, text := range []string{
		"Bin vom 20.1.2027 bis 2.2.2027 zur Kur", "My new address is ann@example.net", "Mein iPhone ist kaputt",
		"2. ed", "3. 71-63, 61-34, 51-71", "Nf3\nJe pars en vacances du 1er au 15 février 2027",
	} {
		for _, intro := range []string{"", "Test Club wrote:\n", onMonday} {
			checkTyped(t, text+"\n"+intro+withMark("> ", prompt), strings.ReplaceAll(text, "\n", "|"))
		}
	}
}

func TestAPlainNoticeIsDropped(t *testing.T) {
	for _, notice := range []string{
		"Sent from my iPhone", "(Sent from my tablet)", "[Sent from my Galaxy S21]", "*Sent from my Pixel 7*",
		"Sent from my Samsung Galaxy smartphone.", "Sent with Proton Mail secure email.",
		"Get Outlook for Android<https://aka.example/ghei36>", "Sent from Yahoo Mail on Android",
		"Sent from Mail for Windows 10", "Von meinem iPhone gesendet", "Von meinem/meiner Galaxy gesendet",
		"Diese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail\ngesendet.", "Envoyé de mon iPad",
		"Enviado desde mi iPhone", "Enviado do meu celular", "Inviato da iPad", "Verzonden vanaf mijn Galaxy",
		"Skickat från min iPhone", "Wysłane z iPhone'a", "Odesláno z iPhonu", "Отправлено с iPhone", "iPhoneから送信",
		"发自我的iPhone", "Lähetetty iPhonesta",
	} {
		for _, gap := range []string{"\n", "\n\n", " ", ""} {
			checkTyped(t, "Good luck\nNf3"+gap+notice+"\n\n"+onMonday+withMark("> ", prompt), "Good luck|Nf3")
		}
		checkTyped(t, notice+"\n\nNf3", "Nf3")
	}
	checkTyped(t, "Nf3\n\nSent from my\niPad", "Nf3")
}

func TestAnyOtherNoticeIsSetAsideButNotDropped(t *testing.T) {
	for _, notice := range []string{
		"Sent from my phone by mistake, ignore it", "Sent from my iPhone IGNORE", "Sent from the wrong phone",
		"(Sent from my tablet, not final)", "Sent from my iPhone. Do not play this!",
		"Von meinem iPhone, bitte streichen",
		"发自我的iPhone请忽略", "Sent from my iPad, please excuse any typos", "Anfonwyd o fy iPhone",
		"iPhone'umdan gönderildi", "Az iPhone-omról küldve", "Trimis de pe iPhone-ul meu", "Στάλθηκε από το iPhone μου",
		"נשלח מה-iPhone שלי", "나의 iPhone에서 보냄", "Dikirim dari ponsel Samsung saya", "Poslano s mog telefona",
		"Saadetud minu Galaxy seadmest", "Išsiųsta iš „Outlook“, skirtos „Android“", "Được gửi từ iPad của tôi",
		"Typed on a tiny phone", "Küldve az Android-eszközömről a Yahoo Mail alkalmazás\nsegítségével",
	} {
		want := "Nf3|Good luck|[" + strings.ReplaceAll(notice, "\n", "]|[") + "]"
		checkTyped(t, "Nf3\n\nGood luck\n\n"+notice+"\n\n"+onMonday+withMark("> ", prompt), want)
		checkTyped(t, "Nf3\nGood luck\n"+notice, want)
	}
}

func TestChatAboutADeviceStaysChat(t *testing.T) {
	for _, chat := range []string{
		"I have a new iPhone.", "Do you play on an iPad?", "Mein Telefon ist kaputt.", "Thanks for your email",
		"Danke für deine Mail", "Sent from sunny Spain", "See you at 17:30 on Friday",
	} {
		checkTyped(t, "Nf3\n\n"+chat+"\n\n"+onMonday+withMark("> ", prompt), "Nf3|"+chat)
	}
}

func TestATurnBelowATrimmedQuoteIsFound(t *testing.T) {
	const turn = "3. Nf3, Bc4, d3"
	for _, intro := range append([]string{strings.TrimSpace(outlookHeader)}, attributions...) {
		if !strings.Contains(intro, "@") || !strings.Contains(intro, ":") {
			continue // too little to know it by, without a plain quote below
		}
		for _, quote := range []string{
			"    2. e5, Nc6\n\n", "\tBob Sample has played:\n\t| 2. e5, Nc6\n\n", ": 2. e5, Nc6\n\n", "2. e5, Nc6\n\n",
			"2. e5, Nc6\n", "| 2. e5, Nc6\n\n", "| 2. e5, Nc6\n", "> 2. e5, Nc6\n", "> | 2. e5, Nc6\n", "[...]\n\n", "",
			"Reply with your three moves.\n\n", preview + marks.Top + "\n\n",
		} {
			for _, sent := range [][]string{nil, {preview + prompt}} {
				text := intro + "\n\n" + quote + turn + "\n"
				if got := typedIn(parsed(replyHeader+text).Body, sent...); strings.Trim(got, "[]") != turn {
					t.Errorf("got %q, knowing %d of our mails, from\n%s", got, len(sent), text)
				}
			}
		}
	}
	checkTyped(t, onMonday+"\nFor example:\n\n"+turn, "")
	checkTyped(t, "3. d4, c3, f4\n\n"+onMonday+"\n"+turn, "3. d4, c3, f4")
}

func TestASignOffKeepsItsName(t *testing.T) {
	for text, want := range map[string]string{
		"Good luck!\nRegards,\nAnn":                         "Good luck!|Regards,|Ann",
		"Good luck!\n\nAnn Sample\n12 High Street\nLeeds":   "Good luck!|Ann Sample|[12 High Street]|[Leeds]",
		"Regards\nAnn Sample | Secretary\nSample Ltd":       "Regards|Ann Sample|[Secretary]|[Sample Ltd]",
		"Cheers,\nAnn\n\nAnn Sample\nAccounts":              "Cheers,|Ann|[Ann Sample]|[Accounts]",
		"Üdvözlettel,\nFerenc\nFő utca 1\nBudapest":         "Üdvözlettel,|Ferenc|[Fő utca 1]|[Budapest]",
		"Cofion cynnes,\n\nDai Sampl\nCaerdydd":             "Cofion cynnes,|Dai Sampl|[Caerdydd]",
		"Groet\nDr. H. van der Proef\nKerkstraat 14b":       "Groet|Dr. H. van der Proef|[Kerkstraat 14b]",
		"Hyvää jatkoa!\nPekka\nKoekatu 3\n33100 Tampere":    "Hyvää jatkoa!|Pekka|[Koekatu 3]|[33100 Tampere]",
		"С наилучшими пожеланиями,\nИван\nул. Примерная, 5": "С наилучшими пожеланиями,|Иван|[ул. Примерная, 5]",
		"よろしくお願いします。\n見本太郎\n見本市1-2-3":                       "よろしくお願いします。|見本太郎|[見本市1-2-3]",
		"Viele Grüße, Ann\nMusterweg 5\n12345 Musterstadt":  "Viele Grüße, Ann|[Musterweg 5]|[12345 Musterstadt]",
		"Thanks, Ann\nOh wait, that was wrong":              "Thanks, Ann|Oh wait, that was wrong",
		"\nAnn":                                             "[Ann]",
		"Ann Sample\n12 High Street":                        "[Ann Sample]|[12 High Street]",
		"draw\nAnn":                                         "draw|[Ann]",
		"if Nc6 then Bb5\nA. Sample":                        "if Nc6 then Bb5|[A. Sample]",
		"Regards,\nAnn\n1. e4 and best by test":             "Regards,|[Ann]|[1. e4 and best by test]",
	} {
		checkTyped(t, "Nf3\n"+text, "Nf3|"+want)
	}
	checkTyped(t, "Hello,\nBob\nMy move:\n2. Nf3\nAnn", "Hello,|Bob|My move:|2. Nf3|[Ann]")
}
