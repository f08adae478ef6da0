package tourney

import (
	"time"

	"chesspost/rules"
)

// NoticeID numbers a notice within its database.
type NoticeID uint64

// Kind is a mail's X-Chesspost-Kind.
type Kind string

// The kinds of mail.
const (
	KindPrompt    Kind = "prompt"
	KindReceipt   Kind = "receipt"
	KindRefusal   Kind = "refusal"
	KindConfirm   Kind = "confirm"
	KindReminder  Kind = "reminder"
	KindResult    Kind = "result"
	KindStandings Kind = "standings"
	KindInfo      Kind = "info"
	KindDirector  Kind = "director"
	KindHeld      Kind = "held"
	KindBallot    Kind = "ballot"
	KindSolving   Kind = "solving"
	KindDigest    Kind = "digest" // a player's daily mail; the director's digest is of KindDirector
)

// Topic says what a notice tells, and so which fields of [Notice] are filled.
type Topic string

// The topics. Any notice may have Text and Quote; one about a game has Game and Event.
const (
	TopicWelcome   Topic = "welcome"   // a stage begins: Event, Games, Standings
	TopicRound     Topic = "round"     // a round or a replay begins: Title, Event, Standings
	TopicPrompt    Topic = "prompt"    // your move: Chat
	TopicReminder  Topic = "reminder"  // still your move
	TopicReceipt   Topic = "receipt"   // the last turn of Game was yours, and was played: OwnChat, Games that wait
	TopicHeld      Topic = "held"      // Trial will be played at Due unless you stop it: OwnChat, Games that wait, Code
	TopicRefusal   Topic = "refusal"   // nothing changed: Text or Illegal says why, of what Quote holds
	TopicConfirm   Topic = "confirm"   // answer "yes" to what Text and Quote describe: Code, Trial, Rival, OwnChat
	TopicResult    Topic = "result"    // Game has ended: Chat, Standings, Evidence for a loss on time
	TopicBoard     Topic = "board"     // Game as it stands, on request or after a ruling
	TopicTrial     Topic = "trial"     // what Trial would do in Game; it was not played
	TopicGames     Topic = "games"     // your Games that are being played
	TopicPGN       Topic = "pgn"       // your Games, to be attached as a file
	TopicHelp      Topic = "help"      // how to play by mail: Events open for entries
	TopicSolving   Topic = "solving"   // problems to solve: Solving
	TopicMarks     Topic = "marks"     // their solutions, and your marks: Solving, Ladder
	TopicStandings Topic = "standings" // Event, Standings
	TopicBallot    Topic = "ballot"    // please vote: Ballot
	TopicNote      Topic = "note"      // only Title, Text and Quote
	TopicAlert     Topic = "alert"     // for the director: Title, and perhaps Game or Standings
	TopicDigest    Topic = "digest"    // for the director: Status, and the Games ended and Strays since the last
	TopicProbe     Topic = "probe"     // to our own address, to prove that it still receives
	TopicDaily     Topic = "daily"     // a day's prompts, reminders and results: Parts
)

// Kind returns the kind of mail that tells a topic.
func (t Topic) Kind() Kind {
	switch t {
	case TopicPrompt, TopicReminder, TopicReceipt, TopicRefusal, TopicConfirm, TopicResult, TopicStandings,
		TopicHeld, TopicBallot:
		return Kind(t)
	case TopicAlert, TopicDigest:
		return KindDirector
	case TopicSolving:
		return KindSolving
	case TopicDaily:
		return KindDigest
	default:
		return KindInfo
	}
}

// Notice is all that is needed to write one mail or letter to one person.
type Notice struct {
	ID    NoticeID  `json:"id"`
	Topic Topic     `json:"topic"`
	To    Recipient `json:"to"`
	At    time.Time `json:"at"` // the moment as of which it speaks
	// Answer is set if it answers a mail.
	Answer bool   `json:"answer,omitempty"`
	Thread Thread `json:"thread"`
	// Optional is set if it is not about the recipient's own games, so that "unsubscribe" would have stopped it.
	Optional bool `json:"optional,omitempty"`

	// Title heads a notice whose topic does not say enough.
	Title string `json:"title,omitempty"`
	// Text is what the office has to say, a paragraph each. It may name players and moves.
	Text []string `json:"text,omitempty"`
	// Quote is somebody's own words, or moves: a refused turn, a reason, an announcement.
	Quote string `json:"quote,omitempty"`
	// Chat is what the opponent wrote beside their turn.
	Chat string `json:"chat,omitempty"`
	// OwnChat is exactly what the opponent gets, or has got, of the recipient's words.
	OwnChat string `json:"own_chat,omitempty"`
	// Lines are the recipient's own conditional moves, a line each, as in "if 2... Nc6 then 3. Bb5".
	Lines []string `json:"lines,omitempty"`
	// Code must appear in a request to confirm, for mail programs that drop References.
	Code string `json:"code,omitempty"`
	// Link shows Game on the web. In a note, it signs the recipient in.
	// In an alert or a digest, it leads to the console.
	Link string `json:"link,omitempty"`

	Event *Event `json:"event,omitempty"`
	// Game's Deadline in a prompt is the one that holds if the prompt is sent at once.
	Game *Game `json:"game,omitempty"`
	// Side is the recipient's side in Game, or nil if they do not play in it.
	Side      *rules.Color   `json:"side,omitempty"`
	Illegal   *rules.Refusal `json:"illegal,omitempty"`
	Trial     []string       `json:"trial,omitempty"` // a legal turn, in SAN
	Rival     []string       `json:"rival,omitempty"` // another turn that the mail could have meant
	Due       time.Time      `json:"due,omitzero"`    // when a held turn will be played; zero if not until play resumes
	Strays    []Stray        `json:"strays,omitempty"`
	Evidence  *Evidence      `json:"evidence,omitempty"`
	Standings *Standings     `json:"standings,omitempty"`
	Games     []Game         `json:"games,omitempty"`
	Events    []Event        `json:"events,omitempty"`
	Status    *Status        `json:"status,omitempty"`
	Ballot    *Ballot        `json:"ballot,omitempty"`
	// Solving is as the recipient may see it.
	Solving *Solving `json:"solving,omitempty"`
	Ladder  []Rung   `json:"ladder,omitempty"`
	// Adjudicate is set on an alert whose reader may be told whether the player to move has a mate.
	Adjudicate bool `json:"adjudicate,omitempty"`
	// InPlay is set on the last of a player's [Office.Letters]: all their games that are being played, as they stand.
	InPlay []Game `json:"in_play,omitempty"`
	// Parts are the notices of a mail about several games, which has nothing else to tell.
	// Unless it is of TopicDaily, they answer one mail and have its topic.
	Parts []Notice `json:"parts,omitempty"`
	// NoChallenges is that of [Options], so that a guide need not offer the command.
	NoChallenges bool `json:"no_challenges,omitempty"`

	// erasures is officeState.Erasures as it was when the notice was put together.
	erasures int
	// signIn is set if it is to get a sign-in link.
	signIn bool
}

// Stray is a stranger's mail that got no answer.
type Stray struct {
	Arrived time.Time `json:"arrived"`
	From    string    `json:"from"`
	Subject string    `json:"subject"`
}

// Recipient is the one person whom a notice is for.
type Recipient struct {
	// Person is empty for a director, a subscriber or a stranger.
	Person   PlayerID `json:"person,omitempty"`
	Name     string   `json:"name,omitempty"`
	Email    string   `json:"email,omitempty"`
	Postal   string   `json:"postal,omitempty"`
	TimeZone string   `json:"time_zone"` // for time.LoadLocation
	// Language is that of their piece letters, and MailLanguage that in which they are written to.
	Language     rules.Language `json:"language,omitempty"`
	MailLanguage rules.Language `json:"mail_language,omitempty"`
	// BoardInWords is set for someone who wants no diagrams.
	BoardInWords bool `json:"board_in_words,omitempty"`
	// SharesAddress is set if Email is someone else's too, so that a mail must say whom it is for.
	SharesAddress bool `json:"shares_address,omitempty"`
}

// Spelling returns the language in whose piece letters the recipient is shown moves.
func (r Recipient) Spelling() rules.Language { return spelling(r.Language, r.MailLanguage) }

// Thread holds what ties a mail to its conversation, and lets a reply prove itself.
// The ids are without angle brackets.
type Thread struct {
	MessageID  string   `json:"message_id,omitempty"`
	InReplyTo  string   `json:"in_reply_to,omitempty"`
	References []string `json:"references,omitempty"`
	// Tag, such as "[#12-k3j9x2m4qa]", must end the subject if it is set.
	Tag string `json:"tag,omitempty"`
	// GameFirst is set if the subject leads with the game and the opponent. An older game keeps the subject it had.
	GameFirst bool `json:"game_first,omitempty"`
	// ReplyTo, if set, is the person whose letter is passed on, and whom Reply must reach.
	ReplyTo string `json:"reply_to,omitempty"`
}

// Evidence is what a loss on time rests on.
type Evidence struct {
	Prompted  time.Time   `json:"prompted"`
	Reminders []time.Time `json:"reminders,omitempty"`
	// Allowance is the time that the turn was allowed, with any extension and reserve.
	Allowance time.Duration `json:"allowance"`
	// ByBank is set if the time bank had made that less than the usual time for a turn.
	ByBank bool `json:"by_bank,omitempty"`
	// GivenBack is the time added for outages, leave, pauses and refusals.
	GivenBack time.Duration `json:"given_back,omitempty"`
	Expired   time.Time     `json:"expired"`
	// LastRead is when the mailbox was last read, and Receiving when it last proved that it receives.
	LastRead  time.Time `json:"last_read"`
	Receiving time.Time `json:"receiving"`
}
