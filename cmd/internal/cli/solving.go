package cli

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

func (a *app) solvingCommand() *cobra.Command {
	return commandGroup("solving", "Run a solving competition, with a ladder",
		a.setProblemsCommand(false, &cobra.Command{
			Use:   "create FILE",
			Short: "Test an issue's problems, and send them to the members",
			Long: `Test the problems in FILE, and send them to all members by mail or letter. One with no solution
is refused. A shorter solution or a cook is reported, and will count. --dry-run tests them and sends nothing.
FILE has id, closes and problems, each with fen, stipulation and points.`,
			Example: `  chesspost solving create spring.yaml --dry-run
  chesspost solving create spring.yaml`,
		}),
		a.setProblemsCommand(true, &cobra.Command{
			Use:   "update FILE",
			Short: "Correct an open issue from its edited file",
			Long: `Test an open issue's problems again, and mark its answers afresh. If a position, a task or the close
has changed, the members are sent the problems again.`,
			Example: `  chesspost solving update spring.yaml --dry-run`,
		}),
		a.solvingListCommand(), a.solvingShowCommand(), a.answerCommand(), a.markCommand(), a.closeSolvingCommand(),
		a.ladderCommand())
}

func (a *app) setProblemsCommand(amend bool, c *cobra.Command) *cobra.Command {
	s, decoding := newSender(c), encodingFlag(c)
	timeout := c.Flags().String("timeout", "30s", "give up testing a problem after this `TIME`")
	return a.withOffice(c, func(o *office, args []string) error {
		limit, err := parseSpan("--timeout", *timeout)
		if err != nil {
			return err
		} else if limit <= 0 {
			return misuse(c, "--timeout must be more than 0")
		}
		file, err := eventfile.ReadProblems(args[0], o.cfg.TimeZone, *decoding)
		if err != nil {
			return err
		}
		warn(c, file.Warnings...)
		progress := newProgress(c.ErrOrStderr())
		progress.show("Testing the problems, for at most %s each", *timeout)
		err = file.Request.Test(c.Context(), limit)
		progress.clear()
		if err != nil {
			return file.Locate(err)
		}
		file.Request.Amend = amend
		if err = s.send(o, file.Request); errors.Is(err, tourney.ErrNoDatabase) {
			return errors.New(`there are no members to send problems to; add them with "chesspost player add"`)
		}
		return file.Locate(err)
	})
}

func (a *app) answerCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "answer ISSUE PLAYER [ANSWER...]",
		Short: "Enter a solver's answers, as from a letter",
		Long: `Enter answers for a member. Each begins with its problem's number and a colon. Without ANSWER they are
read from standard input. Give --received for a letter that came in time and is entered after the close.`,
		Example: `  chesspost solving answer spring ann '1: Qh5' '2: Kd4 Nf3 Ke4 Qe5' --received 2027-03-30`,
	}
	received := c.Flags().String("received", "", "the `DATE` on which they came, if not today")
	decoding := encodingFlag(c)
	return a.request(c, func(_ *office, args []string) (_ tourney.Request, err error) {
		r := tourney.EnterAnswers{
			Solving: tourney.SolvingID(args[0]), Player: tourney.PlayerID(args[1]), Text: strings.Join(args[2:], "\n"),
		}
		if r.Received, err = parseDate("--received", *received); err != nil {
			return nil, misuse(c, "%w", err)
		}
		if len(args) == 2 {
			r.Text, err = readInput(c, "", 64<<10, *decoding)
		}
		return r, err
	})
}

func (a *app) markCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "mark [ISSUE] [PLAYER] [PROBLEM] [POINTS]",
		Short: "List the answers that await the editor, or mark one",
		Long: `With no PLAYER, list the answers that the referee could not judge, and those that came late.
Otherwise give a solver POINTS for a problem: a number such as 2.5, or full or half. They replace any other mark.
--late lets a solver's late answers count, as the referee marks them.`,
		Example: `  chesspost solving mark
  chesspost solving mark spring ann 3 half
  chesspost solving mark spring bob --late`,
	}
	s, late := newSender(c), c.Flags().Bool("late", false, "credit the solver's late answers")
	return a.withOffice(c, func(o *office, args []string) error {
		if len(args) < 2 && !*late {
			return o.listUnmarked(s.format, optional(args, 0))
		} else if len(args) != 4 && (len(args) != 2 || !*late) {
			return misuse(c, "give ISSUE and PLAYER, and then either PROBLEM and POINTS, or --late")
		}
		issue, err := control.Solving(o.Client, time.Now(), tourney.SolvingID(args[0]))
		if err != nil {
			return err
		}
		r := tourney.MarkAnswers{Solving: issue.ID, Player: tourney.PlayerID(args[1]), CreditLate: *late}
		if len(args) == 4 {
			number, _ := strconv.Atoi(args[2]) // no problem has the number 0
			if number < 1 || number > len(issue.Problems) {
				return misuse(c, "PROBLEM is a number from 1 to %d", len(issue.Problems))
			}
			points, err := eventfile.ParseMark(args[3], issue.Problems[number-1].Points)
			if err != nil {
				return err
			}
			r.Points = map[int]float64{number: points}
		}
		return s.send(o, r)
	})
}

func (a *app) closeSolvingCommand() *cobra.Command {
	return a.request(&cobra.Command{
		Use:     "close ISSUE",
		Short:   "Close an issue now, and send the solutions and marks",
		Long:    `Close an issue before its time. Otherwise "run" closes it, once it has read the timely mail.`,
		Example: `  chesspost solving close spring`,
	}, func(_ *office, args []string) (tourney.Request, error) {
		return tourney.CloseSolving{ID: tourney.SolvingID(args[0])}, nil
	})
}
