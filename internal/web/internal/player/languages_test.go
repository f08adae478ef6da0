package player_test

import (
	"html"
	"net/http"
	"regexp"
	"testing"

	"chesspost/internal/msg"
	"chesspost/rules"
)

var (
	markup = regexp.MustCompile(`<[^>]*>`)
	bareID = regexp.MustCompile(`\s[a-z]{3,}\.[a-z_]{3,}`)
)

// expectIn checks that the page is in a language, and has some messages.
func (d *device) expectIn(language msg.Language, status int, messages ...msg.Message) {
	d.t.Helper()
	d.expect(status, `<html lang="`+language.Code()+`">`)
	d.expect(status, msg.Reader{Language: language}.Paragraphs(messages...)...)
	if id := bareID.FindString(html.UnescapeString(markup.ReplaceAllString(d.page.Body, " "))); id != "" {
		d.t.Errorf("%s has the bare id %s", d.page.Path, id)
	}
}

func TestAPlayerChoosesTheLanguageOfTheirPagesAndOfTheirLink(t *testing.T) {
	for _, language := range msg.Languages() {
		t.Run(language.Code(), func(t *testing.T) {
			c := newClub(t)
			g := c.start("chess", "", "Nf3", "e5")
			d, knight := c.open(g.White, "/my/settings"), rules.Language(language).Spell("Nf3")
			d.post("/my/settings", "language", string(language)).expectIn(language, ok, msg.New("own.settings_saved"))
			d.get("/my").expectIn(language, ok, msg.New("play.waiting"))
			d.get("/my/problems").expectIn(language, ok, msg.New("problems.none"))
			d.get("/my/games/999").expectIn(language, http.StatusNotFound, msg.New("web.not_found"))
			d.get(pathOf(g)+"/resign").expectIn(language, ok, msg.New("play.resign_warning"))
			d.get(pathOf(g)).expectIn(language, ok, msg.New("play.your_move"), msg.Verbatim(knight))
			d.post(pathOf(g)+"/review", "turn", "e4").expectIn(language, ok, msg.New("play.not_sent"))
			_, illegal := must(g.Position(2)).Play("e5", rules.Language(language))
			d.post(pathOf(g)+"/review", "turn", "e5").
				expectIn(language, refused, msg.Message(rules.ErrorText(illegal).Spelt(rules.Language(language))))
			d.post(pathOf(g)+"/board", "seen", "old").
				expect(http.StatusConflict, msg.Reader{Language: language}.Say("play.changed"))

			stranger := &device{Client: c.Visitor(), t: t}
			stranger.get(c.GameLink(g.ID, 0)).expectIn(language, ok, msg.New("play.link_only"), msg.Verbatim(knight))
			stranger.get(c.GameLink(g.ID, 1)).expectIn("", ok, msg.New("play.link_only"), msg.Verbatim("Nf3"))
		})
	}
}

func TestAStrangerSignsInInTheLanguageOfTheirBrowser(t *testing.T) {
	wanted := map[string]msg.Language{"": "", "ja, ko;q=0.5": "", "not a list;;": ""}
	for _, language := range msg.Languages() {
		wanted["ja, "+language.Code()+"-CH;q=0.8, en;q=0.1"] = language
	}
	d := &device{Client: newClub(t).Visitor(), t: t}
	for header, language := range wanted {
		request := d.Request(http.MethodGet, "/signin", "", nil)
		request.Header.Set("Accept-Language", header)
		d.page = d.Send(request)
		d.expectIn(language, ok, msg.New("signin.how"))
	}
}
