package eventfile

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestDatesAreReadAsPeopleWriteThem(t *testing.T) {
	for _, text := range []string{
		"2027-01-21", "2027/1/21", "20270121", "21 Jan 2027", "21st of January, 2027", "Thursday 21 january 2027",
		"Jan. 21, 2027", "21-JAN-2027", "21.01.2027", "21/01/2027", "1/21/2027", " 2027-01-21\u00a0",
	} {
		if got, err := parseDate(text); got != "2027-01-21" {
			t.Errorf("parseDate(%q) = %q, %v", text, got, err)
		}
	}
	if got, err := parseDate("01.02.2027"); got != "2027-02-01" {
		t.Errorf("a dotted date gave %q, %v; want its day first", got, err)
	}
}

func TestDoubtfulDatesAreRefusedWithTheFix(t *testing.T) {
	for text, mention := range map[string]string{
		"01/02/2027": "2027-02-01 or 2027-01-02", "1-2-2027": "1 February or 2 January",
		"2027-02-30": "2027-01-21", "21 Jan": "year", "21/01/27": "year", "": "2027-01-21", "soon": "2027-01-21",
	} {
		_, err := parseDate(text)
		wantError(t, err, mention)
	}
}

func TestMomentsAreInTheDirectorsZone(t *testing.T) {
	london, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"2027-01-21":                "2027-01-21T23:59:59Z",
		"2027-03-28":                "2027-03-28T22:59:59Z", // a day of 23 hours
		"1 July 2027 18:00":         "2027-07-01T17:00:00Z",
		"1 August 2027 at 6:30 pm":  "2027-08-01T17:30:00Z",
		"2027-07-01 18:00 UTC":      "2027-07-01T18:00:00Z",
		"2027-07-01T18:00:00-05:00": "2027-07-01T23:00:00Z",
	} {
		if got, err := ParseMoment(text, london); got.Format(time.RFC3339) != want {
			t.Errorf("ParseMoment(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	_, err = ParseMoment("2027-07-01 25:00", london)
	wantError(t, err, "18:00")
}

func TestAMomentThatCannotBeStoredIsRefused(t *testing.T) {
	_, err := ParseMoment("9999-12-31", time.FixedZone("west", -3600))
	wantError(t, err, "check the year")
}

func TestAShortYearIsReadOnlyNearToday(t *testing.T) {
	now := time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{"31/12/26", "12/31/26", "31.12.26", "31 Dec 26", "31-Dec-26", "2026-12-31"} {
		if got, err := ParseDateNear(text, now); got != "2026-12-31" {
			t.Errorf("ParseDateNear(%q) = %q, %v", text, got, err)
		}
	}
	for text, mention := range map[string]string{"26/12/31": "four digits", "01/02/27": "could be",
		"27-01-26": "year"} {
		_, err := ParseDateNear(text, now)
		wantError(t, err, mention)
	}
}
