package token

import (
	"crypto/hmac"
	"regexp"
	"strconv"
	"strings"
)

// Bundle stands for the tokens of all the games in one mail. They share a signature, to keep its Message-ID short.
// It is a list of entries and then that signature, with dots between.
type Bundle string

// An entry is a digest, the game, "_" for a prompt or else "-", the turns, and any revision and code.
var entryForm = regexp.MustCompile(
	`^([a-z2-7]{5})([0-9a-z]{1,12})([-_])([0-9a-z]{1,5})(?:-r([0-9a-z]{1,5}))?(?:-c([a-z2-7]{10}))?$`)

// Bundle signs, for one player, what the ids of some mails say of their turns.
func (s Signer) Bundle(player string, mails []MailID) Bundle {
	var entries strings.Builder
	for _, id := range mails {
		mark := "-"
		if id.Prompt {
			mark = "_"
		}
		t := id.Turn
		entries.WriteString(t.digest + strconv.FormatUint(t.Game, 36) + mark + strconv.FormatInt(int64(t.Turns), 36))
		if t.Revision > 0 {
			entries.WriteString("-r" + strconv.FormatInt(int64(t.Revision), 36))
		}
		if id.Code != "" {
			entries.WriteString("-c" + string(id.Code))
		}
		entries.WriteString(".")
	}
	return Bundle(entries.String() + s.sign(turnLength, "bundle", player, entries.String()))
}

// Games returns the games that a bundle claims to be about. Only [Signer.Unbundle] proves that.
func (b Bundle) Games() (games []uint64) {
	for _, id := range b.entries() {
		games = append(games, id.Turn.Game)
	}
	return games
}

// Unbundle returns the id that a mail would have had for each game by itself, if it was signed for a player.
func (s Signer) Unbundle(id MailID, player string) (games []MailID, signed bool) {
	entries := id.Bundle[:max(len(id.Bundle)-turnLength, 0)]
	if !hmac.Equal([]byte(id.Bundle[len(entries):]), []byte(s.sign(turnLength, "bundle", player, string(entries)))) {
		return nil, false
	}
	games = id.Bundle.entries()
	for i := range games {
		games[i].Nonce, games[i].Turn.mac = id.Nonce, s.signTurn(*games[i].Turn, player)
	}
	return games, true
}

func (b Bundle) entries() (ids []MailID) {
	for entry := range strings.SplitSeq(string(b), ".") {
		parts := entryForm.FindStringSubmatch(entry)
		if parts == nil {
			continue
		}
		game, _ := strconv.ParseUint(parts[2], 36, 64) // the form admits only numbers that fit
		turns, _ := strconv.ParseInt(parts[4], 36, 32)
		revision, _ := strconv.ParseInt(parts[5], 36, 32) // 0 if there is none
		turn := &Turn{Game: game, Turns: int(turns), Revision: int(revision), digest: parts[1]}
		ids = append(ids, MailID{Code: Code(parts[6]), Prompt: parts[3] == "_", Turn: turn})
	}
	return ids
}
