package daemon

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

// withholding has the IMAP server give a reply to each FETCH that names an item and covers a mail.
func withholding(m *storedMail, item, reply string) func(folder, command string) string {
	return func(_, command string) string {
		rest, fetches := strings.CutPrefix(command, "UID FETCH ")
		if fetches && strings.Contains(rest, item) && inUIDSet(strings.Fields(rest)[0], m.UID) {
			return reply
		}
		return ""
	}
}

// refusingIn has it give a reply to the commands that hold a word, while a folder is the last that was asked for.
func refusingIn(folder, word, reply string) func(folder, command string) string {
	return func(selected, command string) string {
		if (folder == "" || selected == folder) && strings.Contains(command, word) {
			return reply
		}
		return ""
	}
}

const yahooRefusal = "TAG NO [UNAVAILABLE] UID FETCH Server error while fetching messages"

func TestAWithheldMoveIsSetAsideAndPlayedOnceItCanBeRead(t *testing.T) {
	for name, fault := range map[string][2]string{
		"Yahoo, for the body":   {"BODY", yahooRefusal},
		"Yahoo, for everything": {"UID", "TAG NO [UNAVAILABLE] UID FETCH Server error - Please try again later"},
		"in silence":            {"BODY", "TAG OK done"},
		"by hanging up":         {"BODY", hangUp},
		"by nonsense":           {"BODY", "* 1 FETCH (((\r\nTAG OK done"},
	} {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.pass(7*day - 2*time.Hour)
			r.imap = withholding(r.receive(inboxFolder, r.prompt().Reply("e4")), fault[0], fault[1])
			r.receive(inboxFolder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "help"})
			r.runOnce()
			r.wantMails(tourney.KindInfo, 3) // two welcomes, and the help
			r.wantProblem("is set aside")
			r.pass(8 * time.Hour)
			r.wantPlaying(0)
			r.wantMatter("their move may be in mail that cannot be read")
			if alerts := r.alertsSaying("would not hand it over"); alerts != 1 {
				t.Errorf("the director was told %d times", alerts)
			}
			if strings.HasPrefix(name, "Yahoo") && r.alertsSaying("Server error") != 1 {
				t.Error("the director was not told the server's reason")
			}
			r.behave()
			clear(r.daemon.aside.nextTry) // a slow machine may have earned a rest
			r.runOnce()
			r.wantPlaying(1)
			r.wantAllWell()
		})
	}
}

func TestAMailWithheldBeforeATurnBeganSavesNobody(t *testing.T) {
	r := scriptedGame(t)
	r.answer(r.prompt(), "e4")
	spam := r.receive(inboxFolder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "Buy"})
	r.imap = withholding(spam, "BODY", yahooRefusal)
	r.pass(time.Hour)
	r.answer(r.prompt(), "e5")
	r.pass(7*day + 2*time.Hour)
	r.wantWhiteForfeited()
	r.wantProblem("is set aside")
	r.box.move(spam, "Deleted")
	r.behave()
	r.runOnce()
	r.wantAllWell()
}

func TestWhatIsSetAsideOutlastsARestart(t *testing.T) {
	r := oneGame(t)
	move := r.receive(inboxFolder, r.prompt().Reply("e4"))
	raw := move.raw
	move.raw = nil
	r.runOnce()
	move.raw = raw
	r.stayDown(time.Hour)
	r.wantPlaying(1)
	r.wantAllWell()
}

func TestAMoveIsFoundInAnyFolderHoweverTheServerSearches(t *testing.T) {
	for name, server := range map[string]struct {
		folder string
		imap   func(folder, command string) string
	}{
		"a tab in the name":   {folder: "Old\tgames"},
		"a bare ampersand":    {folder: "Q&A"},
		"raw UTF-8":           {folder: "Échecs"},
		"a name in Latin-1":   {folder: "\xc9checs"},
		"Mail.ru":             {"Old", refusingIn("", "FROM", "TAG NO Unsupported search criterion: FROM")},
		"no search at all":    {"Old", refusingIn("", "SEARCH", "TAG BAD Unknown command")},
		"GMX matches all":     {"Old", refusingIn("Old", " OR ", "* SEARCH 1 2\r\nTAG OK done")},
		"headers are refused": {"Old", refusingIn("", "[HEADER]", "TAG BAD Unknown section")},
	} {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.folders = append(r.folders, server.folder)
			if server.imap != nil {
				r.imap = server.imap
			}
			r.receive(server.folder, r.prompt().Reply("e4"))
			if name != "headers are refused" {
				r.receive(server.folder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "help"})
			}
			r.pass(7*day + 2*time.Hour)
			r.wantPlaying(1)
			r.wantMails(tourney.KindInfo, 2) // the welcomes: the stranger's filed mail is not ours to answer
			r.wantAllWell()
		})
	}
}

func TestAFolderThatMayHoldTheMoveSendsTheGameToTheDirector(t *testing.T) {
	for name, fault := range map[string]func(folder, command string) string{
		"it cannot be opened":     refusingIn(archiveFolder, "EXAMINE", "TAG NO [SERVERBUG] Internal error"),
		"it opened before":        refusingIn(archiveFolder, "EXAMINE", "TAG NO doesn't exist."),
		"it cannot be searched":   refusingIn(archiveFolder, "UID ", "TAG NO Broken index"),
		"it breaks the line":      refusingIn(archiveFolder, "EXAMINE", hangUp),
		"a search breaks it":      refusingIn(archiveFolder, "SEARCH", hangUp),
		"Junk cannot be opened":   refusingIn(junkFolder, "EXAMINE", "TAG NO Nein"),
		"Junk breaks the session": refusingIn(junkFolder, "EXAMINE", "* BYE"+hangUp),
	} {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.receive(archiveFolder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "Hello"})
			r.imap = fault
			r.pass(3 * day)
			r.wantProblem("is set aside")
			r.wantDeadline(7 * day)
			r.pass(4*day + 4*time.Hour)
			r.wantPlaying(0)
			r.wantMatter("their move may be in mail that cannot be read")
			if alerts := r.alertsSaying("is set aside"); alerts != 1 {
				t.Errorf("the director was told %d times", alerts)
			}
			r.cfg.IMAP.SkipFolders = []string{"archive", "junk"}
			r.runOnce()
			r.wantProblem("")
		})
	}
}

func TestAFolderThatHoldsNoMailStopsNoForfeit(t *testing.T) {
	for name, reply := range map[string]string{
		"Microsoft": `TAG NO "Calendar" doesn't exist.`,
		"Dovecot":   "TAG NO Mailbox isn't selectable",
	} {
		t.Run(name, func(t *testing.T) {
			r := newScriptedRig(t, 2)
			r.folders = []string{"Inbox", "Calendar"} // Yahoo spells the inbox so
			r.imap = refusingIn("Calendar", "EXAMINE", reply)
			r.runOnce()
			r.pass(7*day + 2*time.Hour)
			r.wantWhiteForfeited()
			r.wantProblem("name it in imap.skip_folders")
			if alerts := r.alertsSaying(`"Calendar" is passed over`); alerts != 1 {
				t.Errorf("the director was told %d times", alerts)
			}
			if name == "Microsoft" {
				r.cfg.IMAP.Host = "outlook.office365.com"
			} else {
				r.behave()
			}
			clear(r.daemon.aside.nextTry)
			r.runOnce()
			r.wantAllWell()
		})
	}
}

func TestAFolderThatNeverOpenedButCountsMailIsSetAside(t *testing.T) {
	r := newScriptedRig(t, 2)
	r.imap = func(folder, command string) string {
		return refusingIn(archiveFolder, "EXAMINE", "TAG NO Nein")(folder, command) +
			refusingIn("", "STATUS", "* STATUS Archive (MESSAGES 3)\r\nTAG OK done")(folder, command)
	}
	r.runOnce()
	r.wantProblem(`"Archive" is set aside`)
}

func TestAServerThatWantsIDAndGivesNoUIDNextIsRead(t *testing.T) {
	r, named := newScriptedRig(t, 2), false
	r.caps = " ID"
	r.imap = func(folder, command string) string {
		switch named = named || strings.HasPrefix(command, "ID ("); {
		case !strings.HasPrefix(command, "EXAMINE"):
			return ""
		case !named:
			return "TAG NO EXAMINE Unsafe Login"
		case folder == inboxFolder && len(r.box.mails) > 0:
			return "* 1 EXISTS\r\n* OK [UIDVALIDITY 1] ok\r\nTAG OK done"
		default:
			return "* 0 EXISTS\r\n* OK [UIDVALIDITY 1] ok\r\nTAG OK done"
		}
	}
	r.runOnce()
	r.answer(r.prompt(), "e4")
	r.wantPlaying(1)
	r.answer(r.prompt(), "e5")
	r.wantPlaying(2)
}

func TestIMAPThatIsTurnedOffIsNamed(t *testing.T) {
	r := newScriptedRig(t, 2)
	r.imap = func(_, command string) string {
		if command == "CAPABILITY" || strings.HasPrefix(command, "LOGIN") {
			return ""
		}
		return "TAG BAD User is authenticated but not connected."
	}
	r.runOnce()
	r.wantProblem("Turn on IMAP")
}

func TestAReplyIsReadAfterMicrosoftHasRewrittenOurMail(t *testing.T) {
	r := scriptedGame(t)
	prompt := r.prompt()
	prompt.MessageID = "AM0PR01@eurprd01.prod.outlook.com"
	r.answer(prompt, "e4")
	r.wantPlaying(1)
}

func TestAFolderThatNeverOpenedAndCountsNoMailIsNotMentioned(t *testing.T) {
	r := newScriptedRig(t, 2)
	r.imap = func(folder, command string) string {
		return refusingIn(archiveFolder, "EXAMINE", "TAG NO Nein")(folder, command) +
			refusingIn("", "STATUS", "* STATUS Archive (MESSAGES 0)\r\nTAG OK done")(folder, command)
	}
	r.runOnce()
	r.wantAllWell()
}

func TestAHeldGameIsSearchedForAgainWhenAFolderRecovers(t *testing.T) {
	for name, filed := range map[string]bool{"with the move": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			r := scriptedGame(t)
			r.imap = refusingIn(archiveFolder, "EXAMINE", "TAG NO Mailbox isn't selectable")
			if filed {
				r.receive(archiveFolder, r.prompt().Reply("e4"))
			}
			r.pass(8 * day)
			r.wantMatter("their move may be in mail that cannot be read")
			r.behave()
			clear(r.daemon.aside.nextTry)
			r.pass(2 * time.Hour)
			if !filed {
				r.wantMatter("a new search has found no move")
				r.wantSaid(tourney.KindDirector, "a new search has found no move")
				return
			}
			r.wantPlaying(1)
			r.wantAllWell()
			if at := r.game().Turns[0].At; !at.Equal(firstMoment) {
				t.Errorf("the move counts from %v", at)
			}
		})
	}
}

func TestAMailThatAlwaysGetsABackOffIsSetAside(t *testing.T) {
	for _, item := range []string{"BODY", "UID"} {
		t.Run(item, func(t *testing.T) {
			r := scriptedGame(t)
			r.imap = withholding(r.receive(inboxFolder, r.prompt().Reply("e4")), item,
				"TAG BAD Request is throttled. Suggested Backoff Time: 20000 milliseconds")
			r.receive(inboxFolder, mailclient.Draft{From: "someone@example.com", To: clubAddress, Text: "help"})
			r.pass(3 * time.Hour)
			r.wantProblem("Request is throttled")
			r.pass(time.Hour)
			r.wantMails(tourney.KindInfo, 3) // two welcomes, and the help
			r.wantProblem("is set aside")
			r.behave()
			clear(r.daemon.aside.nextTry)
			r.pass(10 * time.Hour)
			r.wantPlaying(1)
			r.wantAllWell()
		})
	}
}

// Yahoo shows only a folder's newest 10,000 mails, so the count stands still while old mails drop out of sight.
func TestMailIsReadThoughTheServerShowsOnlyTheNewest(t *testing.T) {
	r := scriptedGame(t)
	r.imap = func(folder, command string) string {
		if folder != inboxFolder || !strings.HasPrefix(command, "EXAMINE") {
			return ""
		}
		r.box.mails = r.box.mails[max(len(r.box.mails)-1, 0):]
		return fmt.Sprintf("* 10000 EXISTS\r\n* OK [UIDVALIDITY %d] ok\r\n* OK [UIDNEXT %d] ok\r\nTAG OK done",
			r.box.validity, r.box.lastUID+1)
	}
	r.box.lastUID += 25000
	for i, move := range []string{"e4", "e5", "Nf3", "Nc6"} {
		r.answer(r.prompt(), move)
		r.wantPlaying(i + 1)
	}
	r.pass(7*day + 2*time.Hour)
	r.wantWhiteForfeited()
	r.wantAllWell()
}

var (
	htmlUnseen = regexp.MustCompile(`(?s)<head.*</head>`)
	htmlBreak  = regexp.MustCompile(`<br/?>|</(p|div|tr|li|h\d|pre)>`)
	htmlImage  = regexp.MustCompile(`<img[^>]*alt="([^"]*)"[^>]*>`)
	htmlTag    = regexp.MustCompile(`<[^>]*>`)
)

// textMadeFrom stands for the plain text that Microsoft makes of a mail, having kept only its HTML.
func textMadeFrom(source string) string {
	source = htmlBreak.ReplaceAllString(htmlUnseen.ReplaceAllString(source, ""), "\n")
	return html.UnescapeString(htmlTag.ReplaceAllString(htmlImage.ReplaceAllString(source, "[$1]"), ""))
}

func TestAReplyIsReadThatQuotesTextMadeFromOurHTML(t *testing.T) {
	r := oneGame(t)
	for i, move := range []string{"e4", "e5", "Nf3", "Nc6"} {
		prompt := r.prompt()
		prompt.Text = textMadeFrom(prompt.HTML)
		reply := prompt.Reply(move)
		if i >= 2 { // Outlook marks no quoted line
			reply.Text = fmt.Sprintf("%s\n\n________________________________\nFrom: %s\n"+
				"Sent: Monday, 1 March 2027 09:00\n"+
				"To: %s\nSubject: %s\n\n%s", move, prompt.From, prompt.To, prompt.Subject, prompt.Text)
		}
		r.receive(inboxFolder, reply)
		r.runOnce()
		r.wantPlaying(i + 1)
	}
	r.wantMails(tourney.KindDirector, 0)
}
