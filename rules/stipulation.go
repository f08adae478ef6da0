package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"chesspost/internal/msg"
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
func (s stipulation) task(side Color) msg.Message {
	first, second, moves := side.Text(), side.Other().Text(), countMoves(s.moves)
	switch s.genre {
	case helpmate:
		return msg.New("rules.task.helpmate", "First", first, "Second", second, "Moves", moves)
	case selfmate:
		return msg.New("rules.task.selfmate", "First", first, "Second", second, "Moves", moves)
	case seriesMate:
		return msg.New("rules.task.series_mate", "First", first, "Moves", moves)
	case seriesHelpmate:
		return msg.New("rules.task.series_helpmate", "First", first, "Second", second, "Moves", moves)
	}
	return msg.New("rules.task.direct_mate", "First", first, "Moves", moves)
}
