package tourney

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/clock"
)

// importStage is a stage as the imported games show it.
type importStage struct {
	index int
	rows  []*importRow
	draw  Draw
	// groups and groupOf are filled by findGroups.
	groups  []group
	groupOf map[*Entry]*group

	namer *startNamer
	// only is the start of every game, if the event's settings allow no other.
	only  *DrawnStart
	named map[string]DrawnStart
}

// name names a position, once for all the games that begin from it.
func (s *importStage) name(position *rules.Position) DrawnStart {
	if _, known := s.named[position.State()]; !known {
		s.named[position.State()] = s.namer.find(position)
	}
	return s.named[position.State()]
}

func (im *importing) isLast(stage *importStage) bool { return stage.index == len(im.stages)-1 }

func (im *importing) endDate() time.Time {
	return clock.Soonest(im.event.plan(len(im.stages)-1).Ends, im.event.Settings.Ends)
}

func (im *importing) overdue() bool { return im.due(im.endDate()) }

// closed reports whether it is too late for new games in a stage.
func (im *importing) closed(stage *importStage) bool { return !im.isLast(stage) || im.overdue() }

// findStages gives each row its stage, and lists the stages up to the last that has any.
func (im *importing) findStages() error {
	var names []string
	for _, plan := range im.event.Settings.plans() {
		names = append(names, plan.Name)
	}
	find := func(name string) int {
		return slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, english.OneLine(name)) })
	}
	oneName := !slices.ContainsFunc(im.rows, func(row *importRow) bool { return row.Stage != im.rows[0].Stage })
	for _, row := range im.rows {
		index := find(row.Stage)
		switch number, err := strconv.Atoi(row.Stage); {
		case index >= 0:
		case err == nil && number >= 1 && number <= len(names):
			index = number - 1
		case row.Stage == "" || oneName && len(names) == 1:
			index = 0
		default:
			row.fault("import.unknown_stage", "Stage", english.Clip(row.Stage, longestName), "Stages", names)
			continue
		}
		for len(im.stages) <= index {
			if err := im.addStage(); err != nil {
				return err
			}
		}
		row.stage = im.stages[index]
		row.stage.rows = append(row.stage.rows, row)
	}
	return nil
}

func (im *importing) addStage() (err error) {
	stage := &importStage{index: len(im.stages), named: map[string]DrawnStart{}, groupOf: map[*Entry]*group{}}
	stage.draw = im.event.Settings.newDraw(stage.index)
	if stage.namer, err = stage.draw.startNamer(); err != nil {
		return err
	}
	own, err := stage.draw.ownStarts()
	if event := stage.namer.event; len(own) == 1 {
		stage.only = &own[0]
	} else if len(own) == 0 && !event.Drawn() {
		stage.only = new(stage.namer.named(event.Nth(0)))
	}
	im.stages = append(im.stages, stage)
	return err
}

// findGroups puts a stage's players in their groups, and checks how often they meet.
func (im *importing) findGroups(stage *importStage) {
	if stage.rows == nil {
		im.faults = append(im.faults, msg.New("import.stage_missing", "Stage", stage.draw.StageName))
		return
	}
	if stage.draw.Format == Knockout {
		im.faults = append(im.faults, msg.New("import.knockout", "Stage", stage.draw.StageName))
		return
	}
	members, names := im.membersOf(stage), im.nameGroups(stage)
	if stage.draw.Format == Swiss { // its order is that of its seeds
		slices.SortStableFunc(members, func(a, b *Entry) int { return cmp.Compare(b.Rating, a.Rating) })
	}
	field, people := make([]DrawEntry, len(members)), map[PlayerID]*Entry{}
	for i, entry := range members {
		field[i], people[entry.ID] = DrawEntry{ID: entry.ID, Rating: entry.Rating, Group: names[entry]}, entry
	}
	if !im.fillGroups(stage, field) {
		return
	}
	stage.draw.Players, stage.draw.Groups = field, ownGroups(field)
	stage.groups = make([]group, len(stage.draw.Groups))
	for i, drawn := range stage.draw.Groups {
		stage.groups[i] = group{Name: drawn.Name, event: im.event, stage: stage.index, index: i}
		for _, id := range drawn.Players {
			stage.groups[i].Players = append(stage.groups[i].Players, people[id].Person)
			stage.groupOf[people[id]] = &stage.groups[i]
		}
	}
	if stage.draw.Format == Swiss {
		im.checkRounds(stage)
	} else {
		im.checkMeetings(stage)
	}
}

// membersOf returns those whom a stage's rows name. The first stage also has every entrant whom no row names.
func (im *importing) membersOf(stage *importStage) []*Entry {
	named, inStage := map[*Entry]bool{}, map[*Entry]bool{}
	for _, row := range im.rows {
		for _, entry := range row.entries {
			named[entry], inStage[entry] = true, inStage[entry] || row.stage == stage
		}
	}
	return slices.DeleteFunc(im.entries(im.event), func(entry *Entry) bool {
		return !inStage[entry] && (stage.index > 0 || named[entry])
	})
}

// nameGroups finds each player's group: from their entry, from their rows, or from their opponents.
func (im *importing) nameGroups(stage *importStage) map[*Entry]string {
	names, spelling := map[*Entry]string{}, groupNames{}
	for _, entry := range im.entries(im.event) {
		if stage.index == 0 {
			names[entry] = spelling.of(entry.Group)
		}
	}
	opponents := map[*Entry][]*Entry{}
	for _, row := range stage.rows {
		name := spelling.of(row.Group)
		for side, entry := range row.entries {
			if entry == nil {
				continue
			}
			if names[entry] = cmp.Or(names[entry], name); name != "" && names[entry] != name {
				row.fault("import.two_groups", "Name", entry.Name, "Group", name, "Other", names[entry])
			} else if opponent := row.entries[1-side]; opponent != nil && name == "" {
				opponents[entry] = append(opponents[entry], opponent)
			}
		}
	}
	var spread func(*Entry)
	spread = func(from *Entry) {
		for _, opponent := range opponents[from] {
			if names[opponent] == "" && names[from] != "" {
				names[opponent] = names[from]
				spread(opponent)
			}
		}
	}
	for _, entry := range im.entries(im.event) {
		spread(entry)
	}
	for _, row := range stage.rows {
		white, black := row.entries[rules.White], row.entries[rules.Black]
		if row.Group == "" && white != nil && black != nil && names[white] != names[black] {
			row.fault("import.across_groups",
				"White", white.Name, "Group", names[white], "Black", black.Name, "Other", names[black])
		}
	}
	return names
}

// fillGroups gives those who have no group the stage's only one. It reports whether the groups are then sound.
func (im *importing) fillGroups(stage *importStage, field []DrawEntry) bool {
	groups, name, before := ownGroups(field), stage.draw.StageName, len(im.faults)
	divided := stage.draw.GroupSize > 0 && len(field) > stage.draw.GroupSize
	if divided && groups == nil {
		im.faults = append(im.faults, msg.New("import.needs_groups", "Stage", name, "Size", stage.draw.GroupSize))
		return false
	}
	for i, player := range field {
		switch {
		case player.Group != "":
		case groups == nil:
			field[i].Group = "A"
		case len(groups) == 1 && !divided:
			field[i].Group = groups[0].Name
		default:
			im.faults = append(im.faults, msg.New("import.no_group", "ID", player.ID, "Stage", name))
		}
	}
	// Whoever is left alone by a fault in a row is no further fault.
	unsound := slices.ContainsFunc(stage.rows, func(row *importRow) bool { return row.faults != nil })
	fault, faulty := errors.AsType[*FieldError](stage.draw.checkOwnGroups(field))
	if faulty && len(im.faults) == before && !unsound {
		im.faults = append(im.faults, msg.New("import.in_stage", "Stage", name, "Why", fault.Problem))
	}
	return !faulty
}

// checkMeetings settles how often each group's players meet, and finds the games beyond that.
func (im *importing) checkMeetings(stage *importStage) {
	type pair [2]PlayerID
	met, gone := map[*group]map[pair][]*importRow{}, map[PlayerID]bool{}
	for _, row := range stage.rows {
		for side, entry := range row.entries {
			if entry != nil && row.Withdrew[side] {
				gone[entry.Person] = true
			}
		}
		white, black := row.entries[rules.White], row.entries[rules.Black]
		if gr := stage.groupOf[white]; gr != nil && gr == stage.groupOf[black] {
			if met[gr] == nil {
				met[gr] = map[pair][]*importRow{}
			}
			key := pair{min(white.Person, black.Person), max(white.Person, black.Person)}
			met[gr][key] = append(met[gr][key], row)
		}
	}
	for i := range stage.groups {
		gr := &stage.groups[i]
		fewest, most := len(stage.rows), 0
		for j, p := range gr.Players {
			for _, q := range gr.Players[:j] {
				count := len(met[gr][pair{min(p, q), max(p, q)}])
				most = max(most, count)
				if !gone[p] && !gone[q] {
					fewest = min(fewest, count)
				}
			}
		}
		gr.Cycles = gr.cycles()
		// Where the event leaves it open, games that make whole cycles say how many there were.
		whole := fewest >= most || im.closed(stage) && most == 1
		if stage.draw.Cycles == 0 && whole && most != gr.Cycles && (most == 1 || most == 2) {
			gr.Cycles = most
			im.warn("import.cycles", "Stage", stage.draw.StageName, "Group", gr.Name, "Count", most)
		}
		for _, rows := range met[gr] {
			for _, row := range rows[min(len(rows), gr.Cycles):] {
				row.fault("import.met_already", "Count", gr.Cycles, "First", rows[0].Place)
			}
		}
	}
}
