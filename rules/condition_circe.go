package rules

import (
	"slices"

	"chesspost/internal/msg"
)

func circeCondition() condition {
	return condition{
		key: circe, name: "rules.condition_name.circe", rule: circeRule,
		unfit: func(v *Variant) string {
			if v.boards > 1 {
				return "no rule says on which board a man is reborn"
			}
			return needsCaptures(v)
		},
		apply: func(v *Variant) {
			v.onCapture(func(b *board, c capture) {
				if s := b.v.rebirthSquare(c.taken, c.square); b.cells[s] == empty {
					b.put(s, c.taken&^unmoved)
					b.regainCastling(s)
				}
			})
			v.addNotation(plainGuide("rules.notation.circe"))
		},
	}
}

func circeRule(v *Variant) msg.Message {
	var homes, officers, fairies []msg.Message
	for _, k := range v.kindsInPlay() {
		switch files := v.homesOf(pieceOf(White, k)); {
		case k == king:
		case k == pawn:
			homes = append(homes, msg.New("rules.condition.circe_pawn", "Man", v.nameOf(k), "Rank", v.pawnRank()+1))
		case files == nil:
			fairies = append(fairies, v.nameOf(k))
		case len(files) == 1 && v.isEightByEight():
			homes = append(homes,
				msg.New("rules.condition.circe_file", "Man", v.nameOf(k), "File", string(fileLetters[files[0]])))
		default:
			officers = append(officers, v.nameOf(k))
		}
	}
	if officers != nil && v.isEightByEight() {
		homes = append(homes, msg.New("rules.condition.circe_like_chess", "Men", officers))
	} else if officers != nil {
		homes = append(homes, msg.New("rules.condition.circe_own_board", "Men", officers))
	}
	if fairies != nil {
		homes = append(homes, msg.New("rules.condition.circe_fairies", "Men", fairies))
	}
	var all msg.Message
	for _, home := range homes {
		all = msg.New("rules.condition.circe_homes", "Before", all, "Home", home)
	}
	return paragraph(
		msg.New("rules.condition.circe", "Homes", all),
		when(!v.royal, "rules.condition.circe_king"),
		when(v.royal, "rules.condition.circe_check"),
		when(v.doubleStepRank > 0, "rules.condition.circe_double_step"),
		when(v.castles, "rules.condition.circe_castling"))
}

// pawnRank is where pawns start, counted from 0 on their own side.
func (v *Variant) pawnRank() int {
	if v.doubleStepRank > 0 {
		return v.doubleStepRank - 2
	}
	if first := slices.IndexFunc(v.home[:], func(p piece) bool { return p.is(White, pawn) }); first >= 0 {
		return min(square(first).rank(), v.ranks-2)
	}
	return 1
}

func (v *Variant) isEightByEight() bool { return v.files == 8 && v.ranks == 8 }

// orthodoxHomes has the files of each kind on an 8×8 board, whatever the start.
var orthodoxHomes = [kindCount][]int{queen: {3}, rook: {0, 7}, bishop: {2, 5}, knight: {1, 6}}

// homesOf lists the files of the back rank on which a man may be reborn. A fairy man has none.
func (v *Variant) homesOf(p piece) []int {
	switch k := p.kind(); {
	case k >= firstFairy || v.men[k].parts != nil:
		return nil
	case v.isEightByEight():
		return orthodoxHomes[k]
	}
	var files []int
	for file := range v.files {
		if v.home[at(file, v.rankFor(p.color(), 0))].is(p.color(), p.kind()) {
			files = append(files, file)
		}
	}
	return files
}

// rebirthSquare is where a man taken on a square comes back, if it is empty. It is a wall for a king.
func (v *Variant) rebirthSquare(p piece, takenOn square) square {
	switch p.kind() {
	case king:
		return nowhere
	case pawn:
		return at(takenOn.file(), v.rankFor(p.color(), v.pawnRank()))
	}
	best, least := at(takenOn.file(), v.rankFor(p.color(), v.ranks-1)), 2*maxFiles
	for _, file := range v.homesOf(p) {
		s := at(file, v.rankFor(p.color(), 0))
		otherColour := (file + s.rank() + takenOn.file() + takenOn.rank()) % 2
		if cost := otherColour*maxFiles + max(file-takenOn.file(), takenOn.file()-file); cost < least {
			best, least = s, cost
		}
	}
	return best
}

// rebirthBy gives the square on which a move has a man reborn, or nowhere.
func (b *board) rebirthBy(m move) square {
	if !b.v.has(circe) || !b.captures(m) {
		return nowhere
	}
	takenOn := m.to
	if m.kind == enPassant {
		takenOn = m.passerSquare()
	}
	s := b.v.rebirthSquare(b.cells[takenOn], takenOn)
	if s == m.to || b.cells[s] != empty && s != m.from && s != takenOn {
		return nowhere
	}
	return s
}
