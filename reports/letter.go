package reports

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"chesspost/internal/msg"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/pdfdoc"
	"chesspost/tourney"
)

// WriteLetters writes notices as paper letters, one to each person, all in one A4 PDF. Each begins a new page,
// with the address placed for a DL or C5 window envelope. One whose reader is to move in any game ends
// with a reply slip for all such games. If any letter fails, nothing is written.
func WriteLetters(w io.Writer, notices []tourney.Notice, club Club) error {
	if len(notices) == 0 {
		return errors.New("there are no letters to write")
	}
	title := msg.English.Say("mail.letter.document", "Club", cmp.Or(club.Name, "chesspost"))
	return pdfdoc.Write(w, title, notices[len(notices)-1].At, func(doc *pdfdoc.Doc) error {
		doc.SetMargins(letterLeft, letterTop, a4Width-letterRight)
		doc.SetAutoPageBreak(false, a4Height-letterBottom)
		doc.SetCellMargin(0)
		for _, own := range byRecipient(notices) {
			l := letter{Doc: doc, pagesBefore: doc.PageNo()}
			if err := l.gather(own, club); err != nil {
				return err
			}
			l.write()
		}
		return nil
	})
}

// The page, in millimetres. The address lies in the window of DIN 5008 form B, which
// begins 45 mm down and 20 mm in, and low enough for the window of a British DL envelope.
const (
	a4Width       = 210.0
	a4Height      = 297.0
	letterLeft    = 25.0
	letterRight   = 190.0
	letterTop     = 20.0
	letterBottom  = 282.0
	windowTop     = 57.0
	windowHeight  = 29.0
	windowWidth   = 76.0
	letterOpening = 90.0
)

// letter is all that one person is to be told, being set on paper.
type letter struct {
	*pdfdoc.Doc
	contents
	pagesBefore int
	// y is where the next line goes.
	y float64
	// Down to besideUntil, a board stands to the right of besideFrom.
	besideFrom, besideUntil float64
}

func (l *letter) write() {
	l.newPage()
	l.letterhead()
	l.address()
	l.y = letterOpening
	for i, d := range l.drafts {
		// A ballot is sent back, so its page holds nothing that its reader must keep.
		if i > 0 && (d.n.Topic == tourney.TopicBallot || l.drafts[i-1].n.Topic == tourney.TopicBallot) {
			l.newPage()
		}
		l.section(d, i == 0)
	}
	l.y = max(l.y, l.besideUntil)
	l.blocks(l.closing(), -1)
	if len(l.due) > 0 {
		l.slip()
	}
}

func (l *letter) newPage() {
	l.AddPage()
	l.y, l.besideUntil = letterTop, 0
	if page := l.PageNo() - l.pagesBefore; page > 1 {
		l.SetFont(pdfdoc.Font, "", 8)
		l.TextIn(l.last.say("mail.letter.page", "Name", l.last.n.To.Name, "Page", page),
			pdfdoc.Box{X: letterLeft, Y: 9, Width: letterRight - letterLeft, Height: 6.2})
	}
}

func (l *letter) letterhead() {
	d := l.last
	l.SetFont(pdfdoc.Font, "B", 15)
	l.Text(letterLeft, 22, l.Fit(cmp.Or(d.club.Name, "chesspost"), letterRight-letterLeft))
	l.SetFont(pdfdoc.Font, "", 9)
	l.Text(letterLeft, 28, l.Fit(addressOnOneLine(d.club.PostalAddress+"\n"+d.club.Director), letterRight-letterLeft))
	l.SetLineWidth(0.2)
	l.Line(letterLeft, 32, letterRight, 32)
	for _, fold := range []float64{105, 148.5, 210} { // in three for DL, in two for C5
		l.Line(6, fold, 10, fold)
	}
	// Only the address may show in the window, so the reference stands well to its right.
	const left = 122
	reference := append([]string{d.reader.Date(d.n.At.In(d.reader.Zone))}, l.events[:min(len(l.events), 2)]...)
	if len(l.due) > 0 {
		reference = append(reference, d.say("mail.letter.to_move", "Count", len(l.due)))
	}
	y := windowTop + 3
	for _, text := range reference {
		for _, line := range l.SplitText(pdfdoc.Safe(text), letterRight-left) {
			l.Text(left, y, line)
			y += 4.4
		}
	}
}

// address shrinks a long address until it fits the window, since a cut one would not arrive.
func (l *letter) address() {
	to := l.last.n.To
	given := describe.Lines(to.Postal)
	if len(given) == 0 || !strings.EqualFold(given[0], describe.Line(to.Name)) {
		given = append([]string{to.Name}, given...)
	}
	for size := 11.0; ; size -= 0.5 {
		l.SetFont(pdfdoc.Font, "", size)
		var lines []string
		for _, line := range given {
			lines = append(lines, l.SplitText(pdfdoc.Safe(line), windowWidth)...)
		}
		if leading := size * 0.42; float64(len(lines))*leading <= windowHeight || size <= 6 {
			for i, line := range lines {
				l.Text(letterLeft, windowTop+(float64(i)+0.8)*leading, line)
			}
			return
		}
	}
}

func addressOnOneLine(address string) string { return strings.Join(describe.Lines(address), ", ") }
