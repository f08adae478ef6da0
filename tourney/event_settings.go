package tourney

import (
	"time"

	"chesspost/rules"
)

const day = 24 * time.Hour

// Settings are the conditions of an event: a tournament file without its players.
type Settings struct {
	ID           EventID         `json:"id"`
	Name         string          `json:"name"`
	Variant      string          `json:"variant"`             // a key: see Rules
	Start        string          `json:"start,omitempty"`     // as for rules.Variant.Start
	Positions    Positions       `json:"positions,omitempty"` // matters only for a drawn, mirrored start
	ReplyWithin  time.Duration   `json:"reply_within"`
	RemindBefore []time.Duration `json:"remind_before,omitempty"`
	OnExpiry     ExpiryPolicy    `json:"on_expiry"`
	Reserve      time.Duration   `json:"reserve,omitempty"` // extra time for each player in each game
	Leave        time.Duration   `json:"leave,omitempty"`   // for each player in a calendar year
	Cycles       int             `json:"cycles,omitempty"`  // 0: two in groups of up to five, else one
	Tiebreaks    []Tiebreak      `json:"tiebreaks,omitempty"`
	Withdrawal   WithdrawalRule  `json:"withdrawal"`
	Stages       []StagePlan     `json:"stages,omitempty"` // none: one all-play-all
	// EntriesClose, if set, lets people enter by mail until then.
	EntriesClose time.Time `json:"entries_close,omitzero"`
	// Ends, if set, is when unfinished games go to the director.
	Ends      time.Time `json:"ends,omitzero"`
	ShowMoves Showing   `json:"show_moves"`
	// StandingsEvery, if set, is how often the standings go to the players and Subscribers.
	StandingsEvery time.Duration `json:"standings_every,omitempty"`
	Subscribers    []string      `json:"subscribers,omitempty"`
	// Deputy, if set, replaces the office's deputy for this event.
	Deputy string `json:"deputy,omitempty"`
	// UndoWithin, if set, is how long a turn that came with other words is held before it is played.
	UndoWithin time.Duration `json:"undo_within,omitempty"`
	// Conditionals lets players send answers in advance.
	Conditionals bool `json:"conditionals,omitempty"`
	// TimeBank, if set, limits the time for many turns, as ReplyWithin does for one.
	TimeBank TimeBank `json:"time_bank,omitzero"`
	// NoTakeBacks forbids asking the opponent to allow a played turn to be taken back.
	NoTakeBacks bool `json:"no_take_backs,omitempty"`
	// Seeding says where the draws get their ratings.
	Seeding Seeding `json:"seeding,omitempty"`
	// Definition is the event's own copy of a variant from a file. The office then sets Variant to its key.
	Definition *rules.Definition `json:"definition,omitempty"`
	// Notes are the director's own words, such as prizes and house rules, for the welcome and the site.
	Notes string `json:"notes,omitempty"`
}

// DefaultSettings returns what a tournament file means when it gives only an id, a name and a variant.
func DefaultSettings() Settings {
	return Settings{
		Positions:    SharedPositions,
		ReplyWithin:  7 * day,
		RemindBefore: []time.Duration{3 * day, day},
		OnExpiry:     ExpiryForfeits,
		Leave:        30 * day,
		Tiebreaks:    []Tiebreak{Wins, SonnebornBerger, DirectEncounter},
		Withdrawal:   WithdrawalFIDE,
		ShowMoves:    ShowProtected,
	}
}

// StagePlan says how one stage is to be played.
type StagePlan struct {
	Name      string    `json:"name"`
	GroupSize int       `json:"group_size,omitempty"` // the largest group; 0 for one group
	Advance   int       `json:"advance,omitempty"`    // from each group; 0 in the last stage
	Cycles    int       `json:"cycles,omitempty"`     // replaces the event's
	Ends      time.Time `json:"ends,omitzero"`        // replaces the event's
	// Starts, if set, are the director's own start positions, divided by line breaks. None is then drawn.
	Starts     string         `json:"starts,omitempty"`
	Withdrawal WithdrawalRule `json:"withdrawal,omitempty"` // replaces the event's
	Format     Format         `json:"format,omitempty"`     // empty is all-play-all
	// Rounds is the length of a Swiss. RoundWithin, if set, is how long after its start a round
	// is due to end. The director is then asked for provisional results.
	Rounds      int           `json:"rounds,omitempty"`
	RoundWithin time.Duration `json:"round_within,omitempty"`
}

// Format says who plays whom in a stage.
type Format string

// The formats. The office stores and shows all-play-all as the empty Format.
const (
	AllPlayAll Format = "all-play-all"
	Swiss      Format = "swiss"
	Knockout   Format = "knockout"
)

// Positions says how drawn start positions are given to games.
type Positions string

// The ways to give out start positions.
const (
	SharedPositions  Positions = "shared"
	PerGamePositions Positions = "per-game"
)

// ExpiryPolicy says what happens when a player's time runs out.
type ExpiryPolicy string

// The policies for expiry.
const (
	ExpiryForfeits   ExpiryPolicy = "forfeit"
	ExpiryByClaim    ExpiryPolicy = "claim"
	ExpiryByDirector ExpiryPolicy = "director"
)

// Tiebreak orders players with equal scores.
type Tiebreak string

// The tiebreaks.
const (
	Wins            Tiebreak = "wins"
	SonnebornBerger Tiebreak = "sonneborn-berger"
	DirectEncounter Tiebreak = "direct-encounter"
	Buchholz        Tiebreak = "buchholz" // the sum of the opponents' scores
)

// WithdrawalRule says what becomes of the games of a player who withdraws.
type WithdrawalRule string

// The rules for withdrawal.
const (
	WithdrawalVoids    WithdrawalRule = "void"    // all are cancelled
	WithdrawalForfeits WithdrawalRule = "forfeit" // the unfinished ones are lost
	WithdrawalFIDE     WithdrawalRule = "fide"    // void if fewer than half are finished, else forfeit
	WithdrawalKeeps    WithdrawalRule = "keep"    // the finished ones stand, and the rest are cancelled
)

// Showing says when a game's moves are shown to people other than its players.
type Showing string

// The times at which moves can be shown.
const (
	ShowProtected Showing = "protected" // once it and every game that shares its drawn position have ended
	ShowFinished  Showing = "finished"  // once it has ended
	ShowLive      Showing = "live"      // at once
	ShowNever     Showing = "never"
)

// Entrant is a person as an entry list gives them. A newcomer needs an Email, or else a Postal address,
// which is "unknown" for one who cannot be reached. A member is known by their Email, or else their ID or Name.
type Entrant struct {
	ID          PlayerID       `json:"id,omitempty"` // made from the name if empty
	Name        string         `json:"name"`
	Email       string         `json:"email,omitempty"`
	OtherEmails []string       `json:"other_emails,omitempty"`
	Postal      string         `json:"postal,omitempty"`    // its lines are divided by line breaks
	TimeZone    string         `json:"time_zone,omitempty"` // such as Europe/London
	Language    rules.Language `json:"language,omitempty"`
	// MailLanguage gives their piece letters too, unless Language does. In both, English may be written "en".
	MailLanguage rules.Language `json:"mail_language,omitempty"`
	Rating       int            `json:"rating,omitempty"`
	// Group, if set, is the director's own choice of their first group.
	Group string `json:"group,omitempty"`
	// SharesAddress says that they are not whoever else has their Email under another name.
	SharesAddress bool `json:"shares_address,omitempty"`
}

// plans returns the stages, of which there is at least one.
func (s Settings) plans() []StagePlan {
	if len(s.Stages) == 0 {
		return []StagePlan{{Name: "All-play-all"}}
	}
	return s.Stages
}
