package mailtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rewrap"
	"chesspost/tourney"
)

// testBallot is a ballot among the entrants of an event, since other tests share the club's members.
type testBallot struct {
	*club
	t  *testing.T
	id tourney.BallotID
}

func (c *club) sendBallot(t *testing.T, voters ...tourney.Entrant) testBallot {
	t.Helper()
	settings, b := settingsFor("chess"), testBallot{c, t, tourney.BallotID(unique("next"))}
	c.do(t, tourney.CreateEvent{Settings: settings, Entrants: voters}, tourney.CreateBallot{
		ID: b.id, Question: "What shall we play next?", Event: settings.ID, Closes: time.Now().Add(time.Hour),
		Choices: []string{"Alice", "Sting", "Italian Progressive Circe Chess"},
	})
	return b
}

// getsOptional waits for mail that goes after all other.
func (p *person) getsOptional(kind string) receivedMail {
	p.t.Helper()
	p.club.await(p.t, p.email, p.read, func(m mailclient.Mail) bool { return m.Kind == kind })
	return p.gets(kind)
}

// wantCount takes the first and second choices of each, as in "1/0 0/1 0/0".
func (b testBallot) wantCount(voters int, want string) tourney.BallotCount {
	b.t.Helper()
	count, err := b.office.Ballot(b.id)
	var got []string
	for _, tally := range count.Tallies {
		got = append(got, fmt.Sprint(tally.First, "/", tally.Second))
	}
	if err != nil || len(count.Votes) != voters || strings.Join(got, " ") != want {
		b.t.Fatalf("want %d voters and %s, but: %+v %v", voters, want, count, err)
	}
	return count
}

func TestABallotRunsByMailAndOnPaperUntilSupportersEnter(t *testing.T) {
	t.Parallel()
	c := newClub(t, withLinks)
	ann, bob, dan, director := c.person(t, "ann"), c.person(t, "bob"), c.person(t, "dan"), c.followDirector(t)
	b := c.sendBallot(t, ann.entrant("Ann Sample"), bob.entrant("Bob Sample"), dan.entrant("Dan Sample"),
		tourney.Entrant{ID: "cy", Name: "Cy Sample", Postal: "1 Sample Street"})
	anns := ann.getsOptional("ballot").saying("2. Sting")
	bobs, dans := bob.getsOptional("ballot"), dan.getsOptional("ballot")
	letters, err := c.office.Letters(time.Now(), false)
	if err != nil || len(letters) != 1 || letters[0].Ballot == nil {
		t.Fatalf("the letters are %+v: %v", letters, err)
	}

	c.send(t, anns.Reply("Hello,\n\n1. Sting\n2. Alice\n\nBest wishes,\nAnn"), bobs.Reply("1\nI propose Kriegspiel"))
	shown := ann.gets("info").saying("First choice: Sting", "Second choice: Alice")
	bob.gets("info").saying("First choice: Alice", "Proposed: Kriegspiel")
	b.wantCount(2, "1/1 1/0 0/0")
	c.send(t, shown.Reply("alice, sting"))
	ann.gets("info").saying("First choice: Alice")
	c.do(t, tourney.EnterVote{Ballot: b.id, Player: "cy", Vote: "Sting, 1"})
	b.wantCount(3, "2/1 1/1 0/0")
	director.gets()

	c.do(t, tourney.CloseBallot{Ballot: b.id})
	c.await(t, director.email, 0, func(mailclient.Mail) bool { return true })
	director.gets("director").saying("Voters: 3 of 4", "Alice: 2 first, 1 second", "Kriegspiel, proposed by 1")
	c.backdating.Store(int64(-2 * time.Second))
	c.send(t, anns.Reply("Sting"))
	ann.gets("refusal").saying("The ballot closed", "Your earlier vote stands: First choice: Alice")
	director.gets("director").saying("Sting")
	c.backdating.Store(int64(time.Minute))
	c.send(t, dans.Reply("3"), anns.Reply("3"))
	dan.gets("info").saying("First choice: Italian")
	ann.gets("refusal").saying("A later mail of yours")
	director.gets("director").saying("came in time", "Voters: 4 of 4")
	c.backdating.Store(0)

	next := settingsFor("alice")
	c.do(t, tourney.CreateEvent{Settings: next},
		tourney.InviteSupporters{Ballot: b.id, Choice: "alice", Event: next.ID})
	c.send(t, ann.getsOptional("confirm").saying("you supported Alice", "for each turn").Reply("yes"),
		bob.getsOptional("confirm").Reply("no"))
	ann.gets("info").saying("is entered")
	dan.gets()
	if e, err := c.office.Event(next.ID); err != nil || len(e.Entries) != 1 || e.Entries[0].Person != ann.id {
		t.Errorf("the entries are %+v: %v", e.Entries, err)
	}
	b.wantCount(4, "2/1 1/1 1/0")
}

func TestAVoteNeedsTheSameProofAsAMove(t *testing.T) {
	t.Parallel()
	c := shared
	ann, bob, other := c.person(t, "ann"), c.person(t, "bob"), c.person(t, "other")
	b := c.sendBallot(t, ann.entrant("Ann Sample"), bob.entrant("Bob Sample"))
	asked := ann.getsOptional("ballot")
	bob.getsOptional("ballot")

	c.send(t, changed(asked.Reply("Alice"), withHeaders("Auto-Submitted: auto-replied")), ann.writes("1. Alice"),
		changed(asked.Reply("Alice"), withHeaders("Authentication-Results: "+provider+"; dmarc=fail")),
		changed(asked.Reply("Sting"), from(other.email)), changed(asked.Reply("3"), from(bob.email)))
	question := ann.gets("confirm", "confirm", "confirm").saying(other.email, "First choice: Sting")
	other.gets()
	c.send(t, changed(question.Reply("yes"), from(other.email)))
	ann.gets("refusal")
	if count := b.wantCount(0, "0/0 0/0 0/0"); len(count.Unconfirmed) != 2 {
		t.Errorf("awaiting a yes: %v", count.Unconfirmed)
	}
	c.send(t, question.Reply("yes"), bob.gets("confirm").Reply("Alice, 3"))
	ann.gets("info")
	b.wantCount(2, "1/0 1/0 0/1")

	c.send(t, changed(asked.Reply("Alice"), withoutReferences))
	ann.gets("info")
	c.send(t, changed(asked.Reply("Italian Progressive Circe Chess\nSting"), withoutQuote,
		func(d *mailclient.Draft) { d.Subject = "Vote" }))
	ann.gets("info")
	b.wantCount(2, "1/0 0/1 1/1")
}

func TestEachOfTwoAtAnAddressHasAVote(t *testing.T) {
	t.Parallel()
	c := shared
	home := c.person(t, "home")
	b := c.sendBallot(t, tourney.Entrant{Name: "John Sample", Email: home.email},
		tourney.Entrant{Name: "Mary Sample", Email: home.email, SharesAddress: true})
	c.await(t, home.email, 0, func(m mailclient.Mail) bool { return m.Says("For Mary") })
	mails := home.unread()
	johns := mails[slices.IndexFunc(mails, func(m mailclient.Mail) bool { return m.Says("For John") })]
	c.send(t, johns.Reply("Alice"), home.writes("Sting"), johns.Reply("name Mary\nSting"))
	c.send(t, home.gets("info", "refusal", "confirm").saying("For Mary").Reply("yes"))
	b.wantCount(2, "1/0 1/0 0/0")
	home.gets("info")
	c.send(t, johns.Reply("3\n\nRegards,\nMary Sample"))
	c.send(t, home.gets("confirm").saying("is signed by Mary Sample").Reply("yes"))
	b.wantCount(2, "1/0 0/0 1/0")
}

func TestOurOwnBallotQuotedVotesNothingAndOtherWordsAreRead(t *testing.T) {
	t.Parallel()
	c := shared
	ann, bob := c.person(t, "ann"), c.person(t, "bob")
	b := c.sendBallot(t, ann.entrant("Ann Sample"), bob.entrant("Bob Sample"))
	asked := ann.getsOptional("ballot")
	for _, text := range []string{
		asked.Reply("").Text, asked.Text, prefixed("> ", rewrap.Lines(asked.Text, 30)),
		strings.ReplaceAll(asked.Text, "| ", ""),
	} {
		c.send(t, changed(asked.Reply(""), func(d *mailclient.Draft) { d.Text = text }))
		ann.gets("refusal").saying("We found no vote")
	}
	c.send(t, ann.latest("refusal").Reply(""), asked.Reply("Anything but Alice"), asked.Reply("Kriegspiel"))
	ann.gets("refusal", "refusal", "confirm").saying("Proposed: Kriegspiel")
	if b.wantCount(0, "0/0 0/0 0/0"); !c.directorHas(ann) {
		t.Error("the director has not been sent the words")
	}

	marked := changed(asked.Reply(""), func(d *mailclient.Draft) {
		d.Text = strings.NewReplacer("Alice\n", "Alice\n2\n", "Circe Chess\n", "Circe Chess\n1\n").Replace(d.Text)
	})
	c.send(t, marked, bob.getsOptional("ballot").Reply("Sting\nunsubscribe"))
	ann.gets("info")
	bob.gets("info", "info").saying("no announcements")
	b.wantCount(2, "0/1 1/0 1/0")
	c.send(t, asked.Reply("abstain"))
	ann.gets("info").saying("No vote is cast")
	b.wantCount(1, "0/0 1/0 0/0")

	c.sendBallot(t, ann.entrant("Ann Sample"), bob.entrant("Bob Sample"))
	ann.getsOptional("ballot")
	c.awaitIdle(t)
	bob.gets()
}
