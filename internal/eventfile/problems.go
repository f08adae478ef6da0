package eventfile

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/tourney"
)

// Problems is a file of problems to solve that has been read. Its List has no entrants, and locates faults.
type Problems struct {
	Request tourney.SetProblems
	List
}

type problemsDocument struct {
	ID       string `yaml:"id"`
	Name     string `yaml:"name"`
	Notes    string `yaml:"notes"`
	Closes   string `yaml:"closes"`
	Problems []struct {
		FEN         string   `yaml:"fen"`
		Stipulation string   `yaml:"stipulation"`
		Conditions  []string `yaml:"conditions"`
		Points      string   `yaml:"points"`
		Author      string   `yaml:"author"`
		Solution    string   `yaml:"solution"`
		ByEditor    bool     `yaml:"by_editor"`
	} `yaml:"problems"`
}

// ReadProblems reads one issue of the solving competition. A date in it means the end of that day in zone.
func ReadProblems(path string, zone *time.Location, decoding textfile.Options) (*Problems, error) {
	var doc problemsDocument
	source, err := yamlfile.Read(path, decoding, &doc)
	if err != nil {
		return nil, err
	}
	in := section{file: source, zone: zone}
	file := &Problems{List: List{source: source}, Request: tourney.SetProblems{
		ID: tourney.SolvingID(oneLine(doc.ID)), Name: doc.Name, Notes: doc.Notes,
		Closes: in.moment("closes", doc.Closes),
	}}
	file.warn(source.Warning)
	for i, p := range doc.Problems {
		points, err := ParsePoints(cmp.Or(p.Points, "0"))
		if err != nil {
			return nil, source.Errorf(fmt.Sprintf("problems[%d].points", i), "%w", err)
		}
		file.Request.Problems = append(file.Request.Problems, tourney.Problem{
			FEN: oneLine(p.FEN), Stipulation: oneLine(p.Stipulation), Conditions: p.Conditions, Points: points,
			Author: oneLine(p.Author), Solution: strings.TrimSpace(p.Solution), ByEditor: p.ByEditor,
		})
	}
	return file, cmp.Or(in.faults...)
}

var (
	pointsForm     = regexp.MustCompile(`^\d{0,4}(?:\.\d\d?)?$`)
	pointsSpelling = strings.NewReplacer(",", ".", " ½", ".5", "½", ".5", " 1/2", ".5")
)

// ParsePoints reads a number of points, such as 5, 2.5, 2,5 or 2½.
func ParsePoints(text string) (float64, error) {
	plain := pointsSpelling.Replace(" " + oneLine(text))
	if plain = strings.TrimSpace(plain); plain == "" || !pointsForm.MatchString(plain) {
		return 0, fmt.Errorf("%.40q is not a number of points; write it like 5 or 2.5", text)
	}
	return strconv.ParseFloat(plain, 64)
}

// ParseMark is [ParsePoints], but also reads "full" and "half" of a problem's points.
func ParseMark(text string, of float64) (float64, error) {
	switch strings.ToLower(oneLine(text)) {
	case "full":
		return of, nil
	case "half":
		return of / 2, nil
	}
	return ParsePoints(text)
}
