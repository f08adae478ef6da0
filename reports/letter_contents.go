package reports

import (
	"cmp"
	"slices"

	"chesspost/reports/internal/body"
	"chesspost/reports/internal/describe"
	"chesspost/rules"
	"chesspost/tourney"
)

// contents is what one person's letter says.
type contents struct {
	// drafts has one for each notice. The last also words what belongs to the whole letter.
	drafts []*draft
	last   *draft
	// events are those that it speaks of, by name.
	events []string
	// crowded is set if it has several boards, or several games.
	crowded bool
	// due are the games in which the reader is to move, and others those in play of which no notice speaks.
	due    []dueTurn
	others []tourney.Game
}

// dueTurn is a line of the reply slip.
type dueTurn struct {
	game tourney.Game
	now  *rules.Position
}

// byRecipient gathers each person's notices, keeping their order.
func byRecipient(notices []tourney.Notice) (letters [][]tourney.Notice) {
	places := map[tourney.Recipient]int{}
	for _, n := range notices {
		to := n.To
		if to.Person != "" { // each event may spell their name in its own way
			to = tourney.Recipient{Person: to.Person}
		}
		if _, known := places[to]; !known {
			places[to], letters = len(letters), append(letters, nil)
		}
		letters[places[to]] = append(letters[places[to]], n)
	}
	return letters
}

func (c *contents) gather(notices []tourney.Notice, club Club) error {
	notices = withEachTableOnce(notices)
	for i, n := range notices {
		d, err := draftNotice(withoutRepeats(n, notices[i+1:]), club, inLetter)
		if err != nil {
			return err
		}
		c.drafts, c.last = append(c.drafts, d), d
		if name := d.eventName(); name != "" && !slices.Contains(c.events, name) {
			c.events = append(c.events, name)
		}
	}
	if err := c.findGames(); err != nil {
		return err
	}
	boards := 0
	for _, d := range c.drafts {
		if len(c.due) > 0 { // the letter as a whole does need an answer
			d.Body = slices.DeleteFunc(d.Body, func(b body.Block) bool {
				return slices.Equal(b.Lines, []string{d.say("mail.next.nothing")})
			})
		}
		for _, b := range d.Body {
			if b.Kind == body.Diagram {
				boards++
			}
		}
	}
	c.crowded = boards > 1 || len(c.others) > 0
	return nil
}

// withoutRepeats takes from a notice the board and the score that a later one will show.
func withoutRepeats(n tourney.Notice, later []tourney.Notice) tourney.Notice {
	for _, next := range later {
		if g, other := n.Game, next.Game; g != nil && other != nil &&
			next.Topic == tourney.TopicPrompt && g.ID == other.ID && len(g.Turns) == len(other.Turns) {
			n.Game = new(*g)
			n.Game.Hidden = true
		}
	}
	return n
}

// withEachTableOnce takes from a notice the crosstables that another shows too. The fullest and last one stays.
func withEachTableOnce(notices []tourney.Notice) []tourney.Notice {
	notices = slices.Clone(notices)
	for i, n := range notices {
		tables := tablesOf(n)
		for j, other := range notices {
			shown := tablesOf(other)
			lacks := func(table tableID) bool { return !slices.Contains(shown, table) }
			if j != i && tables != nil && !slices.ContainsFunc(tables, lacks) {
				notices[i].Standings = nil
			}
		}
	}
	return notices
}

type tableID struct{ event, stage, group string }

func tablesOf(n tourney.Notice) (tables []tableID) {
	if n.Standings == nil || n.Event == nil || n.Topic == tourney.TopicWelcome && !anyFinished(n.Games) {
		return nil
	}
	for _, stage := range n.Standings.Stages {
		for _, group := range stage.Groups {
			tables = append(tables, tableID{string(n.Event.Settings.ID), stage.Name, group.Name})
		}
	}
	return tables
}

// findGames goes by the office's list of the reader's games. Without one, it has only the latest word on each.
func (c *contents) findGames() error {
	var games []tourney.Game
	told := map[tourney.GameID]bool{}
	for _, d := range slices.Backward(c.drafts) {
		if g := d.n.Game; g != nil && !told[g.ID] {
			told[g.ID] = true
			if d.toMove() && d.now != nil {
				games = append(games, *g)
			}
		}
	}
	inPlay := c.last.n.InPlay
	if inPlay != nil {
		theirs := func(g tourney.Game) bool { return !c.last.waitsForRecipient(g) }
		games = slices.DeleteFunc(slices.Clone(inPlay), theirs)
	}
	for _, g := range games {
		now, err := g.Position(len(g.Turns))
		if err != nil {
			return err
		}
		c.due = append(c.due, dueTurn{g, now})
	}
	slices.SortFunc(c.due, func(a, b dueTurn) int { return cmp.Compare(a.game.ID, b.game.ID) })
	c.others = slices.DeleteFunc(slices.Clone(inPlay), func(g tourney.Game) bool { return told[g.ID] })
	return nil
}

// closing lists the games of which there is no news, and says once what is true of several.
func (c *contents) closing() body.Body {
	d := *c.last
	d.Body = nil
	if len(c.others) > 0 {
		d.tell(body.Heading, "mail.letter.other_games")
		d.listGames(c.others, func(g tourney.Game) string {
			return d.say("mail.letter.other_game", "Yours", d.waitsForRecipient(g)) + d.ownLastTurn(g)
		})
	}
	var general []string
	for _, each := range c.drafts {
		lines := each.general
		for _, b := range each.Body {
			if b.Kind == body.Diagram && len(b.Lines) == 0 {
				lines = append(lines, d.say("mail.letter.boards"), b.View.Figures(b.Diagram))
			}
		}
		for _, line := range lines {
			if line = describe.Line(line); !slices.Contains(general, line) {
				general = append(general, line)
			}
		}
	}
	d.Add(body.Paragraph, general...)
	return d.Body
}

// ownLastTurn confirms the turn that the reader's opponent is to answer, since no receipt is printed.
func (d *draft) ownLastTurn(g tourney.Game) string {
	last := len(g.Turns) - 1
	if last < 0 {
		return ""
	}
	before, err := g.Position(last)
	if err != nil || before.ToMove() != d.sideIn(g) {
		return ""
	}
	d.now = before // which says how its moves are spelt
	return " " + d.say("mail.letter.entered", "Turn", d.numberedTurn(before, g.Turns[last].Moves))
}
