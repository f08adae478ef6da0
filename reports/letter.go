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

// WriteLetters writes notices as paper letters, all in one A4 PDF. Each begins a new page, with the
// address placed for a DL or C5 window envelope. One that asks for a turn ends with a reply slip.
// If any letter fails, nothing is written.
func WriteLetters(w io.Writer, notices []tourney.Notice, club Club) error {
	if len(notices) == 0 {
		return errors.New("there are no letters to write")
	}
	title := msg.English.Say("mail.letter.document", "Club", cmp.Or(club.Name, "chesspost"))
	return pdfdoc.Write(w, title, notices[len(notices)-1].At, func(doc *pdfdoc.Doc) error {
		doc.SetMargins(letterLeft, letterTop, a4Width-letterRight)
		doc.SetAutoPageBreak(false, a4Height-letterBottom)
		doc.SetCellMargin(0)
		for _, n := range notices {
			d, err := draftNotice(n, club, true)
			if err != nil {
				return err
			}
			l := letter{Doc: doc, draft: d, pagesBefore: doc.PageNo()}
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
	letterOpening = 96.0
)

// letter is a draft being set on paper.
type letter struct {
	*pdfdoc.Doc
	draft       *draft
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
	l.blocks()
	if l.draft.toMove() && l.draft.now != nil {
		l.slip()
	}
}

func (l *letter) newPage() {
	l.AddPage()
	l.y, l.besideUntil = letterTop, 0
	if page := l.PageNo() - l.pagesBefore; page > 1 {
		l.SetFont(pdfdoc.Font, "", 8)
		l.Text(letterLeft, 13, l.draft.say("mail.letter.page", "Name", l.Fit(l.draft.n.To.Name, 120), "Page", page))
	}
}

func (l *letter) letterhead() {
	d := l.draft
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
	reference := []string{describe.Date(d.n.At.In(d.reader.Zone)), d.eventName()}
	if g := d.n.Game; g != nil {
		reference = append(reference, d.say("mail.letter.game", "Game", g.ID),
			d.say("mail.letter.white", "Player", nameOf(g.White)),
			d.say("mail.letter.black", "Player", nameOf(g.Black)))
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
	to := l.draft.n.To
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
