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
	// noticeWords are all that a notice may have, besides a device, if it is to be dropped unseen.
	noticeWords = lettersOnly(strings.Join(deviceOpenings, " ") +
		" my mon ma mi meu mio mijn min mojego mého моего the on for pour para per app device secure email a")

	// Products keep their names in every language, and so do most of the words for them.
	product = regexp.MustCompile(`(?i)iphone?|ipad|galaxy|android|outlook|samsung|huawei|xiaomi|xperia|pixel|` +
		`blackberry|windows|\bios\b|\baol\b|gmx|web\.de|yahoo|proton|\btuta\b|thunderbird|gmail|bluemail|mail\.ru`)
	device = regexp.MustCompile(`(?i)phone|tele[fp]h?on|tablet|mobil|móvil|celular|gerät|laitte|телефон|почты`)
)

// mostNoticeLines allows for a notice that has been wrapped.
const mostNoticeLines = 3

// findNotices deals with what a device says of itself. Only a notice whose every word is known is dropped:
// any other may hold words of the sender's.
func findNotices(lines []line) {
	moved := slices.ContainsFunc(lines, isTypedMove)
	for i := range lines {
		if lines[i].role != typed {
			continue
		}
		end := paragraphEnd(lines, i, mostNoticeLines)
		for end > i && (!opensNotice(lines[i].text+" ") || !isSurelyNotice(joined(lines[i:end]))) {
			end--
		}
		for j := i; j < end; j++ {
			lines[j].role = notice
		}
		if end > i {
			continue
		}
		for end = i + 1; end < paragraphEnd(lines, i, mostNoticeLines) && runsOn(lines[end-1].text, lines[end].text); {
			end++
		}
		if mayBeNotice(joined(lines[i:end]), moved) {
			for j := i; j < end; j++ {
				lines[j].doubt()
			}
		}
	}
}

// runsOn reports whether next may be the rest of a line that was wrapped.
func runsOn(text, next string) bool {
	if endsWithAny(text, fullStops) || hasMove(next) || mayBeCommand(next) {
		return false
	}
	return utf8.RuneCountInString(text) >= 30 && (unicode.IsLower(firstRune(next)) || !strings.Contains(next, " ")) ||
		opensNotice(text) && !namesDevice(text)
}

func opensNotice(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(deviceOpenings, func(opening string) bool {
		return len(text) >= len(opening) && strings.EqualFold(text[:len(opening)], opening)
	})
}

func namesDevice(text string) bool {
	return product.MatchString(text) || device.MatchString(text) || strings.Contains(text, "Mail")
}

// link is how plain text shows where a notice's words lead.
var link = regexp.MustCompile(`[<(\[]https?://[^\s>)\]]*[>)\]]`)

func isSurelyNotice(text string) bool {
	if len(text) > longestIntro || !opensNotice(text) || !namesDevice(text) {
		return false
	}
	text = link.ReplaceAllString(text, " ")
	return !strings.ContainsAny(text, "?!") && !hasMove(text) &&
		!slices.ContainsFunc(lettersOnly(text), func(word string) bool {
			return len(word) > 1 && !slices.Contains(noticeWords, word) && !isDeviceWord(word)
		})
}

// isDeviceWord allows for an ending, but not for a script without spaces, in which a word may be a sentence.
func isDeviceWord(word string) bool {
	rest := device.ReplaceAllString(product.ReplaceAllString(word, ""), "")
	return rest != word && len(rest) <= 6 && !strings.ContainsFunc(rest, func(r rune) bool { return r >= 0x2e80 }) ||
		slices.Contains(noticeWords, rest)
}

// mayBeNotice goes by a short line that names a device. It allows more if the mail has a move, beside which
// the line would be passed on as chat.
func mayBeNotice(text string, moved bool) bool {
	if len(text) > longestIntro || !namesDevice(text) {
		return false
	}
	text = link.ReplaceAllString(text, "")
	words := len(strings.Fields(text))
	terse := words <= 6 && !endsWithAny(text, fullStops)
	switch {
	case hasMove(text), mayBeCommand(text):
		return false
	case opensNotice(text):
		return true
	case strings.ContainsAny(text, "?!") || strings.Contains(" "+text, " I "):
		return false
	case product.MatchString(text):
		return terse || moved && words <= 16
	}
	return terse && moved && device.MatchString(text)
}

// noticeAt returns where "Sent from my phone" starts within a line, or 0.
func noticeAt(text string) int {
	if len(text) < 15 {
		return 0
	}
	for _, opening := range deviceOpenings {
		at := strings.Index(text, opening)
		if at <= 0 || len(text)-at > 140 || !namesDevice(text[at:]) || opensNotice(text) && !hasMove(text[:at]) {
			continue
		}
		return len(strings.TrimRight(text[:at], "([*_"))
	}
	return 0
}
