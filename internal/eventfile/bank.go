package eventfile

import (
	"strconv"
	"time"

	"chesspost/tourney"
)

type timeBank struct {
	Start time.Duration `yaml:"start"`
	Turns int           `yaml:"turns"`
	Then  time.Duration `yaml:"then"`
	Every int           `yaml:"every"`
}

// CanBeOff lets an event refuse the bank of the config's defaults.
func (timeBank) CanBeOff() {}

func (in *section) timeBank(b timeBank) tourney.TimeBank {
	if b.Start == 0 && in.has("time_bank.start") {
		in.faultf("time_bank.start", "a bank must start with some time, such as 50d; for no bank, write time_bank: off")
	}
	if b.Then > 0 && !in.has("time_bank.every") {
		b.Every = 1
	}
	if b.Then > 0 && !in.has("time_bank.turns") {
		b.Turns = b.Every
	}
	return tourney.TimeBank(b)
}

func formatBank(b tourney.TimeBank) string {
	var m mapping
	m.add("start", length(b.Start))
	m.add("turns", ifSet(b.Turns, strconv.Itoa))
	m.add("then", ifSet(b.Then, length))
	m.add("every", ifSet(b.Every, strconv.Itoa))
	return m.item()
}
