package zones

import (
	"strings"
	"testing"
	"time"
)

func TestFind(t *testing.T) {
	for typed, want := range map[string]string{
		"Europe/Rome": "Europe/Rome", "europe / ROME": "Europe/Rome", "rome": "Europe/Rome",
		"New York": "America/New_York", "isle of man": "Europe/Isle_of_Man", "Istanbul": "Europe/Istanbul",
		"port-au-prince": "America/Port-au-Prince", "buenos aires": "America/Buenos_Aires", "Japan": "Japan",
		"us/eastern": "US/Eastern", "west": "Australia/West Brazil/West", "GMT": "UTC", "cest": "CET",
		"UTC+2": "Etc/GMT-2", "gmt -05:00": "Etc/GMT+5", "+0100": "Etc/GMT-1",
		"UTC+5:30": "", "UTC+15": "", "EST": "", "IST": "", "Local": "", "Europe": "", "../etc/passwd": "", "": "",
	} {
		if got := strings.Join(Find(typed), " "); got != want {
			t.Errorf("Find(%q) = %q, want %q", typed, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("Europe/Rome")
	f.Add("UTC+2")
	f.Fuzz(func(t *testing.T, typed string) {
		for _, name := range Find(typed) {
			if _, err := time.LoadLocation(name); err != nil || name == "Local" {
				t.Errorf("Find(%q) gives %q: %v", typed, name, err)
			}
		}
	})
}
