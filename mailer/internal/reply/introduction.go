package reply

import (
	"regexp"
	"slices"
	"strings"
)

// opening is the way in which a quote is introduced.
type opening int

const (
	noOpening   opening = iota
	separator           // -----Original Message-----
	attribution         // On Thursday, Ann wrote:
	headerBlock         // From: … Sent: … Subject: …
)

// longestIntro keeps the patterns below away from very long lines.
const longestIntro = 400

var (
	address      = regexp.MustCompile(`[\w.+=-]@[\w-]+(\.[\w-]+)*`)
	wholeAddress = regexp.MustCompile(`[\w.+='-]+@[\w-]+(\.[\w-]+)*`)
	clockTime    = regexp.MustCompile(`\d:\d\d(\D|$)|\b\d\d?[.h]\d\d([^\d./]|$)|\d[時时시]`)
	date         = regexp.MustCompile(`(^|\D)20[2-9]\d(\D|$)|\b\d\d?[./-] ?\d\d?[./-] ?\d\d\b`)
	wrote        = regexp.MustCompile(`(?i)(^|[\s>),"])(wrote|writes|quoting|schrieb|schreibt|écrit|escribió|` +
		`escreveu|scritto|schreef|geschreven|skrev|skrifaði|kirjoitti|kirjutas|napisał\S*|pisze|napsal\S*|` +
		`napísal\S*|napisao|írta|yazdı|scris|escriure|έγραψε|пишет|пише|писал\S*|написа\S*|rašė|rakstīja|כתב\S*|` +
		`كتب|menulis|viết|작성)([\s:：(-]|$)|写道|寫道|書きました|のメール`)
	firstPerson = regexp.MustCompile(`(?i)(^|\s)((?-i:I)|my|me|your?|ich|meine?|je|mon|mi|mijn|reply|move|` +
		`answer)[\s:']`)
	// An attribution that a mail program has run into the line before it.
	joinedAttribution = regexp.MustCompile(`(On|Am|Le|El|Il giorno|Il|Op|Em|Den|W dniu|` +
		`Dne) (\pL{2,10}\.?,? ){0,2}\d{1,4}(st|nd|rd|th)?[ ,./-]`)

	labelLine = regexp.MustCompile(`^\*?(\pL[\pL\pM .-]{0,24}?)\s?\*?[:：]\*?\s*(.*)$`)
	fromLabel = regexp.MustCompile(`(?i)^(from|von|de|da|van|från|fra|frá|od|lähettäjä|feladó|kimden|de la|από|` +
		`от|от кого|від|差出人|送信者|发件人|寄件者|보낸 ?사람)$`)
	ourSubject  = regexp.MustCompile(`^(\pL{2,4}: ?)*\[[^\]]+\] \S`)
	dashedTitle = regexp.MustCompile(`[-_=—]{2,} ?\pL(?:-?\pL| ){1,40}:? ?[-_=—]{2,}`)
	quoteTitle  = regexp.MustCompile(`(?i)origin|forward|reply message|replied message|ursprüng|weitergeleit|` +
		`transféré|reenviado|inoltrato|encaminhad|oorspronk|doorgestuurd|ursprung|oprindelig|opprinnelig|` +
		`alkuperäi|oryginal|původní|eredeti|orijinal|исходное|пересылаемое|原始|原邮件|元のメッセージ|원본`)
	forwardLine = regexp.MustCompile(`(?i)^(begin forwarded message|original message|forwarded message|` +
		`anfang der weitergeleiteten nachricht|début du message (réexpédié|transféré)) ?:?$`)
)

// splitJoinedLines divides what Samsung's and Yahoo's plain text has run together.
func splitJoinedLines(text string) []string {
	var pieces []string
	for len(pieces) < 8 {
		at := joinedAt(text)
		if at <= 0 {
			break
		}
		pieces, text = append(pieces, strings.TrimSpace(text[:at])), strings.TrimSpace(text[at:])
	}
	return append(pieces, text)
}

// joinedAt returns where a new line should have begun, or 0.
func joinedAt(text string) int {
	if hasOurMark(text) {
		return 0
	}
	end := len(text)
	consider := func(at int) {
		if at > 0 && at < end && strings.TrimSpace(text[at:]) != "" {
			end = at
		}
	}
	consider(topIndex(text))
	head := text[:min(end, 2000)]
	if strings.Contains(head, "--") {
		if m := dashedTitle.FindStringIndex(head); m != nil && quoteTitle.MatchString(head[m[0]:m[1]]) {
			consider(m[0])
			consider(m[1])
		}
	}
	consider(strings.Index(head, "________"))
	consider(noticeAt(text[:end]))
	head = text[:min(end, 2000)]
	if strings.Contains(head, ":") && (strings.Contains(head, "@") || strings.Contains(head, "wrote")) {
		m := joinedAttribution.FindStringIndex(head)
		if m != nil && !strings.ContainsAny(head[:m[0]], "@") &&
			strings.Trim(head[:m[0]], "- ") != "" && wrote.MatchString(head[m[0]:]) {
			consider(m[0])
		}
	}
	if end == len(text) {
		consider(attributionAfterMove(text))
	}
	return end % len(text)
}

// findIntroductions marks the lines that say whose words follow.
func findIntroductions(lines []line, sender Sender) {
	for i := 0; i < len(lines); i++ {
		if lines[i].role != typed || len(lines[i].text) > longestIntro && !labelLine.MatchString(lines[i].text[:40]) {
			continue
		}
		kind, n := introductionAt(lines, i)
		if kind == noOpening {
			continue
		}
		lines[i].opening, lines[i].bySender = kind, sender.isNamedIn(authorIn(lines[i:i+n], kind))
		// The sender may have typed at its start, or it may be their own sentence.
		lines[i].doubtful = kind == attribution && (readsAsProse(lines[i].text) || startsWithMove(lines[i].text))
		for j := i; j < i+n; j++ {
			lines[j].role = intro
		}
		if i > 0 && lines[i-1].role == typed && dashedTitle.MatchString(lines[i-1].text) {
			lines[i-1].role = blank // a separator in a language that we do not know
		}
		i += n - 1
	}
}

// authorIn returns the part of an introduction that says who wrote the quote.
func authorIn(introduction []line, kind opening) string {
	if kind != headerBlock {
		return joined(introduction)
	}
	from := slices.IndexFunc(introduction, func(l line) bool {
		label, _, _ := cutLabel(l.text)
		return fromLabel.MatchString(label)
	})
	return introduction[max(from, 0)].text
}

// quotesAReply reports whether the introductions among some lines show that the quoted mail is a reply, not ours.
func quotesAReply(lines []line) bool {
	authors := 0
	for _, l := range lines {
		if l.opening == attribution || l.opening == headerBlock {
			authors++
		}
		if l.bySender || authors > 1 {
			return true
		}
	}
	return false
}

// introductionAt returns the kind and length in lines of an introduction that starts at line i.
func introductionAt(lines []line, i int) (opening, int) {
	text := lines[i].text
	if hasOurMark(text) || len(text) < 6 {
		return noOpening, 0
	}
	if n := headerBlockAt(lines, i); n > 0 {
		return headerBlock, n
	}
	// "Bob wrote:" above his chat is our own line.
	if n := attributionAt(lines, i); n > 0 && (hasAddress(text) || !chatFollows(lines, i+n)) {
		return attribution, n
	}
	if len(text) < 80 &&
		(forwardLine.MatchString(text) || dashedTitle.FindString(text) == text && quoteTitle.MatchString(text)) {
		return separator, 1
	}
	return noOpening, 0
}

func chatFollows(lines []line, i int) bool {
	i = nextWritten(lines, i)
	return i < len(lines) && !lines[i].marked() && hasChatMark(lines[i].text)
}

func hasAddress(text string) bool { return strings.Contains(text, "@") && address.MatchString(text) }

func hasDate(text string) bool { return countDigits(text) >= 4 && date.MatchString(text) }

func hasMoment(text string) bool { return hasDate(text) && clockTime.MatchString(text) }

func countDigits(text string) (n int) {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			n++
		}
	}
	return n
}

func cutLabel(text string) (label, value string, ok bool) {
	if !strings.ContainsAny(text, ":：") {
		return "", "", false
	}
	m := labelLine.FindStringSubmatch(text[:min(len(text), longestIntro)])
	if m == nil {
		return "", "", false
	}
	return m[1], m[2], true
}

// headerBlockAt goes by shape: labelled lines that give a sender, and a time or a subject.
// A player's own heading ("White: Ann", "Date: 14 January") has no sender.
func headerBlockAt(lines []line, i int) int {
	var labels, end int
	var sender, moment, subject bool
	for j := i; j < min(len(lines), i+12) && !lines[j].marked() && j-max(end, i) <= 1; j++ {
		label, value, ok := cutLabel(lines[j].text)
		if ok {
			sender = sender || hasAddress(value) && labels < 2 ||
				fromLabel.MatchString(label) && !strings.Contains(value, " to ")
			moment = moment || hasMoment(value)
			subject = subject || ourSubject.MatchString(value) && !strings.EqualFold(label, "re")
			labels, end = labels+1, j+1
		}
		if j == i && !sender && !moment && !subject {
			return 0
		}
		if subject && (sender || moment) {
			break
		}
	}
	isFrom := func() bool { label, _, _ := cutLabel(lines[i].text); return fromLabel.MatchString(label) }
	if subject || sender && (moment && labels >= 2 || hasAddress(lines[i].text) && isFrom()) {
		return end - i
	}
	return 0
}
