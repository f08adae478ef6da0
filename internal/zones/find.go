package zones

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/english"
)

var (
	offsetFromUTC = regexp.MustCompile(`^(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.]?00)?$`)
	placeName     = regexp.MustCompile(`^[a-z]+(?:[ /_-][a-z]+){0,5}$`)
	nameWord      = regexp.MustCompile(`[a-z]+`)

	// regions are the folders of the tz database, which cannot be listed.
	regions = []string{
		"Europe/", "America/", "Asia/", "Africa/", "Australia/", "Pacific/", "Atlantic/", "Indian/", "Antarctica/",
		"America/Argentina/", "America/Indiana/", "US/", "Canada/", "Brazil/", "Mexico/", "",
	}
)

// Find returns the names of the zones that a person may mean by "Europe/Rome", "new york" or "UTC+2".
// Names that keep the same time count as one. Most abbreviations stand for several zones, and find none.
func Find(typed string) []string {
	typed = strings.ToLower(strings.Join(strings.Fields(english.WithoutAccents(typed)), " "))
	typed = strings.NewReplacer(" /", "/", "/ ", "/").Replace(strings.ReplaceAll(typed, " / ", "/"))
	var candidates []string
	switch offset := offsetFromUTC.FindStringSubmatch(typed); {
	case offset != nil:
		hours, _ := strconv.Atoi(offset[1] + offset[2])
		candidates = []string{fmt.Sprintf("Etc/GMT%+d", -hours)} // the database has the signs reversed
	case typed == "utc", typed == "gmt", typed == "etc/utc":
		candidates = []string{"UTC"}
	case typed == "cet", typed == "cest":
		candidates = []string{"CET"}
	case placeName.MatchString(typed) && typed != "local" && typed != "factory":
		for _, region := range regions {
			candidates = append(candidates, region+asInDatabase(typed))
		}
	}
	var found []*time.Location
	var names []string
	for _, name := range candidates {
		zone := Named(name, nil)
		if zone != nil && !slices.ContainsFunc(found, func(other *time.Location) bool { return agree(zone, other) }) {
			found, names = append(found, zone), append(names, name)
		}
	}
	return names
}

// asInDatabase spells a place as in Isle_of_Man and US/Eastern.
func asInDatabase(place string) string {
	return nameWord.ReplaceAllStringFunc(strings.ReplaceAll(place, " ", "_"), func(word string) string {
		switch word {
		case "of", "au", "es":
			return word
		case "us":
			return "US"
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}

// agree reports whether two zones keep the same time in winter and in summer, by the rules now in force.
func agree(a, b *time.Location) bool {
	const year = 2040
	return !slices.ContainsFunc([]time.Month{time.January, time.July}, func(month time.Month) bool {
		return !time.Date(year, month, 1, 0, 0, 0, 0, a).Equal(time.Date(year, month, 1, 0, 0, 0, 0, b))
	})
}
