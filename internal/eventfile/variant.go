package eventfile

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"chesspost/internal/textfile"
	"chesspost/internal/yamlfile"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	variantSizeLimit = 64 << 10
	// definitionKey is the section of a tournament file that holds a variant file's keys.
	definitionKey = "variant_definition"
)

// variantKeys are those of a variant file, and of the section of a tournament file that stands for one.
type variantKeys struct {
	Key        string             `yaml:"key"`
	Name       string             `yaml:"name"`
	From       string             `yaml:"from"`
	Conditions []string           `yaml:"conditions"`
	Men        map[string]manKeys `yaml:"men"`
	FEN        string             `yaml:"fen"`
	Castling   []string           `yaml:"castling"`
	DoubleStep string             `yaml:"double_step"`
	Promotions []string           `yaml:"promotions"`
	Rules      string             `yaml:"rules"`
}

type manKeys struct {
	Name  string `yaml:"name"`
	Moves string `yaml:"moves"`
}

// Refusal implements [yamlfile.Refuser], for keys that suggest another kind of file.
func (variantKeys) Refusal(key string) string {
	switch key {
	case "id", "players", "variant_file":
		return "this key belongs in a tournament file; check that this is the variant's file"
	case "variant":
		return `name the built-in variant that this one starts from with "from"`
	case "start", "size", "board", "files", "ranks":
		return `give the start position with "fen", which sets the size of the board too`
	}
	return ""
}

// VariantFile is a variant file that has been read, and found to make a game.
type VariantFile struct {
	Definition rules.Definition
	Variant    *rules.Variant
	// Warning is a doubt about how the file was read, if there is one.
	Warning string

	in section
}

// ReadVariant reads a variant file.
func ReadVariant(path string, decoding textfile.Options) (*VariantFile, error) {
	data, err := textfile.ReadBytes(path, variantSizeLimit)
	if err != nil {
		return nil, err
	}
	return VariantOf(path, data, decoding)
}

// VariantOf is [ReadVariant] for what has been uploaded or pasted.
func VariantOf(name string, data []byte, decoding textfile.Options) (*VariantFile, error) {
	if err := textfile.CheckSize(name, data, variantSizeLimit); err != nil {
		return nil, err
	}
	var keys variantKeys
	source, err := yamlfile.Decode(name, data, decoding, &keys)
	if err != nil {
		return nil, err
	}
	return keys.define(section{file: source})
}

// VariantText returns the text of a variant file that has been uploaded, for it to be shown and edited.
func VariantText(name string, data []byte) (textfile.Text, error) {
	if err := textfile.CheckSize(name, data, variantSizeLimit); err != nil {
		return textfile.Text{}, err
	}
	return textfile.Decode(name, data, textfile.Options{})
}

func (k variantKeys) define(in section) (*VariantFile, error) {
	d := rules.Definition{
		Key: oneLine(k.Key), Name: oneLine(k.Name), From: oneLine(k.From), FEN: oneLine(k.FEN),
		Castling: in.words("castling", k.Castling), DoubleStep: orNone(oneLine(k.DoubleStep)),
		Rules: strings.TrimSpace(k.Rules),
	}
	for _, condition := range k.Conditions {
		d.Conditions = append(d.Conditions, keyword(condition, ""))
	}
	for _, word := range in.words("promotions", k.Promotions) {
		if runOfLetters.MatchString(word) {
			d.Promotions = append(d.Promotions, strings.Split(word, "")...)
		} else {
			d.Promotions = append(d.Promotions, word)
		}
	}
	if len(k.Men) > 0 {
		d.Men = map[string]rules.ManDefinition{}
	}
	for letter, man := range k.Men {
		d.Men[letter] = rules.ManDefinition{Name: oneLine(man.Name), Moves: oneLine(man.Moves)}
	}
	file := &VariantFile{Definition: d, Warning: in.file.Warning, in: in}
	var err error
	file.Variant, err = rules.Define(d)
	if fault, ok := errors.AsType[*rules.DefinitionError](err); ok {
		err = file.errorAt(strings.Join(fault.Path, "."), fault.Problem)
	}
	if err = cmp.Or(errors.Join(in.faults...), err); err != nil {
		return nil, err
	}
	return file, nil
}

var runOfLetters = regexp.MustCompile(`^[A-Z]+$`)

func (f *VariantFile) errorAt(key, problem string) error {
	return f.in.file.Errorf(strings.TrimSuffix(f.in.prefix+key, "."), "%s", problem)
}

// Locate puts a fault that the office has found in a definition at its line. It returns nil for any other.
func (f *VariantFile) Locate(fault *tourney.FieldError) error {
	if key, ok := strings.CutPrefix(fault.Field, definitionKey+"."); ok && f != nil {
		return f.errorAt(key, fault.Problem)
	}
	return nil
}

// words reads a list whose items may be divided by spaces too. An empty one is refused, since it would be
// taken for an absent key, which means the parent's rule.
func (in *section) words(key string, items []string) (words []string) {
	for word := range strings.FieldsSeq(strings.Join(items, " ")) {
		words = append(words, orNone(word))
	}
	if words == nil && in.has(key) {
		in.faultf(key, "the list is empty; fill it in, or leave the key out to keep the parent variant's rule")
	}
	return words
}

// orNone reads YAML's ways of saying no as "none".
func orNone(word string) string {
	if slices.Contains([]string{"none", "no", "off", "false"}, strings.ToLower(word)) {
		return "none"
	}
	return word
}

// FormatVariant writes a variant file.
func FormatVariant(d rules.Definition) string { return strings.Join(variantLines(d), "\n") + "\n" }

func variantLines(d rules.Definition) []string {
	var file mapping
	list := func(key string, items []string) {
		if len(items) > 0 {
			file.add(key, sequence(items, scalar))
		}
	}
	file.add("key", scalar(d.Key))
	file.add("name", scalar(d.Name))
	file.add("from", scalar(d.From))
	list("conditions", d.Conditions)
	if len(d.Men) > 0 {
		file = append(file, "men:")
	}
	for _, letter := range slices.Sorted(maps.Keys(d.Men)) {
		var man mapping
		man.add("name", scalar(d.Men[letter].Name))
		man.add("moves", scalar(d.Men[letter].Moves))
		file.add("  "+scalar(letter), "{"+strings.Join(man, ", ")+"}")
	}
	file.add("fen", scalar(d.FEN))
	list("castling", d.Castling)
	file.add("double_step", scalar(d.DoubleStep))
	list("promotions", d.Promotions)
	file.add("rules", scalar(d.Rules))
	return file
}
