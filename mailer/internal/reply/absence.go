package reply

import (
	"regexp"
	"strings"
)

var (
	absent = regexp.MustCompile(`(?i)out of (the )?office|away from (the|my) (office|desk)|` +
		`on (annual|parental|maternity) leave|(mailbox|inbox|address) is (not|no longer|un) ?(monitored|attended|` +
		`in use)|nicht im (büro|haus)|außer haus|abwesend|suis (actuellement )?(absente?|en congé)|` +
		`fuera de la oficina|ausente|fora do escritório|fuori (ufficio|sede)|assente|afwezig|niet aanwezig|` +
		`inte på kontoret|ikke på kontoret|poza biurem|mimo kancelář|нахожусь в отпуске|вне офиса`)
	//nolint:misspell // Portuguese
	stockPhrases = regexp.MustCompile(`(?i)urgent|urgenc|urgenz|dringend|immediate assistance|in my absence|` +
		`on my return|thank you for your (e-?mail|message)|(not|n't) be (read|forwarded)|` +
		`nicht (gelesen|weitergeleitet)|vertretung|mon retour|mi regreso|mio rientro|meu regresso|terugkomst|` +
		`brådskande|pilnych|naléhav|срочн`)
	// personal is what may be a question, a move in some notation, or a command.
	personal = regexp.MustCompile(`(?i)\?|\pL\d|\b[1-8]{4,5}\b|[o0]-[o0]\b|^(please )?leave|^director|^(?-i:[a-z]+)$`)
)

// SpeaksOfAbsence is a quick look at the head of a text, without which IsAbsenceNotice need not be asked.
func SpeaksOfAbsence(text string) bool {
	head := text[:min(len(text), 300)]
	first, _, _ := strings.Cut(head, "\n")
	return !personal.MatchString(first) && absent.MatchString(head)
}

// IsAbsenceNotice reports whether what was typed in a mail is an office's out-of-office
// notice and nothing more. A player who says in their own words that they are
// away must get an answer, and so must one who adds anything to such a notice.
func IsAbsenceNotice(mail string, sender Sender) bool {
	const longest, fewestWords = 1000, 4
	text, signed := "", false
	for _, p := range paragraphsOf(classify(mail, sender, nil)) {
		if signed && len(p.Lines) == 1 {
			return false // an afterthought
		}
		signed = p.Place == InSignature
		for i, l := range p.Lines {
			wrapped := i > 0 && len(p.Lines[i-1]) > 60 && !strings.HasSuffix(p.Lines[i-1], ".")
			terse := len(strings.Fields(l)) < fewestWords && !wrapped && !strings.HasSuffix(l, ",") &&
				!closing.MatchString(l)
			if text += l + " "; len(text) > longest || personal.MatchString(l) || terse && p.Place != InSignature {
				return false
			}
		}
	}
	return absent.MatchString(text) && stockPhrases.MatchString(text)
}
