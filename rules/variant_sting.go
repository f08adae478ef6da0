package rules

import "chesspost/internal/msg"

func sting() Variant {
	v := chess().as("Sting", Definition{
		Key: "sting", Name: "Sting Chess", Men: map[string]ManDefinition{"K": {Moves: "KgQ"}},
	}, "rules.variant.sting_name", "rules.variant.sting_summary")
	v.ownRules = []msg.Message{msg.New("rules.sting.hop")}
	return v
}
