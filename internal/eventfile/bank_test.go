package eventfile

import (
	"testing"
	"time"

	"chesspost/tourney"
)

func TestTimeBanks(t *testing.T) {
	read := func(bank string) (*File, error) {
		const head = "id: cup\nname: Cup\nvariant: chess\ntime_bank: "
		return readChecked(writeFile(t, t.TempDir(), "cup.yaml", head+bank), time.UTC)
	}
	for text, want := range map[string]tourney.TimeBank{
		"{start: 50d, turns: 5, then: 10d}":        {Start: 50 * day, Turns: 5, Then: 10 * day, Every: 1},
		"\n  start: 50d\n  then: 50d\n  every: 10": {Start: 50 * day, Turns: 10, Then: 50 * day, Every: 10},
		"{start: 90d}": {Start: 90 * day},
		"off":          {},
	} {
		if file, err := read(text); err != nil || file.Settings.TimeBank != want {
			t.Errorf("%s is read as %+v, %v", text, file, err)
		}
	}
	for text, mention := range map[string]string{
		"50d": `such as "start: ..."`, "{start: 0}": "time_bank: off", "{then: 1d}": "time_bank.start",
		"{start: 50d, turns: 10}": "time_bank.then", "{start: 5d, then: 1d, turns: 2, every: 0}": "time_bank.every",
		"{start: 5d, then: 1d, every: -1}": "time_bank.every", "{start: 5d, then: 1d, turns: 0}": "time_bank.turns",
		"{start: 50d, moves: 10}": `unknown key "moves"`,
	} {
		_, err := read(text)
		wantError(t, err, "line 4", mention)
	}
}
