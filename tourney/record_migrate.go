package tourney

import (
	"slices"

	"chesspost/tourney/internal/store"
)

// In format 1 a group's games had consecutive numbers, and each kind of request to confirm had a field of its own.
// Its English sentences need no change: they read as verbatim messages.
var (
	format1Groups  = store.NewTable[format1Group](groupTable.Name())
	format1Pending = store.NewTable[format1Request](pendingTable.Name())
)

type format1Group struct {
	group
	First GameID `json:"first"`
	Games int    `json:"games"`
}

type format1Request struct {
	pending
	Ruling   *Ruling     `json:"ruling"`
	Withdraw *Withdraw   `json:"withdraw"`
	Leave    *GrantLeave `json:"leave"`
	Entrant  *Entrant    `json:"entrant"`
}

// tablesOf returns the tables as a format has them.
func tablesOf(format int) []table {
	tables := slices.Clone(allTables)
	if format == 1 {
		for _, old := range []table{format1Groups, format1Pending} {
			tables[slices.IndexFunc(tables, func(t table) bool { return t.Name() == old.Name() })] = old
		}
	}
	return tables
}

// migrate brings format 1 up to format 2.
func migrate(tx *store.Tx) {
	for _, key := range format1Groups.Keys(tx, "") {
		old := format1Groups.Get(tx, key)
		for id := old.First; id < old.First+GameID(old.Games); id++ {
			groupIndex.Put(tx, key+store.Number(id), id)
		}
		groupTable.Put(tx, key, old.group)
	}
	for _, key := range gameTable.Keys(tx, "") {
		_ = tx.Try(func() error { // a damaged game is for verify to report, and must not stop the upgrade
			g := gameTable.Get(tx, key)
			indexDue(tx, g)
			indexEnded(tx, g)
			return nil
		})
	}
	for _, key := range format1Pending.Keys(tx, "") {
		old := format1Pending.Get(tx, key)
		switch {
		case old.Ruling != nil:
			old.setRequest(rulingCommand, old.Ruling)
		case old.Withdraw != nil:
			old.setRequest(AskWithdraw, old.Withdraw)
			old.Event = old.Withdraw.Event
		case old.Leave != nil:
			old.setRequest(AskLeave, old.Leave)
		case old.Entrant != nil:
			old.setRequest(Enter, old.Entrant)
		}
		pendingTable.Put(tx, key, old.pending)
	}
}
