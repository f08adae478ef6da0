package weblink

import (
	"net/url"
	"strings"
	"testing"
)

var (
	secret = Secret([]byte("twelve bytes"))
	link   = Game("https://chess.example.org", "12", secret)
)

func TestALinkIsRemovedHoweverItIsWritten(t *testing.T) {
	forms := []string{
		link, "<" + link + ">", link + "<" + link + ">", "[" + link + "](" + link + ")",
		SignIn("http://[::1]:80", secret),
		"https://scanner.example/?url=" + url.QueryEscape(link) + "&data=05",
		"https://scanner.example/?u=" + strings.ReplaceAll(link, "/", "_") + "&d=1",
	}
	for at := len(link) - len(secret); at < len(link); at++ {
		forms = append(forms, link[:at]+"\r\n> "+link[at:])
	}
	for _, form := range forms {
		if got := Remove("e4\u00a0" + form + "\ndraw " + form); got != "e4\u00a0\ndraw " {
			t.Errorf("of %q there remains %q", form, got)
		}
	}
}

func TestOtherWordsStay(t *testing.T) {
	text := "https://example.org/games/12 rnbqkbnrrnbq/pppppppppppp/12 h" + strings.Repeat("m", 40)
	if got := Remove(text); got != text {
		t.Errorf("there remains %q", got)
	}
}

func FuzzRemove(f *testing.F) {
	f.Add("before", "after")
	f.Fuzz(func(t *testing.T, before, after string) {
		got := Remove(before + link + after)
		if strings.Contains(got, secret) && !strings.Contains(before+after, secret) {
			t.Errorf("there remains %q", got)
		}
	})
}
