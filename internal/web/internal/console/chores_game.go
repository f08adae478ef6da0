package console

import (
	"fmt"
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	rulings = "Rulings"
	byPost  = "For a player who wrote on paper"
)

func isPlaying(s subject) bool { return s.game.Game.Status == tourney.Playing }

func takesTurns(s subject) bool { return isPlaying(s) && !s.game.Paused && !s.game.PastEnd }

var gameChores = []chore{
	{
		name: "resume", title: "Let play go on", group: rulings, ask: ruling(tourney.Resume, nil),
		suits: func(s subject) bool { return isPlaying(s) && (s.game.Paused || s.game.Awaits != "") },
		about: "This ends a pause, or the wait for your ruling. After a wait, the player to move has a full allowance.",
	},
	{
		name: "extend", title: "Give more time", group: rulings, suits: isPlaying,
		about: "It is added to the deadline, or to the present if that has passed.",
		ask: ruling(tourney.Extend, func(f *form, r *tourney.Ruling) {
			r.Extra = f.span(field{Name: "extra", Label: "Extra time", Hint: "Such as 3 days.", Required: true}, 0)
		}),
	},
	{
		name: "provisional", title: "Give a result for pairing", group: rulings,
		suits: func(s subject) bool { return isPlaying(s) && s.game.Game.Format == tourney.Swiss },
		about: "The next round is paired as if the game had ended so. The game itself goes on.",
		ask: ruling(tourney.Provisional, func(f *form, r *tourney.Ruling) {
			r.Result = pick[rules.Result](f, field{Name: "result", Label: "Result"}, resultsOf(f.game.Game)...)
		}),
	},
	{
		name: "choose", title: "Say who goes on", about: "This settles a knockout match that is tied.",
		ask: func(f *form) tourney.Request {
			chosen := pick[tourney.PlayerID](f, field{Name: "player", Label: "Who goes on"}, seatsOf(f.game.Game)...)
			return tourney.AdvanceEvent{Event: f.game.Game.Event, Choose: []tourney.PlayerID{chosen}}
		},
	},
	{name: "result", title: "Rule on the result", group: rulings, ask: ruling(tourney.SetResult, askResult)},
	{
		name: "reinstate", title: "Undo the forfeit", group: rulings, ask: ruling(tourney.Reinstate, nil),
		suits: func(s subject) bool {
			return slices.Contains([]string{tourney.ByTime, tourney.ByDefault}, s.game.Game.Reason)
		},
		about: "Play goes on, and the player to move has a full allowance.",
	},
	{
		name: "annul", title: "Remove the result", group: rulings, ask: ruling(tourney.Annul, nil),
		suits: func(s subject) bool { return !isPlaying(s) }, about: "Play goes on from this position.",
	},
	{
		name: "takeback", title: "Take back turns", group: rulings,
		suits: func(s subject) bool { return len(s.game.Game.Turns) > 0 },
		ask: ruling(tourney.TakeBack, func(f *form, r *tourney.Ruling) {
			r.Turns = f.number(field{
				Name: "turns", Label: "How many", Hint: "1 is the last player's turn alone.", Required: true,
			}, 1)
		}),
	},
	{
		name: "pause", title: "Pause the game", group: rulings, ask: ruling(tourney.Pause, nil),
		suits: func(s subject) bool { return isPlaying(s) && !s.game.Paused },
		about: "No clock runs, and a turn that comes is kept until play goes on.",
	},
	{
		name: "prompt", title: "Send the prompt again", group: rulings, suits: isPlaying, plain: true,
		about: "A clock that is running runs on.",
		ask:   func(f *form) tourney.Request { return tourney.PromptAgain{Game: f.game.Game.ID} },
	},
	{name: "move", title: "Enter a turn", group: byPost, suits: takesTurns, ask: enterTurn},
	{name: "command", title: "Resign, draw or claim", group: byPost, suits: takesTurns, ask: enterCommand},
}

// ruling makes the questions of a ruling: any of its own, and then the reason.
func ruling(action tourney.Action, more func(*form, *tourney.Ruling)) func(*form) tourney.Request {
	return func(f *form) tourney.Request {
		r := tourney.Ruling{Game: f.game.Game.ID, Action: action}
		if more != nil {
			more(f, &r)
		}
		if g := f.game.Game; g.Format == tourney.Knockout && g.Status != tourney.Playing {
			r.PairAgain = f.tick(field{
				Name: "pair_again", Label: "Pair again",
				Hint: "If this changes who goes on, their later games are cancelled.",
			}, false)
		}
		if isPlaying(f.subject) && action != tourney.SetResult && action != tourney.Provisional {
			f.About = strings.TrimSpace(f.About + " Any conditional moves are cleared, and their player is told.")
		}
		r.Reason = f.reason()
		return r
	}
}

func resultsOf(g tourney.Game) []choice {
	return []choice{
		option(rules.WhiteWins, "1-0: "+g.White.Label()+" wins"),
		option(rules.BlackWins, "0-1: "+g.Black.Label()+" wins"),
		option(rules.Draw, "½-½: a draw"), option(rules.BothLose, "0-0: both lose"),
	}
}

func askResult(f *form, r *tourney.Ruling) {
	choices := append(resultsOf(f.game.Game), option(tourney.Void, "Void: it counts for nothing"))
	r.Result = pick[rules.Result](f, field{Name: "result", Label: "Result"}, choices...)
	if tourney.Action(r.Result) == tourney.Void {
		r.Action, r.Result = tourney.Void, ""
	}
	if f.game.Archived {
		r.Quiet = f.tick(field{Name: "quiet", Label: "Tell nobody", Hint: "For a slip in the imported record."}, false)
	}
}

func enterTurn(f *form) tourney.Request {
	g := f.game.Game
	hint := "In their own piece letters."
	if position, err := g.Position(len(g.Turns)); err == nil && g.Status == tourney.Playing {
		f.About = fmt.Sprintf("Check that the slip is from %s, for turn %d.",
			g.Seat(g.ToMove).Label(), position.Number())
		hint += onlyIf(position.Variant().MultiMove(), " "+english.Count(position.MovesDue(), "move")+" to play.")
	}
	r := tourney.EnterTurn{Game: g.ID, Seen: new(len(g.Turns))}
	// A page that was opened before the last turn came must not enter the same slip for the opponent.
	if seen := f.values.Get("seen"); f.sent && seen != fmt.Sprint(*r.Seen) {
		f.fault("", "the game has moved on since you opened this form; see that the turn is still due")
	}
	f.add(field{Name: "seen", Kind: hiddenField, Values: []string{fmt.Sprint(*r.Seen)}})
	r.Turn = f.text(field{Name: "turn", Label: "Turn", Hint: hint, Required: true}, "")
	r.Received = f.date(field{
		Name: "received", Label: "They received our letter",
		Hint: "Only the days from this one to their postmark count.",
	}, "")
	r.Posted = f.date(field{Name: "posted", Label: "Their postmark"}, "")
	r.Chat = f.lines(field{Name: "chat", Label: "Their words for the opponent"}, "")
	r.Draw = f.tick(field{Name: "draw", Label: "They offer a draw with it"}, false)
	r.Explain = f.tick(field{Name: "explain", Label: "If the turn is refused, tell them why"}, false)
	return r
}

func seatsOf(g tourney.Game) []choice {
	return []choice{option(g.White.ID, g.White.Label()+" (White)"), option(g.Black.ID, g.Black.Label()+" (Black)")}
}

func enterCommand(f *form) tourney.Request {
	return tourney.EnterCommand{
		Game:   f.game.Game.ID,
		Player: pick[tourney.PlayerID](f, field{Name: "player", Label: "Who"}, seatsOf(f.game.Game)...),
		Command: pick[tourney.Command](f, field{Name: "command", Label: "What they ask"},
			option(tourney.Resign, "To resign"), option(tourney.OfferDraw, "To offer a draw, or accept the open offer"),
			option(tourney.Claim, "To claim a draw, or a win on time")),
	}
}
