package msg

import (
	"cmp"
	"strings"
	"time"

	"chesspost/internal/span"
)

// Date writes "21 January 2027", in t's own zone.
func (r Reader) Date(t time.Time) string { return r.wording().day(t) }

// Moment writes "Thursday 21 January 2027, 09:12 CET (Europe/Berlin)", in the reader's zone.
// The seconds are cut off, so a deadline is never shown later than it is.
func (r Reader) Moment(t time.Time) string { return r.fullMoment(t, "15:04 ") }

// ExactMoment is [Reader.Moment] with the seconds.
func (r Reader) ExactMoment(t time.Time) string { return r.fullMoment(t, "15:04:05 ") }

// ShortMoment writes "Thu 21 Jan 09:12", in the reader's zone.
func (r Reader) ShortMoment(t time.Time) string {
	w, t := r.wording(), t.In(cmp.Or(r.Zone, time.UTC))
	return w.say("date.short_moment", "Weekday", w.nth("date.short_weekdays", int(t.Weekday())), "Day", t.Day(),
		"Month", w.nth("date.short_months", int(t.Month()-time.January)), "Time", t.Format("15:04"))
}

// Span writes a length of time, rounded to its two largest units: "7 days", "1 day 12 hours". The sign is dropped.
func (r Reader) Span(d time.Duration) string { return r.wording().span(d) }

func (r Reader) fullMoment(t time.Time, clock string) string {
	w, t := r.wording(), t.In(cmp.Or(r.Zone, time.UTC))
	return w.say("date.full_moment", "Weekday", w.nth("date.weekdays", int(t.Weekday())), "Date", Day(t),
		"Time", t.Format(clock)+zoneName(t))
}

func (w wording) day(t time.Time) string {
	month := w.nth("date.months", int(t.Month()-time.January))
	return w.say("date.day", "Day", t.Day(), "Month", month, "Year", t.Year())
}

// nth returns one word of an entry that lists names.
func (w wording) nth(names ID, n int) string { return strings.Fields(w.plain().text(New(names)))[n] }

func (w wording) span(d time.Duration) string {
	units := map[time.Duration]ID{
		span.Day: "span.days", time.Hour: "span.hours", time.Minute: "span.minutes", time.Second: "span.seconds",
	}
	var words []string
	for _, part := range span.Rounded(d) {
		words = append(words, w.say(units[part.Unit], "Count", part.Count))
	}
	if len(words) == 1 {
		return words[0]
	}
	return w.say("span.two_units", "Larger", words[0], "Smaller", words[1])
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
