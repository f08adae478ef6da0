package page

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

//go:embed templates assets
var files embed.FS

// Templates are one package's pages, from its folder "templates".
//
// A page's file defines "title" and "main", and may define "head" (links to the package's [Assets]) and "nav" (links
// below the masthead). Each gets the handler's data. Files named parts*.html are shared by all the package's pages.
// Besides the package's own functions, a template has:
//
//	{{say "leave.used" "Count" .Days}}  words an entry of the catalogue, and is checked by the catalogue's test
//	{{text .Message}}                   words a msg.Message
//	{{when .Deadline}}, {{day .Ended}}  a moment, and its date, in the visitor's time zone
type Templates struct {
	files fs.FS
	funcs template.FuncMap
	// parsed holds a *template.Template for each parsedKey, as the functions are bound to a reader.
	parsed sync.Map
}

type parsedKey struct{ file, language, zone string }

// NewTemplates takes the files that embed "templates". funcs may be nil.
func NewTemplates(files fs.FS, funcs template.FuncMap) *Templates {
	return &Templates{files: files, funcs: funcs}
}

func (t *Templates) lookUp(file string, reader msg.Reader) (*template.Template, error) {
	key := parsedKey{file, reader.Language.Code(), reader.Zone.String()}
	if found, ok := t.parsed.Load(key); ok {
		return found.(*template.Template), nil
	}
	layout := template.Must(template.New("layout.html").Funcs(template.FuncMap{
		"say": reader.Say, "text": reader.Text,
		"when": func(at time.Time) string { return reader.Say("web.fact", "Fact", at) },
		"day":  func(at time.Time) string { return reader.Say("web.fact", "Fact", msg.Day(at.In(reader.Zone))) },
	}).Funcs(t.funcs).ParseFS(files, "templates/layout.html"))
	parts, _ := fs.Glob(t.files, "templates/parts*.html") // the pattern is sound
	parsed, err := layout.ParseFS(t.files, append(parts, "templates/"+file)...)
	if err == nil {
		t.parsed.Store(key, parsed)
	}
	return parsed, err
}

// frame is what the layout shows around a page.
type frame struct {
	Club, Language string
	Who            tourney.Visitor
	Notices        []Notice
	Data           any
	path           string
}

// Within reports whether the page lies under a path.
func (f frame) Within(path string) bool { return strings.HasPrefix(f.path+"/", path+"/") }

// Render answers with a page, such as "game.html".
func (v *Visit) Render(t *Templates, file string, data any) error {
	return v.RenderStatus(http.StatusOK, t, file, data)
}

// RenderStatus is Render with another status, as for a form that is shown again with its fault.
func (v *Visit) RenderStatus(status int, t *Templates, file string, data any) error {
	reader := v.Reader()
	parsed, err := t.lookUp(file, reader)
	if err != nil {
		return err
	}
	var whole bytes.Buffer
	err = parsed.Execute(&whole, frame{
		Club: v.Config.Name, Language: reader.Language.Code(), Who: v.Who, Data: data, path: v.R.URL.Path,
		Notices: append(v.flashes.take(v.Cookie(flashCookie)), v.notices...),
	})
	if err != nil {
		return err
	}
	v.W.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.W.Header().Set("Content-Language", reader.Language.Code())
	v.W.WriteHeader(status)
	_, _ = whole.WriteTo(v.W) // a visitor who has left needs no error page
	return nil
}

var own = NewTemplates(files, nil)

// RenderError answers with the page for a failure.
func (v *Visit) RenderError(failure *Error) error {
	return v.RenderStatus(failure.Status, own, "error.html", failure)
}
