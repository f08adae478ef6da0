package site

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"chesspost/reports/internal/outdir"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Paths are within the site's folder.
const (
	playersPath    = "players.html"
	ratingsPath    = "ratings.html"
	honoursPath    = "honours.html"
	friendliesPath = "friendlies.html"
	puzzlesPath    = "puzzles.html"
	solutionsPath  = "solutions.html"
)

func eventPath(id tourney.EventID, file string) string {
	return "events/" + fileName(string(id)) + "/" + file
}

// EventPage returns the path of an event's page from the top of the site, and not from its folder.
func EventPage(id tourney.EventID) string { return outdir.Folder + "/" + eventPath(id, "index.html") }

func playerPath(seat tourney.Seat) string {
	return "players/" + fileName(string(personOf(seat))) + ".html"
}

func ratingPath(variant string) string { return "ratings/" + fileName(variant) + ".html" }

func gamePath(id tourney.GameID) string { return "games/" + id.String() + ".html" }

// up leads from a page to the site's folder.
func up(path string) string { return strings.Repeat("../", strings.Count(path, "/")) }

// link is a text that leads to a path.
type link struct{ Text, Href string }

func playerLink(top string, seat tourney.Seat) link {
	return link{table.Name(seat), top + playerPath(seat)}
}

const longestName = 48

// device matches the names that Windows keeps for itself, whatever extension follows.
var device = regexp.MustCompile(`^(con|prn|aux|nul|(com|lpt)\d)$`)

// fileName makes of an id a name that is safe in any file system and address, even one that
// ignores case. An id that needs changing gets its hash too, so that no two ids share a name.
func fileName(id string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(id))
	name = strings.Trim(name[:min(len(name), longestName)], "-")
	if name == id && name != "" && !device.MatchString(name) {
		return name
	}
	hash := sha256.Sum256([]byte(id))
	// GitHub Pages leaves out names that begin with an underscore.
	return cmp.Or(name, "id") + "_" + hex.EncodeToString(hash[:6])
}
