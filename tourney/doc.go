// Package tourney is the tournament office: events, players, games, clocks and standings.
//
// An [Office] is the only writer of state. A director's [Request] and a player's [Mail]
// each take effect in one transaction, together with their journal entries and the
// notices that they cause. A refusal is an outcome, not an error. The office never reads
// the clock or the network: time is passed in, and a [Notice] only says who must be told what.
package tourney

import "strconv"

// EventID names an event, as its tournament file does.
type EventID string

// PlayerID names a player.
type PlayerID string

// GameID numbers a game within its database, from 1. It is written as a string of digits.
type GameID uint64

// ParseGameID reads a game's number, with or without a leading "#".
func ParseGameID(text string) (GameID, bool) {
	if text != "" && text[0] == '#' {
		text = text[1:]
	}
	n, err := strconv.ParseUint(text, 10, 64)
	return GameID(n), err == nil && n > 0
}

// String returns the game's number.
func (id GameID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the game's number.
func (id GameID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (id *GameID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*id = GameID(n)
	return err
}
