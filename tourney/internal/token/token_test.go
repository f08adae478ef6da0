package token

import (
	"crypto/sha256"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	secret = Signer("a sample secret")
	turn   = secret.Issue(Turn{Game: 12, Turns: 3, Revision: 2}, "p02", "cup", "p01", "p02", "a position")
	tag    = secret.Tag(12, "p02")
	code   = secret.Code(sha256.Sum256([]byte("a mail")), "leave p02")
	moment = time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)
	nonce  = NonceAt(moment) + "abcdefghijkl"
)

// releasedIDs were written by the code of the release with database format 1, as were the forms in the next test.
// Mail that holds them is still being answered, so they must never be updated.
var releasedIDs = map[string]MailID{
	"0trf2c0abcdefghijkl.m":                                         {Nonce: nonce},
	"0trf2c0abcdefghijkl.g12":                                       {Nonce: nonce, Alert: 12},
	"0trf2c0abcdefghijkl.cwycqmw7k76":                               {Nonce: nonce, Code: code},
	"0trf2c0abcdefghijkl.m.12.3.2.kosyv.egmiqupgobqegfil":           {Nonce: nonce, Turn: &turn},
	"0trf2c0abcdefghijkl.p.12.3.2.kosyv.egmiqupgobqegfil":           {Nonce: nonce, Prompt: true, Turn: &turn},
	"0trf2c0abcdefghijkl.cwycqmw7k76.12.3.2.kosyv.egmiqupgobqegfil": {Nonce: nonce, Code: code, Turn: &turn},
}

func TestTagsCodesAndSeedsKeepTheirReleasedForms(t *testing.T) {
	for _, tt := range []struct{ got, want string }{
		{tag.Subject(), "[#12-5l7kl7o6mt]"},
		{tag.Reference("example.org"), "ct.12-5l7kl7o6mt@example.org"},
		{code.Word(), "confirm-wycqmw7k76"},
		{Code("").Word(), ""},
		{secret.DrawSeed("cup", 1), "jpiyumd3osqtxs6p5e5jgwaejog7elyqsy5x7c7fp2jlx7jpj2qa"},
		{NonceAt(time.Unix(36, 0)), "0000010"},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}

// These too are in mail that has been sent, and so must never be updated.
func TestBundlesCircularsAndLinksKeepTheirForms(t *testing.T) {
	bundle := secret.Bundle("p02", []MailID{{Prompt: true, Turn: &turn}, {Code: code, Turn: &turn}})
	circular := secret.CircularTag("ballot next", "p02")
	for _, tt := range []struct{ got, want string }{
		{MailID{Nonce: nonce, Bundle: bundle}.MessageID("example.org"),
			"cp.0trf2c0abcdefghijkl.b.kosyvc_3-r2.kosyvc-3-r2-cwycqmw7k76.zkmvlesck6xuhfor@example.org"},
		{MailID{Nonce: nonce, Circular: &circular}.MessageID("example.org"),
			"cp.0trf2c0abcdefghijkl.qujfkr236an@example.org"},
		{circular.Subject(), "[#0-ujfkr236an]"},
		{hex.EncodeToString(secret.GameKey(12, "p02", "ann@example.org")[:12]), "45d652492d81ee7d62c988d2"},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}

func TestReleasedMailIDsAreWrittenAndReadAlike(t *testing.T) {
	for text, id := range releasedIDs {
		want := []string{"cp." + text + "@example.org", "cr." + text + "@example.org"}
		if got := []string{id.MessageID("example.org"), id.Reference("example.org")}; !slices.Equal(got, want) {
			t.Errorf("%+v is written %q, want %q", id, got, want)
		}
		got := MailIDs(want[0], "theirs@example.net", "x"+want[0], strings.ToUpper(want[1]))
		if !reflect.DeepEqual(got, []MailID{id, id}) {
			t.Errorf("%s is read as %+v, want %+v twice", text, got, id)
		}
	}
}

func TestNoncesAreUniqueAndSortByAge(t *testing.T) {
	first, twin, later := NewMailID(moment), NewMailID(moment), NewMailID(moment.Add(time.Second))
	if first == twin || first.Nonce >= later.Nonce || !slices.Contains(MailIDs(first.MessageID("example.org")), first) {
		t.Errorf("nonces %s and %s, and a second later %s", first.Nonce, twin.Nonce, later.Nonce)
	}
}

func TestATokenProvesOnlyWhatItWasIssuedFor(t *testing.T) {
	if !secret.IssuedTo(turn, "p02") || !secret.Tagged(tag, "p02") {
		t.Error("a player's own token or tag does not check")
	}
	for name, accepted := range map[string]bool{
		"player":       secret.IssuedTo(turn, "p01"),
		"secret":       Signer("another").IssuedTo(turn, "p02"),
		"game":         secret.IssuedTo(Turn{13, 3, 2, turn.digest, turn.mac}, "p02"),
		"turn":         secret.IssuedTo(Turn{12, 4, 2, turn.digest, turn.mac}, "p02"),
		"revision":     secret.IssuedTo(Turn{12, 3, 3, turn.digest, turn.mac}, "p02"),
		"position":     secret.IssuedTo(Turn{12, 3, 2, "aaaaa", turn.mac}, "p02"),
		"tag's player": secret.Tagged(tag, "p01"),
		"tag's game":   secret.Tagged(Tag{13, tag.mac}, "p02"),
	} {
		if accepted {
			t.Errorf("accepted with another %s", name)
		}
	}
}

func TestTagsAndCodesAreFoundInAnyCaseAndTheLastTagComesFirst(t *testing.T) {
	for _, tt := range []struct {
		text string
		tags []Tag
		code Code
	}{
		{"RE: YOUR MOVE [#12-5L7KL7O6MT] CONFIRM-WYCQMW7K76", []Tag{tag}, code},
		{"Sample #1-aaaaaaaaaa v Sample [#12-5l7kl7o6mt]", []Tag{tag, {1, "aaaaaaaaaa"}}, ""},
		{"ct.12-5l7kl7o6mt@example.org", []Tag{tag}, ""},
		{"act.12-5l7kl7o6mt [#12-5l7kl7o6m] confirm-wycqmw7k7", nil, ""},
	} {
		if tags, code := Tags(tt.text), FindCode(tt.text); !slices.Equal(tags, tt.tags) || code != tt.code {
			t.Errorf("%q holds %v and %q, want %v and %q", tt.text, tags, code, tt.tags, tt.code)
		}
	}
}

func FuzzWhatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	for text := range releasedIDs {
		f.Add("cp." + text + "@example.org " + tag.Subject() + code.Word())
	}
	f.Add("cr." + nonce + ".gx.0.1.1.aaaaa.aaaaaaaaaaaaaaaa@ #999999999999999999-aaaaaaaaaa")
	f.Fuzz(func(t *testing.T, text string) {
		for _, id := range MailIDs(text) {
			if again := MailIDs(id.MessageID("example.org")); !reflect.DeepEqual(again, []MailID{id}) {
				t.Errorf("%q holds %+v, which is read again as %+v", text, id, again)
			}
		}
		for _, tag := range Tags(text) {
			if again := Tags(tag.Subject(), tag.Reference("example.org")); !slices.Equal(again, []Tag{tag, tag}) {
				t.Errorf("%q holds %v, which is read again as %v", text, tag, again)
			}
		}
		if code := FindCode(text); FindCode(code.Word()) != code {
			t.Errorf("%q holds %q, which is not read again", text, code)
		}
	})
}
