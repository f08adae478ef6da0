package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"chesspost/tourney"
)

func (a *app) playerAddCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "add [FILE]",
		Short: "Add members without entering them in an event",
		Long: `Add the members of a CSV or XLSX file, or the one whom the flags describe. Nothing is sent.
Someone who is a member already takes the details that are given, and keeps the rest.
Ratings and groups belong to an event's entries, so those columns are passed over.`,
		Example: `  chesspost player add members.xlsx
  chesspost player add --name 'Ann Sample' --email ann@example.org
  chesspost player add --name 'Bob Sample' --email ann@example.org --shares-address`,
	}
	person, s, readList := memberFlags(c), newSender(c), listFlags(c, "rating", "group")
	add := func(o *office, args []string) error {
		if len(args) == 1 {
			members, err := readList(args[0])
			if err != nil {
				return err
			}
			return s.sendFromFile(o, members, tourney.AddMembers{Members: members.Entrants})
		}
		member, err := entrantFrom(*person)
		r := tourney.AddMembers{Members: []tourney.Entrant{member}}
		if err = cmp.Or(err, o.checkIfNew(r)); err == nil {
			err = s.send(o, r)
		}
		return asFlag(err)
	}
	return a.withOffice(c, func(o *office, args []string) error {
		if isDescribed(person) == (len(args) == 1) {
			return misuse(c, "give either a file of members, or one member's --name and --email")
		}
		o.create = !s.dryRun
		err := add(o, args)
		if s.dryRun && errors.Is(err, tourney.ErrNoDatabase) {
			return s.report(o, tourney.Outcome{Changes: []string{"The members are added to a new database."}})
		}
		return err
	})
}
