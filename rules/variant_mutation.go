package rules

func mutationChess() Variant {
	v := chess().as("Mutation", Definition{
		Key: "mutation", Name: "Mutation Chess", Conditions: []string{"mutation"},
	}, "rules.variant.mutation_name", "rules.variant.mutation_summary")
	v.series = &seriesGame{referee: "mutation-progressive", mutation: true}
	return v
}

func mutationProgressive() Variant {
	v := progressive().as("Progressive Mutation", Definition{
		Key: "mutation-progressive", Name: "Progressive Mutation Chess", Conditions: []string{"mutation"},
	}, "rules.variant.mutation_progressive_name", "rules.variant.mutation_progressive_summary")
	v.series = &seriesGame{referee: "mutation-progressive", mutation: true}
	return v
}
