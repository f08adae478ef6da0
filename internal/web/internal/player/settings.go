package player

import (
	"net/http"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

// settingsPage has the forms for settings and leave, filled in with what is stored or what was last refused.
type settingsPage struct {
	tourney.Member
	Form  tourney.OwnSettings
	Asked tourney.OwnLeave
	// Letters are the languages whose piece letters are known.
	Letters []rules.Language
	Today   tourney.Date
	// Away is their present and coming leave, each from its first moment to its last.
	Away []tourney.Leave
}

// language is one in which a player may be written to, with its name for itself.
type language struct {
	Value      rules.Language
	Code, Name string
}

func (settingsPage) Languages() (all []language) {
	for _, l := range msg.Languages() {
		all = append(all, language{rules.Language(l), l.Code(), msg.Reader{Language: l}.Say("language.own_name")})
	}
	return all
}

func newSettingsPage(v *page.Visit) (settingsPage, error) {
	m, err := v.Office.Member(v.Now, v.Who.Player.ID)
	p := settingsPage{
		Member: m, Letters: rules.Languages(), Today: tourney.DateOf(v.Now.In(v.Reader().Zone)),
		Form: tourney.OwnSettings{
			BoardInWords: m.BoardInWords, NoReceipts: m.NoReceipts, DailyMail: m.DailyMail,
			Unsubscribed: m.Unsubscribed, TimeZone: m.Zone, Language: m.Language, MailLanguage: m.MailLanguage,
		},
	}
	for _, leave := range m.Leave {
		if leave.To.After(v.Now) {
			p.Away = append(p.Away, tourney.Leave{From: leave.From, To: leave.To.Add(-time.Second)})
		}
	}
	return p, err
}

func showSettings(v *page.Visit) error {
	p, err := newSettingsPage(v)
	if err != nil {
		return err
	}
	return v.Render(pages, "settings.html", p)
}

func saveSettings(v *page.Visit) error {
	ticked := v.R.PostForm.Has
	request := tourney.OwnSettings{
		Player: v.Who.Player.ID, TimeZone: field(v, "zone"), Language: rules.Language(field(v, "letters")),
		BoardInWords: ticked("words"), NoReceipts: !ticked("receipts"), DailyMail: ticked("daily"),
		Unsubscribed: !ticked("news"), MailLanguage: rules.Language(field(v, "language")),
	}
	return change(v, request, func(p *settingsPage) { p.Form = request })
}

func changeLeave(v *page.Visit) error {
	request := tourney.OwnLeave{
		Player: v.Who.Player.ID, From: tourney.Date(field(v, "from")), To: tourney.Date(field(v, "to")),
		Cancel: v.R.PostForm.Has("cancel"),
	}
	return change(v, request, func(p *settingsPage) { p.Asked = request })
}

// change carries out a request. If it is refused, refill puts it back in its form.
func change(v *page.Visit, request tourney.Request, refill func(*settingsPage)) error {
	outcome, err := v.Do(request)
	if err != nil {
		return err
	}
	v.TellOutcome(outcome)
	if outcome.Refused == "" {
		return v.Redirect(settingsPath)
	}
	p, err := newSettingsPage(v)
	if err != nil {
		return err
	}
	refill(&p)
	return v.RenderStatus(http.StatusUnprocessableEntity, pages, "settings.html", p)
}
