package describe

import (
	"strings"
	"time"
)

// Date writes "21 January 2027", in t's own zone.
func Date(t time.Time) string { return t.Format("2 January 2006") }

// Moment writes "Thursday 21 January 2027, 09:12 CET (Europe/Berlin)", in t's own zone.
// The seconds are cut off, so a deadline is never shown later than it is.
func Moment(t time.Time) string { return t.Format("Monday 2 January 2006, 15:04 ") + zoneName(t) }

// ShortMoment writes "Thu 21 Jan 09:12", in t's own zone.
func ShortMoment(t time.Time) string { return t.Format("Mon 2 Jan 15:04") }

// ExactMoment is [Moment] with the seconds.
func ExactMoment(t time.Time) string {
	return t.Format("Monday 2 January 2006, 15:04:05 ") + zoneName(t)
}

func zoneName(t time.Time) string {
	short, _ := t.Zone()
	if strings.HasPrefix(short, "+") || strings.HasPrefix(short, "-") || short == "" {
		short = t.Format("UTC-07:00")
	}
	// The signs of the Etc/GMT+3 family are the reverse of everybody else's.
	if place := t.Location().String(); strings.Contains(place, "/") && !strings.HasPrefix(place, "Etc/") {
		return short + " (" + strings.ReplaceAll(place, "_", " ") + ")"
	}
	return short
}
