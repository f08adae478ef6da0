package upgradetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.etcd.io/bbolt"

	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/rig"
)

func (u *upgrade) databasePath() string { return filepath.Join(u.Club.Dir, "data", "chesspost.db") }

// waitingMail is a record of the outbox in format 1.
type waitingMail struct {
	Topic  string
	Thread struct {
		MessageID string `json:"message_id"`
	}
	Title, Quote, Chat, Code string
	Text                     []string
	Illegal                  struct{ Reason string }
}

// readOutbox reads the release's file itself, since no command shows the words of unsent mail.
func (u *upgrade) readOutbox() (waiting []waitingMail) {
	db, err := bbolt.Open(u.databasePath(), 0o600, &bbolt.Options{ReadOnly: true})
	u.Check(err)
	defer db.Close()
	u.Check(db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte("outbox")).ForEach(func(_, record []byte) error {
			waiting = append(waiting, waitingMail{})
			return json.Unmarshal(record, &waiting[len(waiting)-1])
		})
	}))
	return slices.DeleteFunc(waiting, func(w waitingMail) bool { return w.Topic == "probe" })
}

// checkSent checks that sent holds each waiting mail once, with its words. It returns the other mails.
func (u *upgrade) checkSent(waiting []waitingMail, sent []mailclient.Mail) (others []mailclient.Mail) {
	others = slices.Clone(sent)
	for _, w := range waiting {
		i := slices.IndexFunc(others, func(m mailclient.Mail) bool { return m.MessageID == w.Thread.MessageID })
		if i < 0 {
			u.Errorf("a waiting mail was not sent under its Message-ID: %+v", w)
			continue
		}
		unquoted := strings.ReplaceAll(others[i].Text, "\n> ", "\n")
		words := append([]string{w.Title, w.Quote, w.Chat, w.Code, w.Illegal.Reason}, w.Text...)
		u.Mentions("the "+w.Topic+" that waited", others[i].Subject+"\n"+unquoted, words...)
		others = slices.Delete(others, i, i+1)
	}
	return others
}

// printed is what commands print as JSON, by the command and the place of each value.
type printed map[string]string

// print runs every command that shows stored data.
func (u *upgrade) print(club *rig.Club) printed {
	commands := []string{"status", "outbox", "verify", "tournament list", "player list"}
	for _, event := range []string{championship, blitz, autumn} {
		commands = append(commands, "tournament show "+event, "draw show "+event, "games "+event, "player list "+event)
	}
	commands = append(commands, "standings "+championship, "standings "+blitz)
	for _, player := range entrants {
		commands = append(commands, "player show "+player)
	}
	for _, b := range u.boards {
		commands = append(commands, "game show "+b.ID, "game journal "+b.ID)
	}
	all := printed{}
	for _, command := range commands {
		output, err := club.Run(u.Ctx, append(strings.Fields(command), "--format", "json")...)
		// status exits with 1, as no daemon runs.
		if failure, ok := errors.AsType[*rig.Failure](err); ok && (command != "status" || failure.Status != 1) {
			u.Fatal(err)
		}
		var value any
		u.Check(json.Unmarshal([]byte(output), &value))
		all.add(command+": ", value)
	}
	return all
}

func (p printed) add(place string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			if key != "as_of" { // the present moment
				p.add(place+"."+key, member)
			}
		}
	case []any:
		// How long the daemon has been stopped also depends on the present moment.
		value = slices.DeleteFunc(value, func(item any) bool {
			return strings.HasPrefix(fmt.Sprint(item), "The mailbox has not been read for")
		})
		p[place] = fmt.Sprintf("a list of %d", len(value))
		for i, item := range value {
			p.add(fmt.Sprintf("%s[%d]", place, i), item)
		}
	default:
		p[place] = fmt.Sprintf("%#v", value)
	}
}

// checkPrints checks that a club prints every value in want. It may print further fields.
func (u *upgrade) checkPrints(who string, club *rig.Club, want printed) {
	u.Helper()
	got := u.print(club)
	for _, place := range slices.Sorted(maps.Keys(want)) {
		// Today's status has the release's problems first, and then one more: the mail that is being put off.
		if got[place] != want[place] && place != "status: .problems" {
			u.Errorf("%s, %s\n got %s\nwant %s", who, place, got[place], want[place])
		}
	}
}

// checkWayBack checks that a director can return to the release. Either it still finds the database sound,
// or it refuses it as too new and can restore the backup that the migration left.
func (u *upgrade) checkWayBack(releaseBinary string, before printed) {
	old := *u.Club
	old.Binary = releaseBinary
	_, err := old.Run(u.Ctx, "verify")
	if err == nil {
		return
	}
	if !strings.Contains(err.Error(), "from a newer chesspost") {
		u.Fatalf("the release neither accepts the database nor knows it to be too new: %v", err)
	}
	_, err = old.Run(u.Ctx, "restore", u.databasePath()+".format-1")
	u.Check(err)
	u.checkPrints("the release after a restore", &old, before) // verify is among the commands
}
