package tourney

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"chesspost/rules"
	"chesspost/tourney/internal/store"
)

// Request is something that the director asks of the office. Each can be carried as JSON. The requests are
// [CreateEvent], [AmendEvent], [DeleteEvent], [AddEntrants], [CommitDraw], [StartEvent], [AdvanceEvent], [EnterLate],
// [Readmit], [ImportGames], [PauseEvent], [EnterTurn], [EnterCommand], [PromptAgain], [Ruling], [Withdraw],
// [Substitute], [GrantLeave], [CancelLeave], [AddMembers], [EditPlayer], [ForgetPlayer], [SignOut], [AnnotateGame],
// [RemoveNotes], [CreateBallot], [EnterVote], [RemindVoters], [CloseBallot], [InviteSupporters], [SetProblems],
// [EnterAnswers], [MarkAnswers], [CloseSolving], [SettleLetters], [Announce], [SendStandings], [RetryMail],
// [DropMail] and [MarkPrinted]. A player's own are [OwnAnswers], [OwnAct], [OwnSettings] and [OwnLeave].
type Request interface{ apply(*officeTx) error }

// Outcome is what came of a request.
type Outcome struct {
	// Refused says why nothing changed. It is empty if the request was carried out.
	Refused string `json:"refused,omitempty"`
	// Illegal is set as well when the referee refused a turn.
	Illegal *rules.Refusal `json:"illegal,omitempty"`
	// Changes says what changed, a sentence each.
	Changes []string `json:"changes,omitempty"`
	// Warnings are things that the director should know, or do next.
	Warnings []string `json:"warnings,omitempty"`
	// Mails counts the mails that were queued, and Letters the people for whom something is to be printed.
	Mails   int `json:"mails"`
	Letters int `json:"letters"`
	// Notes are those of an [AnnotateGame], as they were read.
	Notes *Notes `json:"notes,omitempty"`
	// Told lists those who get them, each once.
	Told []Recipient `json:"told,omitempty"`

	// basis is how the request's games stood, at a [Desk].
	basis string
}

// Do carries out a request, whole or not at all. A name that is not known gives a [*NotFoundError].
func (o *Office) Do(now time.Time, r Request) (Outcome, error) { return o.request(now, r, nil, nil) }

// errRollBack ends a transaction that was never meant to be stored.
var errRollBack = errors.New("roll back")

// Preview returns the outcome that Do would, and changes nothing.
func (o *Office) Preview(now time.Time, r Request) (Outcome, error) {
	return o.request(now, r, nil, errRollBack)
}

// request stores nothing if end is an error, or if a preview is given that the outcome differs from.
func (o *Office) request(now time.Time, r Request, preview *Outcome, end error) (Outcome, error) {
	var outcome Outcome
	update := o.db.Update
	if _, erases := r.(ForgetPlayer); erases && end == nil {
		update = o.db.Rewrite
	}
	err := update(func(tx *store.Tx) error {
		t := o.begin(tx, now)
		if err := t.checkInCharge(); err != nil {
			return refusal(reasons(err))
		}
		basis, err := t.checkDesk(r)
		if err != nil {
			return err
		}
		copied := t.deputiesToCopy(r)
		if err := r.apply(t); err != nil {
			return err
		}
		t.copyDeputies(copied)
		t.flush()
		if _, byPlayer := r.(OwnAct); !byPlayer { // a turn stands, whatever round it lets begin
			if err := t.checkAllReachable(); err != nil {
				return err
			}
		}
		outcome = t.outcome
		outcome.Changes = t.director().Paragraphs(t.changes...)
		outcome.Warnings = t.director().Paragraphs(t.warnings...)
		outcome.Told, outcome.basis = t.everyoneTold(), basis
		if preview != nil && !outcome.sameAs(*preview) {
			return ErrChanged
		}
		return end
	})
	illegal, isIllegal := errors.AsType[*rules.Refusal](err)
	if why, ok := errors.AsType[refusal](err); ok {
		return Outcome{Refused: why.text(o.options.reader()), Illegal: illegal}, nil
	}
	if isIllegal {
		return Outcome{Refused: illegal.Reason, Illegal: illegal}, nil
	}
	if err != nil && !errors.Is(err, errRollBack) {
		return Outcome{}, err
	}
	return outcome, nil
}

// everyoneTold is in order of name, so that it says nothing of why each is told.
func (t *officeTx) everyoneTold() (told []Recipient) {
	listed := map[addressee]bool{}
	for _, to := range t.told {
		if !listed[to] && (to.player == "" || t.findPlayer(to.player) != nil) {
			listed[to], told = true, append(told, t.recipient(notice{Player: to.player, Address: to.address}))
		}
	}
	slices.SortFunc(told, func(a, b Recipient) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Person, b.Person), cmp.Compare(a.Email, b.Email))
	})
	return told
}
