package cli

import (
	"fmt"
	"time"

	"chesspost/internal/msg"
	"chesspost/internal/span"
	"chesspost/rules"
	"chesspost/tourney"
)

// timeBankJSON has the keys of time_bank in a tournament file.
type timeBankJSON struct {
	Start span.Span `json:"start"`
	Turns int       `json:"turns"`
	Then  span.Span `json:"then"`
	Every int       `json:"every"`
}

func describeBank(b tourney.TimeBank) *timeBankJSON {
	if b == (tourney.TimeBank{}) {
		return nil
	}
	return &timeBankJSON{span.Span(b.Start), b.Turns, span.Span(b.Then), b.Every}
}

func (b *timeBankJSON) terms() string {
	if b == nil {
		return ""
	}
	return tourney.TimeBank{Start: b.Start.Duration(), Turns: b.Turns, Then: b.Then.Duration(), Every: b.Every}.String()
}

// banksJSON is the time that each player of a game has left.
type banksJSON struct {
	White span.Span `json:"white"`
	Black span.Span `json:"black"`
}

func describeBanks(b *tourney.Banks) *banksJSON {
	if b == nil {
		return nil
	}
	left := func(side rules.Color) span.Span { return span.Span(b.Left[side].Round(time.Second)) }
	return &banksJSON{left(rules.White), left(rules.Black)}
}

func (b *banksJSON) words() string {
	if b == nil {
		return ""
	}
	return fmt.Sprintf("White %s, Black %s", msg.English.Span(b.White.Duration()), msg.English.Span(b.Black.Duration()))
}
