package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/internal/eventfile"
	"chesspost/tourney"
)

func personFlags(c *cobra.Command) *eventfile.Person {
	var p eventfile.Person
	flags := c.Flags()
	flags.StringVar(&p.Name, "name", "", "the player's `NAME`")
	flags.StringVar(&p.Email, "email", "", "the `ADDRESS` that the player's mail goes to")
	flags.StringVar(&p.Postal, "postal", "", "the postal `ADDRESS` of a player on paper, with ; between its lines")
	flags.StringVar(&p.TimeZone, "time-zone", "", "the player's time `ZONE`, such as Europe/London")
	flags.StringVar(&p.Language, "language", "", "the `LANGUAGE` of the player's piece letters, such as de")
	flags.StringVar(&p.MailLanguage, "mail-language", "",
		"the `LANGUAGE` of the player's mail, such as it, and of their piece letters unless --language is given")
	return &p
}

func memberFlags(c *cobra.Command) *eventfile.Person {
	p := personFlags(c)
	c.Flags().StringVar(&p.ID, "id", "", "the player's `ID` (default: made from the name)")
	c.Flags().BoolVar(&p.SharesAddress, "shares-address", false,
		"the player is not the person who already has this address")
	return p
}

func entrantFlags(c *cobra.Command) *eventfile.Person {
	p := memberFlags(c)
	c.Flags().StringVar(&p.Rating, "rating", "", "the `NUMBER` by which the player is seeded")
	return p
}

// isDescribed reports whether any flag that is about one person alone has been given.
func isDescribed(p *eventfile.Person) bool {
	return p.SharesAddress || p.ID+p.Name+p.Email+p.Postal+p.TimeZone+p.Language+p.MailLanguage+p.Rating != ""
}

func entrantFrom(p eventfile.Person) (tourney.Entrant, error) {
	p.Postal = strings.ReplaceAll(p.Postal, ";", "\n")
	entrant, fault := p.Entrant()
	if fault != nil {
		return entrant, asFlag(fault)
	}
	return entrant, nil
}

// asFlag gives the office's complaint about a player's field the name of its flag.
func asFlag(err error) error {
	fault, ok := errors.AsType[*tourney.FieldError](err)
	if !ok {
		return err
	}
	field := fault.Field[strings.LastIndex(fault.Field, ".")+1:]
	if strings.ContainsAny(field, "[]") || field == "" {
		return errors.New(fault.Problem)
	}
	return fmt.Errorf("--%s: %s", strings.ReplaceAll(field, "_", "-"), fault.Problem)
}

// listFlags adds the flags that say how an entry list is read, and returns the function that reads one.
// Send its entrants with sendFromFile, which prints its warnings. The keys in unused are not read.
func listFlags(c *cobra.Command, unused ...string) func(path string) (*eventfile.List, error) {
	decoding := encodingFlag(c)
	var columns eventfile.Columns
	c.Flags().Var(&columns, "column",
		"which of the file's columns holds a key, by its heading or letter, such as email=Username or name=C")
	return func(path string) (*eventfile.List, error) {
		return eventfile.ReadList(path, *decoding, columns.Without(unused...))
	}
}

func (a *app) enterCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "enter ID [FILE]",
		Short: "Enter players, before the start or late",
		Long: `Enter the players of a CSV or XLSX file, or the one player whom the flags describe.
The file may be a form's responses or an address book. Its columns are found by their headings and
what they hold, and those passed over are listed. Where that is wrong or in doubt, use --column:
twice for a name in two parts, and with "none" to leave a column unread.
With --late they join the stage that is being played, in the group that --group names or else the
smallest, and meet everyone in it.
A member needs only --id or --name, and keeps the details that are stored.`,
		Example: `  chesspost tournament enter pfr-2027 late-entries.xlsx
  chesspost tournament enter pfr-2027 responses.csv --column email=Username --column name=C --dry-run
  chesspost tournament enter pfr-2027 --name 'Ann Sample' --email ann@example.org
  chesspost tournament enter pfr-2027 --name 'Pat Sample' --postal '1 Sample Street; Sampleton'
  chesspost tournament enter pfr-2027 --name 'Eve Sample' --email eve@example.org --late --group B`,
	}
	person, s, readList := entrantFlags(c), newSender(c), listFlags(c)
	c.Flags().StringVar(&person.Group, "group", "", "the `GROUP` of the player, or of those in the file who have none")
	late := c.Flags().Bool("late", false, "join a stage that is being played")
	return a.withOffice(c, func(o *office, args []string) error {
		request := func(entrants ...tourney.Entrant) checkable {
			r := tourney.AddEntrants{Event: tourney.EventID(args[0]), Entrants: entrants}
			if *late {
				return tourney.EnterLate(r)
			}
			return r
		}
		described := isDescribed(person)
		if described == (len(args) == 2) {
			return misuse(c, "give either a file of entries, or one player's --name and --email")
		}
		entrant, err := entrantFrom(*person)
		if err != nil {
			return err
		}
		if described {
			return asFlag(s.send(o, request(entrant)))
		}
		entries, err := readList(args[1])
		if err != nil {
			return err
		}
		for i, listed := range entries.Entrants {
			entries.Entrants[i].Group = cmp.Or(listed.Group, entrant.Group)
		}
		return s.sendFromFile(o, entries, request(entries.Entrants...))
	})
}
