package signin

import (
	"cmp"
	"net/http"
	"regexp"
	"sync"

	"golang.org/x/sync/errgroup"

	"chesspost/internal/config"
	"chesspost/internal/web/internal/page"
)

const (
	asksPerMinute = 10
	// mostAsksWaiting bounds the goroutines that wait for the database.
	mostAsksWaiting = 64
)

// front is the page that offers to sign in, or out.
type front struct {
	// Names are those who are signed in on this device.
	Names []string
	// ByMail is set if links can be mailed, and Mailbox is the club's address.
	ByMail  bool
	Mailbox string
	// Typed is an address that was refused.
	Typed string
	// Then is the game's page from which the visitor came to sign in, if any.
	Then string
}

// gamePage matches all that signing in may lead back to.
var gamePage = regexp.MustCompile(`^/(my|console)/games/\d{1,18}`)

func frontFor(v *page.Visit) front {
	f := front{ByMail: v.Config.Web.URL != "", Mailbox: v.Config.Address}
	// FormValue would read the body of a request that has been turned away before any limit on its size.
	f.Then = gamePage.FindString(cmp.Or(v.R.PostForm.Get("then"), v.R.URL.Query().Get("then"), v.R.URL.Path))
	if v.Who.Player != nil {
		f.Names = append(f.Names, v.Who.Player.Name)
	}
	if v.Who.Official != "" {
		f.Names = append(f.Names, officialName(v, v.Who))
	}
	return f
}

// Offer answers with the page that offers to sign in.
func Offer(v *page.Visit, status int) error {
	return v.RenderStatus(status, pages, "front.html", frontFor(v))
}

func showFront(v *page.Visit) error { return Offer(v, http.StatusOK) }

func showAsked(v *page.Visit) error { return v.Render(pages, "asked.html", frontFor(v)) }

// asker answers before it looks an address up, so that neither its words nor its time show who is a member.
func asker() func(*page.Visit) error {
	var later errgroup.Group
	var oneAtATime sync.Mutex
	later.SetLimit(mostAsksWaiting)
	return func(v *page.Visit) error {
		address, err := config.ParseAddress(v.R.PostFormValue("email"))
		if err != nil {
			f := frontFor(v)
			f.Typed = v.R.PostFormValue("email")
			v.Tell(page.Bad, v.Say("signin.not_an_address"))
			return v.RenderStatus(http.StatusBadRequest, pages, "front.html", f)
		}
		if !later.TryGo(func() error {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if err := v.Office.MailSignInLink(v.Now, address); err != nil {
				v.Log.Error("cannot queue a sign-in link", "error", err)
			}
			v.Wake()
			return nil
		}) {
			return page.ErrBusy
		}
		v.SetCookie(thenCookie, frontFor(v).Then, thenLife)
		return v.Redirect(askedPath)
	}
}
