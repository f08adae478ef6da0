package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"chesspost/internal/english"
)

// genre is a kind of problem, written as it stands before the number of moves.
type genre string

const (
	directMate     genre = "#"
	helpmate       genre = "h#"
	selfmate       genre = "s#"
	seriesMate     genre = "ser-#"
	seriesHelpmate genre = "ser-h#"
)

type stipulation struct {
	genre genre
	moves int
}

func (s stipulation) notation() string { return string(s.genre) + strconv.Itoa(s.moves) }

var (
	stipulationSpelling = strings.NewReplacer(" ", "", "‡", "#", "≠", "#", "series", "ser",
		"helpmate", "h#", "selfmate", "s#", "mate", "#", "in", "")
	stipulationPattern = regexp.MustCompile(`^(?:(ser)[-.]?)?([hs]?)#(\d{1,9})$`)
	// Some magazines write 2# for #2, and sh#2 for ser-h#2.
	numberFirst, seriesHelp = regexp.MustCompile(`^(\d+)#$`), regexp.MustCompile(`^sh#`)
)

// readStipulation reads "h#2", and also "H‡2" and "helpmate in 2".
func readStipulation(text string) (stipulation, error) {
	plain := stipulationSpelling.Replace(typography.Replace(strings.ToLower(text)))
	plain = seriesHelp.ReplaceAllString(numberFirst.ReplaceAllString(plain, "#$1"), "ser-h#")
	m := stipulationPattern.FindStringSubmatch(plain)
	if m == nil || m[1] != "" && m[2] == "s" {
		return stipulation{}, unknownTask(fmt.Sprintf("%q is not a stipulation that the solver knows; "+
			"write #N, h#N, s#N, ser-#N or ser-h#N, with a whole number for N", clip(text)))
	}
	s := stipulation{genre: genre(m[2] + "#")}
	if m[1] != "" {
		s.genre = "ser-" + s.genre
	}
	if s.moves, _ = strconv.Atoi(m[3]); s.moves < 1 || s.moves > maxSeries {
		return stipulation{}, fmt.Errorf("a problem has from 1 to %d moves, not %d", maxSeries, s.moves)
	}
	return s, nil
}

func (g genre) inSeries() bool { return g == seriesMate || g == seriesHelpmate }

// isOpposed reports whether the side that moves second resists.
func (g genre) isOpposed() bool { return g == directMate || g == selfmate }

// firstIsMated reports whether the side that moves first is the one to be mated.
func (g genre) firstIsMated() bool { return g != directMate && g != seriesMate }

// usualFirst is the side that moves first where a diagram does not say.
func (g genre) usualFirst() Color {
	if g == helpmate || g == seriesHelpmate {
		return Black
	}
	return White
}

// task explains the stipulation to a solver.
func (s stipulation) task(first Color) string {
	second, moves := first.Other(), english.Count(s.moves, "move")
	const series = " Only the last move of the series may give check."
	switch s.genre {
	case helpmate:
		return fmt.Sprintf("%s moves first, and helps %s to give mate in %s.", first, second, moves)
	case selfmate:
		return fmt.Sprintf("%s moves first, and forces an unwilling %s to give mate in %s.", first, second, moves)
	case seriesMate:
		return fmt.Sprintf("%s makes %s in a row, the last of which mates.", first, moves) + series
	case seriesHelpmate:
		return fmt.Sprintf("%s makes %s in a row, after which %s mates in one.", first, moves, second) + series
	}
	return fmt.Sprintf("%s moves first, and mates in %s against any defence.", first, moves)
}
