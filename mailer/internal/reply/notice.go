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
		" my mon ma mi meu mio mijn min mojego mého моего the on for pour para per" +
		" app device secure email ios aol tuta web ru")

	// Products keep their names in every language, and so do most of the words for them.
	products = strings.Fields("iphon ipad galaxy android outlook samsung huawei xiaomi xperia pixel blackberry " +
		"windows gmx web.de yahoo proton thunderbird gmail bluemail mail.ru")
	devices = strings.Fields("phone telefon telefón teléfon tablet mobil móvil celular gerät laitte телефон почты")
)

// mostNoticeLines allows for a notice that has been wrapped.
const mostNoticeLines = 3

// findNotices deals with what a device says of itself. Only a notice whose every word is known is dropped:
// any other may hold words of the sender's.
func findNotices(lines []line) {
	acts := mayAct(lines)
	for i := range lines {
		if lines[i].role != typed {
			continue
		}
		if n := sureNoticeAt(lines, i); n > 0 {
			for j := i; j < i+n; j++ {
				lines[j].role = notice
			}
			continue
		}
		end := i + 1
		for end < paragraphEnd(lines, i, mostNoticeLines) && runsOn(lines[end-1].text, lines[end].text) {
			end++
		}
		if mayBeNotice(joined(lines[i:end]), acts) {
			for j := i; j < end; j++ {
				lines[j].doubt()
			}
		}
	}
}

// sureNoticeAt returns the length in lines of a notice at line i whose every word is known, or 0.
func sureNoticeAt(lines []line, i int) int {
	if !opensNotice(lines[i].text + " ") {
		return 0
	}
	n := paragraphEnd(lines, i, mostNoticeLines) - i
	for n > 0 && !isSurelyNotice(joined(lines[i:i+n])) {
		n--
	}
	return n
}

// runsOn reports whether next may be the rest of a line that was wrapped.
func runsOn(text, next string) bool {
	tail := unicode.IsLower(firstRune(next)) || !strings.Contains(next, " ")
	wrapped := utf8.RuneCountInString(text) >= 30 && tail || opensNotice(text) && !namesDevice(text)
	return wrapped && !endsWithAny(text, fullStops) && !hasMove(next) && !mayBeCommand(next)
}

func opensNotice(text string) bool {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(deviceOpenings, func(opening string) bool {
		return len(text) >= len(opening) && strings.EqualFold(text[:len(opening)], opening)
	})
}

func namesDevice(text string) bool {
	lower := strings.ToLower(text)
	return containsAny(lower, products) || containsAny(lower, devices) || strings.Contains(text, "Mail")
}

// link is how plain text shows where a notice's words lead.
var link = regexp.MustCompile(`[<(\[]https?://[^\s>)\]]*[>)\]]`)

func isSurelyNotice(text string) bool {
	if len(text) > longestIntro || !namesDevice(text) {
		return false
	}
	text = link.ReplaceAllString(text, " ")
	return !strings.ContainsAny(text, "?!") && !hasMove(text) &&
		!slices.ContainsFunc(lettersOnly(text), func(word string) bool {
			return len(word) > 1 && !slices.Contains(noticeWords, word) && !isDeviceWord(word)
		})
}

// firstUnspacedLetter is where the scripts of East Asia begin.
const firstUnspacedLetter = 0x2e80

// isDeviceWord allows for an ending, but not for a script without spaces, in which a word may be a sentence.
func isDeviceWord(word string) bool {
	const longestEnding = 7
	return slices.ContainsFunc(slices.Concat(products, devices), func(name string) bool {
		before, after, found := strings.Cut(word, name)
		rest := before + after
		if strings.ContainsFunc(rest, func(r rune) bool { return r >= firstUnspacedLetter }) {
			return found && slices.Contains(noticeWords, before) && len(after) <= 1
		}
		return found && len(rest) <= longestEnding
	})
}

// mayBeNotice goes by a short line that names a device. Unless the line opens as notices do, it is taken
// for one only in a mail that acts, beside which it would be passed on as chat.
func mayBeNotice(text string, acts bool) bool {
	if len(text) > longestIntro || !namesDevice(text) {
		return false
	}
	text = link.ReplaceAllString(text, "")
	words, lower := len(strings.Fields(text)), strings.ToLower(text)
	switch {
	case hasMove(text), mayBeCommand(text):
		return false
	case opensNotice(text):
		return true
	case !acts || strings.ContainsAny(text, "?!") || strings.Contains(" "+text, " I "):
		return false
	case containsAny(lower, products):
		return words <= 16
	}
	return words <= 6 && !endsWithAny(text, fullStops) && containsAny(lower, devices)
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
