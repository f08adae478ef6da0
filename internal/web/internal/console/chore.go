package console

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

// chore is one thing that can be done in the console.
type chore struct {
	// name ends its path.
	name, title string
	// about says what the title does not.
	about string
	// ask adds the chore's fields to a form, and returns the request that their values make.
	ask func(*form) tourney.Request
	// suits reports whether its subject's page should offer it. Nil is always. The office has the last word.
	suits func(subject) bool
	// group is the heading under which its subject's page offers it. With none, only the first page does.
	group string
	// plain is set if it has nothing to ask, so that its button leads straight to the preview.
	plain bool
	// uploads is set if its form takes a file.
	uploads bool
	// leadsTo, if set, is where to go when it is done, in place of its subject's page.
	leadsTo string
}

// subject is what a chore is done to. At most one of its records is filled.
type subject struct {
	// link leads to its page, and base begins the paths of its chores.
	link
	base, tab string

	event  tourney.Event
	game   tourney.Dossier
	member tourney.Player
	issue  tourney.Solving
	letter tourney.Letter
	ballot tourney.BallotCount
}

var club = subject{base: page.Console}

func eventSubject(e tourney.Event) subject {
	path := eventPath(e.Settings.ID)
	return subject{link: link{e.Settings.Name, path}, base: path, tab: eventsPath, event: e}
}

func gameSubject(d tourney.Dossier) subject {
	g := d.Game
	name := fmt.Sprintf("Game %s: %s – %s", g.ID, g.White.Label(), g.Black.Label())
	return subject{link: link{name, gamePath(g.ID)}, base: gamePath(g.ID), tab: eventsPath, game: d}
}

func memberSubject(p tourney.Player) subject {
	return subject{link: link{p.Name, memberPath(p.ID)}, base: memberPath(p.ID), tab: membersPath, member: p}
}

func letterSubject(l tourney.Letter) subject {
	return subject{
		link: link{"The letter from " + l.Name, page.Console}, base: lettersPath + "/" + strconv.Itoa(l.Number),
		tab: page.Console, letter: l,
	}
}

// subjectOf reads the record that a visit's path names.
func subjectOf(v *page.Visit) (subject, error) {
	switch named := v.R.PathValue; {
	case named("game") != "":
		dossier, err := deskOf(v).Dossier(v.Now, v.Game.ID)
		return gameSubject(dossier), err
	case named("event") != "":
		event, err := v.Office.Event(tourney.EventID(named("event")))
		return eventSubject(event), err
	case named("issue") != "":
		issue, err := v.Office.Solving(v.Now, tourney.SolvingID(named("issue")))
		return issueSubject(issue), err
	case named("player") != "":
		member, err := deskOf(v).Player(tourney.PlayerID(named("player")))
		return memberSubject(member), err
	case named("ballot") != "":
		ballot, err := v.Office.Ballot(tourney.BallotID(named("ballot")))
		return ballotSubject(ballot), err
	case named("letter") != "":
		letters, err := deskOf(v).Inbox()
		number, _ := strconv.Atoi(named("letter")) // no letter has the number 0
		at := slices.IndexFunc(letters, func(l tourney.Letter) bool { return l.Number == number })
		if at < 0 {
			return subject{}, cmp.Or(err, page.ErrNotFound)
		}
		return letterSubject(letters[at]), nil
	}
	return club, nil
}

// offer is a chore's button.
type offer struct {
	link
	Plain bool
}

// offers returns the buttons of the chores named, or of all, that suit a subject.
func (s subject) offers(chores []chore, names ...string) (offers []offer) {
	for _, c := range chores {
		if (names == nil || slices.Contains(names, c.name)) && (c.suits == nil || c.suits(s)) {
			offers = append(offers, offer{link{c.title, s.base + "/" + c.name}, c.plain})
		}
	}
	return offers
}

// menu is some offers under a heading.
type menu struct {
	Heading string
	Offers  []offer
}

// menus returns the offers of each group of chores, which stand together in the list.
func (s subject) menus(chores []chore) (menus []menu) {
	for _, c := range chores {
		offers := s.offers([]chore{c})
		if c.group == "" || offers == nil {
			continue
		}
		if len(menus) == 0 || menus[len(menus)-1].Heading != c.group {
			menus = append(menus, menu{Heading: c.group})
		}
		last := &menus[len(menus)-1]
		last.Offers = append(last.Offers, offers...)
	}
	return menus
}
