package tourney

import (
	"slices"
	"sort"
	"time"

	"chesspost/rules"
)

// Context is what the office knows that helps to read a mail.
type Context struct {
	// Position is where the mail's game stands, whoever is to move and even if it has ended.
	// It is nil if the mail is about no known game; a Message that then names a game is read
	// again with that game's context.
	Position *rules.Position
	// Turns are the turns played so far, in SAN.
	Turns [][]string
	// Conditionals is set if the game's event allows conditional moves, and Waiting if the sender's opponent is to
	// move.
	Conditionals, Waiting bool
	// Language is the sender's setting for piece letters, and MailLanguage the language in which we write to them.
	Language, MailLanguage rules.Language
	// Name is the sender's registered name, if they have one.
	Name string
	// Sharers are the names of the people who share the mail's address, if several do.
	Sharers []string
	// Sent holds the plain text of those of our mails that this one may quote.
	Sent []string
	// Subject is the subject that we gave the mail being answered, if it is known.
	Subject string
	// Director is set if the sender may give rulings. Otherwise their words are chat.
	Director bool
	// Arrived is when the mail arrived, in the sender's time zone.
	Arrived time.Time
	// WantsTyped asks for Message.Typed, as the mail may hold a vote or solutions.
	WantsTyped bool
	// Without are the typed lines that are a vote or solutions. Only Message.Words has them.
	Without []string
	// NamesInChallenge, if set, reports what the words after [Challenge] name, which tells that command from chat.
	NamesInChallenge func(words string) (member, variant bool) `json:"-"`
}

// Message is what the sender of a mail asked for.
type Message struct {
	// Game is the game that the sender named ("game 12"), or 0.
	Game GameID
	// Turn is the turn as it was typed, with its number if it had one, ready for
	// rules.Position.Play. It may be illegal, misspelt or wrongly numbered: the referee
	// explains that. With no Position to read it by, it is any line that looks like moves.
	Turn string
	// Numbered is set if Turn begins with a turn number.
	Numbered bool
	// Worded is set if Turn came with anything but the score so far, commands, the sender's name and a signature.
	Worded bool
	// Question is set, in place of Turn, when the mail may hold a move or a command but
	// playing it would be a guess. It says why, in a player's words, and what to send.
	Question string
	// Unclear holds the sender's lines that Question is about.
	Unclear string
	// Proposal goes with Question. It is the legal turn that the sender most likely meant, in English
	// letters, and Rival is another that the mail holds or can be read as.
	Proposal, Rival string
	// Hint is a command that was not given, but was misspelt or spoken of in a sentence.
	Hint Command
	// Try is the turn that followed "try".
	Try string
	// Commands are the commands that stood alone on a line, each once, in order.
	Commands []Command
	// Event is what followed "enter", "standings" or "withdraw": an event's id or name.
	Event string
	// Name is what followed "name" in a mail that enters an event, or the one of Context.Sharers whom it means.
	Name string
	// Language, Letters and TimeZone are what followed [SetLanguage], [SetLetters] and [SetTimeZone], as typed.
	Language, Letters, TimeZone string
	// WrittenIn is the language of the mail's command words, if they show one. A stranger is answered in it.
	WrittenIn rules.Language
	// Challenges are the words that followed each [Challenge].
	Challenges []string
	// From and To are the first and last days of the leave asked for by [AskLeave].
	From, To Date
	// Ruling is a director's ruling. Its Game may be 0, for the mail's own game.
	Ruling *Ruling
	// Conditional is set if a line such as "if Nc6 then Bb5" was left out.
	Conditional bool
	// Lines are the legal conditional lines, from the position after Turn or Proposal, or from Context.Position for
	// a sender who is waiting. Each has the opponent's turn or [AnyTurn], then the answer, and so on, in English
	// letters. LineFaults say why others are not among them, or what was assumed.
	Lines      [][]string
	LineFaults []string
	// Chat is the rest of what was typed, fit to pass on to the opponent.
	Chat string
	// Withheld is what was left out of Chat because it names a later move.
	Withheld string
	// ForDirector is what was left out of Chat because it is addressed to the director.
	ForDirector string
	// Unplaced is what Chat lacks though a person may be meant to read it: sentences below the sender's name,
	// and those that give an address.
	Unplaced string
	// Words is all that was typed, without quotes, for a person to read.
	Words string
	// Typed is Words line by line, with an empty line between paragraphs, if Context.WantsTyped is set.
	Typed []TypedLine
}

// TypedLine is a line of a mail that is not known to be quoted.
type TypedLine struct {
	Text string
	// InSubject is set on what the sender added to the subject, or on the whole of one that is their own.
	InSubject bool
	// InQuote is set inside a quote, or below one without quote marks, where a mail program may have added it.
	InQuote bool
	// InSignature is set on what looks like the sender's name or a closing phrase, and on all below that.
	InSignature bool
}

// Has reports whether the message holds a command.
func (m Message) Has(c Command) bool { return slices.Contains(m.Commands, c) }

// Command is a word that stands alone on a line of a mail.
type Command string

// The commands that a mail can hold.
const (
	Resign       Command = "resign"
	OfferDraw    Command = "draw"
	Claim        Command = "claim"
	AskBoard     Command = "board"
	AskGames     Command = "games"
	AskPGN       Command = "pgn"
	AskSignIn    Command = "sign in"
	AskStandings Command = "standings"
	AskLeave     Command = "leave"
	AskWithdraw  Command = "withdraw"
	AskDirector  Command = "director"
	AskHelp      Command = "help"
	Enter        Command = "enter"
	Yes          Command = "yes"
	No           Command = "no"
	Undo         Command = "undo"
	Challenge    Command = "challenge"
	// Say is followed by the first words of Message.Chat.
	Say              Command = "say"
	BoardInWords     Command = "board words"
	BoardAsPicture   Command = "board picture"
	Unsubscribe      Command = "unsubscribe"
	Subscribe        Command = "subscribe"
	ReceiptsOff      Command = "receipts off"
	ReceiptsOn       Command = "receipts on"
	MailDaily        Command = "mail daily"
	MailEach         Command = "mail each"
	SetLanguage      Command = "language"
	SetLetters       Command = "letters"
	SetTimeZone      Command = "time zone"
	AskEndOfLeave    Command = "cancel leave"
	CancelConditions Command = "cancel conditions"
)

// Date is a day of the calendar, written 2027-01-21. The empty Date is no date.
type Date string

// DateOf returns the day on which t falls in its own time zone.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Start returns the first moment of the day in a time zone. That is not always midnight,
// which a change of the clocks can skip or repeat.
func (d Date) Start(zone *time.Location) (time.Time, error) {
	date, err := d.inUTC()
	if err != nil {
		return time.Time{}, err
	}
	return startOfDay(date, zone), nil
}

// inUTC returns the day's midnight in UTC, where all days are equally long and so can be counted.
func (d Date) inUTC() (time.Time, error) { return time.Parse(time.DateOnly, string(d)) }

// dateIn returns the day on which a moment falls in a time zone, as [Date.inUTC] gives it.
func dateIn(at time.Time, zone *time.Location) time.Time {
	year, month, dayOfMonth := at.In(zone).Date()
	return time.Date(year, month, dayOfMonth, 0, 0, 0, 0, time.UTC)
}

// startOfDay finds the first second at which a time zone has reached a date. No zone is a whole day from UTC.
func startOfDay(date time.Time, zone *time.Location) time.Time {
	second := func(n int) time.Time { return date.Add(time.Duration(n)*time.Second - day) }
	first := sort.Search(int(2*day/time.Second), func(n int) bool { return !dateIn(second(n), zone).Before(date) })
	return second(first).In(zone)
}
