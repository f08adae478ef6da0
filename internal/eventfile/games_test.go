package eventfile

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"chesspost/internal/textfile"
	"chesspost/rules"
	"chesspost/tourney"
)

func readGames(t *testing.T, content, variant string) (*Games, error) {
	t.Helper()
	event := tourney.Settings{Variant: variant, Stages: []tourney.StagePlan{{Name: "Heats"}, {Name: "Final"}}}
	return ReadGames(writeFile(t, t.TempDir(), "games", content), textfile.Options{}, event)
}

func gamesIn(t *testing.T, content string) []tourney.ImportedGame {
	t.Helper()
	file, err := readGames(t, content, "progressive")
	if err != nil {
		t.Fatal(err)
	}
	return file.Games
}

func TestASheetOfGamesAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	bare := func(games []tourney.ImportedGame) []tourney.ImportedGame {
		for i := range games {
			games[i].Place, games[i].Record.Score = "", oneLine(games[i].Record.Score)
		}
		return games
	}
	want := bare(gamesIn(t, "white,black,result,date,moves\nZoë,Bob,1-0,1997-03-21,\"1. e4 2. e5, Nc6\"\n"))
	for name, content := range map[string]string{
		"semicolons": "White;Black;Result;Date;Moves\r\nZoë;Bob;1:0;21.03.1997;1. e4 2. e5, Nc6\r\n;;;;\r\n",
		"a title": "Our Cup\n\nWHITE\tBLACK\tRESULT\tDATE\tMOVES\n" +
			"Zoë\tBob\t1 – 0\t21/3/97\t1. e4 2. e5, Nc6\nTotal: 1\n",
		"bare commas": "white,black,result,date,moves\nZoë,Bob,'1-0,21-Mar-97,1. e4 2. e5, Nc6\n",
		"German":      "Nr,Weiß,Schwarz,Ergebnis,Datum,Züge\n1,Zoë,Bob,1,3/21/1997 9:00,\"1. e4 2. e5, Nc6\"\n",
		"with repeats": "black,white,result,date,moves\nblack,white,result,date,moves\n" +
			"Bob,Zoë,1-0,21 March 1997,1. e4 2. e5, Nc6",
		"a workbook": bookOf(t, rowXML("white", "black", "result", "date", "moves")+
			rowXML("Zoë", "Bob", "1-0", "35510", "1. e4 2. e5, Nc6"), "", nil),
		"a Mac's workbook": bookOf(t, rowXML("white", "black", "result", "date", "moves")+
			rowXML("Zoë", "Bob", "1-0", "34048", "1. e4 2. e5, Nc6"), "",
			map[string]string{"xl/workbook.xml": `<workbook>` +
				`<workbookPr date1904="1"/><sheets><sheet name="Games" r:id="s"/></sheets></workbook>`}),
	} {
		if got := bare(gamesIn(t, content)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestEverySheetOfAWorkbookIsRead(t *testing.T) {
	sheet := func(white string) string {
		return rowXML("white", "black", "result") + rowXML(white, "Bob", "1-0")
	}
	part := func(white string) string { return "<worksheet><sheetData>" + sheet(white) + "</sheetData></worksheet>" }
	file, err := readGames(t, bookOf(t, sheet("Ann"), "", map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="Group A" r:id="s"/><sheet name="Final" r:id="f"/>` +
			`<sheet name="Old" state="hidden" r:id="o"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": relationsXML(relationXML("s", "worksheet", "sheet.xml"),
			relationXML("f", "worksheet", "f.xml"), relationXML("o", "worksheet", "o.xml")),
		"xl/f.xml": part("Cat"), "xl/o.xml": part("Dan"),
	}), "chess")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, g := range file.Games {
		got = append(got, g.Place+": "+g.Players[0]+" in "+g.Stage+g.Group)
	}
	want := `sheet "Group A", row 2: Ann in A|sheet "Final", row 2: Cat in Final|` +
		`The sheet "Old" was passed over: it is hidden.`
	if got := strings.Join(append(got, file.Warnings...), "|"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestResultsAreReadAsRecordsHaveThem(t *testing.T) {
	for want, cells := range map[string]string{
		"":                "|*|In play|unfinished",
		"1-0":             "1-0|1|1 : 0|1–0|1-0 mate",
		"1/2-1/2":         "½-½|1/2|0.5|0,5-0,5|=|Draw|½",
		"0-0":             "0-0|0:0",
		"1-0 default":     "+/-|+:-|+--|1F-0F|1-0 (default)|1-0 def.|1-0 ff|1-0 by forfeit|1-0 w/o",
		"0-1 time":        "0-1 on time|0-1 (time)",
		"0-0 default":     "-/-|-:-|0-0 default",
		"0-1 resignation": "0-1 res.|0-1, resigned",
		"1/2-1/2 ruling":  "½-½ adj",
		"void":            "void|Cancelled|not played",
		"black withdrew":  "Black withdrew|bob withdrawn",
		"fault":           "Jan-00|01-Feb|2-0|-|won|1-0 or 0-1|36526|withdrew|Cat withdrew|1-0 d|default",
	} {
		for cell := range strings.SplitSeq(cells, "|") {
			g := gamesIn(t, fmt.Sprintf("white,black,result\nAnn,Bob,%q\n", cell))[0]
			got := strings.TrimSpace(string(g.Result) + " " + g.Reason)
			switch {
			case g.Faults != nil:
				got = "fault"
			case g.Void:
				got = "void"
			case g.Withdrew == [2]bool{false, true}:
				got = "black withdrew"
			}
			if got != want {
				t.Errorf("%q is read as %q, want %q", cell, got, want)
			}
		}
	}
}

func TestADoubtfulDateIsSettledByItsColumnOrIsAFault(t *testing.T) {
	for cells, want := range map[string]tourney.Date{
		"01/02/1997|13/02/1997": "1997-02-01", "01/02/97|2/13/97": "1997-01-02", "01.02.1997": "1997-02-01",
		"Jun-97": "1997-06-01", "03/1997": "1997-03-01", "Mar 21": "fault",
		"1997": "1997-01-01", "March 1997": "1997-03-01", "1997.03.??": "1997-03-01", "????.??.??": "",
		"01/02/1997": "fault", "01/02/1997|13/02/1997|02/13/1997": "fault", "spring": "fault", "31/02/1997": "fault",
	} {
		g := gamesIn(t, "white,black,result,date\na,b,*,"+strings.ReplaceAll(cells, "|", "\na,b,*,"))[0]
		if g.Faults != nil {
			g.Started = "fault"
		}
		if g.Started != want {
			t.Errorf("%s begins with %q, want %q", cells, g.Started, want)
		}
	}
}

func TestAFileThatHoldsNoGamesSaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		"":                             `no row has the headings "white", "black" and "result"`,
		"name,email\nAnn,a@b.org":      `no row has the headings`,
		"white,black,result,moves,pgn": `columns 4 and 5 could both be "moves"`,
		"\xD0\xCF\x11\xE0":             "old Excel file",
	} {
		_, err := readGames(t, content, "chess")
		wantError(t, err, want)
	}
}

func FuzzGames(f *testing.F) {
	f.Add("stage,white,black,result,date,moves\nFinal,Ann (withdrew),Bob,1-0 def,1/2/97,1. e4, e5\n")
	f.Add("[White \"Ann\"]\n[Black \"Bob\"]\n[Result \"+/-\"]\n[Date \"1997.??.??\"]\n\n1. e4 1-0")
	chess, _ := rules.Lookup("chess")
	f.Fuzz(func(t *testing.T, text string) {
		file := Games{variant: chess, stages: stageNames{"Heats", "Final"}}
		if file.addText(text) != nil {
			return
		}
		for _, g := range file.Games {
			if g.Place == "" || g.Void && g.Result != "" {
				t.Errorf("%+v has no place, or is void and has a result", g)
			}
		}
	})
}

func TestALastZeroZeroIsCastlingUnlessItIsTheResult(t *testing.T) {
	const moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6 5. Nc3 0-0"
	for result, want := range map[string]int{"": 10, "*": 10, "1-0": 10, "0-0": 9} {
		o := newOffice(t)
		s := tourney.DefaultSettings()
		s.ID, s.Name, s.Variant = "cup", "Sample Cup", "chess"
		o.do(tourney.CreateEvent{Settings: s, Entrants: []tourney.Entrant{numbered(1), numbered(2)}})
		file := must(readGames(t, "white,black,result,moves\np1,p2,"+result+","+moves, "chess"))
		o.do(tourney.ImportGames{Event: "cup", Games: file.Games})
		if g := must(o.Game(testTime, 1)); len(g.Turns) != want || g.Result != rules.Result(cmp.Or(result, "*")) {
			t.Errorf("with the result %q the game has %d turns and ends %s", result, len(g.Turns), g.Result)
		}
	}
}

func TestStagesAndGroupsAreReadHoweverASheetShowsThem(t *testing.T) {
	const game = "a,b,1-0\n"
	for name, content := range map[string]string{
		"columns": "stage,group,white,black,result\nHeats,A," + game + "heats,A," + game + "Heats.,Group B," + game +
			"Ｆｉｎａｌ,," + game + "Final,," + game,
		"merged cells": "stage,group,white,black,result\nHeats,A," + game + ",," + game + ",B," + game + "Final,," +
			game +
			",," + game,
		"one column": "group,white,black,result\nHeat A," + game + "," + game + "Heat B," + game + "Final 1997," +
			game +
			"," + game,
		"a round": "round,white,black,result\nHeats: A," + game + "Heat A," + game + "Heats (B)," + game + "Final," +
			game +
			"Final," + game,
		"headings": "Heats\nwhite,black,score\nGroup A\n" + game + game + "\nGroup B:\n" + game + "FINAL\n" + game +
			game,
	} {
		var got []string
		for _, g := range gamesIn(t, content) {
			got = append(got, g.Stage+g.Group+strings.Join(g.Faults, ""))
		}
		if got := strings.Join(got, " "); got != "HeatsA HeatsA HeatsB Final Final" {
			t.Errorf("%s: the games are in %s", name, got)
		}
	}
	if g := gamesIn(t, "white,black,result,score\na,b,*,1. e4")[0]; g.Record.Score != "1. e4" {
		t.Errorf("a score beside a result is read as %+v", g)
	}
}
