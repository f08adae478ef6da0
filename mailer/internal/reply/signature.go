package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	deviceOpenings = strings.Split("Sent from |Sent with |Sent via |Sent using |Get Outlook for |Get BlueMail|"+
		"Yahoo Mail: |Von meinem |Von meinem/meiner |Gesendet von |Gesendet mit |"+
		"Diese Nachricht wurde von meinem |Outlook für |Envoyé de |Envoyé depuis |Envoyé à partir de |"+
		"Envoyé avec |Obtenir Outlook|Télécharger Outlook|Enviado desde |Enviado do |Enviado de |Obtener Outlook|"+
		"Inviato da |Inviato dal |Verzonden vanaf |Verstuurd vanaf |Verzonden met |Skickat från |Sendt fra |"+
		"Lähetetty |Wysłane z |Odesláno z |Отправлено с |Отправлено из |Надіслано з |iPhoneから送信|发自我的", "|")
	deviceName = regexp.MustCompile(`(?i)phone|ipad|galaxy|android|outlook|mail|samsung|huawei|xperia|pixel|` +
		`blackberry|tablet|mobil|móvil|celular|windows|gerät|ios\b|aol|gmx|web\.de|почты|телефон|tuta|` +
		`thunderbird|laitte|\bmy\b`)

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
	notNames   = strings.Fields("my move moves turn game games round cup open white black good happy merry " +
		"dear hi hello hallo thank thanks best nice well great your the next new check mate draw i sorry here " +
		"mein zug guten lieber liebe cher chère bonjour bonne buenas buenos viele beste grüße hola ciao hej hei " +
		"chess series reply please resign board help enter offer ok okay anyway right now then yes correction " +
		"conditional conditionals name leave withdraw standings try reason result")
)

// findSignatures drops marked signatures and what mail programs say of
// themselves, and sets aside what stands below the sender's name.
func findSignatures(lines []line, sender string) {
	names := strings.FieldsFunc(strings.ToLower(sender), func(r rune) bool { return !unicode.IsLetter(r) })
	var delimited, signed, written bool
	above := ""
	for i := range lines {
		l := &lines[i]
		if l.role != typed {
			if l.role != blank {
				delimited, signed, above = false, false, ""
			}
			continue
		}
		first := i == 0 || lines[i-1].role != typed
		last := i+1 == len(lines) || lines[i+1].role != typed
		switch text := l.text; {
		case delimited, text == "--", text == "- --", text == "-----BEGIN PGP SIGNATURE-----", isUuencoded(text):
			delimited, l.role = true, blank
		case text == "-----BEGIN PGP SIGNED MESSAGE-----", strings.HasPrefix(text, "Hash: SHA"), isPictureName(text):
			l.role = blank
		case isRule(text) && signed && !first && !last && lines[i-1].place == InSignature:
			l.place = InSignature // it divides a signature, whose lower half must not seem to stand alone
		case isRule(text), isDeviceLine(text):
			signed, l.role = signed || written, blank
		case len(text) > 2 && text[0]|0x20 == 'p' && postscript.MatchString(text):
			signed = false
		case signed, isOwnName(text, names), written && looksLikeName(text, first && !last, above),
			first && isDisclaimer(lines[i:]):
			signed, l.place = true, InSignature
		case len(text) < 100 &&
			(countDigits(text) > 0 || strings.ContainsAny(text, "@:") || strings.Contains(text, "www.")) &&
			contact.MatchString(text):
			l.place = InSignature
		default:
			written, above = true, text
		}
	}
}

func isRule(text string) bool { return len(text) >= 3 && strings.Trim(text, "-_=*~—─ ") == "" }

func isUuencoded(text string) bool {
	return strings.HasPrefix(text, "begin 6") && countDigits(text) >= 3
}

// isPictureName knows what stands for a picture in plain text.
func isPictureName(text string) bool {
	return strings.HasSuffix(text, "]") && (strings.HasPrefix(text, "[image:") || strings.HasPrefix(text, "[cid:"))
}

func isDeviceLine(text string) bool {
	return len(text) < 140 && slices.ContainsFunc(deviceOpenings, func(opening string) bool {
		return len(text) >= len(opening) && strings.EqualFold(text[:len(opening)], opening)
	}) && deviceName.MatchString(text) && !strings.ContainsAny(text, "?!") && !strings.Contains(text, ". ")
}

// deviceLineAt returns where "Sent from my phone" starts within a line, or 0.
func deviceLineAt(text string) int {
	if len(text) < 15 {
		return 0
	}
	for _, opening := range deviceOpenings {
		if at := strings.Index(text, opening); at > 0 && isDeviceLine(text[at:]) {
			return at
		}
	}
	return 0
}

// nameWords returns the words with which a signature's first line may begin, as in "Ann Sample | Secretary".
func nameWords(text string) []string {
	if len(text) > 100 {
		return nil
	}
	if at := strings.IndexAny(text, ",|("); at > 0 && countDigits(text) == 0 || at > 0 && text[at] == '|' {
		if at == len(text)-1 {
			return nil // a greeting
		}
		text = text[:at]
	}
	if strings.ContainsAny(text, "0123456789!?:") {
		return nil
	}
	return strings.Fields(strings.Trim(text, "-–—~/* "))
}

func isOwnName(text string, names []string) bool {
	words := nameWords(text)
	return len(words) > 0 && len(words[0]) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		word = strings.ToLower(strings.Trim(word, "."))
		return !slices.Contains(names, word) && !slices.Contains([]string{"dr", "mr", "mrs", "ms", "prof"}, word)
	})
}

// looksLikeName wants a name under a closing phrase, or one that heads a block of lines.
func looksLikeName(text string, headsBlock bool, above string) bool {
	words := nameWords(text)
	if len(words) == 0 || len(words) > 4 || slices.ContainsFunc(words, func(word string) bool {
		initial, _ := utf8.DecodeRuneInString(word)
		sentenceEnd := len(word) > 4 && strings.HasSuffix(word, ".")
		return !unicode.IsUpper(initial) || sentenceEnd || strings.HasPrefix(word, "O-O") ||
			slices.Contains(notNames, strings.ToLower(strings.Trim(word, ".")))
	}) {
		return false
	}
	if len(above) < 50 && closing.MatchString(above) {
		return true
	}
	if len(words) == 1 {
		return headsBlock && len(text) > 2 && words[0] == text && !closing.MatchString(text)
	}
	return headsBlock || strings.Contains(text, " | ")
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
