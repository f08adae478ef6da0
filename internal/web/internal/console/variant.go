package console

import (
	"io"
	"strings"

	"chesspost/internal/eventfile"
	"chesspost/internal/textfile"
	"chesspost/rules"
	"chesspost/tourney"
)

const (
	// ownVariant is the choice of a variant from a file. No key has a space.
	ownVariant      = "our own"
	definitionField = "variant_definition"
)

// variantName does not fail, so that the director can still reach an event whose variant is damaged.
func variantName(of interface {
	Rules() (*rules.Variant, error)
}) string {
	variant, err := of.Rules()
	if err != nil {
		return "an unknown variant"
	}
	return variant.Name()
}

func (f *form) askVariant(s *tourney.Settings) {
	variants := []choice{{}}
	for _, variant := range rules.Variants() {
		variants = append(variants, choice{variant.Key(), variant.Name()})
	}
	if s.Definition != nil {
		s.Variant = ownVariant
	} else if variant, err := s.Rules(); err == nil { // the config may give any of its names
		s.Variant = variant.Key()
	}
	s.Variant = choose(f, field{Name: "variant", Label: "Variant", Required: true}, s.Variant,
		append(byLabel(variants), choice{ownVariant, "Our own, from a variant file"})...)
}

// askDefinition takes a variant file's text. An uploaded one replaces what is in the box, and so outlives a preview.
// No path is ever taken, so the console cannot be made to read the server's files.
func (f *form) askDefinition(s *tourney.Settings) {
	var first string
	if s.Definition != nil {
		first = strings.TrimSpace(eventfile.FormatVariant(*s.Definition))
	}
	f.section("A variant of our own", first != "" || s.Variant == ownVariant)
	f.add(field{Name: "variant_file", Label: "Variant file", Kind: fileField, Hint: "The event keeps its own copy."})
	if sent, header, err := f.visit.R.FormFile("variant_file"); err == nil {
		defer sent.Close()
		data, err := io.ReadAll(sent)
		f.needs(err)
		if text, err := eventfile.VariantText(header.Filename, data); err != nil {
			f.fault("variant_file", err.Error())
		} else {
			f.values.Set(definitionField, text.Content)
			if text.Warning != "" {
				f.Remarks = append(f.Remarks, text.Warning)
			}
		}
	}
	text := f.lines(field{
		Name: definitionField, Label: "Or its text",
		Hint: "Lines such as key: circe, name: Circe Chess, from: chess and conditions: [circe].",
	}, first)
	s.Definition = nil
	switch {
	case s.Variant != ownVariant && text != "" && text != first:
		f.fault("variant", "a variant file is given too; choose \"Our own\", or clear the file's text")
	case s.Variant != ownVariant || !f.sent:
	case text == "":
		f.fault(definitionField, "choose the variant's file, or paste its text here")
	default:
		// The first line's indent and any empty lines above it count, so the text is read untrimmed.
		file, err := eventfile.VariantOf("the variant", []byte(f.values.Get(definitionField)), textfile.Options{})
		if err != nil {
			f.fault(definitionField, err.Error())
			return
		}
		s.Variant, s.Definition = file.Variant.Key(), &file.Definition
		f.variant = file
	}
}
