package mailtest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var addressingFields = regexp.MustCompile(`(?im)^(From|To|Subject|In-Reply-To|References|Message-ID):.*\n([ \t].*\n)*`)

// sendCaptured sends a mail that a real program wrote, as if it answered one of ours.
func (tg *testGame) sendCaptured(file string, to receivedMail) {
	tg.t.Helper()
	raw := string(readSample(tg.t, "captured/"+file+".eml"))
	head, body, _ := strings.Cut(strings.ReplaceAll(raw, "\r", ""), "\n\n")
	head = fmt.Sprintf("From: %s\nSubject: Re: %s\nIn-Reply-To: <%s>\n%s",
		to.To, to.Subject, to.MessageID, addressingFields.ReplaceAllString(head+"\n", ""))
	tg.club.deliver(tg.t, []byte(strings.ReplaceAll(head+"\n"+body, "\n", "\r\n")))
	tg.club.awaitIdle(tg.t)
}

func TestRepliesFromRealMailProgramsArePlayed(t *testing.T) {
	t.Parallel()
	for file, turns := range map[string][]string{
		"alpine-top": {"f3"}, "claws-below-quote": {"Nf3"}, "neomutt-top": {"e4", "e5 Nc6"},
		"s-nail-below-quote": {"d4", "d5 Nf6"}, "roundcube-it-html-top": {"e4", "e5 Nc6"},
		"roundcube-it-html-above-attribution": {"e4"}, "roundcube-it-html-just-above-marker": {"e4"},
		"roundcube-it-plain-below-quote": {"Nf3"}, "thunderbird-plain-under-attribution": {"c4"},
		"thunderbird-html-below-quote": {"e4"}, "thunderbird-html-just-above-marker": {"e4"},
		"thunderbird-html-on-attribution-line": {"e4"}, "thunderbird-html-top-bold": {"d4"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			tg := newGame(t, "progressive", turns[:len(turns)-1]...)
			tg.sendCaptured(file, tg.prompt)
			tg.wantMoves(strings.Join(turns, " "))
			tg.mover().gets("prompt").without("wrote:", "ha scritto", "example.test")
		})
	}
}

func TestRealRepliesAboutASlipAndToAnOldPrompt(t *testing.T) {
	t.Parallel()
	tg := newGame(t, "progressive")
	tg.play("d4")
	tg.sendCaptured("thunderbird-html-slip-request", tg.prompt)
	tg.white.gets("refusal").saying("passed to the director", "undo")
	if tg.black.gets(); !shared.directorHas(tg.white) {
		t.Error("the words about a slip reached nobody")
	}
	tg.play("d5, Nf6")
	tg.sendCaptured("thunderbird-html-to-old-prompt", tg.prompt)
	tg.sendCaptured("thunderbird-html-confirm-yes", tg.white.gets("confirm"))
	tg.wantMoves("d4 d5 Nf6 c4 cxd5 Nc3")
}
