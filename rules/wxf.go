package rules

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"chesspost/internal/msg"
)

// WXF notation gives a xiangqi move as the man, its file counted from the mover's right, a direction, and the file
// reached or the number of steps: C2=5, H8+7. Men on one file are told apart as front and rear: +R+1 or R++1.

var (
	wxfPattern = regexp.MustCompile(`(?i)^([-+]?)([KAGEBMHNRCPS]?)([-+=.a-em]?)([1-9]?)([-+=.])([1-9])[+#!?.]*$`)
	// Two forms that would be taken for a number or a promotion: 25=4, the second pawn on file 5, and =P+1.
	countedPawn = regexp.MustCompile(`(^|\s)([1-5])([1-9][-+=.][1-9])\b`)
	middlePawn  = regexp.MustCompile(`(^|\s)[=.]([Pp])([1-9]?[-+=.][1-9])\b`)

	chineseMove = regexp.MustCompile(`(?:[前后後中][车車俥马馬傌相象仕士炮砲包兵卒1-9一二三四五六七八九]|` +
		`[车車俥马馬傌相象仕士帅帥将將炮砲包兵卒][1-9一二三四五六七八九])[进進退平][1-9一二三四五六七八九]`)
	chineseSigns = func() *strings.Replacer {
		var pairs []string
		for group := range strings.FieldsSeq("R车車俥 H马馬傌 E相象 A仕士 K帅帥将將 C炮砲包 P兵卒 +进進前 -退后後 =平中 " +
			"1一 2二 3三 4四 5五 6六 7七 8八 9九") {
			for _, sign := range group[1:] {
				pairs = append(pairs, string(sign), group[:1])
			}
		}
		return strings.NewReplacer(pairs...)
	}()
)

// inLatinWXF rewrites full-width letters and Chinese moves, which are WXF in other signs, as plain words.
func inLatinWXF(score string) string {
	score = chineseMove.ReplaceAllStringFunc(width.Fold.String(score), func(move string) string {
		return " " + chineseSigns.Replace(move) + " "
	})
	score = countedPawn.ReplaceAllStringFunc(score, func(move string) string {
		m := countedPawn.FindStringSubmatch(move)
		return m[1] + "P" + string(rune('a'+digit(m[2]))) + m[3]
	})
	return middlePawn.ReplaceAllString(score, "${1}${2}m$3")
}

// wxfMove is a word in WXF notation, before any board is looked at.
type wxfMove struct {
	kinds     []kind
	place     string // among its kind on one file: + front, - rear, a to e counted from the front, else middle
	file      int    // 0 if unsaid
	direction string
	amount    int
}

func (v *Variant) readWXF(text string) (wxfMove, bool) {
	m := wxfPattern.FindStringSubmatch(text)
	if m == nil || m[1] != "" && m[3] != "" || m[1]+m[2] == "" {
		return wxfMove{}, false
	}
	w := wxfMove{place: strings.ToLower(m[1] + m[3]), direction: m[5], amount: digit(m[6]) + 1}
	if m[4] != "" {
		w.file = int(m[4][0] - '0')
	}
	switch letter := strings.ToUpper(m[2]); letter {
	case "G": // guard or general: no move fits both
		w.kinds = []kind{guard, king}
	case "M": // minister
		w.kinds = []kind{bishop}
	case "S", "": // soldier
		w.kinds = []kind{pawn}
	default:
		w.kinds = []kind{v.kindLettered(rune(letter[0]))}
	}
	// Rc4-5 is no WXF move: only pawns are counted by letters.
	counted := strings.ContainsAny(w.place, "abcdem")
	return w, (w.place != "" || w.file != 0) && (!counted || w.kinds[0] == pawn)
}

func (b *board) wxfFile(s square) int {
	if b.side == White {
		return b.v.files - s.file()
	}
	return s.file() + 1
}

func (w wxfMove) fits(b *board, m move) bool {
	if !slices.Contains(w.kinds, b.mover(m)) || w.file != 0 && w.file != b.wxfFile(m.from) || !w.placed(b, m.from) {
		return false
	}
	advance := b.v.rankFor(b.side, m.to.rank()) - b.v.rankFor(b.side, m.from.rank())
	amount := b.wxfFile(m.to)
	if m.from.file() == m.to.file() {
		amount = max(advance, -advance)
	}
	return amount == w.amount && (advance > 0) == (w.direction == "+") && (advance < 0) == (w.direction == "-")
}

// placed reports whether a man has the place that the move gives, among those of its kind on its file.
func (w wxfMove) placed(b *board, from square) bool {
	count := func(way step) (n int) {
		for s := from.plus(way); b.cells[s] != wall; s = s.plus(way) {
			if b.cells[s].is(b.side, b.cells[from].kind()) {
				n++
			}
		}
		return n
	}
	ahead, behind := count(forward(b.side)), count(-forward(b.side))
	switch w.place {
	case "":
		return true
	case "+":
		return ahead == 0 && behind > 0
	case "-":
		return ahead > 0 && behind == 0
	case "=", ".", "m":
		return ahead > 0 && behind > 0
	}
	return ahead+behind > 0 && ahead == int(w.place[0]-'a')
}

// fromWXF finds the move that a word in WXF notation means, and writes it in coordinates.
func (p *Position) fromWXF(w wxfMove, text string) (string, *fault) {
	b := p.scratch()
	var found []string
	// A move that the king's safety forbids is passed on, to be explained as any other.
	for _, moves := range [][]move{b.listMoves(), b.v.moves(b, nil)} {
		for _, m := range moves {
			if w.fits(b, m) {
				found = append(found, m.from.String()+m.to.String())
			}
		}
		switch len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			return "", p.refuse(Ambiguous, msg.New("rules.score.wxf_ambiguous", "Typed", clip(text), "Moves", found))
		}
	}
	return "", p.refuse(Illegal, msg.New("rules.score.wxf_illegal",
		"Typed", clip(text), "Colour", b.side.adjective(), "Man", b.v.nameOf(w.kinds[0])))
}

// readInScore is read, but also takes the notations that only a score may use.
func (p *Position) readInScore(words []word, language *alphabet, joiner divider) attempt {
	v, first := p.board.v, words[0]
	if v.hasWXF && !p.outcome.Over() {
		if w, ok := v.readWXF(first.text); ok {
			text, refusal := p.fromWXF(w, first.text)
			if refusal != nil {
				return attempt{fault: refusal}
			}
			first = word{text: text, written: first.text}
			words = []word{first}
		}
	}
	a := p.read(words, language, joiner)
	if a.fault != nil && first.written != "" {
		a.fault.why = msg.New("rules.score.rewritten", "Typed", clip(first.written), "Why", a.fault.why)
	}
	return a
}
