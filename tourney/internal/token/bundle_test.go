package token

import (
	"reflect"
	"testing"
	"time"
)

func FuzzABundleProvesOnlyWhatWasSigned(f *testing.F) {
	f.Add(uint32(12), uint16(3), uint8(0), true, "")
	f.Add(uint32(4_000_000), uint16(400), uint8(40), false, "abcde1_0.abcdefghijklmnop")
	f.Fuzz(func(t *testing.T, game uint32, turns uint16, revision uint8, prompt bool, forged string) {
		s, id := Signer("secret"), NewMailID(time.Unix(1e9, 0))
		one := s.Issue(Turn{Game: uint64(game) + 1, Turns: int(turns), Revision: int(revision)}, "ann", "here")
		other := s.Issue(Turn{Game: 7}, "ann", "there")
		want := []MailID{
			{Nonce: id.Nonce, Prompt: prompt, Turn: &one},
			{Nonce: id.Nonce, Code: s.Code([32]byte{}, forged), Turn: &other},
		}
		id.Bundle = s.Bundle("ann", want)
		read := MailIDs(id.MessageID("example.org"))[0]
		if got, _ := s.Unbundle(read, "ann"); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", id.Bundle, got, want)
		}
		if _, signed := s.Unbundle(read, "bob"); signed {
			t.Errorf("%s counts for another player", id.Bundle)
		}
		for _, spoilt := range []Bundle{Bundle(forged), Bundle(forged+".") + id.Bundle, id.Bundle[1:]} {
			if _, signed := s.Unbundle(MailID{Bundle: spoilt}, "ann"); signed {
				t.Errorf("%q counts as signed, for the games %v", spoilt, spoilt.Games())
			}
		}
	})
}
