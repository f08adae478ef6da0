package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"chesspost/internal/control"
	"chesspost/tourney"
)

func (a *app) announceCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "announce [ID] [TEXT]",
		Short: "Write to every player of an event, or to all members",
		Long: `Send a text to every player of the event ID or, with --all in its place, to every member.
Without TEXT it is read from --file, or from standard input. Those who have unsubscribed are left out, and named.`,
		Example: `  chesspost announce pfr-2027 'The final starts on 1 June.' --subject 'Date of the final' --essential
  chesspost announce --all --file newsletter.txt --subject 'Spring news'`,
	}
	var r tourney.Announce
	c.Flags().StringVar(&r.Subject, "subject", "", "the mail's `SUBJECT`")
	c.Flags().BoolVar(&r.AllMembers, "all", false, "write to all members, whether or not they are in an event")
	c.Flags().BoolVar(&r.Essential, "essential", false,
		"it bears on the event's games, so send it even to those who have unsubscribed")
	file := c.Flags().String("file", "", "the `FILE` that holds the text")
	decoding := encodingFlag(c)
	return a.request(c, func(o *office, args []string) (_ tourney.Request, err error) {
		switch {
		case !r.AllMembers && len(args) == 0:
			return nil, misuse(c, "missing ID, or --all for all members")
		case !r.AllMembers:
			r.Event, args = tourney.EventID(args[0]), args[1:]
		case len(args) == 2, len(args) == 1 && o.hasEvent(args[0]):
			return nil, misuse(c, "give either an event or --all")
		}
		text := optional(args, 0)
		switch {
		case len(args) == 1 && *file != "":
			return nil, misuse(c, "give either the text or --file")
		case len(args) == 0, text == "-":
			if text, err = readInput(c, *file, 64<<10, *decoding); err != nil {
				return nil, err
			}
		}
		if r.Text = strings.TrimSpace(text); r.Text == "" {
			return nil, misuse(c, "the announcement is empty")
		}
		return r, nil
	})
}

// hasEvent keeps an event's id from being sent to all members as the text.
func (o *office) hasEvent(id string) bool {
	_, err := control.Event(o.Client, tourney.EventID(id))
	return err == nil
}
