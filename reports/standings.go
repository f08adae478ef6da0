package reports

import (
	"fmt"
	"html"
	"io"
	"strings"

	"chesspost/reports/internal/bulletin"
	"chesspost/reports/internal/describe"
	"chesspost/reports/internal/sheet"
	"chesspost/reports/internal/table"
	"chesspost/tourney"
)

// Format is a form in which standings can be written.
type Format string

// The formats.
const (
	Text     Format = "text"     // crosstables that line up in a terminal
	JSON     Format = "json"     // for programs
	CSV      Format = "csv"      // for spreadsheets
	HTML     Format = "html"     // one page that needs no other file
	Markdown Format = "markdown" // for a newsletter
	PDF      Format = "pdf"      // for print
)

// ParseFormat reads a format's name, or its usual file extension, in either case.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(strings.TrimSpace(name))); f {
	case Text, JSON, CSV, HTML, Markdown, PDF:
		return f, nil
	case "txt":
		return Text, nil
	case "md":
		return Markdown, nil
	default:
		return "", unknownFormat(name)
	}
}

func unknownFormat(name string) error {
	return fmt.Errorf("there is no format %q: use text, json, csv, html, markdown or pdf", name)
}

// WriteStandings writes an event's crosstables.
func WriteStandings(w io.Writer, s tourney.Standings, f Format) error {
	var err error
	switch f {
	case Text:
		_, err = io.WriteString(w, describe.Line(s.Name)+"\n"+table.Aligned(s))
	case JSON:
		err = writeStandingsJSON(w, s)
	case CSV:
		_, err = w.Write(sheet.Standings(s))
	case HTML:
		_, err = fmt.Fprintf(w, standingsPage, html.EscapeString(describe.Line(s.Name)), table.HTML(s, table.Excerpt{}))
	case Markdown:
		_, err = io.WriteString(w, table.Markdown(s))
	case PDF:
		err = bulletin.WriteStandings(w, s)
	default:
		err = unknownFormat(string(f))
	}
	return err
}

const standingsPage = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>%[1]s</title>
</head>
<body style="font-family:system-ui,sans-serif;margin:1.5em">
<h1 style="font-size:22px">%[1]s</h1>
%[2]s</body>
</html>
`
