package upgradetest

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"chesspost/internal/localmail"
	"chesspost/internal/mailclient"
	"chesspost/internal/testkit/mailstack"
	"chesspost/internal/testkit/needs"
	"chesspost/internal/testkit/rig"
)

// The events. Each id also names a file in testdata.
const (
	championship = "championship"
	blitz        = "blitz"
	autumn       = "autumn"
)

// entrants are the championship's players, the strongest first. The stronger player wins each decided game.
var entrants = []string{"ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"}

// upgrade is a club whose binary is replaced in the middle of its events.
type upgrade struct {
	*rig.Scenario
	servers *servers
	// boards are the games that the release started.
	boards []*rig.Board
}

func TestTodaysBinaryFinishesAnEventThatTheReleaseBegan(t *testing.T) {
	if !needs.Enabled() {
		t.Skipf("compiles an earlier release: set %s=1, or run .ci/run", needs.Switch)
	}
	releaseBinary := buildRelease(t)
	u := newUpgrade(t, releaseBinary)
	today, err := rig.Build(t.TempDir())
	u.Check(err)

	u.startEvents()
	u.finishOneGame()
	// Each of these leaves something open with the release, and returns how it is settled after the upgrade.
	settlements := []func(){
		u.openPrompt(), u.openDrawOffer(), u.openResignation(), u.openTurnFromUnknownAddress(), u.openRuling(),
		u.openLeave(), u.openEntry(), u.pauseGame(), u.letTimeRunOut(), u.openWithdrawal(),
		u.leaveMailUnsent(),
	}
	u.StopDaemon()
	u.Command("announce", championship, "The final starts on 1 June.", "--subject", "News of the final")
	waiting, before := u.readOutbox(), u.print(u.Club)

	u.Club.Binary = today
	u.checkPrints("today's binary", u.Club, before)
	u.restartOnOldMail(waiting)
	for _, settle := range settlements {
		settle()
	}
	u.playFinal()
	u.StopDaemon()
	u.Mentions("verify", u.Command("verify", "--format", "json"), `"damage": []`, `"differences": []`)
	u.checkWayBack(releaseBinary, before)
}

func newUpgrade(t *testing.T, binary string) *upgrade {
	const mailbox = "chess"
	servers := startServers(t, append([]string{mailbox, rig.Director, "ida", "jon", "kim"}, entrants...)...)
	club := &rig.Club{Binary: binary, Dir: t.TempDir(), User: mailbox, PollEvery: time.Second}
	club.IMAP, club.SMTP = servers.IMAP(club.Address()), servers.SMTP(club.Address())
	u := &upgrade{Scenario: rig.NewScenario(t, club, servers), servers: servers}
	u.Check(os.CopyFS(club.Dir, os.DirFS("testdata")))
	return u
}

func (u *upgrade) startEvents() {
	for _, event := range []string{championship, blitz, autumn} {
		u.Command("tournament", "create", filepath.Join(u.Club.Dir, event+".yaml"))
	}
	u.Command("draw", "commit", championship, "--source", "The first Lotto draw of the year")
	u.Command("tournament", "start", championship, "--public", "4 11 23 30 38 45")
	u.Command("tournament", "start", blitz)
	u.boards = append(u.NewBoards(championship), u.NewBoards(blitz)...)
	u.StartDaemon()
}

// board returns the first-stage game between two players.
func (u *upgrade) board(one, other string) *rig.Board {
	u.Helper()
	for _, b := range u.boards {
		if b.Players == [2]string{one, other} || b.Players == [2]string{other, one} {
			return b
		}
	}
	u.Fatalf("%s and %s are not in one group", one, other)
	return nil
}

// write sends a new mail, which answers none of the club's.
func (u *upgrade) write(user, text string) {
	u.Helper()
	u.Send(mailclient.Draft{From: mailstack.Address(user), To: u.Club.Address(), Subject: "Chess", Text: text})
}

// restartOnOldMail starts the daemon after every old mail has been delivered once more.
// It must send the mail that waited, and answer nothing but one new request.
func (u *upgrade) restartOnOldMail(waiting []waitingMail) {
	for _, raw := range u.servers.posted {
		u.Check(u.servers.Deliver(u.Club.Address(), localmail.Inbox, raw))
	}
	u.write("ann", "standings") // it is read last, so its answer shows that the others have been
	u.Collect()
	old := len(u.Mails)
	u.servers.deferring.Store(false)
	u.StartDaemon()
	answer := u.AwaitMail("ann", "standings", "")
	u.AwaitEmptyOutbox()
	u.Collect()
	for _, m := range u.checkSent(waiting, u.Mails[old:]) {
		if m.MessageID != answer.MessageID {
			u.Errorf("%s got a %s mail that nothing called for:\n%s", m.To, m.Kind, m.Text)
		}
	}
	for _, b := range u.boards {
		u.CheckTurns(b)
	}
}

// strongerFirst returns the winner and the loser of a championship game.
func strongerFirst(b *rig.Board) (winner, loser string) {
	return slices.Min(b.Players[:]), slices.Max(b.Players[:])
}

// winFor writes the result of a game that a player has won.
func winFor(b *rig.Board, player string) string {
	if player == b.Players[0] {
		return "1-0"
	}
	return "0-1"
}

// askToResign has the weaker player resign in their turn, and returns the request to confirm it.
func (u *upgrade) askToResign(b *rig.Board) mailclient.Mail {
	u.Helper()
	_, loser := strongerFirst(b)
	if b.Mover() != loser {
		u.Move(b)
	}
	u.Send(u.AwaitPrompt(b).Reply("resign"))
	return u.AwaitMail(loser, "confirm", b.ID, "resign this game")
}

func (u *upgrade) confirmResignation(b *rig.Board, request mailclient.Mail) {
	u.Helper()
	u.Send(request.Reply("yes"))
	winner, _ := strongerFirst(b)
	u.awaitEnd(b, winFor(b, winner), "resignation")
}

// playOut plays a turn, and ends the game by resignation.
func (u *upgrade) playOut(b *rig.Board) {
	u.Helper()
	u.Move(b)
	u.confirmResignation(b, u.askToResign(b))
}

// awaitEnd waits until both players have been told that a game has ended, and checks the club's record of it.
func (u *upgrade) awaitEnd(b *rig.Board, result, reason string) {
	u.Helper()
	for _, player := range b.Players {
		u.AwaitMail(player, "result", b.ID)
	}
	if g := u.CheckTurns(b); g.Result != result || g.Reason != reason {
		u.Errorf("game %s ended %s by %q, want %s by %q", b.ID, g.Result, g.Reason, result, reason)
	}
}

func (u *upgrade) checkScores(want map[string]float64) {
	u.Helper()
	if got := u.Scores(championship); !maps.Equal(got, want) {
		u.Errorf("the scores are %v, want %v", got, want)
	}
}

func (u *upgrade) playFinal() {
	u.checkScores(map[string]float64{
		"ann": 3, "dan": 2, "eve": 0.5, "hal": 0.5,
		"bob": 2, "cat": 1, "fay": 0, "gus": 0,
	})
	u.Command("tournament", "advance", championship)
	for _, b := range u.NewBoards(championship) {
		u.playOut(b)
	}
	u.checkScores(map[string]float64{"ann": 3, "bob": 2, "cat": 1, "dan": 0})
	u.Mentions("the standings", u.Command("standings", championship, "--format", "json"),
		`"final": true`, `"winners": [ "ann" ]`)
	u.AwaitMail("hal", "standings", "", "Ann Sample")
	u.AwaitEmptyOutbox()
}
