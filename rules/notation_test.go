package rules

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

const (
	promoting   = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
	castlingFEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
	pawnOrPiece = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
	opening     = "1. e4 2. e5, Nc6"
)

func TestTurnsAreReadHoweverTheyAreWritten(t *testing.T) {
	tests := []struct {
		variant, start, score string
		lang                  Language
		want                  string
		texts                 []string
	}{
		{"progressive", "", opening, "", "Nf3, Bc4, Bxf7+", []string{
			"Nf3 Bc4 Bf7", "3. Nf3; Bc4; B:f7†", "3 Nf3/Bc4/B×f7++",
			"3....Ng1-f3,Bf1–c4,Bc4xf7#", "3) g1f3\nf1c4\r\nc4f7.",
			"♘f3, ♗c4, ♝xf7", "7163 6134 3467", "3.7163, 6134, 3467.",
			"nf3, bc4, bxf7", "NF3, BC4, BXF7+", "Ngf3!, B1c4!?, Bc4f7 ch",
			"\ufeffNf3,\u00a0Bc4\u200b, B x f7 +", "3… Sf3, Lc4, Lf7:", "Pf3 Lc4 Lxf7",
			"Cf3, Fc4, Fxf7", "Кf3, Сс4, С:f7", "sf3 lc4 lxf7", "3Nf3 Bc4 Bxf7 (+)",
			"Ng1 - f3, Bf1 – c4 - BxPf7", "Ktf3, Bc4, Bf7≠",
		}},
		{"chess", promoting, "", "", "a8=Q+", []string{
			"a8Q", "a8(Q)", "a8 = Q", "a8/Q", "a8 (Q)", "a7a8q", "17181", "a8=D", "a8♕", "A8=Q", "a8Ф",
		}},
		{"extinction", "rnbqk3/p6P/8/8/8/8/P7/RNBQK3", "", "", "h8=K", []string{"87885", "h8k"}},
		{"chess", castlingFEN, "", "", "O-O", []string{
			"0-0", "o-o", "OO", "0–0", "00", "e1g1", "Ke1-g1", "e1h1", "5171", "1.0-0", "О-О",
		}},
		{"chess", castlingFEN, "", "", "O-O-O", []string{"0-0-0", "ooo", "e1c1", "e1a1"}},
		{"chess", "4k3/8/8/8/8/8/8/5K1R w H - 0 1", "", "", "O-O", []string{"Kxh1", "Kh1", "f1h1"}},
		{"chess", "4k3/8/8/8/8/8/8/5K1R w H - 0 1", "", "", "Kg1", []string{"Kg1", "f1g1"}},
		{"chess", "", "1. e4 a6 2. e5 d5", "", "exd6", []string{
			"exd6 e.p.", "exd6ep", "e:d6 e. p.", "ed6", "exd", "ed", "ed ep", "exd6(ep)", "Exd6", "e5d6",
		}},
		{"chess", pawnOrPiece, "", "", "bxc3", []string{"bxc3", "bc3", "b2c3"}},
		{"chess", pawnOrPiece, "", "", "Bxc3", []string{"Bxc3", "Bc3"}},
		{"chess", "", "", "", "b4", []string{"B4", "B2-B4", "Pb4"}},
		{"chess", "", "1. f3 e5 2. g4", "", "Qh4#", []string{"2... Qh4 mate", "Qh4# 0-1", "2. ... Dh4"}},
		{"chess", castlingFEN, "", "fr", "Kd1", []string{"Rd1", "Kd1"}},
		{"chess", castlingFEN, "", "hu", "Rd1", []string{"Bd1", "Rd1"}},
		{"chess", "", "1. e4 e5", "cs", "Be2", []string{"Se2"}},
		{"chess", "", "1. e4 e5", "ru", "Ke2", []string{"Крe2", "Kpe2", "Кре2"}},
		{"chess", "", "1. e4 e5", "ru", "Bc4", []string{"Cc4", "Сс4"}},
		{"chess", "", "1. e4 e5", "nl", "Nf3", []string{"Pf3", "Nf3"}},
		{"chess", "", "1. d4 d5", "", "Nf3", []string{"Cf3", "Jf3", "Hf3"}},
		{"xiangqi", "", "1. Nc3 Nc8 2. Rb1", "", "Rb10", []string{"Rb0", "a10b10", "Ra0-b0"}},
		{"xiangqi", "", "", "", "Ade2", []string{"Gde2", "d1e2"}},
		{"modern-courier", "", "1. g3 a6", "", "Kh3", []string{"K-g2-h3", "Kg1-g2-h3", "g1h3"}},
		{"mutation", "", "1. e4 d5 2. exd5", "", "Qxd5=P", []string{"Qd5", "Q:d5=P"}},
		{"alice", "", "1. Nf3/B e5(B)", "", "Nxe5", []string{"N:e5/A", "Ne5(A)", "Nxe5A"}},
		{"avalanche", "", "", "", "e4/f6", []string{"e4 f6", "e2-e4/f7-f6", "e4, f6"}},
		{"chivalrous-attrition", "", "", "", "Na1", []string{"a1", "N@a1", "Sa1"}},
	}
	for _, tt := range tests {
		p := after(t, tt.variant, tt.start, tt.score)
		for _, text := range tt.texts {
			if turn, err := p.Play(text, tt.lang); err != nil || turn.String() != tt.want {
				t.Errorf("%s: Play(%q, %q) = %q, %v; want %q", tt.variant, text, tt.lang, turn, err, tt.want)
			}
		}
	}
}

func TestRefusalNamesTheMoveAndTheCause(t *testing.T) {
	tests := []struct {
		variant, start, score, text string
		kind                        RefusalKind
		move                        int
		mentions                    string
	}{
		{"progressive", "", opening, "Nf3, Bg5, d3", Illegal, 2, "Move 2 of 3, Bg5: your pawn on d2 is in the way."},
		{"progressive", "", opening, "Nf3, Bc9, d3", Unreadable, 2, "no square c9"},
		{"progressive", "", opening, "Nc3, Ne2, d4", Ambiguous, 2, "Nge2 or Nce2"},
		{"progressive", "", opening, "Bc4, Bxf7, Nf3", Illegal, 3,
			"Bxf7 gives check, which ends your series; leave out Nf3."},
		{"progressive", "", opening, "Nf3, Nc3", Illegal, 0, "needs 3 moves, and you gave 2"},
		{"progressive", "", opening, "a3 b3 c3 d3", Illegal, 0, "only 3 moves, and you gave 4"},
		{"progressive", "", opening, "4. a3 b3 c3", Illegal, 0, "numbered 4, but it is White's turn 3"},
		{"progressive", "", opening, "a3 b3 c3 4. a6", Unreadable, 0, "only turn 3"},
		{"progressive", "", opening, "Sf3, Nc3, d3", Unreadable, 2, "Nc3"},
		{"progressive", "", opening, "Sf3, Bc4, d3", Unreadable, 2,
			"one language's letters, and the German ones are K king"},
		{"progressive", "", opening, "Nf3-g5-h3", Illegal, 1,
			"no knight on f3; if you mean several moves, write each move by itself"},
		{"progressive", "", opening, "Bc4, Qd1-h5xf7", Unreadable, 2, "several moves in one"},
		{"chess", castlingFEN, "", "Kxh1", Illegal, 1, "write O-O"},
		{"chess", "", "1. e4 d5", "Ed", Unreadable, 1, "cannot be read"},
		{"progressive", "", opening, " ", Unreadable, 0, "no move"},
		{"progressive", "", opening, strings.Repeat("a3 ", 20000), Unreadable, 0, "too long"},
		{"chess", "", "", "Nf3 (or Nc3)", Unreadable, 2, "not a move"},
		{"chess", "", "", "e4 0-1", Unreadable, 2, "not a move"},
		{"chess", "", "", "Nd2", Illegal, 1, "your pawn on d2 already stands there"},
		{"chess", "", "", "O-O", Illegal, 1, "your bishop on f1 is in the way"},
		{"chess", "", "", "Pf3", Ambiguous, 0, `"f3" with English letters or "Nf3" with Dutch letters`},
		{"chess", "", "1. e4 e5", "Se2", Ambiguous, 0, `"Ne2" with German letters or "Be2" with Czech letters`},
		{"chess", "", "1. d4 d5 2. Nf3 a6", "Sd2", Ambiguous, 1, "with Czech letters"},
		{"chess", "", "1. e4 e5", "e5", Illegal, 1, "the black pawn on e5 is in the way"},
		{"chess", "", "1. e4 d5", "d5", Illegal, 1, "write exd5"},
		{"chess", "", "1. e4 e5 2. Qh5 a6", "Rd1", Illegal, 1, "in the way"},
		{"chess", "", "1. d4 e5", "Dxd4", Illegal, 1, "d4"},
		{"chess", pawnOrPiece, "", "BXC3", Ambiguous, 1, "bxc3"},
		{"chess", promoting, "", "a8", Ambiguous, 1, "a8=Q, a8=R, a8=B or a8=N"},
		{"chess", castlingFEN, "", "Kg1", Illegal, 1, "write O-O"},
		{"chess", "NNBBQRRK", "", "O-O", Illegal, 1, "no castling from this game's start"},
		{"chess", "4r2k/8/8/8/8/8/4N3/4K3", "", "Nc3", Illegal, 1, "check from the black rook on e8"},
		{"progressive-italian", "", "1. e4 2. f6, a6", "Qh5", Illegal, 1, "Italian rules"},
		{"losing", "", "1. e3 b5", "a3", Illegal, 1, "capturing is compulsory, and you can play Bxb5"},
		{"alice", "", "1. e4 e5 2. Nf3 Nc6", "f3", Illegal, 1, "empty on the other board"},
		{"alice", "4k3/8/8/8/8/8/3r4/4K3", "", "Kd1", Illegal, 1, "legal on its own board"},
		{"avalanche", "", "", "e4", Illegal, 0, "The push is missing"},
		{"avalanche", "", "", "e4/a5", Illegal, 2, "one square forward"},
		{"avalanche", "k7/8/8/8/8/8/8/4p2K b", "", "Kb8", Illegal, 1, "e1=Q+ ends the game"},
		{"avalanche", "k7/8/8/8/8/8/8/7K", "", "Kg1/a6", Illegal, 2, "no pawn can be pushed"},
		{"chess", "", "1. e4 e5", "b1d3", Illegal, 1, "your knight on b1 cannot go to d3"},
		{"xiangqi", "", "", "g1e2", Illegal, 1, "your elephant on g1 cannot go to e2"},
		{"mutation", "", "1. e4 d5 2. exd5 Qxd5 3. a3", "Qd8", Illegal, 1, "you have no queen; remember"},
		{"mutation", "", "1. e4 d5 2. exd5", "Qxd5=N", Illegal, 1, "only a pawn"},
		{"modern-courier", "6k5/12/12/12/12/12/r11/6K5", "", "Kg3", Illegal, 1, "through it"},
		{"modern-courier", "6k5/12/12/12/12/12/12/6K5", "", "K-f2-i2", Illegal, 1, "by way of f2"},
		{"xiangqi", "", "", "Cxb8", Illegal, 1, "jumping exactly one man"},
		{"xiangqi", "", "", "Nd2", Illegal, 1, "your elephant on c1 is in the way"},
		{"chivalrous-attrition", "", "1. Na1 Nh7 2. Nb3 Nf8", "Na1", Illegal, 1, "a1 is closed"},
	}
	for _, tt := range tests {
		_, err := after(t, tt.variant, tt.start, tt.score).Play(tt.text, "")
		var got *Refusal
		if !errors.As(err, &got) || got.Kind != tt.kind || got.Move != tt.move ||
			!strings.Contains(got.Reason, tt.mentions) {
			t.Errorf("%s: Play(%.40q) = %#v; want %s at move %d, mentioning %q",
				tt.variant, tt.text, err, tt.kind, tt.move, tt.mentions)
		}
	}
}

func TestOwnLanguageNeverTurnsIntoEnglishByMistake(t *testing.T) {
	for _, tt := range []struct {
		fen, text string
		lang      Language
	}{
		{castlingFEN, "Rb1", "fr"},  // the king cannot, though a rook could
		{pawnOrPiece, "Bxc3", "de"}, // an English bishop, or a pawn with a capital
		{"4k3/8/8/8/8/8/8/4K1N1", "Ke2", "ru"},
	} {
		if turn, err := startOf("chess", tt.fen).Play(tt.text, tt.lang); err == nil {
			t.Errorf("Play(%q, %q) played %s", tt.text, tt.lang, turn)
		}
	}
}

func TestEnglishLettersFromAnyPlayerAreExplainedInEnglish(t *testing.T) {
	_, err := startOf("chess", "").Play("Bg5", "de")
	if err == nil || !strings.Contains(err.Error(), "your pawn on d2 is in the way") {
		t.Errorf("a German player's Bg5 gets %v", err)
	}
}

func TestRefusalKeepsTheBoardAtTheFaultThroughJSON(t *testing.T) {
	_, err := after(t, "progressive", "", opening).Play("Nf3, Bg5, d3", "")
	var refusal, stored *Refusal
	if !errors.As(err, &refusal) {
		t.Fatal(err)
	}
	if err := json.Unmarshal(must(json.Marshal(refusal)), &stored); err != nil || *stored != *refusal {
		t.Fatalf("stored %+v, %v; want %+v", stored, err, refusal)
	}
	if got, want := stored.Board.At(Square{File: 5, Rank: 2}), (Cell{Letter: 'N', Name: "knight"}); got != want {
		t.Errorf("f3 holds %+v, want %+v", got, want)
	}
}

// Each joining reads the whole word again, so a word that could grow for ever would take quadratic time.
func TestLoneLettersAreNotJoinedWithoutEnd(t *testing.T) {
	for _, w := range splitWords("e8" + strings.Repeat(" Q", 200)) {
		if len(w.text) > longestWord+len("=Q") {
			t.Fatalf("a word has grown to %d bytes", len(w.text))
		}
	}
}

func TestLanguagesAreFoundByCodeOrName(t *testing.T) {
	for text, want := range map[string]Language{
		"": "", "en-GB": "", "English": "", "DE": "de", "deutsch": "de", "pt_BR": "pt", "nb": "no", "Russian": "ru",
	} {
		if got, err := ParseLanguage(text); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	if _, err := ParseLanguage("germna"); err == nil || !strings.Contains(err.Error(), `did you mean "German"`) {
		t.Errorf("a misspelt language gives %v", err)
	}
}

// However a mail program wraps our advice, its last line must not be a move.
func TestAdviceNeverEndsInAMove(t *testing.T) {
	for _, v := range Variants() {
		for _, paragraph := range append(v.Notation(), v.Rules()...) {
			words := splitWords(paragraph)
			if v.isReadable(withoutMarks(words[len(words)-1].text), Language("").alphabet()) {
				t.Errorf("%s: %q", v.key, paragraph)
			}
		}
	}
}
