package tourney

import (
	"time"

	"chesspost/tourney/internal/clock"
	"chesspost/tourney/internal/outbox"
	"chesspost/tourney/internal/store"
	"chesspost/tourney/internal/token"
)

// table is a [store.Table] of any type of record.
type table interface {
	Name() string
	Faults(*store.Tx) []string
	Revise(*store.Tx, func(store.Key, any) (changed, keep bool))
}

var allTables []table

func newTable[T any](name string) store.Table[T] {
	t := store.NewTable[T](name)
	allTables = append(allTables, t)
	return t
}

// The tables, and the keys of their records. Their names and JSON fields are the stored
// format, as are those of the exported types that they hold: add to them, but change none.
var (
	stateTable   = newTable[officeState]("desk")     // stateKey
	eventTable   = newTable[event]("events")         // event
	entryTable   = newTable[Entry]("entries")        // event, person
	drawTable    = newTable[Draw]("draws")           // event, stage
	groupTable   = newTable[group]("groups")         // event, stage, group
	playerTable  = newTable[Player]("players")       // person
	gameTable    = newTable[game]("games")           // game
	journalTable = newTable[journalEntry]("journal") // game, sequence
	outageTable  = newTable[clock.Stop]("outages")   // its end
	letterTable  = newTable[notice]("letters")       // notice
	sentTable    = newTable[sentMail]("sent")        // nonce, which begins with its time
	recentTable  = newTable[recentMail]("recent")    // when it was sent, nonce
	seenTable    = newTable[int64]("seen")           // fingerprint of a mail or of words: arrival in Unix seconds
	cursorTable  = newTable[Cursor]("cursors")       // folder
	pendingTable = newTable[pending]("pending")      // code
	keptTable    = newTable[Mail]("early")           // game, sequence: mail that runs ahead of its game
	strayTable   = newTable[Stray]("strays")         // sequence: mail that nobody has read, until the next digest
	wroteTable   = newTable[time.Time]("wrote")      // person: when their last words for the director arrived
	// erasedTable has the keyed hash of an address whose owner has lately been forgotten: when that was.
	erasedTable = newTable[time.Time]("erased")

	unsubscribedTable = newTable[time.Time]("unsubscribed") // address of a subscriber who is no member: since when

	editionTable = newTable[uint64]("editions")  // event: the Edition in which it last changed by more than a move
	inboxTable   = newTable[openLetter]("inbox") // its number

	gatheringTable = newTable[gathering]("gathered") // person

	linkTable    = newTable[pass]("sign-in-links") // hash of its secret
	sessionTable = newTable[pass]("sessions")      // hash of its secret

	circularTable     = newTable[circular]("circulars")           // kind, id
	circularCopyTable = newTable[circularCopy]("circular-copies") // a member's tag
	notesTable        = newTable[gameNotes]("notes")              // game

	ballotTable  = newTable[ballotPaper]("ballots") // circular
	voteTable    = newTable[castVote]("votes")      // circular, person
	problemTable = newTable[problemSet]("problems") // circular
	sheetTable   = newTable[solverSheet]("sheets")  // circular, person

	chatTable = newTable[conversation]("chat") // game
	// endedIndex holds no GameID, or forgetting a person would take their games from their opponents' lists.
	endedIndex = newTable[struct{}]("ended") // person, game

	limits    = outbox.Limits{Table: newTable[[]time.Time]("limits")}
	mailQueue = outbox.Queue[NoticeID, notice]{
		Mails: newTable[notice]("outbox"), Urgent: newTable[NoticeID]("prompts"), Sent: newTable[int]("quota"),
		SentOptional: newTable[int]("optional-quota"),
	}

	// Indexes, so that no request reads all games.
	addressIndex = newTable[PlayerID]("by-address") // address: the first who has it
	sharerIndex  = newTable[[]PlayerID]("sharers")  // address: any others
	slotIndex    = newTable[token.Code]("by-slot")  // slot: the code of its pending request
	groupIndex   = newTable[GameID]("by-group")     // event, stage, group, game
	runningIndex = newTable[GameID]("running")      // event, game
	playingIndex = newTable[GameID]("playing")      // person, game
	dueIndex     = newTable[GameID]("due")          // person, game: those in which they are to move
	heldIndex    = newTable[GameID]("held")         // game
	bouncedIndex = newTable[GameID]("bounced")      // person, game
	timerIndex   = newTable[timer]("timers")        // moment, game or event or circular
	closeIndex   = newTable[circularRef]("closes")  // moment, circular
	dailyIndex   = newTable[PlayerID]("daily")      // moment, person: when their gathered mail is due
)

const stateKey store.Key = "desk"

func entryKey(e EventID, p PlayerID) store.Key     { return store.Text(e) + store.Text(p) }
func playerGameKey(p PlayerID, g GameID) store.Key { return store.Text(p) + store.Number(g) }
func stageKey(e EventID, stage int) store.Key      { return store.Text(e) + store.Number(stage) }
func groupKey(e EventID, stage, group int) store.Key {
	return stageKey(e, stage) + store.Number(group)
}

// officeState is what the office knows of itself and its mailbox.
type officeState struct {
	clock.Service
	Secret token.Signer `json:"secret"`
	// Edition rises whenever something changes that could be published.
	Edition uint64 `json:"edition"`
	Probe   *probe `json:"probe,omitempty"`
	// ProbesVanish is set once other mail has overtaken a missing probe, until one arrives.
	ProbesVanish bool `json:"probes_vanish,omitempty"`
	// Unproven is when the latest probe was queued that was lost or late, unless players have been prompted since.
	Unproven time.Time `json:"unproven,omitzero"`
	// DailyCap is the one under which mail was last sent.
	DailyCap int `json:"daily_cap,omitempty"`
	// Shortest is shortestAllowance, kept for a day or until an event changes, so that a sweep need not read them all.
	Shortest *time.Duration `json:"shortest,omitempty"`
	// Mailbox is the one that was last read.
	Mailbox mailbox `json:"mailbox,omitzero"`
	// Restored lists the games of a restored backup that are yet to be brought up to date.
	Restored []restoredGame `json:"restored,omitempty"`
	// HalfRestored lists those that were brought up to date while a folder could not be searched.
	HalfRestored []restoredGame `json:"half_restored,omitempty"`
	// SearchAgain lists the games held for unread mail, some of which has since become readable.
	SearchAgain []GameID `json:"search_again,omitempty"`
	// LastHeard is when any player's mail last arrived, and Expired lists who has run out of time since.
	LastHeard time.Time        `json:"last_heard,omitzero"`
	Expired   []PlayerID       `json:"expired,omitempty"`
	Troubles  map[Duty]trouble `json:"troubles,omitempty"`
	Unread    []Unread         `json:"unread,omitempty"`
	Digested  time.Time        `json:"digested,omitzero"`
	Tidied    time.Time        `json:"tidied,omitzero"`
	// Handover is set from when this copy is handed over until the mailbox shows that it runs the club again.
	Handover *handover `json:"handover,omitempty"`
	// Erasures counts the people who have been forgotten.
	Erasures int `json:"erasures,omitempty"`
}

// timer says where a sweep should look. What happens is decided from the record itself.
type timer struct {
	At    time.Time `json:"at"`
	Game  GameID    `json:"game,omitempty"`
	Event EventID   `json:"event,omitempty"`
	// Circular is one that closes then.
	Circular circularRef `json:"circular,omitzero"`
}

func (t timer) key() store.Key {
	key := store.Moment(t.At) + store.Number(t.Game) + store.Text(t.Event)
	if t.Circular.ID != "" {
		key += t.Circular.key()
	}
	return key
}
