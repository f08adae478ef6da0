package daemon

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"chesspost/internal/backup"
	"chesspost/tourney"
)

// spoil changes some text wherever a file holds it.
func (r *rig) spoil(path, text, into string) {
	data, err := os.ReadFile(path)
	r.must(err)
	if !bytes.Contains(data, []byte(text)) {
		r.t.Fatalf("%s does not hold %s", path, text)
	}
	r.must(os.WriteFile(path, bytes.ReplaceAll(data, []byte(text), []byte(into)), 0o600))
}

func (r *rig) backUpDaily(days int) {
	for range days {
		r.time = r.time.Add(day)
		_, err := r.daemon.backUp()
		r.daemon.reportBackup(err)
	}
}

func TestDamageDropsNoBackupAndIsToldAtOnce(t *testing.T) {
	for name, into := range map[string]string{"not JSON": `"kind"!"turn"`, "still JSON": `"kind":"tuRn"`} {
		t.Run(name, func(t *testing.T) {
			r := oneGame(t)
			r.play("e4")
			r.cfg.Backup.Every, r.cfg.Backup.Keep = day, 2
			r.backUpDaily(2)
			before := backup.List(r.cfg.Backup.Dir)
			r.must(r.office.Close())
			r.spoil(DatabasePath(r.cfg), `"kind":"turn"`, into)
			r.spoil(before[1], `"kind":"turn"`, into)
			r.restart()

			r.backUpDaily(1)
			r.runOnce()
			r.wantSaid(tourney.KindDirector, "damaged")
			r.wantProblem("chesspost restore " + before[0])
			r.backUpDaily(3)
			r.runOnce()
			r.wantMails(tourney.KindDirector, 1)
			if files, _ := os.ReadDir(r.cfg.Backup.Dir); len(files) != 2 ||
				!slices.Equal(backup.List(r.cfg.Backup.Dir), before) {
				t.Errorf("the backups are %v, want %v", files, before)
			}

			r.restore(before[0])
			r.backUpDaily(1)
			if problems := r.status().Problems; strings.Contains(strings.Join(problems, ""), "damaged") {
				t.Errorf("after the restore: %q", problems)
			}
		})
	}
}
