package rules

import (
	"reflect"
	"slices"

	"chesspost/internal/msg"
)

// inWords says how a man goes, to follow its name: "moves as a rook; or as a knight".
func inWords(parts []betzaPart) (text msg.Message) {
	for i, part := range parts {
		manner := part.manner()
		if part.directed {
			manner = msg.New("rules.betza.directed", "Manner", manner, "Directions", part.directionWords())
		}
		switch verb := part.verb(); {
		case i == 0:
			text = msg.New("rules.betza.first", "Verb", verb, "Manner", manner)
		case reflect.DeepEqual(verb, parts[i-1].verb()):
			text = msg.New("rules.betza.same_verb", "Before", text, "Manner", manner)
		default:
			text = msg.New("rules.betza.new_verb", "Before", text, "Verb", verb, "Manner", manner)
		}
	}
	return text
}

func (p *betzaPart) verb() msg.Message {
	verb := msg.New("rules.betza.moves_and_captures")
	if !p.captures {
		verb = msg.New("rules.betza.moves")
	} else if !p.moves {
		verb = msg.New("rules.betza.captures")
	}
	if p.firstMoveOnly {
		return msg.New("rules.betza.first_move", "Verb", verb)
	}
	return verb
}

// lineWords has, for the atoms that step, the lines that they keep to and the man that rides along those.
var lineWords = map[byte]struct{ line, rider msg.ID }{
	'W': {"rules.betza.straight", "rules.betza.like_rook"},
	'F': {"rules.betza.diagonal", "rules.betza.like_bishop"},
	'K': {"rules.betza.any_line", "rules.betza.like_queen"},
}

func (p *betzaPart) manner() msg.Message {
	words, steps := lineWords[p.atom]
	line, most := msg.New(words.line), msg.New("rules.betza.squares", "Count", int(p.reach))
	if !steps {
		line = msg.New("rules.betza.repeating", "Leap", p.leapWords())
		most = msg.New("rules.betza.leaps", "Count", int(p.reach))
	}
	switch {
	case p.hops && p.reach == 1:
		return msg.New("rules.betza.hop", "Line", line)
	case p.hops && p.reach == unlimited:
		return msg.New("rules.betza.hop_far", "Line", line)
	case p.hops:
		return msg.New("rules.betza.hop_at_most", "Line", line, "Most", most)
	case steps && p.reach == 1:
		return msg.New("rules.betza.step", "Line", line)
	case steps && p.reach == unlimited:
		return msg.New(words.rider)
	case steps:
		return msg.New("rules.betza.at_most", "Way", msg.New(words.rider), "Most", most)
	case p.atom == 'N' && p.reach == 1 && !p.lame:
		return msg.New("rules.betza.like_knight")
	case p.reach == 1:
		return msg.New("rules.betza.by_leap", "Leap", p.leapWords())
	case p.reach == unlimited:
		return msg.New("rules.betza.until_blocked", "Line", line)
	}
	return msg.New("rules.betza.at_most", "Way", line, "Most", most)
}

func (p *betzaPart) leapWords() msg.Message {
	l := betzaAtoms[p.atom][0]
	shape, bent := msg.New("rules.betza.shape_bent", "Long", l.forward, "Short", l.right), true
	switch l.right {
	case 0:
		shape, bent = msg.New("rules.betza.shape_straight", "Long", l.forward), false
	case l.forward:
		shape, bent = msg.New("rules.betza.shape_diagonal", "Long", l.forward), false
	}
	switch {
	case p.lame:
		return msg.New("rules.betza.lame_leap", "Shape", shape, "Bent", bent)
	case p.atom == 'N':
		return msg.New("rules.betza.knights_leap")
	}
	return msg.New("rules.betza.leap", "Shape", shape)
}

func (p *betzaPart) directionWords() (text msg.Message) {
	for i, l := range p.leaps {
		switch mirror := slices.Index(p.leaps, leap{-l.right, l.forward}); {
		case i == 0:
			text = l.inWords(mirror >= 0)
		case slices.Index(p.leaps, l) == i && (mirror < 0 || mirror >= i):
			text = msg.New("rules.betza.either", "Before", text, "Direction", l.inWords(mirror >= 0))
		}
	}
	return text
}

// inWords gives the direction of a leap, or of the leap and its mirror image.
func (l leap) inWords(eitherSide bool) msg.Message {
	up, aside := msg.New("rules.betza.forward"), msg.New("rules.betza.right")
	if l.forward < 0 {
		up = msg.New("rules.betza.backward")
	}
	if eitherSide {
		aside = msg.New("rules.betza.sideways")
	} else if l.right < 0 {
		aside = msg.New("rules.betza.left")
	}
	switch ranks, files := max(l.forward, -l.forward), max(l.right, -l.right); {
	case files == 0:
		return msg.New("rules.betza.straight_up", "Up", up)
	case ranks == 0:
		return aside
	case ranks == files && eitherSide:
		return msg.New("rules.betza.diagonally", "Up", up)
	case ranks == files:
		return msg.New("rules.betza.diagonally_aside", "Up", up, "Aside", aside)
	default:
		return msg.New("rules.betza.up_and_aside", "Ranks", ranks, "Up", up, "Files", files, "Aside", aside)
	}
}
