// Package console has the director's pages.
//
// Whatever changes something is a [chore]: a function that asks for some fields and returns a request. One set of
// handlers shows its form, previews the request and carries it out. The other pages only show things and offer chores.
package console

import (
	"embed"
	"html/template"
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

//go:embed templates assets
var files embed.FS

var pages = page.NewTemplates(files, template.FuncMap{
	"count": english.Count, "span": msg.English.Span, "sentence": english.Sentence,
	"gamePath": gamePath, "eventPath": eventPath, "memberPath": memberPath,
	"issuePath": issuePath, "describeMark": describeMark,
	"phase": describePhase, "variant": variantName,
	"variants": rules.Variants, "turnChoices": turnChoices, "drawNotes": drawNotes,
	// A dispute can turn on seconds.
	"second": func(at time.Time) string { return at.Format("2 Jan 2006, 15:04:05 MST") },
})

// The pages that are not about one event, game or member.
const (
	eventsPath  = page.Console + "/events"
	gamesPath   = page.Console + "/games"
	membersPath = page.Console + "/members"
	outboxPath  = page.Console + "/outbox"
	postPath    = page.Console + "/post"
	filesPath   = page.Console + "/files"
	lettersPath = page.Console + "/letters"
	draftsPath  = page.Console + "/drafts"
)

// An id needs no escaping in a path, beyond what templates and redirects do.

func gamePath(id tourney.GameID) string     { return gamesPath + "/" + id.String() }
func eventPath(id tourney.EventID) string   { return eventsPath + "/" + string(id) }
func memberPath(id tourney.PlayerID) string { return membersPath + "/" + string(id) }

// Routes returns the director's pages.
func Routes() []page.Route {
	kept := new(drafts)
	return slices.Concat([]page.Route{
		page.Assets("console", files),
		page.Get(page.Console, page.Official, showHome),
		page.Get(gamesPath, page.Official, findGame),
		page.Get(gamesPath+"/{game}", page.Official, showGame),
		page.Get(eventsPath, page.Director, listEvents),
		page.Get(eventsPath+"/{event}", page.Director, showEvent),
		page.Get(eventsPath+"/{event}/games", page.Director, listGames),
		page.Get(eventsPath+"/{event}/files/{file}", page.Director, downloadOfEvent),
		page.Get(membersPath, page.Director, listMembers),
		page.Get(membersPath+"/{player}", page.Director, showMember),
		page.Get(ballotsPath, page.Director, listBallots),
		page.Get(ballotsPath+"/{ballot}", page.Director, showBallot),
		page.Get(outboxPath, page.Director, showOutbox),
		page.Get(postPath, page.Director, showPost),
		page.Get(postPath+"/letters.pdf", page.Director, downloadLetters),
		page.Get(filesPath, page.Director, showFiles),
		page.Post(filesPath+"/backup", page.Director, downloadBackup),
		page.Post(filesPath+"/check", page.Director, checkDatabase),
		page.Get(draftsPath+"/{draft}", page.Official, kept.show),
		page.Post(draftsPath+"/{draft}", page.Official, kept.confirm),
	},
		magazineRoutes(kept),
		solvingRoutes(kept),
		kept.routes(page.Console, page.Director, clubChores),
		kept.routes(lettersPath+"/{letter}", page.Official, letterChores),
		kept.routes(gamesPath+"/{game}", page.Arbiter, gameChores),
		kept.routes(eventsPath+"/{event}", page.Director, eventChores),
		kept.routes(membersPath+"/{player}", page.Director, memberChores),
		kept.routes(ballotsPath+"/{ballot}", page.Director, ballotChores),
	)
}

func deskOf(v *page.Visit) *tourney.Desk { return v.Office.Desk(v.Who.Official) }

// link is a text that leads somewhere.
type link struct{ Text, Path string }

// view is what each of the console's templates is given.
type view[T any] struct {
	// Tabs are the console's sections, and Tab is the path of the one that the page lies in.
	Tabs []link
	Tab  string
	Page T
}

var tabs = []link{
	{"Now", page.Console}, {"Events", eventsPath}, {"Members", membersPath},
	{"Outbox", outboxPath}, {"Post", postPath}, {"Files", filesPath},
}

func render[T any](v *page.Visit, tab, file string, data T) error {
	all := view[T]{Tabs: tabs, Tab: tab, Page: data}
	if !v.Who.Director {
		all.Tabs = tabs[:1]
	}
	return v.Render(pages, file, all)
}
