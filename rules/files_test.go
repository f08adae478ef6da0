package rules

import (
	"fmt"
	"strings"
	"testing"
)

// refereed sums up each game of a file: its moves and result, or its fault.
func refereed(variant, file string) string {
	var games []string
	for _, record := range must(ReadPGN(file)) {
		start, err := record.Start(must(Lookup(variant)))
		if err != nil {
			games = append(games, "fault: "+err.Error())
			continue
		}
		verdict := record.Check(start, "")
		if !verdict.Legal {
			games = append(games, fmt.Sprintf("turn %d: %s", verdict.ErrorTurn, verdict.Refusal.Reason))
			continue
		}
		var moves []string
		for _, turn := range verdict.Turns {
			moves = append(moves, turn.SAN()...)
		}
		games = append(games, strings.Join(append(moves, string(record.Result())), " "))
	}
	return strings.Join(games, " | ")
}

// expect takes pairs of a file and its summary, in which … stands for any text.
func expect(t *testing.T, variant string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		got := refereed(variant, pairs[i])
		parts := strings.Split(pairs[i+1], "…")
		rest, ok := strings.CutPrefix(got, parts[0])
		for _, part := range parts[1:] {
			_, after, found := strings.Cut(rest, part)
			rest, ok = after, ok && found
		}
		if !ok || rest != "" && parts[len(parts)-1] != "" {
			t.Errorf("%q\n got %s\nwant %s", pairs[i], got, pairs[i+1])
		}
	}
}

func TestAResultEndsAGame(t *testing.T) {
	expect(t, "chess",
		"d4 d5 *\n\nc4 e6 *", "d4 d5 * | c4 e6 *",
		"d4 d5 1–0 c4 e6 ½-½ 1.e4 0:1", "d4 d5 1-0 | c4 e6 1/2-1/2 | e4 0-1",
		"Ann - Bob 1-0\n1. d4 d5 1-0 {0-1\n1. e4}\n\nBob - Cy 0-1\n1. c4 0-1 White resigns", "d4 d5 1-0 | c4 0-1",
		"d4 *\n[Event \"x\"]\n1. e4 *", "d4 * | e4 *",
		"1. e4 e5 1-0 2. Nf3", "turn 2: …follows the result…",
		"1. e4 e5 1-0 and then 1. d4", "e4 e5 1-0 | d4 *",
		"[Event \"x\"]\nd4 d5 *\n\nc4 e6 *", "turn 2: …follows the result…",
		"d4 d5   White resigns\n\nc4 e6", "turn 2: \"White resigns\"…",
		"d4 d5 resigns\n\nc4 e6", "turn 2: \"resigns\"…",
		"1. d4 d5\n\n1. c4 e6", "turn 1: …another game…",
		"d4 d5 (1-0)\n\nc4 e6 (0-1)", "turn 2: …follows the result…",
		"d4 d5\n\nGame 2\nc4 e6", "turn 2: \"Game 2\"…",
		"d4 d5\n-----\nc4 e6", "turn 2: …",
		"1. d4 d5 1-0 Played in 1997.", "d4 d5 1-0",
		"", "*",
	)
	if got := Check(startOf("chess", ""), "d4 d5 * c4 e6", ""); got.Legal || len(got.Turns) != 2 {
		t.Errorf("moves after a result give %d turns and %v", len(got.Turns), got.Refusal)
	}
}

func TestPassingIsRefused(t *testing.T) {
	for _, null := range []string{"--", "---", "––", "Z0", "0000", "@@@@", "pass", "Null", "--+"} {
		why := fmt.Sprintf("…%q…passing is not allowed.", typography.Replace(null))
		expect(t, "chess",
			"1. e4 "+null+" 2. d4 e6 *", "turn 1: "+why,
			"1. e4 e5 2. Nf3 "+null+" *", "turn 2: "+why,
			"1. e4 e5 2."+null, "turn 2: "+why,
			"1. e4 d5 2. "+null+" e5", "turn 2: "+why,
			"e4 d5 "+null+" e5", "turn 2: "+why,
			"1. e4      "+null+"\n", "turn 1: "+why,
		)
		expect(t, "progressive", "1. e4 2. e5, "+null+", Nc6", "turn 2: "+why, "1. e4 2. "+null, "turn 2: "+why)
		expect(t, "marseillais", "1. e4 e5/"+null, "turn 1: "+why)
	}
	expect(t, "chess",
		"1. e4 d5 2. — e5", "turn 2: …passing…",
		"1. e4 -- e5 2. Nf3 - Nc6 -- 3. d4", "e4 e5 Nf3 Nc6 d4 *",
		"1 - e4 e5 2 - Nf3", "e4 e5 Nf3 *",
		"1. e4 -- {best} 1. -- e5 2. Nf3 2. - Nc6\n------\n", "e4 e5 Nf3 Nc6 *",
		"1. e4 e5 (1... -- 2. d4) 2. Nf3 -- Black resigns", "e4 e5 Nf3 *",
		"1. f3 e5 2. g4 Qh4# --", "f3 e5 g4 Qh4# *",
	)
	expect(t, "marseillais", "1. e4/-- f6/a6 2. Qh5+/-- g6/gxh5", "e4 f6 a6 Qh5+ g6 gxh5 *")
	expect(t, "avalanche", "[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"] 1. Ra2/-- Kd8/pass", "Ra2 Kd8 *", "1. e4/--", "turn 1: …")
}

func TestALastZeroZeroIsCastlingOrTheResult(t *testing.T) {
	const (
		ready  = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 "
		played = "e4 e5 Nf3 Nf6 Be2 Be7 "
		tag    = "[Result \"0-0\"]\n"
	)
	expect(t, "chess",
		tag+ready+"0-0", played+"0-0",
		tag+ready+"4. d3 0-0", played+"d3 0-0",
		tag+ready+"4. d3 0 - 0 both players forfeit", played+"d3 0-0",
		tag+ready+"4. 0-0 0-0", played+"O-O 0-0",
		tag+ready+"4. 0-0 0-0 *", played+"O-O O-O 0-0",
		tag+ready+"4. 0-0", played+"O-O 0-0",
		tag+"0-0", "0-0",
		"[Result \"1-0\"]\n"+ready+"4. d3 0-0", played+"d3 O-O 1-0",
		ready+"0-0", played+"0-0",
		ready+"4. 0-0", played+"O-O *",
		ready+"4. d3 0-0", played+"d3 O-O *",
		ready+"4. O-O 0-0", "turn 4: …castling or a loss for both…",
		played+"0-0", "turn 4: …castling or a loss for both…",
		played+"0-0 0-0", played+"O-O O-O *",
		"1. e4 0-0", "turn 1: …If 0-0 is the result…",
		"1. e4 e5 2. 0-0", "turn 2: …",
	)
	expect(t, "progressive",
		tag+"1. e4 2. e5, Nc6 3. Nf3, Be2, 0-0", "e4 e5 Nc6 Nf3 Be2 O-O 0-0",
		tag+"1. e4 2. e5, Nc6 3. Nf3, Be2, d3 0-0", "e4 e5 Nc6 Nf3 Be2 d3 0-0",
	)
}

func TestOneGamesFaultSpoilsNoOther(t *testing.T) {
	for game, fault := range map[string]string{
		"[Event \"B\"]\n[Variant \"Atomic\"]\n\n1. Nf3 *": `fault: the Variant tag: there is no variant "Atomic"…`,
		"[Event \"B\"]\n[Variant \"Losers\"]\n\n1. Nf3 *": `fault: the Variant tag…`,
		"[Event \"B\"]\n[FEN \"8/8 w KQ\"]\n\n1. Nf3 *":   "fault: bad FEN…",
		"[Event \"B\n[White \"x\"]\n\n1. Nf3 *":           "fault: line 5: the tag…",
		"[Event \"B\"]\n[White \"x\"\n\n1. Nf3 *":         "fault: line 6: the tag…",
		"[Event \"B\"]\n[Variant Atomic]\n\n1. Nf3 *":     "fault: line 6: the tag…",
		"[Event \"B\"]\n\n1. Nf3 {open *":                 "turn 1: …never closed.",
		"[Event \"B\"]\n\n1. Nf3 (open *":                 "turn 1: …never closed.",
	} {
		file := "[Event \"A\"]\n\n1. e4 *\n\n" + game + "\n\n[Event \"C\"]\n\n1. d4 {closed} *\n"
		expect(t, "chess", file, "e4 * | "+fault+" | d4 *")
		if records := must(ReadPGN(file)); records[0].Line() != 1 || records[1].Line() != 5 {
			t.Errorf("the games begin on lines %d and %d", records[0].Line(), records[1].Line())
		}
	}
	if records := must(ReadPGN("\n1. e4 *\n\n\n1. d4 *\n")); records[0].Line() != 2 || records[1].Line() != 5 {
		t.Errorf("games without tags begin on lines %d and %d", records[0].Line(), records[1].Line())
	}
}

func TestOtherProgramsNamesForOurGames(t *testing.T) {
	for want, names := range map[string][]string{
		"losing none":         {"Suicide", "suicide chess", "Antichess960", "Anti-Chess", "Giveaway Chess", "wild/26"},
		"chess chess960":      {"Chess 960", "fischerandom", "Fischer Random Chess", "wild/fr", "DFRC"},
		"chess orthodox":      {"Standard Chess", "chess", "normal", "blitz"},
		"sting orthodox":      {"", "?", "From Position"},
		"extinction chess960": {"Extinction960", "Fischer Random Extinction"},
		"alice orthodox":      {"Alice Chess"},
		"xiangqi none":        {"Chinese Chess", "Xiang Qi"},
	} {
		for _, name := range names {
			var fallback *Variant
			if !strings.HasSuffix(want, "chess960") {
				fallback = must(Lookup("sting"))
			}
			start, err := Record{Tags: []Tag{{"Variant", name}}}.Start(fallback)
			if err != nil || start.Variant().Key()+" "+string(start.board.castling) != want {
				t.Errorf("%q is not %s: %v", name, want, err)
			}
		}
	}
}

func TestSetPositionsAsEditorsSaveThem(t *testing.T) {
	fen := func(fen string) string { return "[FEN \"" + fen + "\"]\n" }
	const study = "6k1/5ppp/8/8/8/8/8/R3K3"
	expect(t, "chess",
		fen(study+" w KQkq - 0 1")+"1. O-O-O", "O-O-O *",
		fen(study+" w KQkq e6 0 1")+"1. O-O", "turn 1: …",
		fen("6k1/5ppp/8/8/8/8/8/R4K2 w KQkq - 0 1")+"1. O-O-O", "turn 1: …",
		fen(study+" w Zz - 0 1")+"1. Ra8", "fault: bad FEN…",
		fen(study+" w - - 0 1")+"27. Ra2 h6 28. Ra3", "Ra2 h6 Ra3 *",
		fen(study+" b - - 0 40")+"1... h6 2. Ra3", "h6 Ra3 *",
		fen(study+" w - - 0 1")+"27. Ra2 h6 29. Ra3", "turn 29: …turn 28.",
		fen(study+" w - - 0 1")+"27. Ra2 Ra3", "turn 27: …",
		"2. e4", "turn 2: …",
		fen("bnnrqkrb/pppppppp/8/8/8/8/PPPPPPPP/BNNRQKRB w KQkq - 0 1")+"2. e4", "turn 2: …",
	)
	expect(t, "progressive",
		fen(study+" w - - 0 3")+"1. Ra2, Ra3, Ra4", "Ra2 Ra3 Ra4 *",
		fen(study+" w - - 0 3")+"5. Ra2, Ra3, Ra4", "turn 5: …",
	)
}

func TestHeadingsAndNotesAreNotMoves(t *testing.T) {
	const game = "e4 e5 Nf3 Nc6 *"
	for _, heading := range []string{
		"Ann Sample - Bob Example", "Li v Ng, 1997.", "Sample,A (2100) – Example,B\nGroup A1, game 3\n------",
		"White: Ann\nBlack: Bob\n12.03.1997", "1. Ann - Bob 1-0", "B12 Caro-Kann, Sample v Example", "bob99 - ann",
	} {
		expect(t, "chess", heading+"\n1. e4 e5 2. Nf3 Nc6", game)
	}
	expect(t, "chess",
		"Ann - Bob\ne4 e5 Nf3 Nc6", game,
		"Ann - Bob: 1. e4 e5 2. Nf3 Nc6", game,
		"1. e4   e5     the open game\n2. Nf3\tNc6\tbetter than d6", game,
		"1. e4 best by test\n1... e5 - a classical reply\n\nNow 2. f4 is the gambit,\nbut he chose\n2. Nf3 Nc6", game,
		"1. e4 e5   King safety first\n2. Nf3 Nc6   il migliore", game,
		"1. e4 e5   !? risky\n2. Nf3 Nc6 <-- best", game,
		"1. e4 e5\n2. Nf3     Knight out again", "turn 2: …{braces}…",
		"1. e4 e5\n2. Nf3     --     no reply", "turn 2: …passing…",
		"1. e4 e5 a classical reply\n2. Nf3 Nc6   as always", game,
		"e4   good\ne5   solid\nNf3 and Nc6", game,
		"1. e4 e5\n2. Nf3     then Nc6", "e4 e5 Nf3 Nc6 *",
		"1. e4 e5\n2. Nf3     answered by Nc6", "turn 2: …{braces}…",
		"1. e4 e5\n2. Nf3     Black castles", "turn 2: …{braces}…",
		"1. e4 e5   good 2. Nf3 Ke9", "turn 2: …{braces}…",
		"1. e4 e5\nand later Qh9", "turn 2: …",
		"1. e4 e5\n2.   forgotten", "turn 2: …",
		"e44 e5 *\n\n1. d4 d5 *", "turn 1: …",
		"no moves here", "turn 1: …",
	)
	expect(t, "marseillais-classic", "1. d4 & Nf3, d5 and Nc6 2. e3 and Be2", "d4 Nf3 d5 Nc6 e3 Be2 *")
	expect(t, "progressive", "1. e4\n2. e5 Nc6    and Nf6", "turn 2: …only 2 moves…")
}

func TestASlipIsNeverTakenForANote(t *testing.T) {
	slips := []string{"Knight f6", "knigth takes pawn", "castles", "Kt to B3", "P-K4", "OO", "5259", "Bad", "resgn4"}
	for _, move := range []string{"Nc6", "e5", "a6", "h6", "exd4", "Nbd7", "Qxe4+", "O-O"} {
		for i := range move {
			slips = append(slips, move[:i]+move[i+1:])
			for _, c := range "aeioxrstyN9" {
				slips = append(slips, move[:i]+string(c)+move[i+1:], move[:i]+string(c)+move[i:])
			}
		}
	}
	start := startOf("chess", "")
	for _, slip := range slips {
		for _, layout := range []string{"1. d4    %s", "1. d4 %s the usual move", "1. d4\n%s\n"} {
			if got := Check(start, fmt.Sprintf(layout, slip), ""); got.Legal && len(got.Turns) != 2 {
				t.Errorf("%q is passed over in %q", slip, layout)
			}
		}
	}
}

func TestXiangqiFiles(t *testing.T) {
	const opening = "Che3 Ng8 Ng3 Rh10 *"
	expect(t, "chess",
		"[Game \"Chinese Chess\"]\n1. H2-E2 H9-G7 2. H0-G2 I9-H9", opening,
		"[Red \"Ann\"]\n1. h2e2 h9g7 2. h0g2 i9h9", opening,
		"[Variant \"xiangqi\"]\n1. Che2 {+0,10/7} Hg7 2. Hg2 Rh9", opening,
		"[Variant \"Xiangqi\"]\n1. Che3 Nhg8 2. Nhg3 Rih10", opening,
		"[Format \"WXF\"]\n1. C2.5 h8+7 2. N2+3 r9.8", opening,
		"[Red \"Ann\"]\n1. Ｃ２＝５ Ｈ８＋７ 2. Ｈ２＋３ Ｒ９＝８", opening,
		"[Red \"Ann\"]\n1. 炮二平五 马８进７ 2. 傌二進三車9平8", opening,
		"FORMAT  WXF\nRED  ann ; 1137 ;;\nRESULT  0-1\nSTART{\n 1. C2.5 h8+7 }END\n\nFORMAT WXF\nSTART{ 1. P3+1 }END",
		"Che3 Ng8 0-1 | g5 *",
		"[Format \"ICCS\"]\n1. C3-C4 C6-C5 2. C4-C5", "c5 c6 cxc6 *",
		"[Format \"ICCS\"]\n1. h3e3", "turn 1: …h3e3 is h4e4…",
		"[Red \"Ann\"]\n1. h2e2 h9g7 2. h0h2", "turn 2: …h0h2 is h1h3…",
		"[Red \"Ann\"]\n1. Ch5 Cb6", "turn 1: …Ch5 would be Ch6…[Ranks \"1-10\"] or [Ranks \"0-9\"].",
		"[Red \"Ann\"][Ranks \"0-9\"]\n1. Ch5 Cb6", "Ch6 Cb7 *",
		"[Red \"Ann\"][Ranks \"1-10\"]\n1. Ch5 Cb6", "Ch5 Cb6 *",
	)
	const tandem = "[FEN \"3k5/9/4P4/2P1P4/2P1P4/9/R8/9/R8/2E1K1H2 r\"]\n1. "
	expect(t, "xiangqi",
		"Ann - Bob\n1. h2e2 h9g7 *\n\n1. C2=5 *", "Che3 Ng8 * | Che3 *",
		"1. Ch5", "Ch5 *",
		"1. Ch2-e2", "Che3 *",
		"1. e4", "turn 1: …[Ranks \"0-9\"].",
		"[FEN \"3k5/9/9/9/9/9/9/R8/R8/4K4 w\"]\n1. a2b2", "turn 1: …also with ranks 0 to 9…",
		"1. H2+4", "turn 1: …no white horse…",
		tandem+"+R=8", "Rb4 *", tandem+"R-.8", "Rb2 *", tandem+"-r-1", "Ra1 *", tandem+"R9+2", "Ra6 *",
		tandem+"R9=8", "turn 1: …a2b2 or a4b4…",
		tandem+"+7=8", "c7-b7 *", tandem+"25.4", "e7-f7 *", tandem+"=P=4", "e7-f7 *", tandem+"Pc.4", "e6-f6 *",
		tandem+"K5=6", "turn 1: …may not face…",
	)
	for _, text := range []string{"h2e2", "C2=5", "Che2", "炮二平五"} {
		if turn, err := startOf("xiangqi", "").Play(text, ""); err == nil {
			t.Errorf("%q by mail is played as %s", text, turn)
		}
	}
}

func TestXiangqiGamesReadBackWithRanksFromZero(t *testing.T) {
	for seed := range uint64(5) {
		start, turns := randomGame(must(Lookup("xiangqi")), seed)
		var moves []string
		for _, turn := range turns {
			from, to := turn.Moves[0].Squares[0], turn.Moves[0].Squares[1]
			moves = append(moves, fmt.Sprintf("%c%d-%c%d", 'A'+from.File, from.Rank, 'A'+to.File, to.Rank))
		}
		if got := Check(start, strings.Join(moves, " "), ""); got.Final.State() != turns[len(turns)-1].After.State() {
			t.Errorf("seed %d: turn %d: %v", seed, got.ErrorTurn, got.Refusal)
		}
	}
}
