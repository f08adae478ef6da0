package rules

import (
	"errors"

	"chesspost/internal/msg"
)

func verbatim(words string) Text { return Text(msg.Verbatim(words)) }

func verbatims(all []string) (texts []Text) {
	for _, words := range all {
		texts = append(texts, verbatim(words))
	}
	return texts
}

// Spelt returns the text with its moves, piece letters and back ranks in a language's letters.
func (t Text) Spelt(Language) Text { return t }

// ErrorText says an error of this package to a player.
func ErrorText(err error) Text {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Text()
	}
	return verbatim(err.Error())
}

// Text is the Reason.
func (r *Refusal) Text() Text { return verbatim(r.Reason) }

// Text is [Outcome.Words].
func (o Outcome) Text() Text { return verbatim(o.Words()) }

// Text is [Color.String].
func (c Color) Text() Text { return verbatim(c.String()) }

// Text is the Name.
func (m Man) Text() Text { return verbatim(m.Name) }

// Text is the Name.
func (c Cell) Text() Text { return verbatim(c.Name) }

// NameText is [Variant.Name].
func (v *Variant) NameText() Text { return verbatim(v.Name()) }

// SummaryText is [Variant.Summary].
func (v *Variant) SummaryText() Text { return verbatim(v.Summary()) }

// RulesText is [Variant.Rules].
func (v *Variant) RulesText() []Text { return verbatims(v.Rules()) }

// NotationText is [Variant.Notation].
func (v *Variant) NotationText() []Text { return verbatims(v.Notation()) }

// CastlingText is [Variant.CastlingRules].
func (v *Variant) CastlingText(way Castling) Text { return verbatim(v.CastlingRules(way)) }

// RulesText is [Start.Rules].
func (s Start) RulesText() Text { return verbatim(s.Rules()) }

// DueText is [Position.Due].
func (p *Position) DueText() Text { return verbatim(p.Due()) }

// TaskText is [Composition.Task].
func (c *Composition) TaskText() []Text { return verbatims(c.Task()) }

// NameText is [Language.Name].
func (l Language) NameText() Text { return verbatim(l.Name()) }

// LettersText is [Language.Letters].
func (l Language) LettersText() Text { return verbatim(l.Letters()) }
