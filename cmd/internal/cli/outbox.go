package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/tourney"
)

type unsentJSON struct {
	ID       tourney.NoticeID `json:"id"`
	Kind     tourney.Kind     `json:"kind"`
	To       string           `json:"to"`
	Game     string           `json:"game"`
	Queued   *time.Time       `json:"queued"`
	Attempts int              `json:"attempts"`
	NextTry  *time.Time       `json:"next_try"`
	Failed   bool             `json:"failed"`
	Error    string           `json:"error"`
	Daily    bool             `json:"daily"`
}

func (a *app) outboxCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "outbox",
		Short: "List the mail that has not been sent",
		Example: `  chesspost outbox
  chesspost outbox retry
  chesspost outbox drop 41 42`,
	}
	c.AddCommand(
		a.request(&cobra.Command{
			Use:     "retry [MAIL...]",
			Short:   "Try unsent mail again at once: all of it, or the mails given by number",
			Example: `  chesspost outbox retry 41`,
		}, func(_ *office, args []string) (tourney.Request, error) {
			ids, err := parseMails(args)
			return tourney.RetryMail{Notices: ids}, err
		}),
		a.request(&cobra.Command{
			Use:     "drop MAIL...",
			Short:   "Remove unsent mail, given by number",
			Example: `  chesspost outbox drop 41 42`,
		}, func(_ *office, args []string) (tourney.Request, error) {
			ids, err := parseMails(args)
			return tourney.DropMail{Notices: ids}, err
		}),
	)
	return view(a, c, func(o *office, _ []string) ([]unsentJSON, error) {
		unsent, err := control.Outbox(o.Client)
		return each(unsent, func(u tourney.Unsent) unsentJSON {
			return unsentJSON{
				ID: u.ID, Kind: u.Kind, To: u.To, Game: gameOrNone(u.Game), Queued: stamp(u.Queued),
				Attempts: u.Attempts, NextTry: stamp(u.NextTry), Failed: u.Failed, Error: u.Error, Daily: u.Daily,
			}
		}), err
	}, writeOutbox)
}

func writeOutbox(o *office, p *page, unsent []unsentJSON) {
	if len(unsent) == 0 {
		p.line("The outbox is empty.")
		return
	}
	headings := []string{"MAIL", "KIND", "TO", "GAME", "QUEUED", "TRIES", "NEXT TRY", "ERROR"}
	tabulate(p, headings, unsent, func(u unsentJSON) []string {
		next := cmp.Or(onlyIf(u.Failed, "never"), onlyIf(u.Attempts > 0, o.when(u.NextTry)), "now")
		if u.Daily {
			next = o.when(u.NextTry) + ", in the daily mail"
		}
		tries := strconv.Itoa(u.Attempts)
		return []string{fmt.Sprint(u.ID), string(u.Kind), u.To, u.Game, o.when(u.Queued), tries, next, u.Error}
	})
}

func parseMails(args []string) ([]tourney.NoticeID, error) {
	var ids []tourney.NoticeID
	for _, arg := range args {
		id, err := strconv.ParseUint(strings.Trim(arg, "#,"), 10, 64)
		if err != nil {
			return nil, fmt.Errorf(`%q is not a mail's number; "chesspost outbox" lists them`, arg)
		}
		ids = append(ids, tourney.NoticeID(id))
	}
	return ids, nil
}
