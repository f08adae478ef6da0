package console_test

import (
	"bytes"
	"cmp"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"chesspost/internal/web/internal/webtest"
	"chesspost/tourney"
)

// user follows links and fills in forms by what a page offers, as a person without JavaScript would.
type user struct {
	testing.TB
	*webtest.Club
	client *webtest.Client
	page   webtest.Page
	root   *html.Node
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDirector(t testing.TB, moreConfig ...string) *user {
	club := webtest.New(t, moreConfig...)
	return &user{TB: t, Club: club, client: club.SignIn(webtest.Director)}
}

func (u *user) as(address string) *user {
	return &user{TB: u.TB, Club: u.Club, client: u.SignIn(address)}
}

func entrant(name string) tourney.Entrant {
	id := strings.ToLower(name)
	return tourney.Entrant{ID: tourney.PlayerID(id), Name: name + " Sample", Email: id + "@example.org"}
}

// create makes the event "cup", of orthodox chess with one game for each pair.
func (u *user) create(change func(*tourney.Settings), entrants ...tourney.Entrant) {
	s := tourney.DefaultSettings()
	s.ID, s.Name, s.Variant, s.Cycles = "cup", "Sample Cup", "chess", 1
	if change != nil {
		change(&s)
	}
	u.Do(tourney.CreateEvent{Settings: s, Entrants: entrants})
}

func (u *user) start(change func(*tourney.Settings), entrants ...tourney.Entrant) {
	u.create(change, entrants...)
	u.Do(tourney.StartEvent{Event: "cup"})
}

func (u *user) game(id tourney.GameID) tourney.Game { return must(u.Office.Game(u.Now(), id)) }

func attribute(n *html.Node, name string) (string, bool) {
	at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
	if at < 0 {
		return "", false
	}
	return n.Attr[at].Val, true
}

func valueOf(n *html.Node, name string) string {
	value, _ := attribute(n, name)
	return value
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for below := range n.Descendants() {
		if below.Type == html.TextNode {
			text.WriteString(below.Data)
		}
	}
	return text.String()
}

func words(n *html.Node) string { return strings.Join(strings.Fields(textOf(n)), " ") }

func within(n *html.Node, tag string) *html.Node {
	for above := range n.Ancestors() {
		if above.Data == tag {
			return above
		}
	}
	return nil
}

var commandLine = regexp.MustCompile("(`|: )chesspost |\\s--[a-z]")

// arrive holds every page to what all must keep.
func (u *user) arrive(p webtest.Page) *user {
	u.Helper()
	u.page = p
	if p.Status != http.StatusOK {
		u.Fatalf("%s has the status %d:\n%s", p.Path, p.Status, p.Body)
	}
	if !strings.HasPrefix(p.Header.Get("Content-Type"), "text/html") || p.Header.Get("Content-Disposition") != "" {
		return u
	}
	u.root = must(html.Parse(strings.NewReader(p.Body)))
	if commandLine.MatchString(words(u.root)) {
		u.Errorf("%s names a command: %s", p.Path, words(u.root))
	}
	for n := range u.root.Descendants() {
		isField := n.Type == html.ElementNode && slices.Contains([]string{"input", "select", "textarea"}, n.Data)
		if isField && valueOf(n, "type") != "hidden" && within(n, "label") == nil {
			u.Errorf("%s: the field %s has no label", p.Path, valueOf(n, "name"))
		}
	}
	return u
}

func (u *user) open(path string) *user {
	u.Helper()
	return u.arrive(u.client.Get(path))
}

func (u *user) sees(phrases ...string) *user {
	u.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(words(u.root), phrase) {
			u.Fatalf("%s lacks %q:\n%s", u.page.Path, phrase, words(u.root))
		}
	}
	return u
}

func (u *user) seesNo(phrase string) *user {
	u.Helper()
	if strings.Contains(words(u.root), phrase) {
		u.Fatalf("%s has %q:\n%s", u.page.Path, phrase, words(u.root))
	}
	return u
}

// seesFault expects a problem in a field's own label.
func (u *user) seesFault(name, problem string) *user {
	u.Helper()
	for n := range u.root.Descendants() {
		if valueOf(n, "id") == name && strings.Contains(words(n), problem) {
			return u
		}
	}
	u.Fatalf("%s is not beside the field %s:\n%s", problem, name, words(u.root))
	return nil
}

// press follows the first link, or presses the first button, with a text.
// Its form is first given pairs of a name and a value. A "file" is sent as one.
func (u *user) press(text string, pairs ...string) *user {
	u.Helper()
	for n := range u.root.Descendants() {
		switch {
		case n.Type != html.ElementNode || words(n) != text:
		case n.Data == "a":
			return u.open(must(must(url.Parse(u.page.Path)).Parse(valueOf(n, "href"))).String())
		case n.Data == "button":
			return u.submit(n, pairs)
		}
	}
	u.Fatalf("%s does not offer %q:\n%s", u.page.Path, text, words(u.root))
	return nil
}

func (u *user) submit(button *html.Node, pairs []string) *user {
	u.Helper()
	u.Pass(time.Minute) // so that a preview which names the present moment cannot be confirmed by luck
	form := within(button, "form")
	values, action := valuesOf(form), cmp.Or(valueOf(button, "formaction"), valueOf(form, "action"))
	typed := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if !values.Has(pair[0]) {
			u.Fatalf("%s has no field %s", u.page.Path, pair[0])
		}
		typed.Add(pair[0], pair[1])
		values[pair[0]] = typed[pair[0]]
	}
	if valueOf(form, "method") != "post" {
		return u.open(cmp.Or(strings.TrimSuffix(action, "#list"), u.page.Path) + "?" + values.Encode())
	} else if valueOf(form, "enctype") == "" {
		return u.arrive(u.client.Post(action, values))
	}
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name := range values {
		if strings.HasSuffix(name, "file") && values.Get(name) != "" {
			must(must(parts.CreateFormFile(name, "sample.csv")).Write([]byte(values.Get(name))))
		} else {
			must(0, parts.WriteField(name, values.Get(name)))
		}
	}
	must(0, parts.Close())
	return u.arrive(u.client.Send(u.client.Request(http.MethodPost, action, parts.FormDataContentType(), &body)))
}

// valuesOf has a key for every field of a form, and the values that a browser would send.
func valuesOf(form *html.Node) url.Values {
	values := url.Values{}
	for n := range form.Descendants() {
		name := valueOf(n, "name")
		_, checked := attribute(n, "checked")
		switch kind := valueOf(n, "type"); {
		case n.Data == "option":
			_, selected := attribute(n, "selected")
			if name = valueOf(n.Parent, "name"); selected || !values.Has(name) {
				values.Set(name, valueOf(n, "value"))
			}
		case n.Data == "textarea":
			values.Add(name, strings.ReplaceAll(textOf(n), "\n", "\r\n"))
		case n.Data != "input":
		case checked || kind != "checkbox" && kind != "radio":
			values.Add(name, valueOf(n, "value"))
		case !values.Has(name):
			values[name] = nil
		}
	}
	return values
}

// does carries out a chore that the page offers.
func (u *user) does(chore string, pairs ...string) *user {
	u.Helper()
	u.press(chore)
	if !strings.Contains(u.page.Path, "/drafts/") {
		u.press("Preview", pairs...)
	}
	return u.press("Confirm").seesNo("Nothing was done")
}
