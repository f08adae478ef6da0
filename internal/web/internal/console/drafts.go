package console

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"chesspost/internal/web/internal/page"
	"chesspost/tourney"
)

// The limits on what is posted, and on how much of it is remembered.
const (
	largestForm   = 1 << 20
	largestUpload = 25 << 20
	mostDrafts    = 10 // of one official
	draftLife     = 12 * time.Hour
)

// draft is a form that has been sent, with the preview of its request. Only its owner can see or confirm it.
type draft struct {
	key, owner string
	made       time.Time
	*form
	// request is nil if the form has faults.
	request tourney.Request
	Preview tourney.Outcome
	// Told names everyone who will get a mail or a letter.
	Told []string

	// confirming makes a second tap wait for the first, and then find it done.
	confirming sync.Mutex
	done       *tourney.Outcome
}

// drafts are kept only in memory. One that a restart has lost does nothing.
type drafts struct {
	mu  sync.Mutex
	all []*draft // oldest first
}

func (ds *drafts) keep(v *page.Visit, d *draft) {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	d.key, d.owner, d.made = rand.Text(), v.Who.Official, v.Now
	surplus := 1 - mostDrafts
	for _, old := range ds.all {
		if old.owner == d.owner {
			surplus++
		}
	}
	ds.all = append(slices.DeleteFunc(ds.all, func(old *draft) bool {
		if old.owner == d.owner && surplus > 0 {
			surplus--
			return true
		}
		return v.Now.Sub(old.made) > draftLife
	}), d)
}

func (ds *drafts) find(v *page.Visit, key string) *draft {
	ds.mu.Lock()
	defer ds.mu.Unlock()
	for _, d := range ds.all {
		if d.key == key && d.owner == v.Who.Official && v.Now.Sub(d.made) <= draftLife {
			return d
		}
	}
	return nil
}

// routes returns each chore's empty form, and what takes it when it is filled in.
func (ds *drafts) routes(base string, role page.Role, chores []chore) (routes []page.Route) {
	for _, c := range chores {
		limit := int64(largestForm)
		if c.uploads {
			limit = largestUpload
		}
		routes = append(routes,
			page.Get(base+"/"+c.name, role, func(v *page.Visit) error {
				f, _, err := fillIn(v, c, nil)
				if err != nil {
					return err
				}
				return (&draft{form: f}).render(v)
			}),
			page.Post(base+"/"+c.name, role, func(v *page.Visit) error {
				var kept *upload
				if earlier := ds.find(v, v.R.PostFormValue("draft")); earlier != nil {
					kept = earlier.upload
				}
				f, request, err := fillIn(v, c, kept)
				if err != nil {
					return err
				}
				return ds.preview(v, f, request)
			}).UpTo(limit))
	}
	return routes
}

// preview asks the office what a form's request would do, and leads to the page that says so.
func (ds *drafts) preview(v *page.Visit, f *form, request tourney.Request) error {
	d := &draft{form: f}
	if !f.Faulty() {
		outcome, err := deskOf(v).Preview(v.Now, request)
		switch {
		case isFaultOfForm(err):
			f.blame(err)
		case err != nil:
			return err
		case outcome.Refused != "" && len(outcome.Told) == 0: // a refused turn may be explained to its player
			f.Faults = append(f.Faults, outcome.Refused)
		default:
			d.request, d.Preview, d.Told = request, outcome, describeTold(v, outcome.Told)
			f.Pace = v.Config.SendingAdvice(request, outcome.Mails)
		}
	}
	ds.keep(v, d)
	return v.Redirect(d.Path())
}

func isFaultOfForm(err error) bool {
	_, unknown := errors.AsType[*tourney.NotFoundError](err)
	_, inField := errors.AsType[*tourney.FieldError](err)
	return unknown || inField
}

func describeTold(v *page.Visit, told []tourney.Recipient) (names []string) {
	for _, to := range told {
		switch {
		case to.Name != "":
			names = append(names, to.Name+onlyIf(to.Email == "", ", by a letter for you to print"))
		case strings.EqualFold(to.Email, v.Who.Official):
			names = append(names, "You, at "+to.Email)
		default:
			names = append(names, to.Email)
		}
	}
	return names
}

// Back is the page from which the chore was begun.
func (d *draft) Back() string { return cmp.Or(d.Subject.Path, d.tab, page.Console) }

// Key is empty for a form that has not been sent.
func (d *draft) Key() string { return d.key }

// Path is where it is shown and confirmed.
func (d *draft) Path() string { return draftsPath + "/" + d.key }

// Ready reports whether it can be confirmed.
func (d *draft) Ready() bool { return d.request != nil }

func (d *draft) render(v *page.Visit) error { return render(v, d.tab, "chore.html", d) }

// open gives the draft that a visit names to use, unless it has lapsed or been carried out.
func (ds *drafts) open(v *page.Visit, use func(*draft) error) error {
	d := ds.find(v, v.R.PathValue("draft"))
	if d == nil {
		v.Tell(page.Warning, "That preview has lapsed, so it does nothing now. "+
			"If you had not confirmed it, please begin again.")
		return v.Redirect(page.Console)
	}
	d.confirming.Lock()
	defer d.confirming.Unlock()
	if d.done != nil {
		v.Tell(page.Good, "This had been done already, and was not done again.")
		return d.report(v)
	}
	return use(d)
}

func (ds *drafts) show(v *page.Visit) error {
	return ds.open(v, func(d *draft) error { return d.render(v) })
}

func (ds *drafts) confirm(v *page.Visit) error {
	return ds.open(v, func(d *draft) error {
		if !d.Ready() {
			return v.Redirect(d.Path())
		}
		outcome, err := deskOf(v).Confirm(v.Now, d.request, d.Preview)
		if err == nil && outcome.Refused == d.Preview.Refused {
			d.done = &outcome
			v.Wake()
			return d.report(v)
		}
		if err != nil && !errors.Is(err, tourney.ErrChanged) && !isFaultOfForm(err) {
			return err
		}
		v.Tell(page.Warning, "Nothing was done, because things have changed since that preview. Please look again.")
		f, err := d.afresh(v)
		if err != nil {
			return err
		}
		return ds.preview(v, f, d.request)
	})
}

func (d *draft) report(v *page.Visit) error {
	outcome := *d.done
	if len(outcome.Changes) == 0 && outcome.Refused == "" {
		outcome.Changes = []string{"Done."}
	}
	v.TellOutcome(outcome)
	return v.Redirect(cmp.Or(d.leadsTo, d.Back()))
}
