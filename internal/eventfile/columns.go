package eventfile

import (
	"errors"
	"fmt"
	"strings"

	"chesspost/internal/suggest"
)

// Columns are those of an entry list that the director has named, each by its heading or its letter, or as "none".
// A pointer to them is the value of a flag.
type Columns struct {
	ID            []string `yaml:"id"`
	Name          []string `yaml:"name"`
	Email         []string `yaml:"email"`
	OtherEmails   []string `yaml:"other_emails"`
	Postal        []string `yaml:"postal"`
	TimeZone      []string `yaml:"time_zone"`
	Language      []string `yaml:"language"`
	MailLanguage  []string `yaml:"mail_language"`
	Rating        []string `yaml:"rating"`
	Group         []string `yaml:"group"`
	SharesAddress []string `yaml:"shares_address"`

	namedIn namingPlace
	unused  []string // keys
}

// namingPlace is where a director names columns.
type namingPlace int

const (
	inFlag namingPlace = iota
	inFile
	inForm
)

// columnKey is one of a player's keys, with the kinds of column that give it and the columns named for it.
type columnKey struct {
	key   string
	kinds []column
	named *[]string
}

func (c *Columns) keys() []columnKey {
	return []columnKey{
		{"id", []column{idColumn}, &c.ID},
		{"name", nameKinds, &c.Name},
		{"email", []column{emailColumn}, &c.Email},
		{"other_emails", []column{otherEmailsColumn}, &c.OtherEmails},
		{"postal", []column{postalColumn, placeColumn}, &c.Postal},
		{"time_zone", []column{zoneColumn}, &c.TimeZone},
		{"language", []column{languageColumn}, &c.Language},
		{"mail_language", []column{mailLanguageColumn}, &c.MailLanguage},
		{"rating", []column{ratingColumn}, &c.Rating},
		{"group", []column{groupColumn}, &c.Group},
		{"shares_address", []column{sharesColumn}, &c.SharesAddress},
	}
}

// Set reads "email=Username".
func (c *Columns) Set(text string) error {
	key, name, _ := strings.Cut(text, "=")
	if strings.TrimSpace(name) == "" {
		return errors.New("write a key and its column, such as email=B or 'name=Full name'")
	}
	var keys []string
	for _, k := range c.keys() {
		keys = append(keys, k.key)
		if fold(k.key) == fold(key) {
			*k.named = append(*k.named, name)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not one of %s%s", key, strings.Join(keys, ", "), suggest.Hint(key, keys))
}

// Without returns columns under which some keys are passed over, however the list gives them.
func (c *Columns) Without(keys ...string) Columns {
	without := *c
	without.unused = keys
	return without
}

// String is empty, as the flag has no default.
func (*Columns) String() string { return "" }

// Type is how the flag's value is shown in its help.
func (*Columns) Type() string { return "KEY=COLUMN" }

// advice says how to name a column for a key.
func (c *Columns) advice(key, column string) string {
	switch c.namedIn {
	case inFile:
		return fmt.Sprintf(`"players_file_columns: {%s: %s}" in the tournament file`, key, column)
	case inForm:
		return fmt.Sprintf(`"%s=%s" under Columns`, key, column)
	}
	return fmt.Sprintf("--column %s=%s", key, column)
}
