package player_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/internal/web/internal/webtest"
	"chesspost/tourney"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// club has two sample members, Ann and Bob, and a third, Cy, who plays in no game of theirs.
type club struct {
	*webtest.Club
	t testing.TB
}

var members = []tourney.Entrant{
	{ID: "ann", Name: "Ann Sample", Email: "ann@example.org"},
	{ID: "bob", Name: "Bob Sample", Email: "bob@example.org"},
	{ID: "cy", Name: "Cy Sample", Email: "cy@example.org"},
}

func newClub(t testing.TB) club {
	c := club{webtest.New(t), t}
	c.Do(tourney.AddMembers{Members: members})
	return c
}

// start begins an event of one game, in which some turns are then entered, and sends all mail.
// The variant is a key or a file.
func (c club) start(variant, start string, turns ...string) tourney.Game {
	c.t.Helper()
	s := tourney.DefaultSettings()
	s.ID = tourney.EventID("cup" + strconv.Itoa(len(must(c.Office.Events()))))
	s.Name, s.Variant, s.Start, s.Cycles, s.Conditionals = "Sample Cup", variant, start, 1, true
	if strings.HasSuffix(variant, ".yaml") {
		s.Definition = &must(eventfile.ReadVariant(variant, textfile.Options{})).Definition
	}
	c.Do(tourney.CreateEvent{Settings: s, Entrants: members[:2]})
	c.Do(tourney.StartEvent{Event: s.ID})
	id := must(c.Office.Games(c.Now(), s.ID))[0].ID
	for _, turn := range turns {
		c.Do(tourney.EnterTurn{Game: id, Turn: turn})
	}
	c.sendMail()
	return c.game(id)
}

func (c club) sendMail() {
	var sent []tourney.Delivery
	for _, n := range must(c.Office.Pending(c.Now(), 1000, 0)).Notices {
		sent = append(sent, tourney.Delivery{Notice: n, At: c.Now()})
	}
	must(c.Office.Delivered(c.Now(), sent))
}

func (c club) game(id tourney.GameID) tourney.Game { return must(c.Office.Game(c.Now(), id)) }

func (c club) expectMoves(id tourney.GameID, want string) {
	c.t.Helper()
	if got := strings.Join(slices.Concat(c.game(id).Moves()...), " "); got != want {
		c.t.Errorf("game %s is %q, want %q", id, got, want)
	}
}

func addressOf(seat tourney.Seat) string { return string(seat.Person) + "@example.org" }

func pathOf(g tourney.Game) string { return "/my/games/" + g.ID.String() }

// device is a browser without scripts, at the page that it was last given.
type device struct {
	*webtest.Client
	t    testing.TB
	page webtest.Page
}

func (c club) open(seat tourney.Seat, path string) *device {
	d := &device{Client: c.SignIn(addressOf(seat)), t: c.t}
	return d.get(path)
}

func (d *device) get(path string) *device {
	d.page = d.Get(path)
	return d
}

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)

// post sends the page's hidden fields, and some pairs of a name and a value. The device stays where it was.
func (d *device) post(path string, pairs ...string) *device {
	form := url.Values{}
	for _, found := range hiddenField.FindAllStringSubmatch(d.page.Body, -1) {
		form.Set(found[1], html.UnescapeString(found[2]))
	}
	for pair := range slices.Chunk(pairs, 2) {
		form.Set(pair[0], pair[1])
	}
	return &device{d.Client, d.t, d.Post(path, form)}
}

// expect checks the page's status, and that it has each phrase, or lacks one that begins with "!".
func (d *device) expect(status int, phrases ...string) *device {
	d.t.Helper()
	text := html.UnescapeString(d.page.Body)
	_, main, _ := strings.Cut(regexp.MustCompile(`(?s)<svg.*?</svg>`).ReplaceAllString(text, ""), "<main")
	if d.page.Status != status {
		d.t.Fatalf("%s has status %d, want %d\n%s", d.page.Path, d.page.Status, status, main)
	}
	for _, phrase := range phrases {
		if phrase, lacks := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == lacks {
			d.t.Fatalf("%s: having %q is %t\n%s", d.page.Path, phrase, lacks, main)
		}
	}
	return d
}

const (
	ok      = http.StatusOK
	refused = http.StatusUnprocessableEntity
)
