package suggest

import "testing"

var known = []string{"host", "port", "username", "password", "password_env", "password_file", "poll_every"}

func TestNearestFindsWhatWasMeant(t *testing.T) {
	for word, want := range map[string]string{
		"prot": "port", "hostname": "host", "user": "username", "Poll-Every": "poll_every",
		"pasword": "password", "passwordfile": "password_file", "file": "password_file", "usrnme": "username",
	} {
		if got := Nearest(word, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
	if got := Nearest("host", nil); got != "" {
		t.Errorf("with nothing known, got %q", got)
	}
}

func TestNothingIsSuggestedWhenNothingIsNear(t *testing.T) {
	for _, word := range []string{"", "x", "po", "hat", "colour", "timeout", "important", "порт"} {
		if got := Hint(word, known); got != "" {
			t.Errorf("Hint(%q) = %q, want nothing", word, got)
		}
	}
}

func TestTheHintEndsAMessage(t *testing.T) {
	if got, want := Hint("prot", known), `; did you mean "port"?`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
