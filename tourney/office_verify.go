package tourney

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"chesspost/tourney/internal/store"
)

// ErrDamaged is matched by the error for a file that is empty, cut short or not a database,
// and for a copy that fails [CheckBackup].
var ErrDamaged = store.ErrDamaged

// Backup writes a consistent copy of the database, readable by its owner alone. It is safe while the daemon runs.
// A copy that fails [CheckBackup] is not kept, and replaces nothing.
func (o *Office) Backup(path string) error { return o.db.Backup(path, CheckBackup) }

// Copy writes a consistent copy of the database, unchecked. It needs no room on the database's disk.
func (o *Office) Copy(to io.Writer) error { return o.db.Copy(to) }

// CheckBackup reads every page and record of a copy. Its error for a damaged one says only what is wrong.
func CheckBackup(path string) error {
	db, err := openBackup(path)
	if err != nil {
		return err
	}
	return db.Close()
}

// unsoundCopy says what is wrong with a copy of the database.
type unsoundCopy string

func (why unsoundCopy) Error() string { return string(why) }
func (unsoundCopy) Unwrap() error     { return ErrDamaged }

func openBackup(path string) (*store.DB, error) {
	db, err := store.OpenReadOnly(path)
	if damage, damaged := errors.AsType[*store.DamageError](err); damaged {
		return nil, unsoundCopy(damage.Why)
	} else if err != nil {
		return nil, err
	}
	err = db.View(func(tx *store.Tx) error {
		if faults := fileFaults(tx); len(faults) > 0 {
			return errors.New(faults[0])
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(unsoundCopy(err.Error()), db.Close())
	}
	return db, nil
}

// Restore checks a backup and puts a copy of it at path. A database that was there is
// kept beside it, under the name that Restore returns. The next sweeps look for the mail that has
// come since, and give each player to move a new prompt and a full allowance.
func Restore(backup, path string) (setAside string, err error) {
	db, err := openBackup(backup)
	switch {
	case errors.Is(err, ErrDamaged):
		return "", fmt.Errorf("the backup %s is damaged: %w. Nothing was changed; try an earlier one", backup, err)
	case errors.Is(err, store.ErrMissing):
		return "", fmt.Errorf("there is no backup at %s", backup)
	case err != nil:
		return "", fmt.Errorf("the backup cannot be restored: %w", err)
	}
	defer db.Close()
	if stateAt(backup).Handover.awaitsSuccessor() {
		return "", refused("handover.not_a_backup", "File", backup)
	}
	if stateAt(path).Handover.awaitsSuccessor() {
		return "", refused("handover.no_restore")
	}
	return db.Replace(path, markRestored)
}

// restoredGame was being played when a backup was made, and may lack any mail since a moment.
type restoredGame struct {
	Game  GameID    `json:"game"`
	Since time.Time `json:"since"`
}

func markRestored(tx *store.Tx) error {
	state := stateTable.Get(tx, stateKey)
	state.Handover = nil
	endAllPasses(tx)
	marked := map[GameID]bool{}
	for _, r := range state.Restored {
		marked[r.Game] = true
	}
	for _, id := range runningIndex.List(tx, "") {
		if !marked[id] {
			g := gameTable.Get(tx, store.Number(id))
			g.Replay = &replay{From: len(g.Turns), Polled: state.Awake}
			gameTable.Put(tx, store.Number(id), *g)
			state.Restored = append(state.Restored, restoredGame{id, g.turnSince()})
		}
	}
	stateTable.Put(tx, stateKey, *state)
	return nil
}

// Verification is the result of checking a database.
type Verification struct {
	Games int `json:"games"`
	// Damage lists faults in the file or its records.
	Damage []string `json:"damage"`
	// Differences lists games that today's rules would referee otherwise. They stay as stored.
	Differences []string `json:"differences"`
}

// Verify checks the file, every record and the indexes, and replays every game against the rules.
func (o *Office) Verify() (Verification, error) {
	v := Verification{Damage: []string{}, Differences: []string{}}
	err := o.db.ViewAlone(func(tx *store.Tx) error {
		if v.Damage = append(v.Damage, fileFaults(tx)...); len(v.Damage) > 0 {
			return nil
		}
		v.Damage = append(v.Damage, o.begin(tx, time.Time{}).addressFaults()...)
		for _, g := range gameTable.Under(tx, "") {
			v.Games++
			t := o.begin(tx, time.Time{})
			if err := tx.Try(func() error { return t.checkIndexes(g) }); err != nil {
				v.Damage = append(v.Damage, fmt.Sprintf("game %s: %v", g.ID, err))
			} else if err := tx.Try(g.replay); err != nil {
				v.Differences = append(v.Differences, fmt.Sprintf("game %s: %v", g.ID, err))
			}
		}
		return nil
	})
	if err != nil {
		v.Damage = append(v.Damage, err.Error())
	}
	return v, nil
}

func fileFaults(tx *store.Tx) []string {
	faults := tx.Faults()
	if len(faults) > 0 {
		return faults
	}
	if !stateTable.Has(tx, stateKey) {
		faults = append(faults, "the first record is missing")
	}
	for _, table := range tablesOf(tx.Format()) {
		faults = append(faults, table.Faults(tx)...)
	}
	return faults
}

// addressFaults lists the people whom mail from one of their own addresses would not be taken to come from.
func (t *officeTx) addressFaults() (faults []string) {
	for _, p := range playerTable.Under(t.tx, "") {
		for _, address := range p.addresses() {
			if !slices.Contains(t.idsAt(address), p.ID) {
				faults = append(faults, fmt.Sprintf("player %s: the index of addresses lacks %s", p.ID, address))
			}
		}
	}
	return faults
}

// checkIndexes makes sure that a game's players exist, and that whatever should find it will.
func (t *officeTx) checkIndexes(g *game) error {
	t.view(g, t.director())
	g.position()
	key := store.Number(g.ID)
	var wrong []string
	expect := func(index string, listed, wanted bool) {
		if listed != wanted {
			wrong = append(wrong, index)
		}
	}
	expect("running games", runningIndex.Has(t.tx, store.Text(g.Event)+key), g.playing())
	for _, p := range g.Players {
		expect("games of "+string(t.player(p).ID), playingIndex.Has(t.tx, store.Text(p)+key), g.playing())
	}
	expect("its group", groupIndex.Has(t.tx, g.groupKey()+key), true)
	expect("held games", heldIndex.Has(t.tx, key), g.Hold != nil)
	expect("deadlines", timerIndex.Has(t.tx, timer{At: g.Look, Game: g.ID}.key()), !g.Look.IsZero())
	if len(wrong) > 0 {
		return fmt.Errorf("it disagrees with the index of %s", strings.Join(wrong, ", and of "))
	}
	return nil
}

// replay says where today's rules disagree with a stored game.
func (g *game) replay() error {
	position := g.positionAfter(0)
	for i, stored := range g.Turns {
		text := position.Variant().Join(stored.Moves)
		turn, err := position.Play(text, "")
		if err != nil {
			return fmt.Errorf("%s %s would be refused: %w", position.Label(), text, err)
		}
		if turn.After.State() != g.positionAfter(i+1).State() {
			return fmt.Errorf("%s %s leads to another position than the stored one", position.Label(), text)
		}
		position = turn.After
	}
	outcome := position.Outcome()
	byOffice := slices.Contains([]string{ByRuling, ByWithdrawal, ByDefault, ByRecord}, g.Reason)
	if outcome.Over() && outcome.Result != g.Result && !byOffice {
		return fmt.Errorf("the board gives %s (%s), but the stored result is %s", outcome.Result, outcome.Words(),
			g.Result)
	}
	byPlayers := slices.Contains([]string{ByTime, ByAgreement, ByResignation}, g.Reason)
	if claimed, _ := g.claimedDraw(); !outcome.Over() && !g.playing() && !byOffice && !byPlayers && claimed == nil {
		return fmt.Errorf("the stored result is %s by %s, but on the board play would go on", g.Result, g.Reason)
	}
	return nil
}
