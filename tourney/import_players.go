package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/english"
	"chesspost/internal/suggest"
)

// roll finds an event's players as a file of games names them.
type roll struct {
	byID map[string]*Entry
	// byName is by name and by address, in lower case. byWords is by a name's words, in any order and without accents.
	byName, byWords map[string][]*Entry
	names           []string
	// nearest remembers the name that was suggested for an unknown one.
	nearest map[string]string
}

// mostSuggestions bounds the time spent on a file that belongs to another event.
const mostSuggestions = 50

func (t *eventTx) newRoll(e *event) *roll {
	r := &roll{
		byID: map[string]*Entry{}, byName: map[string][]*Entry{}, byWords: map[string][]*Entry{},
		nearest: map[string]string{},
	}
	for _, entry := range t.entries(e) {
		r.byID[lowerID(entry.ID)], r.names = entry, append(r.names, entry.Name)
		for _, name := range append(t.player(entry.Person).addresses(), strings.ToLower(entry.Name)) {
			r.byName[name] = append(r.byName[name], entry)
		}
		r.byWords[sortedWords(entry.Name)] = append(r.byWords[sortedWords(entry.Name)], entry)
	}
	return r
}

// sortedWords makes "Sample, Zoë" the same as "Zoe Sample".
func sortedWords(name string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(name, ",", " "), func(r rune) bool { return r == ' ' || r == '-' })
	for i, word := range words {
		words[i] = string(idFromName(word))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// matches returns everyone whom a name could mean.
func (r *roll) matches(name string) []*Entry {
	found := r.byName[strings.ToLower(name)]
	// An id is exact, so "ann" is not in doubt because another player is called Ann.
	if entry := r.byID[lowerID(PlayerID(name))]; entry != nil && (found == nil || string(entry.ID) == name) {
		return []*Entry{entry}
	} else if found == nil {
		return r.byWords[sortedWords(name)]
	}
	return found
}

func (r *roll) findPlayers(row *importRow) {
	if row.Players == [2]string{} && row.faults == nil {
		row.fault("import.no_players")
	}
	for side, name := range row.Players {
		if name = english.Clip(english.OneLine(name), 2*longestName); name == "" {
			continue
		}
		found, hinted := r.matches(name), r.byID[lowerID(row.IDs[side])]
		switch {
		case hinted != nil && (found == nil || slices.Contains(found, hinted)):
			row.entries[side] = hinted
		case len(found) == 1:
			row.entries[side] = found[0]
		case found == nil:
			row.fault("import.unknown_player", "Name", name, "Nearest", r.suggest(name))
		default:
			var ids []string
			for _, entry := range found {
				ids = append(ids, string(entry.ID))
			}
			row.fault("import.which_player", "Name", name, "IDs", ids)
		}
	}
	if entry := row.entries[0]; entry != nil && entry == row.entries[1] {
		row.entries[1] = nil
		row.fault("import.plays_self", "Name", entry.Name)
	}
}

func (r *roll) suggest(name string) string {
	if _, known := r.nearest[name]; !known && len(r.nearest) < mostSuggestions {
		r.nearest[name] = suggest.Nearest(name, r.names)
	}
	return r.nearest[name]
}
