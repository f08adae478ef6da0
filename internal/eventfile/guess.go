package eventfile

import (
	"fmt"
	"slices"
	"strings"
)

// headingsSuffice reports whether the known headings give names and addresses, with no doubt as to which.
func (t *table) headingsSuffice() bool {
	if slices.ContainsFunc(nameKinds, t.hasTwins) || t.hasTwins(emailColumn) || t.unknown && len(t.rows) == 0 {
		return false
	}
	for _, i := range slices.Concat(t.columns[emailColumn], t.columns[otherEmailsColumn]) {
		if p := t.profileOf(i); p.anonymous > 0 || p.filled > 0 && p.attempts == 0 {
			return false
		}
	}
	// A parent's address will do only if there is no other.
	if at := t.columns[emailColumn]; len(at) == 1 && !t.given[emailColumn] && isAnothers(t.headings.at(at[0])) &&
		slices.ContainsFunc(t.unread(), t.holdsAddresses) {
		return false
	}
	spareNames, spareEmails := t.spare(nameColumn), t.spare(emailColumn)
	anyName, anyAddress := false, false
	for _, r := range t.rows {
		p, found := t.person(r)
		named := found && (p.Name != "" || t.namesInAddress(r))
		addressed := found && (p.Postal != "" || len(slices.DeleteFunc(p.OtherEmails, isBlank)) > 0)
		isFilled := func(i int) bool { return !isBlank(r.at(i)) }
		if found && (!named && slices.ContainsFunc(spareNames, isFilled) ||
			!addressed && slices.ContainsFunc(spareEmails, isFilled)) {
			return false
		}
		anyName, anyAddress = anyName || named, anyAddress || addressed
	}
	return anyName && anyAddress || !t.unknown && !t.hasAnyAddress()
}

// spare returns the columns whose headings ask for a kind, and which may fill a gap in the one that is read.
func (t *table) spare(kind column) []int {
	spare := slices.DeleteFunc(slices.Concat(t.columns[kind], t.unread()), func(i int) bool {
		asked, asks := askedFor(t.headings.at(i))
		return !asks || asked != kind || t.given[kind]
	})
	return spare[:min(len(spare), comparisonLimit)]
}

// guessColumns finds names and addresses by what the columns hold. It refuses to choose between two that disagree.
func (t *table) guessColumns(named Columns) error {
	headed := slices.DeleteFunc(slices.Clone(t.columns[emailColumn]), t.isVoid)
	for _, kind := range []column{emailColumn, otherEmailsColumn} {
		if !t.given[kind] {
			t.columns[kind] = slices.DeleteFunc(t.columns[kind], func(i int) bool {
				return t.profileOf(i).attempts == 0 || isAnothers(t.headings.at(i))
			})
		}
	}
	t.readQuestions()
	if len(headed) == 0 && t.listsMembers() {
		return nil
	}
	if err := t.guessEmail(headed, named); err != nil {
		return err
	}
	return t.guessName(named)
}

// listsMembers reports whether the list has names or ids and no addresses, which will do for those who are members.
func (t *table) listsMembers() bool {
	return (t.has(idColumn) || slices.ContainsFunc(nameKinds, t.has)) && len(t.rows) > 0 &&
		!slices.ContainsFunc(nameKinds, t.hasTwins) && !t.hasAnyPostal() && !t.hasAnyAddress()
}

// unread returns the columns that are not yet of any kind, have answers, and are about the player.
func (t *table) unread() []int {
	taken := map[int]bool{}
	for _, at := range t.columns {
		for _, i := range at {
			taken[i] = true
		}
	}
	var unread []int
	for i := range t.profiles {
		heading := t.headings.at(i)
		if !taken[i] && !t.isVoid(i) && len(heading) <= headingSizeLimit && !isAnothers(heading) {
			unread = append(unread, i)
		}
	}
	return unread
}

// readQuestions adds the columns whose headings ask for something, if their cells give it.
func (t *table) readQuestions() {
	for _, kind := range nameKinds {
		if !t.given[kind] {
			t.columns[kind] = nil // "Name (first)" is to be read again
		}
	}
	for _, i := range t.unread() {
		heading, p := t.headings.at(i), t.profileOf(i)
		kind, asks := askedFor(heading)
		if !asks && isSynonym(nameColumn, fold(heading)) {
			kind, asks = nameColumn, true
		}
		switch {
		case !asks, t.given[kind], t.holdsAddresses(i) != (kind == emailColumn):
		case kind == ratingColumn && (!p.mostly(p.numbers) || t.has(kind)), kind == postalColumn && t.has(kind):
		default:
			t.columns[kind] = append(t.columns[kind], i)
		}
	}
}

// guessEmail falls back on the columns that were headed as addresses, so that their faults are named.
func (t *table) guessEmail(headed []int, named Columns) error {
	if t.given[emailColumn] {
		return nil
	}
	asked := len(t.columns[emailColumn])
	for _, i := range t.unread() {
		if t.holdsAddresses(i) {
			t.columns[emailColumn] = append(t.columns[emailColumn], i)
		}
	}
	at := t.columns[emailColumn]
	for n := 1; n < len(at); n++ {
		// A column that is not headed as the player's address must show that it is, by repeating one.
		if err := t.checkAgreement(at[:n], at[n], "email", n >= asked, named); err != nil {
			return err
		}
	}
	switch {
	case len(at) > 0 || t.has(otherEmailsColumn) || t.hasAnyPostal():
		return nil
	case t.hasAnyAddress():
		return t.lacks("email", func(p profile) int { return p.addresses }, named)
	case len(headed) > 0:
		t.columns[emailColumn] = headed
		return nil
	default:
		return fmt.Errorf(`no column holds email addresses; the list needs the headings "name" and "email", `+
			"or for players on paper %s", named.advice("postal", "COLUMN"))
	}
}

// comparisonLimit is how many columns may repeat one another.
const comparisonLimit = 10

// checkAgreement refuses a column that, in some row, says something else than the first of the others to say anything.
func (t *table) checkAgreement(others []int, next int, key string, mustRepeat bool, named Columns) error {
	if len(others) >= comparisonLimit {
		return t.eitherOf(others[0], next, key, "so could many others", named)
	}
	essence := fold
	if key == "email" {
		essence = firstAddress
	}
	for _, r := range t.rows {
		first := slices.IndexFunc(others, func(i int) bool { return !isBlank(t.text(r, i)) })
		if first < 0 || isBlank(t.text(r, next)) || slices.Equal(r.cells, t.headings.cells) {
			continue
		}
		if a, b := r.at(others[first]), r.at(next); a != b && essence(a) != essence(b) {
			return t.eitherOf(others[first], next, key, "they differ in "+r.place, named)
		}
		mustRepeat = false
	}
	if mustRepeat {
		return t.eitherOf(others[0], next, key, "no row has both", named)
	}
	return nil
}

func (t *table) guessName(named Columns) error {
	if t.given[nameColumn] {
		return nil
	}
	for _, kind := range nameKinds {
		for n, at := 1, t.columns[kind]; n < len(at); n++ {
			if err := t.checkAgreement(at[:n], at[n], "name", false, named); err != nil {
				return err
			}
		}
	}
	if t.has(nameColumn) || t.has(firstNameColumn) && t.has(lastNameColumn) {
		return nil
	}
	possible := slices.DeleteFunc(t.unread(), func(i int) bool { return !t.profileOf(i).mostly(t.profileOf(i).names) })
	hasHalf := slices.ContainsFunc(nameKinds, t.has)
	// A heading that we cannot read is taken for the name only if the addresses bear it out, and no other may be.
	likely := slices.DeleteFunc(slices.Clone(possible), func(i int) bool {
		return !t.isEchoed(i) && !slices.ContainsFunc(wordsOf(t.headings.at(i)), isNameWord)
	})
	switch {
	case hasHalf && len(possible) == 0, !hasHalf && slices.ContainsFunc(t.rows, t.namesInAddress):
		return nil
	case !hasHalf && len(likely) == 1 && t.headings.at(likely[0]) != "" && t.isEchoed(likely[0]) &&
		t.profileOf(likely[0]).mostly(t.profileOf(likely[0]).wholeNames):
		t.columns[nameColumn] = likely
		return nil
	}
	return t.lacks("name", func(p profile) int { return p.names + p.wholeNames }, named)
}

// isEchoed reports whether most rows have a word of this column in their address, as Ann Sample has in ann@example.org.
func (t *table) isEchoed(i int) bool {
	rows, echoes := 0, 0
	for _, r := range t.rows[:min(len(t.rows), sampleLimit)] {
		cells := slices.Concat(t.cells(r, emailColumn), t.cells(r, otherEmailsColumn))
		if len(cells) == 0 || !looksLikeName(r.at(i)) {
			continue
		}
		mailbox, _, _ := strings.Cut(firstAddress(cells[0]), "@")
		inMailbox := func(word string) bool { return len(word) > 2 && strings.Contains(mailbox, word) }
		rows++
		if slices.ContainsFunc(wordsOf(r.at(i)), inMailbox) {
			echoes++
		}
	}
	return echoes > 0 && 2*echoes >= rows
}

// lacks asks for a key's column, with the one that scores most as its example.
func (t *table) lacks(key string, score func(profile) int, named Columns) error {
	best := 0
	for i, p := range t.profiles {
		if score(p) > score(t.profiles[best]) {
			best = i
		}
	}
	remedy := "name it as in " + named.advice(key, letter(best))
	if key == "name" {
		remedy += ", or both columns of a name in two parts"
	}
	if t.headings.place == "" {
		return fmt.Errorf("%w, or name the columns as in %s", errNoHeadings, named.advice(key, letter(best)))
	}
	return fmt.Errorf("it is not clear which column has the player's %s; %s. The columns are %s",
		key, remedy, t.labels(t.filledColumns()))
}

func isBlank(cell string) bool { return oneLine(value(cell)) == "" }

// firstAddress returns the address that a cell's mail would go to, in lower case.
func firstAddress(cell string) string {
	if found := mailboxes(cell); len(found) > 0 {
		return strings.ToLower(found[0].address)
	}
	return ""
}
