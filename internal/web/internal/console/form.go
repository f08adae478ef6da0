package console

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

// form is a chore's fields, with what has been typed in them and what is wrong with it.
// The same calls make the empty form and read the filled one, so the two cannot disagree.
type form struct {
	subject
	Title, About, Action string
	Subject              link
	Uploads              bool
	Sections             []section
	// Quote is somebody's words, and Board a game, that the chore is about.
	Quote string
	Board *board
	// Faults belong to no one field. Remarks are doubts about a file, and Pace says how long the mail will take.
	Faults, Remarks, Pace []string

	leadsTo string
	upload  *upload
	// variant is the event's own, if the form has read one.
	variant *eventfile.VariantFile
	// locate, if set, rewrites a fault that the office has found, so that it names a field of this form.
	locate func(*tourney.FieldError) *tourney.FieldError

	// The rest is only there while the chore asks.
	visit  *page.Visit
	values url.Values
	sent   bool
	// failure is one of the office's, and not the user's.
	failure error
}

// section is some fields. One with a title is folded, unless it is open or has a fault.
type section struct {
	Title  string
	Open   bool
	Fields []field
}

// fillIn has a chore ask its questions of a visit. A GET's query can give a field its first value.
// kept is the file of an earlier draft, since a browser cannot be told to send one again.
func fillIn(v *page.Visit, c chore, kept *upload) (*form, tourney.Request, error) {
	s, err := subjectOf(v)
	if err != nil {
		return nil, nil, err
	}
	_ = v.R.ParseForm() // the server has parsed a POST; what is unsound in a GET's query is left out
	f := &form{
		subject: s, Title: c.title, About: c.about, Action: s.base + "/" + c.name, Subject: s.link, Uploads: c.uploads,
		Sections: []section{{}}, Quote: s.letter.Words, leadsTo: c.leadsTo, upload: kept,
		visit: v, values: v.R.Form, sent: v.R.Method == http.MethodPost,
	}
	if f.tab == "" {
		f.tab = c.leadsTo
	}
	if s.game.Game.ID != 0 {
		f.Board, f.failure = boardOf(s.game.Game)
	}
	request := c.ask(f)
	f.visit, f.values = nil, nil
	return f, request, f.failure
}

// section begins another part of the form.
func (f *form) section(title string, open bool) {
	f.Sections = append(f.Sections, section{Title: title, Open: open})
}

func (f *form) add(x field) {
	last := &f.Sections[len(f.Sections)-1]
	last.Fields = append(last.Fields, x)
}

// fault puts a problem beside a field, or else at the top. A form that has not been sent has none.
func (f *form) fault(name, problem string) {
	// An address or a file's name keeps its case.
	if first, _, _ := strings.Cut(problem, " "); !strings.Contains(first, ".") {
		problem = english.Sentence(problem)
	}
	switch x := f.field(name); {
	case !f.sent:
	case x == nil:
		f.Faults = append(f.Faults, problem)
	default:
		x.Fault = cmp.Or(x.Fault, problem)
	}
}

func (f *form) field(name string) *field {
	for _, s := range f.Sections {
		if at := slices.IndexFunc(s.Fields, func(x field) bool { return x.Name == name }); at >= 0 {
			return &s.Fields[at]
		}
	}
	return nil
}

// blame shows an error beside the field that it names. Fields have the names of a tournament file's keys.
func (f *form) blame(err error) {
	fault, ok := errors.AsType[*tourney.FieldError](err)
	if !ok {
		f.fault("", err.Error())
		return
	}
	if located := f.variant.Locate(fault); located != nil {
		f.fault(definitionField, located.Error())
		return
	}
	if f.locate != nil {
		fault = f.locate(fault)
	}
	// The office may name an item of a list, as in "subscribers[2]", or a field of one, as in "players[0].email".
	name := fault.Field
	if strings.HasSuffix(name, "]") {
		name = name[:strings.LastIndex(name, "[")]
	}
	if f.field(name) == nil {
		name = name[strings.LastIndex(name, ".")+1:]
	}
	f.fault(name, fault.Problem)
}

// Faulty reports whether anything is wrong.
func (f *form) Faulty() bool { return len(f.Faults)+len(f.FaultyFields()) > 0 }

// FaultyFields are listed at the top of the page.
func (f *form) FaultyFields() []field {
	return f.fieldsWhere(func(x field) bool { return x.Fault != "" })
}

// Filled are the fields that a preview repeats.
func (f *form) Filled() []field {
	return f.fieldsWhere(func(x field) bool { return x.Kind != hiddenField && x.Answer() != "" })
}

// Asks reports whether there is anything to fill in.
func (f *form) Asks() bool {
	return len(f.fieldsWhere(func(x field) bool { return x.Kind != hiddenField })) > 0
}

func (f *form) fieldsWhere(wanted func(field) bool) (fields []field) {
	for _, s := range f.Sections {
		for _, x := range s.Fields {
			if wanted(x) {
				x.Section = s.Title
				fields = append(fields, x)
			}
		}
	}
	return fields
}

// Unfolded reports whether the section's fields are to be seen at first.
func (s section) Unfolded() bool {
	return s.Open || slices.ContainsFunc(s.Fields, func(x field) bool { return x.Fault != "" })
}

// afresh returns a copy that can be given faults of its own, and has the board as it now stands.
func (f *form) afresh(v *page.Visit) (*form, error) {
	other := *f
	other.Faults, other.Sections = slices.Clone(f.Faults), slices.Clone(f.Sections)
	for i, s := range other.Sections {
		other.Sections[i].Fields = slices.Clone(s.Fields)
	}
	if f.Board == nil {
		return &other, nil
	}
	game, err := v.Office.Game(v.Now, f.game.Game.ID)
	if err == nil {
		other.Board, err = boardOf(game)
	}
	return &other, err
}
