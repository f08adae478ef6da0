package demo

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
)

// mailListName is the page that lists every mail.
const mailListName = mailName + "/index.html"

// kind is a kind of mail, as [filedMail.Label] gives it, and what such a mail is for.
type kind struct{ Label, What string }

// kinds are in the order in which a player meets them.
var kinds = []kind{
	{"info", "News that needs no answer"},
	{"prompt", "It is your move"},
	{"reply", "A player answers"},
	{"receipt", "The turn was played"},
	{"refusal", "The turn was not legal, and why"},
	{"held", "The turn came with other words, so there is time to stop it"},
	{"confirm", "A question that needs a yes"},
	{"reminder", "Time is running out"},
	{"result", "A game has ended"},
	{"standings", "The crosstables"},
	{"director", "For the director alone"},
}

// example is the first mail of its kind.
type example struct {
	filedMail
	What string
}

// examples returns one mail of each kind that was sent. Any that [kinds] lacks come last.
func examples(mails []filedMail) (found []example) {
	all := slices.Clone(kinds)
	for _, m := range mails {
		if !slices.ContainsFunc(all, func(k kind) bool { return k.Label == m.Label() }) {
			all = append(all, kind{Label: m.Label()})
		}
	}
	for _, k := range all {
		if at := slices.IndexFunc(mails, func(m filedMail) bool { return m.Label() == k.Label }); at >= 0 {
			found = append(found, example{mails[at], cmp.Or(k.What, "Another kind: "+k.Label)})
		}
	}
	return found
}

// Name is the mail's file, without its folder and extension.
func (m filedMail) Name() string { return path.Base(m.Path) }

// mailPage is a mail with those that it leads to. An example also leads to the next example.
type mailPage struct {
	filedMail
	Previous, Next *filedMail
	NextExample    *example
}

func (c *club) writeMails(pages *template.Template) error {
	if err := c.folder.root.MkdirAll(mailName, 0o755); err != nil {
		return err
	}
	tour := examples(c.mails)
	for i, m := range c.mails {
		page := mailPage{filedMail: m}
		if i > 0 {
			page.Previous = &c.mails[i-1]
		}
		if i+1 < len(c.mails) {
			page.Next = &c.mails[i+1]
		}
		if at := slices.IndexFunc(tour, func(e example) bool { return e.Path == m.Path }); at >= 0 && at+1 < len(tour) {
			page.NextExample = &tour[at+1]
		}
		if err := c.folder.write(m.Path+".eml", m.Raw); err != nil {
			return err
		}
		if err := c.folder.render(m.Path+".html", func(w io.Writer) error { return page.write(w, pages) }); err != nil {
			return err
		}
	}
	return c.folder.render(mailListName, func(w io.Writer) error { return pages.ExecuteTemplate(w, "list", c.mails) })
}

var bodyTag = regexp.MustCompile(`<body[^>]*>`)

// write copies a mail as a page that needs no other file. Only our own HTML is shown as HTML.
func (m mailPage) write(w io.Writer, pages *template.Template) error {
	page := m.HTML
	for id, picture := range m.Pictures {
		page = strings.ReplaceAll(page, "cid:"+id, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(picture))
	}
	body := bodyTag.FindStringIndex(page)
	if m.From != clubAddress || body == nil {
		return pages.ExecuteTemplate(w, "plain", m)
	}
	var envelope strings.Builder
	if err := pages.ExecuteTemplate(&envelope, "envelope", m); err != nil {
		return err
	}
	_, err := io.WriteString(w, page[:body[1]]+envelope.String()+page[body[1]:])
	return err
}
