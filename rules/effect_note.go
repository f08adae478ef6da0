package rules

import (
	"regexp"
	"strings"

	"chesspost/internal/msg"
)

// effectNote is how magazines write what a capture brings about: Bxf6(Ng8), Bxf6 [+bNg8], Bxf6(=b), Bxf6[f6=b].
const effectNote = `[(\[](?:\+?[wb]?[\p{Lu}♔-♟]?([a-l]\d\d?)(=[wb])?|=[wb])[)\]]`

var (
	notedEffect  = regexp.MustCompile(effectNote)
	spacedEffect = regexp.MustCompile(`([\d+#!?]|=\pL) (` + effectNote + `)`)
)

// joinEffects puts each note of an effect next to its move, in a variant whose captures have effects.
func (v *Variant) joinEffects(text string) string {
	if v.afterCapture == nil {
		return text
	}
	return spacedEffect.ReplaceAllString(text, "$1$2")
}

func (v *Variant) withoutEffects(word string) string {
	if v.afterCapture == nil {
		return word
	}
	return notedEffect.ReplaceAllString(word, "")
}

// whyNotEffect finds a note in a word that is not true of the move, since it may then mean something else.
func (b *board) whyNotEffect(word string, m move) msg.Message {
	if b.v.afterCapture == nil {
		return msg.Message{}
	}
	for _, note := range notedEffect.FindAllStringSubmatch(word, -1) {
		changes := strings.Contains(note[0], "=")
		if changes && !b.changesColour(m) || !changes && note[1] != b.rebirthBy(m).String() {
			return msg.New("rules.why.wrong_effect", "Typed", note[0])
		}
	}
	return msg.Message{}
}

func (b *board) changesColour(m move) bool {
	return b.v.has(andernach) && b.captures(m) && b.mover(m) != king
}

// effects writes what a move brings about, as a magazine does.
func (b *board) effects(m move) string {
	var notes string
	enemy := b.side.Other().adjective()[:1]
	if b.changesColour(m) {
		notes += "[=" + enemy + "]"
	}
	if s := b.rebirthBy(m); s != nowhere {
		notes += "[+" + enemy + string(b.v.men[b.victim(m)].letter) + s.String() + "]"
	}
	return notes
}
