package tourney

import (
	"errors"
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/weblink"
	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// Anyone can ask on the web for a link to be mailed, so these few go in a day.
// The mail command is counted apart, so that nobody can keep a member from signing in.
const (
	linksPerAddress = 5
	linksWithoutCap = 200
	// capPerLink is how much of a daily cap there must be for each.
	capPerLink = 10
)

func linkLimit(address string) string { return "link " + address }

// MailSignInLink queues a mail with a link, if the address is a member's or an official's and within its limits.
// It does not tell which, and otherwise writes nothing.
func (o *Office) MailSignInLink(now time.Time, address string) error {
	address = tidyAddress(address)
	known, err := query(o, now, func(t *officeTx) bool { return t.idsAt(address) != nil || t.isOfficial(address) })
	if !known || err != nil || o.options.WebURL == "" {
		return err
	}
	err = o.update(now, func(t *officeTx) {
		most := linksWithoutCap
		if t.state.DailyCap > 0 {
			most = max(t.state.DailyCap/capPerLink, 1)
		}
		if !t.allowDaily(linkLimit(address), linksPerAddress) || !t.allowDaily("links", most) {
			store.Abort(errRollBack)
		}
		n := signInNotice()
		n.Address = address
		t.queue(n)
	})
	if errors.Is(err, errRollBack) {
		return nil
	}
	return err
}

func signInNotice() notice {
	n := note("signin.mail", "Life", linkLife)
	n.SignIn = true
	return n
}

// answerSignIn handles the mail command.
func (t *mailTx) answerSignIn() {
	if t.options.WebURL == "" {
		t.decline(msg.New("signin.no_web"))
		return
	}
	t.answer(signInNotice())
}

// addSignInLinks makes the links of some mails as they go, so that none is stored, and none lapses in the outbox.
func (o *Office) addSignInLinks(now time.Time, mails []Notice) error {
	if !slices.ContainsFunc(mails, func(n Notice) bool { return n.signIn }) {
		return nil
	}
	return o.update(now, func(t *officeTx) {
		for i, n := range mails {
			if n.signIn {
				mails[i].Link = weblink.SignIn(t.options.WebURL, t.issueLink(n.To.Email))
			}
		}
	})
}

// SignInLink returns the secret of a new link that signs in the owner of an address, once.
func (o *Office) SignInLink(now time.Time, address string) (secret string, err error) {
	err = o.update(now, func(t *officeTx) { secret = t.issueLink(tidyAddress(address)) })
	return secret, err
}

// GameKeys returns, for each side, the secret in the link that shows its player a game. It allows no act.
func (o *Office) GameKeys(id GameID) ([2]string, error) {
	return query(o, time.Time{}, func(t *officeTx) [2]string {
		g := t.game(id)
		return [2]string{t.gameKey(g, rules.White), t.gameKey(g, rules.Black)}
	})
}

func (t *recordTx) gameKey(g *game, side rules.Color) string {
	p := t.player(g.Players[side])
	return weblink.Secret(t.state.Secret.GameKey(uint64(g.ID), string(p.ID), p.Email))
}

// gameLink returns the link for a mail that asks one side for a turn, or nothing.
func (t *recordTx) gameLink(topic Topic, g *game, side rules.Color) string {
	asks := topic == TopicPrompt || topic == TopicReminder || topic == TopicBoard
	if !asks || t.options.WebURL == "" || t.player(g.Players[side]).Email == "" {
		return ""
	}
	return weblink.Game(t.options.WebURL, g.ID.String(), t.gameKey(g, side))
}
