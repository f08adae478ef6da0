package pdfdoc

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

func TestSafeKeepsWhatTheFontHasAndReplacesTheRest(t *testing.T) {
	if got, want := Safe("Łukasz Ярослав ½♞\n😀棋\xff"), "Łukasz Ярослав ½♞ \ufffd\ufffd\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFitCutsOnlyWhatIsTooWide(t *testing.T) {
	err := Write(new(bytes.Buffer), "", time.Time{}, func(doc *Doc) error {
		long := doc.Fit(strings.Repeat("Wide ", 500), 40)
		width := doc.GetStringWidth(long)
		if width > 40 || width < 30 || !strings.HasSuffix(long, "…") || doc.Fit("Ann", 40) != "Ann" {
			t.Errorf("got %q, %.0f mm wide", long, width)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPanicBecomesAnErrorAndNothingIsWritten(t *testing.T) {
	var out bytes.Buffer
	err := Write(&out, "", time.Time{}, func(*Doc) error { panic("out of range") })
	if err == nil || out.Len() > 0 {
		t.Errorf("got error %v and %d bytes", err, out.Len())
	}
}
