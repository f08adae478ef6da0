package rules

func chancellorChess() Variant {
	return chess().as("Chancellor", Definition{
		Key: "chancellor", Name: "Chancellor Chess", Men: map[string]ManDefinition{"C": {"chancellor", "RN"}},
		FEN: "rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1", Castling: []string{"c", "g"},
	}, "rules.variant.chancellor_name", "rules.variant.chancellor_summary")
}
