package tourney_test

import (
	"strings"
	"testing"

	"chesspost/rules"
	"chesspost/tourney"
)

var toAll = tourney.Announce{AllMembers: true, Text: "News"}

func withFan(s *tourney.Settings) { s.Subscribers = []string{"fan@example.org"} }

func TestAnAnnouncementReachesEveryMemberWhoWantsIt(t *testing.T) {
	c := newClub(t)
	c.do(adding(append(samples(4), tourney.Entrant{Name: "Pat Sample", Postal: "1 Sample Street"})...))
	c.do(adding(samples(2)...))
	c.refuses(adding(tourney.Entrant{ID: "p01", Name: "Other", Email: "other@example.org"}), "belongs to")
	c.do(tourney.ForgetPlayer{Player: "p03"})
	c.do(tourney.EditPlayer{Player: "p02", Unsubscribed: new(true)})
	outcome := c.do(toAll)
	if outcome.Letters != 1 || !strings.Contains(strings.Join(outcome.Changes, " "), "not go to Sample p02") {
		t.Errorf("the outcome is %+v", outcome)
	}
	c.do(tourney.EditPlayer{Player: "p04", Unsubscribed: new(true)}) // while their copy waits
	c.expectReaders(c.post(), tourney.TopicNote, "News", "p01")
}

func TestUnsubscribeStopsNothingAboutOnesOwnGames(t *testing.T) {
	c := newMailClub(t, 2, withFan)
	c.send(c.fresh("white"), saying(tourney.Unsubscribe), `white note: "withdraw"`)
	c.send(c.fresh("fan"), saying(tourney.Unsubscribe), `fan note: "subscribe"`)
	c.send(c.fresh("stranger"), saying(tourney.Unsubscribe))
	for _, r := range []tourney.Request{toAll, tourney.Announce{Event: "cup", Text: "News"}} {
		c.do(r)
		c.expect("black note")
	}
	c.do(tourney.SendStandings{Event: "cup"})
	c.expect("black standings")

	c.do(tourney.Announce{Event: "cup", Text: "News", Essential: true})
	c.do(tourney.PauseEvent{Event: "cup"})
	c.do(tourney.PauseEvent{Event: "cup", Resume: true})
	c.decide(c.game(1), rules.Draw)
	var topics []string
	for _, n := range c.post() {
		if n.To.Person == c.id("white") {
			topics = append(topics, string(n.Topic))
		}
		if n.Optional || n.To.Email == "fan@example.org" {
			t.Errorf("a %s to %s is optional", n.Topic, n.To.Email)
		}
	}
	if got, want := strings.Join(topics, " "), "note note note result standings"; got != want {
		t.Errorf("White gets %q, want %q", got, want)
	}

	c.send(c.fresh("white"), saying(tourney.Subscribe), "white note")
	c.send(c.fresh("fan"), saying(tourney.Subscribe), "fan note")
	c.do(tourney.SendStandings{Event: "cup"})
	c.expect("white standings", "black standings", "fan standings")
}

func TestAMailProgramUnsubscribesTheReaderOfItsMailFromAnyAddress(t *testing.T) {
	c := newMailClub(t, 2, withFan)
	c.do(tourney.SendStandings{Event: "cup"})
	c.expect("white standings", "black standings", "fan standings")
	// An automatic answer only repeats our subject.
	c.send(tourney.Mail{From: c.address("black"), Subject: "Re: [Cup] unsubscribe", Robot: "auto-reply"}, sayNo)
	for _, who := range []string{"white", "fan"} {
		subject := c.last[who].UnsubscribeSubject()
		c.send(tourney.Mail{From: "alias@example.net", Subject: subject, Robot: "auto-reply"}, tourney.Message{})
	}
	c.do(adding(tourney.Entrant{ID: "fan", Name: "Sample Fan", Email: "fan@example.org"}))
	c.do(tourney.SendStandings{Event: "cup"})
	c.do(toAll)
	c.expect("black standings", "black note")
}

func TestAnyReplyToAnAnnouncementReachesTheDirector(t *testing.T) {
	c := newMailClub(t, 2)
	c.do(adding(john))
	c.do(toAll)
	c.expect("white note", "black note", "home note")
	c.send(c.reply("home"), tourney.Message{Turn: "B4", Words: "B4"}, "home note: passed", "director alert: B4")
	c.do(toAll)
	c.post()
	c.send(c.replyFrom("alias", "white"), tourney.Message{Words: "I will come"},
		"white refusal: passed", "director alert: I will come")
	if got := c.last["director"].Thread.ReplyTo; got != "alias@example.org" {
		t.Errorf("the director's reply goes to %q", got)
	}
}

func TestABigAnnouncementLeavesRoomForPrompts(t *testing.T) {
	const dailyCap = 20
	c := newClub(t)
	c.do(adding(samples(60)...))
	send := func() (optional, other int) {
		var deliveries []tourney.Delivery
		for _, n := range must(c.office.Pending(c.now, 100, dailyCap)).Notices {
			deliveries = append(deliveries, tourney.Delivery{Notice: n, At: c.now})
			if n.Optional {
				optional++
			}
		}
		must(c.office.Delivered(c.now, deliveries))
		return optional, len(deliveries) - optional
	}
	send()
	if got := strings.Join(c.do(toAll).Changes, " "); !strings.Contains(got, "6 days") {
		t.Errorf("the director is told %q", got)
	}
	if optional, _ := send(); optional != dailyCap/2 {
		t.Errorf("%d copies go at once", optional)
	}
	c.now = c.now.Add(day / 2)
	if problems := must(c.office.Status(c.now)).Problems; len(problems) > 0 {
		t.Errorf("the wait is a problem: %q", problems)
	}
	c.do(event("cup", samples(4)...))
	queued := c.do(tourney.StartEvent{Event: "cup"}).Mails
	if optional, other := send(); optional != 0 || other != queued {
		t.Errorf("%d of the event's %d mails go, and %d copies", other, queued, optional)
	}
}
