package daemon

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"chesspost/internal/config"
	"chesspost/internal/mailclient"
	"chesspost/tourney"
)

func (r *rig) play(turns ...string) (mails []*storedMail) {
	for _, turn := range turns {
		r.pass(time.Hour)
		mails = append(mails, r.answer(r.prompt(), turn))
	}
	return mails
}

func TestRestoreRecoversTheTurnsMailedSince(t *testing.T) {
	for _, folder := range []string{inboxFolder, junkFolder, archiveFolder} {
		t.Run(folder, func(t *testing.T) {
			r := oneGame(t)
			backup := r.backUp()
			mails := r.play("e4", "e5", "Nf3", "Nc6")
			r.box.move(mails[1], folder)
			r.box.move(mails[3], folder)
			r.time = r.time.Add(30 * day)
			r.restore(backup)
			r.runOnce()
			r.wantPlaying(4)
			r.wantMatter("")
			r.wantMails(tourney.KindDirector, 1)
			r.wantSaid(tourney.KindDirector, "By the backup's clock, time has run out")
			r.wantDeadline(37*day + 4*time.Hour)
			r.play("Bb5")
			r.wantPlaying(5)
		})
	}
}

func TestRestoreForfeitsNobodyForWhatTheBackupLacks(t *testing.T) {
	r := oneGame(t)
	r.pass(7*day - time.Hour)
	backup := r.backUp()
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.pass(day + time.Hour)
	r.restore(backup)
	r.runOnce()
	r.wantSaid(tourney.KindPrompt, "restored from a backup")
	r.wantDeadline(15 * day)
	r.stayDown(0)
	r.pass(7*day + time.Hour)
	r.wantWhiteForfeited()
}

func TestGapAfterARestorePausesTheGameUntilMended(t *testing.T) {
	for name, gap := range map[string]struct {
		request tourney.Request
		after   []string
		turns   int
	}{
		"turn by hand": {tourney.EnterTurn{Game: 1, Turn: "Nf3"}, []string{"Nc6", "Bb5"}, 5},
		"take-back":    {tourney.Ruling{Game: 1, Action: tourney.TakeBack}, []string{"c5", "Nf3"}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			backup := r.backUp()
			r.play("e4", "e5")
			r.do(gap.request)
			r.play(gap.after...)
			want := r.game().Moves()
			r.restore(backup)
			r.pass(20 * day)
			r.wantPlaying(2)
			r.wantMatter("runs ahead")
			r.wantSaid(tourney.KindDirector, "runs ahead")
			r.do(gap.request)
			r.runOnce()
			r.wantMatter("")
			if got := r.game().Moves(); !slices.EqualFunc(got, want, slices.Equal) || r.prompt().Turn != gap.turns+1 {
				t.Errorf("the game is %v, prompted for turn %d; want %v", got, r.prompt().Turn, want)
			}
		})
	}
}

func TestALetterThatRunsAheadOfARestoredGameReachesTheDirector(t *testing.T) {
	r := oneGame(t)
	backup := r.backUp()
	r.do(tourney.EnterTurn{Game: 1, Turn: "e4"})
	r.runOnce()
	r.receive(inboxFolder, r.prompt().Reply("My husband is in hospital and I cannot play for a while."))
	r.restore(backup)
	r.runOnce()
	r.wantMatter("runs ahead")
	inHospital := func(m mailclient.Mail) bool { return m.Says("in hospital") }
	if !slices.ContainsFunc(r.mails(tourney.KindDirector), inHospital) {
		t.Error("the director has not had the letter")
	}
}

func TestARivalTurnThatIsReadLongAfterARestoreHoldsTheGame(t *testing.T) {
	r := oneGame(t)
	backup, prompt := r.backUp(), r.prompt()
	r.do(tourney.Ruling{Game: 1, Action: tourney.Pause})
	r.answer(prompt, "d4")
	r.pass(time.Hour)
	meant := r.answer(prompt, "e4")
	r.pass(time.Hour)
	r.box.move(meant, "a folder that is out of reach")
	r.restore(backup)
	r.pass(day)
	r.box.move(meant, inboxFolder)
	r.runOnce()
	r.wantMatter("two histories")
}

func TestAHeldTurnIsReplayedFromAFolderThatHasBeenRenumbered(t *testing.T) {
	r := oneGame(t, func(s *tourney.Settings) { s.UndoWithin = time.Hour })
	backup := r.backUp()
	r.answer(r.prompt(), "e4\n\nGood luck to you!")
	r.pass(2 * time.Hour)
	r.answer(r.prompt(), "e5")
	r.box.renumber()
	r.restore(backup)
	r.runOnce()
	r.wantPlaying(2)
	r.wantMatter("")
}

func setFormat(t *testing.T, path, format string) {
	db, err := bbolt.Open(path, 0o600, nil)
	if err == nil {
		put := func(tx *bbolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte(format)) }
		err = errors.Join(db.Update(put), db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestUnsoundDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	r := oneGame(t)
	sound, err := os.ReadFile(r.backUp())
	r.must(err)
	metaPages := 2 * os.Getpagesize()
	overwritten := slices.Concat(sound[:metaPages], bytes.Repeat([]byte{0xA5}, len(sound)-metaPages))
	for name, tt := range map[string]struct {
		data []byte
		says string
	}{
		"empty":       {nil, "it is empty"},
		"first bytes": {sound[:100], "cut short"},
		"truncated":   {sound[:len(sound)/2], "truncated"},
		"garbage":     {bytes.Repeat([]byte("not a database "), 9000), "not a database"},
		"overwritten": {overwritten, "cannot be read"},
		"newer":       {sound, "upgrade chesspost"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := &config.Config{DataDir: t.TempDir()}
			path := DatabasePath(cfg)
			if err := os.WriteFile(path, tt.data, 0o600); err != nil {
				t.Fatal(err)
			}
			if name == "newer" {
				setFormat(t, path, "999")
			}
			before, _ := os.ReadFile(path)
			_, err := OpenOffice(cfg, true)
			wantDamaged := name != "newer"
			if !strings.Contains(fmt.Sprint(err), tt.says) || errors.Is(err, tourney.ErrDamaged) != wantDamaged {
				t.Errorf("OpenOffice: %v, want it to say %q", err, tt.says)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(after, before) {
				t.Error("the file was changed")
			}
			_, err = tourney.Restore(path, filepath.Join(cfg.DataDir, "other.db"))
			text := fmt.Sprint(err)
			if !strings.Contains(text, tt.says) || strings.Contains(text, "chesspost restore") {
				t.Errorf("Restore from it: %v, want it to say %q", err, tt.says)
			}
		})
	}
}

func TestDamageToAnyOnePageIsFoundOrHarmless(t *testing.T) {
	r := oneGame(t)
	r.play("e4")
	sound, err := os.ReadFile(r.backUp())
	r.must(err)
	found, size := 0, os.Getpagesize()
	for start := 2 * size; start < len(sound); start += size {
		for _, from := range []int{start, start + 16} { // with and without the page's header
			cfg, data := testConfig(t), bytes.Clone(sound)
			copy(data[from:start+size], bytes.Repeat([]byte{0x15}, size))
			r.must(errors.Join(os.Mkdir(cfg.DataDir, 0o700), os.WriteFile(DatabasePath(cfg), data, 0o600)))
			office, err := OpenOffice(cfg, false)
			if err != nil {
				found++
				continue
			}
			if v, _ := office.Verify(); len(v.Damage) > 0 {
				found++
			} else if g, err := office.Game(r.now(), 1); err != nil || len(g.Turns) != 1 {
				t.Errorf("damage at byte %d passed Verify, but the game is %v, %v", from, g.Moves(), err)
			}
			r.must(office.Close())
		}
	}
	if found == 0 {
		t.Error("no damage was found")
	}
}

func TestDatabaseIsForOneProcessAndOneUser(t *testing.T) {
	r := oneGame(t)
	backup := r.backUp()
	if _, err := OpenOffice(r.cfg, true); !errors.Is(err, tourney.ErrInUse) {
		t.Errorf("a second OpenOffice: %v, want ErrInUse", err)
	}
	if _, err := tourney.Restore(backup, DatabasePath(r.cfg)); !errors.Is(err, tourney.ErrInUse) {
		t.Errorf("Restore under a daemon: %v, want ErrInUse", err)
	}
	if _, err := tourney.Restore(backup, backup); err == nil {
		t.Error("a database was restored from itself")
	}
	r.restore(backup)
	for _, path := range []string{r.cfg.DataDir, DatabasePath(r.cfg), backup} {
		if info, err := os.Stat(path); err != nil || info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others: %v", path, err)
		}
	}
}

func TestBackupsRotateAndGuardAgainstAFreshStart(t *testing.T) {
	r := oneGame(t)
	r.cfg.Backup.Every, r.cfg.Backup.Keep = day, 3
	r.must(os.Mkdir(r.cfg.Backup.Dir, 0o700))
	abandoned := filepath.Join(r.cfg.Backup.Dir, ".chesspost-copy-1")
	for _, path := range []string{abandoned, filepath.Join(r.cfg.Backup.Dir, "mine.db")} {
		r.must(errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(-day))))
	}
	for range 10 {
		_, err := r.daemon.backUp()
		r.must(err)
		r.time = r.time.Add(day / 2)
	}
	var names []string
	files, _ := os.ReadDir(r.cfg.Backup.Dir)
	for _, file := range files {
		names = append(names, file.Name())
	}
	want := []string{
		"chesspost-20270303-090000.db", "chesspost-20270304-090000.db", "chesspost-20270305-090000.db", "mine.db",
	}
	if !slices.Equal(names, want) {
		t.Errorf("the backups are %v, want %v", names, want)
	}
	lost := &config.Config{DataDir: t.TempDir(), Backup: r.cfg.Backup}
	if _, err := OpenOffice(lost, true); err == nil || !strings.Contains(err.Error(), want[2]) {
		t.Errorf("OpenOffice with the database lost: %v, want it to name the last backup", err)
	}
}
