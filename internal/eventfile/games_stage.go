package eventfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"chesspost/tourney"
)

// gameSection is where a game belongs, as far as a label says.
type gameSection struct{ stage, group string }

// stageNames are those of an event's stages, by which labels such as "Heat A" and "Final 1997" are read.
type stageNames []string

func stageNamesOf(s tourney.Settings) (names stageNames) {
	for _, plan := range s.Stages {
		names = append(names, plan.Name)
	}
	return names
}

var (
	groupLabel = regexp.MustCompile(`(?i)^(group|section|pool|heat) (\S{1,12})$`)
	yearLabel  = regexp.MustCompile(`^\d{4}([-/]\d{2,4})?$`)
)

func tidyLabel(text string) string {
	return strings.Trim(oneLine(norm.NFKC.String(text)), " .,:;-–()")
}

// read finds the stage that a label begins with, and the group after it. A label that names no stage is a group.
func (names stageNames) read(label string) (found gameSection) {
	label = tidyLabel(label)
	found.group = label
	longest := 0
	for _, name := range names {
		for _, form := range []string{tidyLabel(name), strings.TrimSuffix(tidyLabel(name), "s")} {
			head, rest := label[:min(len(form), len(label))], label[min(len(form), len(label)):]
			if strings.EqualFold(head, form) && (rest == "" || tidyLabel(rest[:1]) == "") && len(form) > longest {
				found, longest = gameSection{name, tidyLabel(rest)}, len(form)
			}
		}
	}
	if m := groupLabel.FindStringSubmatch(found.group); m != nil {
		found.group = m[2]
	} else if found.stage != "" && yearLabel.MatchString(found.group) {
		found.group = ""
	}
	return found
}

// isHeading reports whether the only text of a row heads the games below it.
func (names stageNames) isHeading(text string) bool {
	return names.read(text).stage != "" || groupLabel.MatchString(tidyLabel(text))
}

// sectionOf reads a game's own cells or tags. What they leave open is as its heading has it.
func (names stageNames) sectionOf(stage, group string, heading gameSection) gameSection {
	own := names.read(stage)
	if own.stage == "" { // the office knows a stage by its number too, and names any fault
		own = gameSection{stage: tidyLabel(stage)}
	}
	switch named := names.read(group); {
	case own.stage == "" || named.stage == own.stage:
		own = gameSection{cmp.Or(own.stage, named.stage), cmp.Or(named.group, own.group)}
	case group != "":
		own.group = stageNames(nil).read(group).group
	}
	if own.stage == "" || own.stage == heading.stage {
		return gameSection{heading.stage, cmp.Or(own.group, heading.group)}
	}
	return own
}

// fillDown gives a label to the empty cells below it, in a column that has each label only once, as merged cells do.
func (s *gameSheet) fillDown(kind gameColumn) {
	labels := make([]string, len(s.rows))
	for i, r := range s.rows {
		labels[i] = s.cell(r, kind)
	}
	written := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return label == "" })
	if len(written) == 0 || labels[0] == "" || len(slices.Compact(slices.Clone(written))) < len(written) {
		return
	}
	at, stage := s.columns[kind], ""
	for i, r := range s.rows {
		newStage := s.cell(r, "stage") != "" && s.cell(r, "stage") != stage
		stage = cmp.Or(s.cell(r, "stage"), stage)
		if labels[i] != "" || kind == "group" && newStage {
			continue
		}
		labels[i] = labels[i-1]
		if s.cell(r, "black")+s.cell(r, "result") != "" {
			s.rows[i].cells = slices.Concat(r.cells, make([]string, max(at+1-len(r.cells), 0)))
			s.rows[i].cells[at] = labels[i]
		}
	}
}

// roundLabel takes "3", "R3", "3rd round", and PGN's "3.2" for a board or a game of that round.
var roundLabel = regexp.MustCompile(`(?i)^(round|rd|rnd|r)?\.? ?(\d{1,3})(?:[.,]\d+|st|nd|rd|th)?( round)?$`)

// roundNumber reads a game's round, or gives 0.
func roundNumber(text string) int {
	m := roundLabel.FindStringSubmatch(tidyLabel(text))
	if m == nil {
		return 0
	}
	return number(m[2])
}

// roundIn reads a heading or a sheet's name, in which a number alone may be anything.
func roundIn(heading string) int {
	if m := roundLabel.FindStringSubmatch(tidyLabel(heading)); m == nil || m[1]+m[3] == "" {
		return 0
	}
	return roundNumber(heading)
}
