package provider

import (
	"os"
	"strings"
	"testing"
)

func TestTheDocsListEveryProvider(t *testing.T) {
	page, err := os.ReadFile("../../docs/providers.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range providers {
		if row := "| `" + p.Key + "` | " + p.IMAPHost + " | " + p.SMTPHost + ":"; !strings.Contains(string(page), row) {
			t.Errorf("%q is missing from docs/providers.md", row)
		}
	}
}

func TestAddressNamesItsProviderOnlyByAWholeDomain(t *testing.T) {
	for address, want := range map[string]string{
		"club@GMail.com": "gmail", "club@yahoo.co.uk": "yahoo", "club@sample.onmicrosoft.com": "microsoft365",
		"club@yahoo.co.jp": "", "club@gmail.com.example.org": "", "gmail.com": "",
	} {
		if got := ForAddress(address).Key; got != want {
			t.Errorf("ForAddress(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestAnAddressAtOnMicrosoftGetsALowCap(t *testing.T) {
	const address = "club@Sample.onmicrosoft.com"
	if p := ForAddress(address); p.DailyCapFor(address) >= 100 || p.DailyCapFor("club@example.org") != p.DailyCap {
		t.Errorf("the caps are %d and %d", p.DailyCapFor(address), p.DailyCapFor("club@example.org"))
	}
}
