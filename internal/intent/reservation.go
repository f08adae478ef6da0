package intent

import "slices"

// A turn on a line of its own may be held back by a sentence anywhere in the mail.
// No list could hold all such sentences, so each is known by two kinds of word, such as "this" and "draft".
var (
	// pointers refer to the turn; turnNouns name it.
	pointers = newLexicon(
		"this that that's it it's these those above below following das",
		"dies es ce ça ceci cela c'est esto eso questo questa dit dat это")
	turnNouns = newLexicon(
		"move moves series turn choice decision real_one zug züge coup coups",
		"jugada jugadas mossa mosse lance zet zetten drag ruch tah siirto ход ходы")

	// unsettled words say that what they describe is not yet meant.
	unsettled = newLexicon(
		"provisional provisionally tentative tentatively draft hypothetical hypothetically unconfirmed",
		"unofficial not_official not_definite not_binding not_for_real not_serious first_idea first_thought",
		"just_a_test only_a_test just_a_thought only_a_thought just_a_suggestion only_a_suggestion just_testing",
		"for_discussion for_illustration for_analysis trial_run dry_run as_a_question to_be_confirmed tbc to_self",
		"vorläufig entwurf unverbindlich nur_eine_idee provisoire brouillon qu'une_idée juste_une_idée",
		"borrador solo_una_idea sólo_una_idea provvisoria provvisorio bozza solo_un'idea",
		"provisório voorlopig preliminärt предварительно черновик")
	notYet = newLexicon(
		"not_yet noch_nicht pas_encore todavía_no aún_no non_ancora",
		"ainda_não nog_niet inte_än jeszcze_nie zatím_ne пока_не")
	// finalWords and recordVerbs hold a turn back when they are negated.
	//nolint:misspell // Spanish
	finalWords = newLexicon(
		"final definite definitive official decided committing committed endgültig entschieden définitif définitive",
		"décidé definitivo definitiva decidido deciso definitief окончательный окончательно решил решила")
	recordVerbs = newLexicon(
		"play playing enter record count submit submitting process register send sending accept spielen spiele",
		"eintragen werten jouez joue enregistrez juegues juego registres giocare gioco speel играю засчитывайте")
	// holdPhrases hold back what a pointer names.
	holdPhrases = newLexicon(
		"hold_off hold_back hold_this hold_that hold_it hold_my on_hold gone_off went_off thought_better",
		"decided_against i_rejected i_withdraw withdrawn meant_for wrong_game wrong_board belongs_to an_example")
	// lawfulness is what a question about a turn asks.
	lawfulness = newLexicon(
		"right_way right_format this_work that_work if_i correct legal illegal allowed permitted",
		"valid possible can_i may_i could_i should_i shall_i erlaubt zulässig darf_ich permis",
		"légal autorisé puis-je permitido puedo válido consentito posso toegestaan mag_ik можно")

	playingVerbs = newLexicon("making playing sending")
	adverbs      = newLexicon("yet until till before unless now just please one as for though")
	houseMoves   = newLexicon("move_house move_home move_to move_into move_out")

	// A promise of the turn, or of a decision, for some later time.
	laterTimes = newLexicon(
		"tomorrow later tonight soon shortly weekend to_follow will_follow",
		"follows monday tuesday wednesday thursday friday saturday sunday",
		"morgen später folgt demain plus_tard suivra mañana más_tarde",
		"domani più_tardi amanhã imorgon jutro zítra huomenna завтра позже")
	futures = newLexicon(
		"will i'll shall you'll to_follow follows follow comes coming werde folgt kommt",
		"enverrai jouerai suivra enviaré mandaré jugaré manderò volgt пришлю будет")
	deciding = newLexicon(
		"decide decision confirm make_up_my_mind entscheide bestätige",
		"déciderai confirmerai decidiré confirmaré deciderò решу")
	needs = newLexicon(
		"need want could_i_have may_i_have can_i_have give_me brauche besoin faut necesito bisogno нужно")
	delays = newLexicon(
		"another_day more_time more_days longer to_think noch_zeit mehr_zeit",
		"bedenkzeit plus_de_temps réfléchir más_tiempo otro_día più_tempo подумать")
	elsewhere = newLexicon(
		"other_game other_games next future nächsten nächster prochain próxima prossima следующий")
	possessors = newLexicon("your his her their dein deine deinen ton votre tu tua jouw твой ваш")
)

// hasReservation reports whether a line says that no turn is meant yet.
func (l *line) hasReservation() bool {
	for rest := l.tokens; len(rest) > 0; {
		sentence := sentenceFrom(rest, 0)
		if reserves(sentence) {
			return true
		}
		rest = rest[len(sentence):]
	}
	return false
}

func reserves(sentence []token) bool {
	words := withoutStops(sentence)
	if reservations.in(words) && !elsewhere.in(words) {
		return true
	}
	// A sentence that names a move is weighed with that move.
	if slices.ContainsFunc(words, isPlainMove) || possessors.in(words) {
		return false
	}
	short := len(words) <= 4
	named := turnNouns.in(words) && !houseMoves.in(words)
	points := named || pointers.in(words)
	switch {
	case notYet.in(words) && (named || short),
		unsettled.in(words) && (points || short),
		holdPhrases.in(words) && (points || short),
		negated(words, finalWords) && (points || short),
		points && asks(sentence) && lawfulness.in(words) && (named || recordVerbs.in(words) || len(words) <= 6 ||
			words[1].word == "this" || words[len(words)-1].word == "this"):
		return true
	case elsewhere.in(words):
		return false
	}
	if at := recordVerbs.last(words); at >= 0 && negated(words, recordVerbs) && !pastWords.in(words) &&
		!pastNegations.in(words) {
		// "Don't count it" and "not playing this yet", but not "I don't play this variant".
		object := words[at+1 : min(at+3, len(words))]
		if turnNouns.in(object) ||
			pointers.in(object) && (len(object) == 1 || pointers.has(object[1]) || adverbs.has(object[1])) {
			return true
		}
	}
	if at := turnNouns.last(words); at >= 0 && pointers.opens(words) && negations.in(words[at:]) &&
		playingVerbs.in(words[at:]) {
		return true // "That's the move I am not making"
	}
	postpones := laterTimes.in(words) && (named && futures.in(words) || deciding.in(words) && len(words) <= 6)
	return postpones && !slices.ContainsFunc(sentence, func(t token) bool { return t.text == ":" }) ||
		needs.in(words) && delays.in(words) && !negations.in(words) && !otherPersons.in(words)
}

var pastNegations = newLexicon("didn't couldn't did could sorry")

// negated reports whether a negation stands just before the last of some words.
func negated(words []token, lex lexicon) bool {
	at := lex.last(words)
	return at >= 0 && negations.in(words[max(at-3, 0):at])
}
