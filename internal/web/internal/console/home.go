package console

import (
	"cmp"
	"fmt"
	"slices"

	"chesspost/internal/english"
	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

// mostShown is how many letters, and how many matters, the first page has. The rest follow as those are dealt with.
const mostShown = 30

// item is something that needs the director, with its remedies.
type item struct {
	Text   string
	About  link
	Offers []offer
}

type letterItem struct {
	tourney.Letter
	Offers []offer
}

type home struct {
	Director bool
	Status   tourney.Status
	Letters  []letterItem
	Matters  []item
	// Entering are the events that could start, though nothing says that they must.
	Entering []item
	// More counts what is not shown.
	More int
	// Games are those of a deputy.
	Games []tourney.Game
}

// Clear reports whether nothing waits.
func (h home) Clear() bool {
	return len(h.Letters)+len(h.Matters)+len(h.Status.Problems)+h.Status.Letters == 0
}

func showHome(v *page.Visit) (err error) {
	desk, h := deskOf(v), home{Director: v.Who.Director}
	letters, errInbox := desk.Inbox()
	h.Status, err = desk.Status(v.Now)
	if err = cmp.Or(err, errInbox); err != nil {
		return err
	}
	matters := h.Status.Matters
	h.More = max(len(letters)-mostShown, 0) + max(len(matters)-mostShown, 0)
	for _, l := range letters[:min(len(letters), mostShown)] {
		h.Letters = append(h.Letters, letterItem{l, letterSubject(l).offers(letterChores)})
	}
	for _, m := range matters[:min(len(matters), mostShown)] {
		it, err := remedies(v, m)
		if err != nil {
			return err
		}
		h.Matters = append(h.Matters, it)
	}
	if h.Director {
		answers, err := unmarked(v)
		if err != nil {
			return err
		}
		h.Matters = append(h.Matters, answers...)
	}
	for _, e := range h.Status.Events {
		listed := slices.ContainsFunc(matters, func(m tourney.Matter) bool { return m.Event == e.Settings.ID })
		if e.Phase != tourney.Entering || listed || len(h.Entering) == mostShown {
			continue
		}
		if e, err = v.Office.Event(e.Settings.ID); err != nil {
			return err
		}
		h.Entering = append(h.Entering, entering(v, e))
	}
	if !h.Director {
		if h.Games, err = desk.Games(v.Now, tourney.GameSearch{Most: longestList}); err != nil {
			return err
		}
	}
	return render(v, page.Console, "home.html", h)
}

func remedies(v *page.Visit, m tourney.Matter) (item, error) {
	if m.Game == 0 {
		event, err := v.Office.Event(m.Event)
		s, names := eventSubject(event), []string{"start", "advance", "commit"}
		if m.Needs == tourney.NeedsEndDate {
			names = []string{"settings"}
		}
		return item{m.Text, link{"The event", s.Path}, s.offers(eventChores, names...)}, err
	}
	dossier, err := deskOf(v).Dossier(v.Now, m.Game)
	s := gameSubject(dossier)
	it := item{Text: m.Text, About: link{"Board and journal", s.Path}}
	switch g := dossier.Game; m.Needs {
	case tourney.NeedsProvisional:
		it.Offers = s.offers(gameChores, "provisional", "result")
	case tourney.NeedsChoice:
		it.Offers = s.offers(gameChores, "choose")
	default:
		it.Offers = s.offers(gameChores, "resume", "extend", "result", "move")
		if mover := g.Seat(g.ToMove); dossier.Undelivered && v.Who.Director {
			correct := offer{link: link{"Correct the address", memberPath(mover.Person) + "/edit"}}
			it.Offers = slices.Insert(it.Offers, 0, correct)
		} else if dossier.Undelivered {
			it.Text += " Only the director can correct an address, so please tell them."
		}
		if dossier.PastEnd && v.Who.Director {
			it.Offers = append(it.Offers, offer{link: link{"Move the end date", eventPath(g.Event) + "/settings"}})
		}
	}
	return it, err
}

func entering(v *page.Visit, e tourney.Event) item {
	s, names := eventSubject(e), []string{"enter-members", "enter", "enter-list"}
	text := fmt.Sprintf("%s has %s.", e.Settings.Name, english.Count(len(e.Entries), "player"))
	if closes := e.Settings.EntriesClose; !closes.IsZero() {
		text += " Entries close on " + v.Say("web.fact", "Fact", closes) + "."
	} else if len(e.Entries) >= 2 {
		text, names = text+" It can start.", []string{"start", "enter"}
	}
	return item{text, link{"The event", s.Path}, s.offers(eventChores, names...)}
}
