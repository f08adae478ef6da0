package console

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"chesspost/internal/daemon"
	"chesspost/internal/web/internal/page"
	"chesspost/reports"
	"chesspost/tourney"
)

func showOutbox(v *page.Visit) error {
	unsent, err := deskOf(v).Outbox()
	if err != nil {
		return err
	}
	slices.SortStableFunc(unsent, func(a, b tourney.Unsent) int { return cmp.Compare(b.Error, a.Error) })
	return render(v, outboxPath, "outbox.html", search(v, unsent, func(u tourney.Unsent) string { return u.To }))
}

// lettersUpTo returns the letters that had been written when the one with a number was.
func lettersUpTo(v *page.Visit, last tourney.NoticeID, printedToo bool) ([]tourney.Notice, error) {
	letters, err := deskOf(v).Letters(v.Now, printedToo)
	var kept []tourney.Notice
	for _, letter := range letters {
		if letter.ID <= last {
			kept = append(kept, letter)
		} else if end := len(kept) - 1; end >= 0 && kept[end].To.Person == letter.To.Person {
			kept[end].InPlay = letter.InPlay // which only a player's last letter has
		}
	}
	return kept, err
}

func readersOf(letters []tourney.Notice) (names []string) {
	for i, letter := range letters {
		if i == 0 || letters[i-1].To.Person != letter.To.Person {
			names = append(names, letter.To.Name)
		}
	}
	return names
}

type postPage struct {
	Readers       []string
	Last          tourney.NoticeID
	ReturnAddress string
}

func showPost(v *page.Visit) error {
	letters, err := deskOf(v).Letters(v.Now, false)
	if err != nil {
		return err
	}
	p := postPage{Readers: readersOf(letters), ReturnAddress: v.Config.PostalAddress}
	for _, letter := range letters {
		p.Last = max(p.Last, letter.ID)
	}
	return render(v, postPath, "post.html", p)
}

// downloadLetters gives those that wait, up to the one called last. Without that it repeats the printed ones too.
func downloadLetters(v *page.Visit) error {
	last, err := strconv.ParseUint(v.R.FormValue("last"), 10, 64)
	again := err != nil
	if again {
		last = math.MaxUint64
	}
	letters, err := lettersUpTo(v, tourney.NoticeID(last), again)
	if err != nil {
		return err
	}
	if len(letters) == 0 {
		v.Tell(page.Warning, "There are no letters to print.")
		return v.Redirect(postPath)
	}
	return download(v, "letters.pdf", func(w io.Writer) error {
		return reports.WriteLetters(w, letters, daemon.Club(v.Config))
	})
}
