package rules

func sting() Variant {
	return chess().as("Sting", Definition{
		Key: "sting", Name: "Sting Chess", Men: map[string]ManDefinition{"K": {Moves: "KgQ"}},
		Rules: "The hop is the grasshopper's move. It gives check too, so one king can check the other.",
	}, "The king also moves, captures and checks as a grasshopper.")
}
