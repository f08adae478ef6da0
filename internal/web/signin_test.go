package web_test

import (
	"bytes"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chesspost/internal/daemon"
	"chesspost/internal/web/internal/webtest"
	"chesspost/tourney"
)

func (c club) want(device *webtest.Client, path string, status int) {
	c.t.Helper()
	if got := device.Get(path); got.Status != status {
		c.t.Errorf("%s gives %d, want %d", path, got.Status, status)
	}
}

// send empties the outbox as the daemon would, and returns the sign-in mails.
func (c club) send(dailyCap int) (mails []tourney.Notice) {
	c.t.Helper()
	due, err := c.Office.Pending(c.Now(), 1000, dailyCap)
	var sent []tourney.Delivery
	for _, n := range due.Notices {
		sent = append(sent, tourney.Delivery{Notice: n, At: c.Now(), Text: n.Link})
		if n.Topic == tourney.TopicNote {
			mails = append(mails, n)
		}
	}
	if err == nil {
		_, err = c.Office.Delivered(c.Now(), sent)
	}
	if err != nil {
		c.t.Fatal(err)
	}
	return mails
}

func TestAMailedLinkSignsInOnceAndOnlyHashesAreStored(t *testing.T) {
	c := newClub(t)
	phone := c.Visitor()
	stranger := phone.Post("/signin", url.Values{"email": {"nobody@example.org"}})
	member := phone.Post("/signin", url.Values{"email": {" Ann@Example.org"}})
	if stranger.Status != member.Status || stranger.Path != member.Path || stranger.Body != member.Body {
		t.Errorf("a stranger is told\n%v\nand a member\n%v", stranger, member)
	}
	c.Pass(24 * time.Hour) // a link's life begins when it is sent
	var mails []tourney.Notice
	for limit := time.Now().Add(time.Minute); len(mails) == 0 && time.Now().Before(limit); {
		mails = c.send(0)
	}
	if len(mails) != 1 || mails[0].To.Email != ann {
		t.Fatalf("the mails are %+v", mails)
	}
	link := mails[0].Link
	c.want(c.Visitor(), link, http.StatusOK) // a scanner
	c.want(phone, link, http.StatusOK)
	c.want(phone, "/my", http.StatusUnauthorized)
	if got := phone.Post(link, nil); got.Status != http.StatusOK || got.Path != "/my" {
		t.Errorf("signing in gives %d at %s", got.Status, got.Path)
	}
	if got := c.Visitor().Post(link, nil); got.Status != http.StatusGone {
		t.Errorf("a second use gives %d", got.Status)
	}
	if got := phone.Get(link); got.Path != "/my" {
		t.Errorf("opening it again leads to %s", got.Path)
	}
	address, _ := url.Parse(link)
	for _, secret := range []string{filepath.Base(link), phone.Jar.Cookies(address)[0].Value} {
		if bytes.Contains(c.stored(), []byte(secret)) {
			t.Errorf("the database holds %s", secret)
		}
	}
}

func TestSigningInLeadsBackToAGameAndNowhereElse(t *testing.T) {
	c := newClub(t)
	if got := c.Visitor().Get("/my/games/1"); !strings.Contains(got.Body, `name="then" value="/my/games/1"`) {
		t.Errorf("the form does not remember the game:\n%s", got.Body)
	}
	for then, want := range map[string]string{
		"/my/games/1": "/my/games/1", "/console/games/1": "/my", "//example.net/my/games/1": "/my", "": "/my",
	} {
		phone := c.Visitor()
		phone.Post("/signin", url.Values{"email": {"nobody@example.org"}, "then": {then}})
		secret, err := c.Office.SignInLink(c.Now(), ann)
		if got := phone.Post("/signin/"+secret, nil); err != nil || got.Path != want {
			t.Errorf("from %q it leads to %s (%v), want %s", then, got.Path, err, want)
		}
	}
}

func TestLinksAndSessionsLapse(t *testing.T) {
	c := newClub(t)
	link, device := c.Link(ann), c.SignIn(ann)
	c.Pass(30 * time.Minute)
	c.want(c.Visitor(), link, http.StatusGone)
	c.Pass(179 * 24 * time.Hour)
	c.want(device, "/my", http.StatusOK)
	c.Pass(24 * time.Hour)
	c.want(device, "/my", http.StatusUnauthorized)
}

func TestAskingForLinksUsesLittleOfTheQuota(t *testing.T) {
	const dailyCap = 80
	c := newClub(t)
	c.send(dailyCap)
	ask := func(address string) []tourney.Notice {
		for range 12 {
			if err := c.Office.MailSignInLink(c.Now(), address); err != nil {
				t.Fatal(err)
			}
		}
		return c.send(dailyCap)
	}
	if anns, bobs := len(ask(ann)), len(ask(bob)); anns != 5 || anns+bobs != dailyCap/10 {
		t.Errorf("Ann got %d and Bob %d", anns, bobs)
	}
	before := c.stored()
	for _, address := range []string{cleo, "nobody@example.org"} {
		if err := c.Office.MailSignInLink(c.Now(), address); err != nil || !bytes.Equal(before, c.stored()) {
			t.Errorf("asking for %s wrote something: %v", address, err)
		}
	}
	c.Pass(25 * time.Hour)
	if len(ask(webtest.Director)) == 0 {
		t.Error("no link goes on the next day")
	}
}

func TestWhatEndsASession(t *testing.T) {
	move := func(c club, address string) { c.Do(tourney.EditPlayer{Player: "ann", Email: &address}) }
	for name, end := range map[string]func(club){
		"everywhere":   func(c club) { c.SignIn(ann).Post("/signout", url.Values{"everywhere": {"yes"}}) },
		"the director": func(c club) { c.Do(tourney.SignOut{Player: "ann"}) },
		"a new address, even if the old comes back": func(c club) { move(c, "new@example.org"); move(c, ann) },
		"erasure": func(c club) {
			c.Do(tourney.Ruling{Game: 1, Action: "void"})
			c.Do(tourney.ForgetPlayer{Player: "ann"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t)
			anns, bobs, unused := c.SignIn(ann), c.SignIn(bob), c.Link(ann)
			end(c)
			c.want(anns, "/my", http.StatusUnauthorized)
			c.want(anns, unused, http.StatusGone)
			c.want(bobs, "/my", http.StatusOK)
		})
	}
}

func TestSigningOutHereEndsTheSessionAndNotOnlyTheCookie(t *testing.T) {
	c := newClub(t)
	here, elsewhere, copied := c.everyRole(), c.SignIn(ann), c.Visitor()
	address, _ := url.Parse(c.URL)
	copied.Jar.SetCookies(address, here.Jar.Cookies(address))
	c.want(copied, "/console", http.StatusOK)
	here.Post("/signout", nil)
	c.want(copied, "/console", http.StatusUnauthorized)
	c.want(copied, "/my", http.StatusUnauthorized)
	c.want(elsewhere, "/my", http.StatusOK)
}

func TestARestoredBackupBringsBackNoSession(t *testing.T) {
	c := newClub(t)
	address, _ := url.Parse(c.URL)
	session := c.SignIn(ann).Jar.Cookies(address)[0].Value
	copied, restored := filepath.Join(t.TempDir(), "copy.db"), filepath.Join(t.TempDir(), "restored.db")
	if err := c.Office.Backup(copied); err != nil {
		t.Fatal(err)
	}
	if _, err := tourney.Restore(copied, restored); err != nil {
		t.Fatal(err)
	}
	office, err := tourney.Open(restored, daemon.OfficeOptions(c.Config))
	if err != nil {
		t.Fatal(err)
	}
	defer office.Close()
	if who, err := office.Visitor(c.Now(), session); err != nil || who.Player != nil {
		t.Errorf("the session is %v: %v", who, err)
	}
}

func TestThoseWhoShareAnAddressSayWhoTheyAre(t *testing.T) {
	c := newClub(t)
	c.Do(tourney.EditPlayer{Player: "bob", Email: new(ann), SharesAddress: true})
	device, link := c.Visitor(), c.Link(ann)
	got := device.Get(link).Body
	if !strings.Contains(got, "as Ann Sample") || !strings.Contains(got, "as Bob Sample") {
		t.Errorf("the link's page is\n%s", got)
	}
	if got := device.Post(link, url.Values{"as": {"cleo"}}); got.Status != http.StatusGone {
		t.Errorf("signing in as Cleo gives %d", got.Status)
	}
	device.Post(link, url.Values{"as": {"bob"}})
	if got := device.Get("/signin").Body; !strings.Contains(got, "signed in as Bob Sample.") {
		t.Errorf("the page is\n%s", got)
	}
}

func TestAnEventsDeputyIsOneOnlyWhileNamed(t *testing.T) {
	c := newClub(t)
	event, err := c.Office.Event("cup-cleo")
	if err != nil {
		t.Fatal(err)
	}
	c.want(c.Visitor(), c.Link("aide@example.org"), http.StatusGone)
	event.Settings.Deputy = "aide@example.org"
	c.Do(tourney.AmendEvent{Settings: event.Settings})
	aide := c.SignIn("aide@example.org")
	event.Settings.Deputy = ""
	c.Do(tourney.AmendEvent{Settings: event.Settings})
	c.want(aide, "/console", http.StatusUnauthorized)
}
