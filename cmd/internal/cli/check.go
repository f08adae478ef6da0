package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/interrupt"
	"chesspost/internal/english"
	"chesspost/rules"
)

const scoreLimit = 32 << 20

// positionFlags choose a variant and a position in it.
type positionFlags struct {
	variant, start, fen string
	file                *variantFlag
}

func newPositionFlags(c *cobra.Command, variant string) *positionFlags {
	var f positionFlags
	c.Flags().StringVar(&f.variant, "variant", variant, "the variant's `KEY`, from \"chesspost variants\"")
	c.Flags().StringVar(&f.start, "start", "", "the start's back `RANK`, such as NRNKBRQB, or its Chess960 number")
	c.Flags().StringVar(&f.fen, "fen", "", "the position, as a `FEN`")
	f.file = newVariantFlag(c)
	c.MarkFlagsMutuallyExclusive("start", "fen")
	c.MarkFlagsMutuallyExclusive("variant", "variant-file")
	completeFlag(c, "variant", variantKeys())
	return &f
}

func (f *positionFlags) namesVariant() bool { return f.variant != "" || f.file.path != "" }

func (f *positionFlags) lookUp(c *cobra.Command) (*rules.Variant, error) {
	if f.file.path != "" {
		file, err := f.file.read()
		if err != nil {
			return nil, err
		}
		return file.Variant, nil
	}
	if f.variant == "" {
		return nil, misuse(c, "name the variant with --variant, such as progressive or extinction, "+
			"or give its --variant-file")
	}
	return rules.Lookup(f.variant)
}

func (f *positionFlags) position(v *rules.Variant) (*rules.Position, error) {
	if f.fen != "" {
		return v.ParseFEN(f.fen)
	}
	start, err := v.Start(f.start)
	if err != nil {
		return nil, err
	}
	if start.Drawn() {
		return nil, fmt.Errorf("--start %s is %d positions; give the back rank of one, such as %s",
			start.Name(), start.Count(), start.Nth(0).Rank)
	}
	return v.Position(start.Nth(0))
}

// startOf returns where a game begins. Its tags name the variant, and the flags the position, if both do.
func (f *positionFlags) startOf(c *cobra.Command, record rules.Record) (*rules.Position, error) {
	var fallback *rules.Variant
	if f.namesVariant() || len(record.Tags) == 0 {
		var err error
		if fallback, err = f.lookUp(c); err != nil {
			return nil, err
		}
	}
	start, err := record.Start(fallback)
	if err != nil && strings.HasPrefix(err.Error(), "the Variant tag") {
		err = fmt.Errorf("%w. If it is a variant of your own, give its file with --variant-file", err)
	}
	if err != nil || f.start+f.fen == "" {
		return start, err
	}
	return f.position(start.Variant())
}

type verdictJSON struct {
	Legal     bool         `json:"legal"`
	Result    rules.Result `json:"result"`
	Board     string       `json:"board"`
	ErrorTurn *int         `json:"error_turn,omitempty"`
	Error     string       `json:"error,omitempty"`
	Reason    string       `json:"reason"`
	Variant   string       `json:"variant"`
	Turns     [][]string   `json:"turns"`
	FEN       string       `json:"fen"`

	title string // from the PGN's tags
	state string // how the game stands, in words
	// board is drawn only for a file of one game.
	board func() rules.Diagram
}

func titleOf(record rules.Record) string {
	white, black := record.Tag("White"), record.Tag("Black")
	return onlyIf(white+black != "", fmt.Sprintf(" (%s - %s)", white, black))
}

// describeFault is for a game that has no start position, in a file of several.
func describeFault(record rules.Record, fault error) verdictJSON {
	why := english.Sentence(fault.Error())
	return verdictJSON{
		Result: rules.Unfinished, Error: why, Turns: [][]string{},
		title: titleOf(record), state: fmt.Sprintf("Not refereed; it begins on line %d. %s", record.Line(), why),
	}
}

func describeVerdict(record rules.Record, v rules.Verdict) verdictJSON {
	out := verdictJSON{
		Legal: v.Legal, Result: cmp.Or(v.Outcome.Result, rules.Unfinished),
		Board: v.Final.Placement(), Reason: v.Outcome.Reason,
		Variant: v.Final.Variant().Key(), Turns: each(v.Turns, rules.Turn.SAN),
		FEN: v.Final.FEN(), title: titleOf(record), board: v.Final.Diagram,
	}
	switch turns := english.Count(len(v.Turns), "turn"); {
	case !v.Legal:
		out.ErrorTurn, out.Error = new(v.ErrorTurn), v.Refusal.Reason
		out.state = fmt.Sprintf("Turn %d is refused. %s", v.ErrorTurn, v.Refusal.Reason)
		if v.Refusal.Board.Files > 0 {
			out.board = func() rules.Diagram { return v.Refusal.Board }
		}
	case v.Outcome.Over():
		out.state = fmt.Sprintf("Legal, %s. %s: %s.", turns, v.Outcome.Result, v.Outcome.Words())
	default:
		out.state = fmt.Sprintf("Legal, %s. %s is to move.", turns, v.Final.ToMove())
	}
	return out
}

func languageFlag(c *cobra.Command) *string {
	return c.Flags().String("language", "", "the `LANGUAGE` of the piece letters, such as de (default: English)")
}

func checkCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Referee a game's score",
		Long: `Referee a score, or a PGN file of one game or several, from FILE or standard input (up to 32 MiB).
PGN's tags give the variant and the start, so --variant is needed only for a bare score.
A game of a variant from a file needs its --variant-file.
The exit status is 1 if any game has a turn that is refused, or if one of several cannot be refereed.`,
		Example: `  echo '1. e4 2. e5, Nc6 3. Qh5, Bc4, Qxf7#' | chesspost check --variant progressive
  chesspost check --variant extinction --start NRNKBRQB score.txt
  chesspost check games.pgn --format json`,
		Args: asUsage,
	}
	where, format, decoding := newPositionFlags(c, ""), formatFlag(c), encodingFlag(c)
	languageName := languageFlag(c)
	c.RunE = func(_ *cobra.Command, args []string) error {
		language, err := rules.ParseLanguage(*languageName)
		if err != nil {
			return err
		}
		// A mistyped variant is reported before the user is left typing a score.
		if _, err := where.lookUp(c); err != nil && where.namesVariant() {
			return err
		}
		text, err := readInput(c, optional(args, 0), scoreLimit, *decoding)
		if err != nil {
			return err
		}
		verdicts, err := interrupt.Run(c.Context(), func() ([]verdictJSON, error) {
			return referee(c, where, text, language)
		})
		if err != nil {
			return err
		}
		return showVerdicts(c, format, verdicts)
	}
	return c
}

func referee(c *cobra.Command, where *positionFlags, text string, language rules.Language) ([]verdictJSON, error) {
	records, err := rules.ReadPGN(text)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		note(c, "The score is empty.")
	}
	asked, _ := where.lookUp(c) // nil if the flags name none; the command has reported any other fault
	progress := newProgress(c.ErrOrStderr())
	defer progress.clear()
	verdicts := make([]verdictJSON, len(records))
	for i, record := range records {
		which := onlyIf(len(records) > 1, fmt.Sprintf("game %d: ", i+1))
		start, err := where.startOf(c, record)
		if err != nil {
			// A fault in the flags is the same for every game, and so is met at the first.
			if _, ownFault := record.Start(asked); len(records) == 1 || i == 0 && ownFault == nil {
				return nil, err
			}
			verdicts[i] = describeFault(record, err)
			continue
		}
		if asked != nil && asked.Key() != start.Variant().Key() {
			note(c, "%sRefereed as %s, which its tags name.", which, start.Variant().Name())
		}
		verdicts[i] = describeVerdict(record, record.Check(start, language))
		if err := c.Context().Err(); err != nil {
			return nil, err
		}
		progress.bar(i+1, len(records))
	}
	return verdicts, nil
}

func showVerdicts(c *cobra.Command, format *choice, verdicts []verdictJSON) error {
	refused := 0
	for _, v := range verdicts {
		if !v.Legal {
			refused++
		}
	}
	var err error
	if only := verdicts[0]; len(verdicts) == 1 {
		err = show(c, format, only, func(p *page) {
			p.line("%s", only.state)
			writeBoard(p, only.board())
			p.heading("FEN%s: %s", onlyIf(!only.Legal, " before the turn"), only.FEN)
		})
	} else {
		err = show(c, format, verdicts, func(p *page) {
			for i, v := range verdicts {
				p.line("Game %d%s: %s", i+1, v.title, v.state)
			}
			p.heading("%d of %d games are legal.", len(verdicts)-refused, len(verdicts))
		})
	}
	if err == nil && refused > 0 {
		return errShown
	}
	return err
}
