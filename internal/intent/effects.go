package intent

import "regexp"

// bracketedSquare may be a note of what a capture brings about, as in Circe's "dxe4 (Ng8)" or Andernach's "dxe4[=b]".
var bracketedSquare = regexp.MustCompile(` ?[(\[][^\s()\[\]]{0,4}(?:\d|=[wb])[)\]]`)

// dropEffects takes such notes out of a line that the referee accepts with them, so that none is read as a move.
func (r *reader) dropEffects(l *line) {
	if bracketedSquare.MatchString(l.text) && r.referee(l.text).san != "" {
		l.replace(bracketedSquare.ReplaceAllString(l.text, ""))
	}
}
