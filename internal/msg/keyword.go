package msg

// Keyword is a word or phrase that does something at the start of a line in a reply. The reader of replies acts on
// keywords, and the writer of our own mail keeps them from beginning a line, since a reply may quote it unmarked.
type Keyword struct {
	// Command names the tourney.Command that the keyword gives.
	Command string
	// Action names the tourney.Action of the ruling that it gives.
	Action string
	// TakesArgument is set if it also counts when other words follow.
	TakesArgument bool
}

// The keywords whose argument has a syntax of its own, such as moves or dates.
const (
	KeywordTry    = "try"
	KeywordSay    = "say"
	KeywordLeave  = "leave"
	KeywordName   = "name"
	KeywordReason = "reason"

	KeywordChallenge = "challenge"
)

// KeywordOf looks up a phrase in lower case. It returns the zero Keyword for any other words.
func KeywordOf(phrase string) Keyword {
	switch phrase {
	case "resign", "resigns", "i resign":
		return Keyword{Command: "resign"}
	case "yes", "ja", "oui", "sí", "sì", "si", "sim", "tak", "ano", "igen", "kyllä", "да", "confirm", "i confirm",
		"yes confirm", "yes confirmed", "yes i confirm", "yes i do", "yes resign", "yes i resign", "yes play it",
		"yes that's right", "yes it was me":
		return Keyword{Command: "yes"}
	case "no", "nein", "non", "нет":
		return Keyword{Command: "no"}
	case "draw", "claim", "board", "games", "director", "help", "undo", "board words", "board picture", "subscribe":
		return Keyword{Command: phrase}
	case "pgn", "receipts off", "receipts on", "mail daily", "mail each":
		return Keyword{Command: phrase}
	case "receipt off", "no receipts":
		return Keyword{Command: "receipts off"}
	case "sign in", "signin", "log in", "login":
		return Keyword{Command: "sign in"}
	case "daily mail":
		return Keyword{Command: "mail daily"}
	case "cancel conditions", "cancel condition", "cancel conditionals", "cancel conditional", "cancel my conditions",
		"cancel my conditionals", "cancel conditional moves", "cancel my conditional moves", "cancel all conditions":
		return Keyword{Command: "cancel conditions"}
	case "unsubscribe", "unsubscribe me":
		return Keyword{Command: "unsubscribe"}
	case "enter", "standings", "withdraw":
		return Keyword{Command: phrase, TakesArgument: true}
	case "void", "annul", "pause", "resume", "reinstate":
		return Keyword{Action: phrase}
	case "result", "provisional", "takeback", "extend":
		return Keyword{Action: phrase, TakesArgument: true}
	case KeywordTry, KeywordSay, KeywordLeave, KeywordName, KeywordReason, KeywordChallenge,
		"language", "time zone", "timezone":
		return Keyword{TakesArgument: true}
	}
	return Keyword{}
}
