package player

import (
	"net/http"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

// settingsPage has the forms for settings and leave, filled in with what is stored or what was last refused.
type settingsPage struct {
	tourney.Member
	Form      tourney.OwnSettings
	Asked     tourney.OwnLeave
	Languages []rules.Language
	Today     tourney.Date
	// Away is their present and coming leave, each from its first moment to its last.
	Away []tourney.Leave
}

func newSettingsPage(v *page.Visit) (settingsPage, error) {
	m, err := v.Office.Member(v.Now, v.Who.Player.ID)
	p := settingsPage{
		Member: m, Languages: rules.Languages(), Today: tourney.DateOf(v.Now.In(v.Reader().Zone)),
		Form: tourney.OwnSettings{
			BoardInWords: m.BoardInWords, NoReceipts: m.NoReceipts, DailyMail: m.DailyMail,
			Unsubscribed: m.Unsubscribed, TimeZone: m.Zone, Language: m.Language,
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
		Unsubscribed: !ticked("news"),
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
	if v.TellOutcome(outcome); outcome.Refused == "" {
		return v.Redirect(settingsPath)
	}
	p, err := newSettingsPage(v)
	if err != nil {
		return err
	}
	refill(&p)
	return v.RenderStatus(http.StatusUnprocessableEntity, pages, "settings.html", p)
}
