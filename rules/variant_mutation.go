package rules

func mutationChess() Variant {
	v := chess().as("Mutation", Definition{
		Key: "mutation", Name: "Mutation Chess", Conditions: []string{"mutation"},
	}, "A man that captures becomes the kind that it took.")
	v.series = &seriesGame{referee: "mutation-progressive", mutation: true}
	return v
}

func mutationProgressive() Variant {
	v := progressive().as("Progressive Mutation", Definition{
		Key: "mutation-progressive", Name: "Progressive Mutation Chess", Conditions: []string{"mutation"},
	}, "Mutation Chess played in Progressive series.")
	v.series = &seriesGame{referee: "mutation-progressive", mutation: true}
	return v
}
