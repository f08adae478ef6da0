id: next
question: What shall we play next?
choices: [Alice, Circe]
closes: 2999-12-31
