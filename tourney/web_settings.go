package tourney

import (
	"slices"
	"time"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// OwnSettings is a player's own choice of all their settings. Its [Outcome] is worded for them.
type OwnSettings struct {
	Player                                            PlayerID
	BoardInWords, NoReceipts, DailyMail, Unsubscribed bool
	// TimeZone is as a mail may give it. If it is empty, theirs stays.
	TimeZone string
	// The piece letters follow a change of MailLanguage, unless they are changed too or were chosen apart.
	Language, MailLanguage rules.Language
}

func (r OwnSettings) apply(t *officeTx) error {
	return t.asPlayer(r.Player, func(t webTx) error {
		p := t.asker
		if r.TimeZone != "" && r.TimeZone != t.zoneOf(p).String() {
			if err := p.chooseZone(r.TimeZone); err != nil {
				return err
			}
		}
		letters := p.Language
		if !msg.Language(r.MailLanguage).Known() {
			return refused("settings.unknown_language",
				"Typed", shortLine(string(r.MailLanguage)), "Languages", mailLanguages())
		}
		if r.MailLanguage != p.MailLanguage {
			p.setMailLanguage(r.MailLanguage)
			p.Vouched = true
		}
		if r.Language != letters {
			if err := p.chooseLetters(string(r.Language)); err != nil {
				return err
			}
		}
		p.BoardInWords, p.NoReceipts, p.DailyMail = r.BoardInWords, r.NoReceipts, r.DailyMail
		t.setUnsubscribed(p, r.Unsubscribed)
		t.savePlayer(p)
		t.stopGathering(p)
		t.report(msg.New("own.settings_saved"))
		return nil
	})
}

// OwnLeave is a player's own request for leave, or to end it. Its [Outcome] is worded for them.
type OwnLeave struct {
	Player   PlayerID
	From, To Date
	// Cancel ends their present leave and removes any that is to come.
	Cancel bool
}

func (r OwnLeave) apply(t *officeTx) error {
	return t.asPlayer(r.Player, func(t webTx) error {
		if err := t.checkRate(); err != nil {
			return err
		}
		if r.Cancel {
			return t.endOwnLeave(t.asker)
		}
		grant := GrantLeave{Player: r.Player, From: r.From, To: r.To}
		leave, err := t.checkLeave(grant, t.now)
		covers := func(l Leave) bool {
			return !l.To.Before(leave.To) && (!l.From.After(leave.From) || !l.From.After(t.now))
		}
		if err == nil && slices.ContainsFunc(t.asker.Leave, covers) {
			t.say("own.leave_stands")
			return nil
		}
		return t.grantLeave(grant, t.now)
	})
}

// Member is what a player may know of their own record.
type Member struct {
	Player
	// Zone is the name of their time zone, or of the director's if they have set none.
	Zone string
	// Entered is set if they are in an event that has not ended. LeaveLeft is then their days of leave for this year.
	Entered   bool
	LeaveLeft int
}

// Member returns one person's own details.
func (o *Office) Member(now time.Time, id PlayerID) (Member, error) {
	return query(o, now, func(t *officeTx) Member {
		p := t.member(id)
		zone := t.zoneOf(p)
		allowed, entered := t.leaveAllowed(p)
		return Member{*p, zone.String(), entered, max(allowed-leaveDays(p.Leave, now.In(zone).Year(), zone), 0)}
	})
}
