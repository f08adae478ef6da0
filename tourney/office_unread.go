package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney/internal/clock"
)

// Unread is a mail or a folder that the server would not let us read.
type Unread struct {
	Folder      string `json:"folder"`
	UIDValidity uint32 `json:"uid_validity,omitempty"`
	// UID is zero for the whole folder.
	UID uint32 `json:"uid,omitempty"`
	// Arrived is when the mail came. If it is Undated, the server withholds that too, and it is when we first saw it.
	Arrived time.Time `json:"arrived,omitzero"`
	Undated bool      `json:"undated,omitempty"`
	Why     string    `json:"why"`
	// PassedOver is set for a folder that shows no sign of holding mail. It is reported, but stops no loss on time.
	PassedOver bool `json:"passed_over,omitempty"`
}

// Same reports whether two name one mail or folder.
func (u Unread) Same(other Unread) bool {
	return u.Folder == other.Folder && u.UIDValidity == other.UIDValidity && u.UID == other.UID
}

func (u Unread) listedIn(list []Unread) bool {
	return slices.ContainsFunc(list, func(other Unread) bool {
		return u.Same(other) && u.PassedOver == other.PassedOver
	})
}

func (u Unread) describe() msg.Message {
	if u.PassedOver {
		return msg.New("unread.passed_over", "Folder", shortLine(u.Folder), "Why", u.Why)
	}
	if u.UID == 0 {
		return msg.New("unread.folder", "Folder", shortLine(u.Folder), "Why", u.Why)
	}
	return msg.New("unread.mail", "Folder", shortLine(u.Folder), "Arrived", u.Arrived, "Why", u.Why)
}

// mostUnreadShown limits the alerts in a day, and the lines in a status, when a server withholds much.
const mostUnreadShown = 5

// SetAside replaces the list of what cannot be read, and tells the director of what is new on it.
// Nobody loses on time while their move may be on that list, so call it before a cursor passes such a mail.
func (o *Office) SetAside(now time.Time, unread []Unread) error {
	return o.update(now, func(t *officeTx) {
		t.noticeMove() // it would otherwise forget this list along with the old mailbox's
		for _, u := range unread {
			about := u.describe()
			if !u.listedIn(t.state.Unread) && t.allowDaily(string(about.ID), mostUnreadShown) {
				t.alert(nil, noteOf(about))
			}
		}
		if slices.ContainsFunc(t.state.Unread, func(u Unread) bool { return !u.PassedOver && !u.listedIn(unread) }) {
			t.state.SearchAgain = t.heldForUnread()
			t.state.Restored, t.state.HalfRestored = append(t.state.Restored, t.state.HalfRestored...), nil
		}
		t.state.Unread = slices.Clone(unread)
	})
}

// unreadDuring returns something set aside that may hold a move for a game's present turn, or nil.
func (t *officeTx) unreadDuring(g *game) *Unread { return t.unreadSince(g.turnSince()) }

// unreadSince returns something set aside that may have come at or after a moment, or nil.
func (t *officeTx) unreadSince(since time.Time) *Unread {
	since = since.Add(-t.state.ServerBehind() - clock.Precision)
	for _, u := range t.state.Unread {
		if !u.PassedOver && (u.UID == 0 || !u.Arrived.Before(since)) {
			return &u
		}
	}
	return nil
}

// holdForUnread puts an expired game before the director, once a few more polls have failed to clear the doubt.
func (t *officeTx) holdForUnread(g *game, timing clock.Timing) {
	if t.now.Sub(timing.Expires) > t.state.Tolerance {
		t.holdAndAlert(g, holdUnread, "unread.hold",
			"Player", t.moverName(g), "Expired", timing.Expires, "Folder", shortLine(t.unreadDuring(g).Folder))
	}
}

func (t *officeTx) heldForUnread() (games []GameID) {
	for _, g := range t.gamesUnder(heldIndex, "") {
		if g.Hold.is(holdUnread) {
			games = append(games, g.ID)
		}
	}
	return games
}

func (t *officeTx) unreadProblems() (problems []msg.Message) {
	for i, u := range t.state.Unread {
		if i == mostUnreadShown {
			return append(problems, msg.New("unread.more", "Count", len(t.state.Unread)-i))
		}
		problems = append(problems, u.describe())
	}
	return problems
}
