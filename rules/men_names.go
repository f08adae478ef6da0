package rules

import (
	"strings"

	"chesspost/internal/msg"
)

// knownMen has the men whose English names are translated, whether a built-in variant or a file gives them.
var knownMen = map[string]msg.ID{
	"king":        "rules.man.king",
	"queen":       "rules.man.queen",
	"rook":        "rules.man.rook",
	"bishop":      "rules.man.bishop",
	"knight":      "rules.man.knight",
	"pawn":        "rules.man.pawn",
	"guard":       "rules.man.guard",
	"elephant":    "rules.man.elephant",
	"horse":       "rules.man.horse",
	"cannon":      "rules.man.cannon",
	"courier":     "rules.man.courier",
	"fers":        "rules.man.fers",
	"chancellor":  "rules.man.chancellor",
	"archbishop":  "rules.man.archbishop",
	"amazon":      "rules.man.amazon",
	"grasshopper": "rules.man.grasshopper",
	"nightrider":  "rules.man.nightrider",
	"camel":       "rules.man.camel",
	"zebra":       "rules.man.zebra",
	"wazir":       "rules.man.wazir",
}

// unnamedMan, with a letter after it, is the name of a man that a diagram has and the referee does not know.
const unnamedMan = "fairy man "

func manCalled(name string) msg.Message {
	if id, known := knownMen[name]; known {
		return msg.New(id)
	}
	if letter, unnamed := strings.CutPrefix(name, unnamedMan); unnamed {
		return msg.New("rules.man.unnamed", "Letter", letter)
	}
	return when(name != "", "rules.man.from_file", "Name", name)
}

func (v *Variant) nameOf(k kind) msg.Message { return manCalled(v.men[k].name) }

// Text is the man's Name for any language.
func (m Man) Text() Text { return Text(manCalled(m.Name)) }

// Text is the man's Name for any language. It is zero for an empty square.
func (c Cell) Text() Text { return Text(manCalled(c.Name)) }
