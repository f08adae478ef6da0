package reply

import (
	"regexp"
	"strings"
)

var (
	closing = regexp.MustCompile(`(?i)^((with |very )?(best|kind|warm|kindest|many) ?(regards|wishes|thanks)?|` +
		`regards|rgds|cheers|thanks|thank you|yours( \pL+)?|sincerely|all the best|amici sumus|` +
		`(\pL+ ){0,2}gr(ü|ue|u)(ß|ss)(en?)?|mfg|lg|vg|(bien )?cordialement|amicalement|amitiés|` +
		`(un )?(cordial )?saludos?|un abrazo|(cordiali )?saluti|abraços?|cumprimentos|` +
		`(met )?(vriendelijke )?groet(en|jes)?|mvh|(med )?(vänliga?|venlig|vennlig) h\pL+|hälsningar|hilsen|` +
		`terveisin|pozdrawiam|s pozdravem|üdv(özlettel)?|с уважением)[,.!]?$`)
	contact = regexp.MustCompile(`(?i)^((tel|phone|telephone|telefon\pL*|tél|mob|mobile?|cell|fax|gsm|handy|тел|` +
		`[tmfp])\b\.? ?[.:]? ?[+(]?\d[\d ()./-]{6,}|(e-?mail|e|web|w) ?: ?\S+[@.]\S+|(\+|\(?0)\d[\d ()./-]{7,}$|` +
		`<?(https?://|www\.)\S+$|<?\S+@\S+\.\S+$|` +
		`(flat|apt\.?|apartment|suite|unit|room|p\.?o\.? box) \S{1,5}(,|$)|` +
		`\d{1,4}\pL?,? (\S+ ){1,3}(road|rd|street|st|lane|avenue|ave|drive|close|way)\b\.?(,|$))|` +
		`(?-i:\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$)`)
	legalWords = regexp.MustCompile(`(?i)confidenti|privileged|intended (only |solely )?(for the|recipient)|` +
		`addressee|disclaimer|received this (e-?mail|message) in error|registered (office|in england)|virus-free|` +
		`for viruses|before printing|vertraulich|geschäftsführ|destinata|vertrouwelijk|конфиденциальн`)
	aboutThisMail = strings.Fields("mail message nachricht mensaje messaggio bericht сообщени notice disclaimer " +
		"www. printing registered")
	postscript = regexp.MustCompile(`(?i)^p\.? ?(p\.? ?)?s\b`)
)

// findSignatures drops marked signatures, and sets aside the sender's name and what stands below it.
func findSignatures(lines []line, sender Sender) {
	names := lettersOnly(sender.Name)
	var delimited, signed, written bool
	above := ""
	for i := range lines {
		l := &lines[i]
		switch l.role {
		case typed:
		case blank:
			l.doubtful = l.doubtful && !delimited
			continue
		case notice:
			signed, l.role = signed || written, blank
			continue
		default:
			delimited, signed, above = false, false, ""
			continue
		}
		first := i == 0 || lines[i-1].role != typed
		last := i+1 == len(lines) || lines[i+1].role != typed
		switch text := l.text; {
		case delimited, text == "--" && opensSignature(*l, lines[i+1:], names, written), text == "- --",
			text == "-----BEGIN PGP SIGNATURE-----", isUuencoded(text):
			delimited, l.role = true, blank
		case text == "-----BEGIN PGP SIGNED MESSAGE-----", strings.HasPrefix(text, "Hash: SHA"), isPictureName(text):
			l.role = blank
		case isRule(text) && signed && !first && !last && lines[i-1].place == InSignature:
			l.place = InSignature // it divides a signature, whose lower half must not seem to stand alone
		case isRule(text):
			signed, l.role = signed || written, blank
		case len(text) > 2 && text[0]|0x20 == 'p' && postscript.MatchString(text):
			signed = false
		case signed:
			l.place = InSignature
		case isOwnName(text, names), written && signsOff(text, above, lines[i+1:]):
			signed, l.place, l.name = true, InSignature, true
		case written && (first && !last || strings.Contains(text, " | ")) && headsSignature(text),
			first && isDisclaimer(lines[i:]):
			signed, l.place = true, InSignature
		case len(text) < 100 &&
			(countDigits(text) > 0 || strings.ContainsAny(text, "@:") || strings.Contains(text, "www.")) &&
			contact.MatchString(text):
			l.place = InSignature
		default:
			signed = written && endsWithName(text, names) && addressFollows(lines[i+1:])
			written, above = true, text
		}
	}
}

func isRule(text string) bool {
	return text == "--" || len(text) >= 3 && strings.Trim(text, "-_=*~—─ ") == ""
}

func isUuencoded(text string) bool {
	return strings.HasPrefix(text, "begin 6") && countDigits(text) >= 3
}

// isPictureName knows what stands for a picture in plain text.
func isPictureName(text string) bool {
	return strings.HasSuffix(text, "]") && (strings.HasPrefix(text, "[image:") || strings.HasPrefix(text, "[cid:"))
}

// isDisclaimer reads a paragraph whose first line speaks of the mail itself.
func isDisclaimer(lines []line) bool {
	const enough = 400
	head := func(l line) string { return l.text[:min(len(l.text), enough)] }
	if !containsAny(strings.ToLower(head(lines[0])), aboutThisMail) {
		return false
	}
	text := ""
	for _, l := range lines {
		if l.role != typed || len(text) > enough {
			break
		}
		text += head(l) + " "
	}
	return legalWords.MatchString(text)
}
