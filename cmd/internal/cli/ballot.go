package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/english"
	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

func (a *app) ballotCommand() *cobra.Command {
	return commandGroup("ballot", "Ask the members to vote, and count the votes",
		a.ballotCreateCommand(), a.ballotListCommand(), a.ballotShowCommand(), a.ballotVoteCommand(),
		a.ballotRemindCommand(), a.ballotCloseCommand(), a.ballotInviteCommand())
}

func (a *app) ballotCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "create FILE",
		Short: "Send a ballot to the members",
		Long: `Send the ballot in FILE, which has an id, a question, choices and when it closes.
It goes to all members, or with the key event to that event's players. Those on paper get a letter.
Those who have unsubscribed are left out.`,
		Example: `  chesspost ballot create next-variant.yaml --dry-run
  chesspost ballot create next-variant.yaml`,
	}
	s, decoding := newSender(c), encodingFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		file, err := eventfile.ReadBallot(args[0], o.cfg.TimeZone, *decoding)
		if err != nil {
			return err
		}
		warn(c, file.Warnings...)
		return file.Locate(s.send(o, file.Request))
	})
}

type ballotJSON struct {
	ID          tourney.BallotID `json:"id"`
	Question    string           `json:"question"`
	Event       tourney.EventID  `json:"event"`
	Closes      *time.Time       `json:"closes"`
	Closed      bool             `json:"closed"`
	Electorate  int              `json:"electorate"`
	Voters      int              `json:"voters"`
	Choices     []tallyJSON      `json:"choices"`
	Proposals   []tallyJSON      `json:"proposals"`
	Votes       []voteJSON       `json:"votes"`
	Unconfirmed []string         `json:"unconfirmed"`
}

type tallyJSON struct {
	Name   string `json:"name"`
	First  int    `json:"first"`
	Second int    `json:"second"`
}

type voteJSON struct {
	Player    tourney.PlayerID `json:"player"`
	Ranking   []string         `json:"ranking"`
	Proposals []string         `json:"proposals"`
}

func describeBallot(b tourney.BallotCount) ballotJSON {
	tally := func(t tourney.Tally) tallyJSON { return tallyJSON{t.Name, t.First, t.Second} }
	return ballotJSON{
		ID: b.ID, Question: b.Question, Event: b.Event, Closes: stamp(b.Closes), Closed: b.Closed,
		Electorate: b.Electorate, Voters: len(b.Votes), Choices: each(b.Tallies, tally),
		Proposals: each(b.Proposals, tally), Unconfirmed: list(b.Unconfirmed),
		Votes: each(b.Votes, func(v tourney.Vote) voteJSON {
			return voteJSON{v.Player, list(v.Ranking), list(v.Proposals)}
		}),
	}
}

func (a *app) ballotListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the ballots, the newest first", Example: "  chesspost ballot list"}
	return view(a, c, func(o *office, _ []string) ([]ballotJSON, error) {
		ballots, err := control.Ballots(o.Client)
		return each(ballots, describeBallot), err
	}, func(o *office, p *page, ballots []ballotJSON) {
		if len(ballots) == 0 {
			p.line(`There are no ballots. Send one with "chesspost ballot create FILE".`)
			return
		}
		tabulate(p, []string{"ID", "CLOSES", "VOTERS", "QUESTION"}, ballots, func(b ballotJSON) []string {
			closes := cmp.Or(onlyIf(b.Closed, "closed"), o.when(b.Closes))
			return []string{string(b.ID), closes, strconv.Itoa(b.Voters), b.Question}
		})
	})
}

func (a *app) ballotShowCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "show BALLOT",
		Short: "Show a ballot's count, and each vote",
		Long: `Count a ballot's first and second choices as they stand, with the members' own proposals.
A member's last vote counts, once.`,
		Example: `  chesspost ballot show next-variant
  chesspost ballot show next-variant --format json`,
	}
	format := formatFlag(c)
	return a.withOffice(c, func(o *office, args []string) error {
		b, err := control.Ballot(o.Client, tourney.BallotID(args[0]))
		if err != nil {
			return err
		}
		return show(c, format, describeBallot(b), func(p *page) { writeBallot(o, p, b) })
	})
}

func writeBallot(o *office, p *page, b tourney.BallotCount) {
	p.facts("Question", b.Question, "Event", string(b.Event),
		cmp.Or(onlyIf(b.Closed, "Closed"), "Closes"), o.when(&b.Closes),
		"Voters", fmt.Sprintf("%d of %d", len(b.Votes), b.Electorate), "Awaiting a yes", english.And(b.Unconfirmed))
	tallies := func(heading string, all []tourney.Tally) {
		p.line("")
		tabulate(p, []string{heading, "FIRST", "SECOND", "IN ALL"}, all, func(t tourney.Tally) []string {
			return []string{t.Name, strconv.Itoa(t.First), strconv.Itoa(t.Second), strconv.Itoa(t.Named)}
		})
	}
	tallies("CHOICE", b.Ranked())
	if b.Proposals != nil {
		tallies("PROPOSAL", b.Proposals)
	}
	if b.Votes != nil {
		p.line("")
		tabulate(p, []string{"PLAYER", "NAME", "RANKING", "PROPOSES"}, b.Votes, func(v tourney.Vote) []string {
			return []string{string(v.Player), v.Name, joined(v.Ranking), joined(v.Proposals)}
		})
	}
}

func (a *app) ballotVoteCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "vote BALLOT PLAYER CHOICE...",
		Short: "Enter a vote that came on paper",
		Long: `Enter a member's vote: names or numbers, the favourite first. "propose NAME" adds another choice, and
"abstain" takes a vote back. The member is told what was entered. After the close, give --received.`,
		Example: `  chesspost ballot vote next-variant carol Alice 'Losing Chess'
  chesspost ballot vote next-variant carol 2 1 'propose Kriegspiel' --received 2027-01-20`,
	}
	received := c.Flags().String("received", "", "the `DATE` on which the vote came, if not today")
	return a.request(c, func(_ *office, args []string) (_ tourney.Request, err error) {
		r := tourney.EnterVote{
			Ballot: tourney.BallotID(args[0]), Player: tourney.PlayerID(args[1]), Vote: strings.Join(args[2:], "\n"),
		}
		if r.Received, err = parseDate("--received", *received); err != nil {
			return nil, misuse(c, "%w", err)
		}
		return r, nil
	})
}

func (a *app) ballotRemindCommand() *cobra.Command {
	c := &cobra.Command{
		Use:     "remind BALLOT",
		Short:   "Send a ballot again to those who have not voted",
		Long:    "Send an open ballot to all who may vote and have not, including members who have joined since.",
		Example: "  chesspost ballot remind next-variant",
	}
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.RemindVoters{Ballot: tourney.BallotID(args[0])}, nil
	})
}

func (a *app) ballotCloseCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "close BALLOT",
		Short: "Close a ballot now, or change when it closes",
		Long: `A ballot closes by itself. This closes it now or, with --at, sooner or later than was said.
The members are not told. The count is mailed to you once the mailbox has been read after the close.`,
		Example: `  chesspost ballot close next-variant
  chesspost ballot close next-variant --at 2027-02-28`,
	}
	at := c.Flags().String("at", "", "the `DATE`, or date and time, at which it is to close")
	return a.request(c, func(o *office, args []string) (_ tourney.Request, err error) {
		r := tourney.CloseBallot{Ballot: tourney.BallotID(args[0])}
		if c.Flags().Changed("at") {
			if r.At, err = eventfile.ParseMoment(*at, o.cfg.TimeZone); err != nil {
				return nil, misuse(c, "--at: %w", err)
			}
		}
		return r, nil
	})
}

func (a *app) ballotInviteCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "invite BALLOT CHOICE EVENT",
		Short: "Invite a choice's supporters to enter an event",
		Long: `Invite those who ranked CHOICE first or second, or proposed it, to enter an event that has not started.
Answering yes enters them. Those on paper are asked to write to you.`,
		Example: `  chesspost ballot invite next-variant Alice alice-2027
  chesspost ballot invite next-variant Alice alice-2027 --top 1`,
	}
	top := c.Flags().Int("top", 2, "invite those who have it among their first `N` choices")
	return a.request(c, func(_ *office, args []string) (tourney.Request, error) {
		if *top < 1 {
			return nil, misuse(c, "--top must be 1 or more")
		}
		return tourney.InviteSupporters{
			Ballot: tourney.BallotID(args[0]), Choice: args[1], Event: tourney.EventID(args[2]), Top: *top,
		}, nil
	})
}
