package daemon

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"chesspost/mailer"
	"chesspost/tourney"
)

// refusals tells one recipient's trouble from the account's, by how mail to others fares.
// A wrong verdict loses no mail, since only a status that names a bad address ends a mail's retries early.
type refusals struct {
	own string // our address

	mu sync.Mutex
	// to holds the recipients whose last mail was refused.
	to map[string]refusal
}

type refusal struct {
	at      time.Time
	failure *mailer.Failure
	// personal is set once mail to someone else has been accepted meanwhile.
	personal bool
}

// refusalCountsFor is longer than any wait between two tries, so an older refusal's mail has been withdrawn.
const refusalCountsFor = 3 * time.Hour

// accepted records that the server took a mail.
func (r *refusals) accepted(address string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, wasRefused := r.to[address]
	delete(r.to, address)
	for other, refused := range r.to {
		switch {
		case refused.personal || !r.vouches(address, other):
		case wasRefused: // a limit has been lifted, which says nothing against the others
			delete(r.to, other)
		default:
			refused.personal = true
			r.to[other] = refused
		}
	}
}

// vouches reports whether a mail accepted for one address shows that the account may send to another.
// A blocked account can often still write to itself, and within its own domain.
func (r *refusals) vouches(accepted, other string) bool {
	inside := func(address string) bool { return strings.EqualFold(domainOf(address), domainOf(r.own)) }
	return !strings.EqualFold(accepted, r.own) && (!inside(accepted) || inside(other))
}

func domainOf(address string) string { return address[strings.LastIndex(address, "@")+1:] }

// judge records a refusal, and says what is to become of its mail.
func (r *refusals) judge(address string, failure *mailer.Failure, at time.Time) tourney.Fate {
	r.mu.Lock()
	defer r.mu.Unlock()
	if failure.Kind == mailer.Rejected {
		delete(r.to, address)
		return tourney.Rejected
	}
	if r.to == nil {
		r.to = map[string]refusal{}
	}
	last := r.to[address]
	personal := last.personal && last.failure.Kind == failure.Kind && !failure.Busy // a new kind needs new proof
	r.to[address] = refusal{at: at, failure: failure, personal: personal}
	switch {
	case personal && failure.Kind != mailer.Temporary && failure.Kind != mailer.Network:
		return tourney.Refused
	case !personal && r.accountFailure(at) != nil:
		return tourney.Throttled
	default:
		return tourney.Deferred
	}
}

// concernsOnly reports whether mail to others has been accepted while an address is refused.
func (r *refusals) concernsOnly(address string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.to[address].personal
}

// namesAccount reports whether the stage or the status of a refusal points to the account or the server.
func namesAccount(failure *mailer.Failure) bool {
	kinds := []mailer.FailureKind{mailer.Quota, mailer.Account, mailer.Login, mailer.Certificate}
	return failure.Busy || slices.Contains(kinds, failure.Kind)
}

// throttled returns why the account seems unable to send, or nil.
func (r *refusals) throttled(now time.Time) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.accountFailure(now)
}

// accountFailure takes one bare refusal for neither verdict. Only that recipient has mail waiting,
// so only their clocks need stand still, and the next mail to anyone else settles the matter.
func (r *refusals) accountFailure(now time.Time) error {
	suspects := slices.DeleteFunc(slices.Collect(maps.Values(r.to)), func(refused refusal) bool {
		return refused.personal || now.Sub(refused.at).Abs() > refusalCountsFor
	})
	if len(suspects) == 0 {
		return nil
	}
	last := slices.MaxFunc(suspects, func(a, b refusal) int { return a.at.Compare(b.at) })
	wait := max(last.failure.RetryAfter-max(now.Sub(last.at), 0), 0)
	switch {
	case namesAccount(last.failure) || len(suspects) > 1 && last.failure.Kind == mailer.Network:
		failure := *last.failure
		failure.RetryAfter = wait
		return &failure
	case len(suspects) > 1:
		return &mailer.Failure{Kind: mailer.Quota, RetryAfter: wait, Err: fmt.Errorf(
			"mail to several people is refused, so the account seems to be throttled, and all mail is kept: %s",
			last.failure.Error())}
	default:
		return nil
	}
}

// inTrialOrder orders mails so that the first few show whether the account is still throttled:
// one that was refused, then those to people not yet tried, then the rest, longest untried first.
func (r *refusals) inTrialOrder(notices []tourney.Notice) []tourney.Notice {
	r.mu.Lock()
	defer r.mu.Unlock()
	lastRefused := func(n tourney.Notice) time.Time { return r.to[n.To.Email].at }
	ordered := slices.SortedStableFunc(slices.Values(notices), func(a, b tourney.Notice) int {
		return lastRefused(a).Compare(lastRefused(b))
	})
	first := slices.IndexFunc(ordered, func(n tourney.Notice) bool { return !lastRefused(n).IsZero() })
	if first < 0 {
		return ordered
	}
	return slices.Concat(ordered[first:first+1], ordered[:first], ordered[first+1:])
}

func (r *refusals) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.to)
}
