package intent

import (
	"slices"
	"strings"
)

// A lexicon is a set of words and phrases in lower case, kept by first word.
type lexicon map[string][][]string

// newLexicon reads words divided by spaces; a phrase is written with underscores.
func newLexicon(lists ...string) lexicon {
	lex := lexicon{}
	for entry := range strings.FieldsSeq(strings.Join(lists, " ")) {
		phrase := strings.Split(entry, "_")
		lex[phrase[0]] = append(lex[phrase[0]], phrase[1:])
	}
	return lex
}

// opens reports whether the tokens begin with an entry.
func (lex lexicon) opens(tokens []token) bool {
	return len(tokens) > 0 && slices.ContainsFunc(lex[tokens[0].word], func(rest []string) bool {
		return len(tokens) > len(rest) &&
			slices.EqualFunc(rest, tokens[1:1+len(rest)], func(word string, t token) bool { return word == t.word })
	})
}

// last returns where the last entry among the tokens begins, or -1.
func (lex lexicon) last(tokens []token) int {
	for i := len(tokens) - 1; i >= 0; i-- {
		if lex.opens(tokens[i:]) {
			return i
		}
	}
	return -1
}

func (lex lexicon) in(tokens []token) bool { return lex.last(tokens) >= 0 }

func (lex lexicon) has(t token) bool { return lex.opens([]token{t}) }

func (lex lexicon) hasAll(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !lex.has(t) })
}

// A move in a sentence is played only on a cue, so a language that is missing
// from these lists costs its writer a question, never a wrong move.
var (
	cues = newLexicon(
		"play plays playing played move moves moving turn series reply replying answer",
		"respond response choose chosen choice chose pick decided settled opt opted",
		"παίζω oynuyorum joc igram играя граю hrám",
		"develop take recapture capture push defend attack castle stick proceed venture risk",
		"go goes going gone continue continues try here here's make send sending it's it_is mine",
		"submit meant mean record enter herewith sticking keep_it correction offer open begin start",
		"time_for has_to_be must_be will_be it'll_be settle",
		"spiele ziehe zug züge antwort antworte wähle joue coup coups réponse",
		"réponds série voici voilà juego jugada jugadas muevo respuesta respondo",
		"gioco mossa mosse rispondo ecco jogo lance lances jogada speel zet",
		"zetten antwoord spelar spiller drag trekk træk pelaan siirto siirtoni",
		"gram ruch ruchy hraji hraju tah lépésem lépek играю хожу ход ходы отвечаю ответ")

	// ownVerbs say "I play" in one word.
	ownVerbs = newLexicon(
		"juego muevo respondo gioco rispondo jogo pelaan gram hraji hraju lépek играю хожу отвечаю")

	// fillers say nothing about the move that they stand beside.
	fillers = newLexicon(
		"ok okay so then well now and right alright anyway thanks thank you hi",
		"hello dear sorry oh ah yes fine good luck please white black for me today",
		"this time week again therefore thus finally at last game regards cheers best enjoy it is of course naturally",
		"also dann und nun jetzt danke hallo bitte alors donc et merci",
		"bonjour entonces y gracias hola allora e grazie ciao dus dan en")

	// helpers may stand between "I" and a cue.
	helpers = newLexicon(
		"will shall can am have has just simply also do would like want to the",
		"a next new first own following week's today's think guess believe",
		"werde nächster nächsten heute mal vais prochain voy hoy")
	// asides, just before a move, make it the subject of a remark.
	asides = newLexicon("after like than against about before since from versus nach après tras dopo после")

	// sequels may follow a move with no stop between.
	sequels = newLexicon(
		"and this_week this_time today tonight now then please for_me it_is is_my are_my it_shall",
		"it_will_be good_luck thanks cheers regards best your_move your_turn your_go over_to",
		"merry happy_new happy_christmas happy_easter happy_birthday happy_holidays",
		"season's_greetings greetings all_the_best kind_regards have_fun enjoy sorry_for",
		"frohe viele_grüße schöne_grüße viel_glück joyeux bonne_chance",
		"bonne_année feliz buena_suerte buon_natale buona_fortuna",
		"in_reply in_game for_game as_my with_check with_mate with_best",
		"with_thanks with_apologies after_all at_last here again anyway",
		"because since_it as_promised as_usual as_you from in_the_hope in_haste aiming eyeing",
		"attacking threatening hitting defending protecting developing hoping planning intending preparing",
		"und et y e en och og ja i и ist_mein est_mon es_mi")

	firstPersons = newLexicon(
		"i i'll i'd i've i'm my me mine we let's ich mein meine je",
		"j'ai mon mes ma yo mi mis io mia ik mijn jag jeg я мой")
	otherPersons = newLexicon(
		"you your you'll you've he she his her they their opponent friend wife husband son daughter book books engine",
		"computer theory someone somebody people everyone most my_friend my_opponent my_wife my_husband my_son",
		"my_daughter my_engine my_computer my_book du dein deine er sie tu ton vous votre il jij jouw ты вы ваш твой")
	clauseOpeners = newLexicon(
		"so but therefore however aber sondern deshalb mais donc pero maar dus men но поэтому")

	// denials speak of a move that is not being played.
	//nolint:misspell // French
	denials = newLexicon(
		"nearly almost usual normal tempted tempting considered rejected reject avoid avoiding",
		"refuse resist instead_of rather_than against_playing decided_against wanted wished regret",
		"example e.g eg such_as say originally usually normally other_game",
		"another_game last_game last_year last_time last_week favourite favorite motto",
		"thought_of thought_about i_thought looked tried lost expected",
		"suggests suggested recommends recommended says said told advised",
		"take_back wrong question wrote writes stockfish fritz dreamt dreamed by_mistake",
		"fast beinahe wollte hätte statt anstatt beispiel failli presque",
		"voulais exemple casi quería ejemplo iba quasi volevo esempio quase",
		"bijna wilde voorbeeld nästan melkein prawie majdnem чуть почти хотел хотела например")

	negations = newLexicon(
		"not never no nor without cannot can't cant won't wont don't dont didn't doesn't",
		"isn't wasn't shan't wouldn't couldn't shouldn't haven't mustn't daren't",
		"nicht nie kein keine keinen ne pas jamais nunca non mai não niet nooit geen inte",
		"ikke aldrig aldri ei nehraji nehraju nem не нет minä_en en_pelaa δεν δε μην nu")

	// pastWords and negations deny a move in their own sentence, but are too common to count against every line below.
	pastWords = newLexicon("was were had once ago yesterday previously earlier always often war hatte était era")

	// doubts leave it open whether a move is being played.
	doubts = newLexicon(
		"maybe perhaps possibly probably might may could would i'd i_should should_i either or whether",
		"wonder wondering thinking considering consider pondering contemplating leaning inclined",
		"tentatively provisionally provisional tentative likely plan planning intend intending",
		"idea ideas option options candidate candidates want hope_to suppose supposing imagine",
		"doubt when_i whenever before_i after_i until_i once_i on_monday",
		"on_tuesday on_wednesday on_thursday on_friday on_saturday on_sunday",
		"tomorrow later soon next_time next_week on_my_next_turn eventually someday analysis analysing",
		"analyzing looking_at what_if what_about what_do what_happens how_about how_is why_not can_i shall_i",
		"vielleicht eventuell wahrscheinlich würde könnte oder entweder überlege morgen peut-être",
		"pourrais jouerais ou hésite demain quizá quizás tal_vez podría jugaría pensando mañana",
		"forse oppure potrei domani talvez misschien zou kanske kanskje måske eller ehkä tai",
		"może albo lub možná nebo talán vagy может возможно наверное или бы думаю завтра")

	conditions = newLexicon(
		"if unless provided providing assuming in_case as_long_as should_you on_condition",
		"conditional conditionals conditionally when_you subject_to should_the should_it",
		"should_that should_this were_it as_soon_as on_the_understanding",
		"wenn falls sofern eventualzug si s'il se als indien om hvis jos jeśli jeżeli pokud jestli если")
	consequences = newLexicon("then dann alors entonces allora então dan så niin то")

	// afterthoughts, in the clause that follows a move, take it back.
	afterthoughts = newLexicon(
		"or maybe perhaps possibly probably provisionally tentatively not_sure i_think i_guess",
		"for_example next_time tomorrow would_be would_have would_lose was_my was_tempting",
		"oder vielleicht ou peut-être quizá quizás forse oppure misschien eller или")

	// reservations say, wherever they stand, that no move is meant yet.
	reservations = newLexicon(
		"still_thinking still_deciding not_decided haven't_decided undecided not_final not_my_final not_my_move",
		"not_a_move isn't_my_move not_yet_my just_an_idea only_an_idea just_thinking thinking_aloud",
		"don't_play_it don't_play_this don't_play_that do_not_play_it do_not_play_this",
		"do_not_play_that don't_enter do_not_enter just_an_example only_an_example just_asking",
		"is_this_legal is_that_legal is_it_legal is_this_allowed is_that_allowed",
		"be_legal be_allowed think_of_this think_of_the_following",
		"not_made_up_my_mind haven't_made_up_my_mind can't_make_up_my_mind cannot_make_up_my_mind",
		"can't_decide cannot_decide let_me_think i'll_look_again nothing_yet no_move_yet",
		"noch_nicht_entschieden überlege_noch nicht_mein_zug pas_encore_décidé pas_mon_coup ещё_думаю еще_думаю")

	// retractions take back a move that stands above them.
	retractions = newLexicon(
		"ignore_that ignore_this ignore_the_above ignore_it ignore_my_move disregard scratch_that",
		"scrap_that strike_that forget_that cancel_that cancel_this cancel_it cancel_my_move",
		"take_that_back take_it_back retract second_thought second_thoughts",
		"changed_my_mind no_wait wait_no hold_that not_that_one",
		"that_is_not_it that's_not_it send_too_soon sent_too_soon delete_that delete_this",
		"undo_that send_something_else play_something_else tenez_pas_compte tiens_pas_compte",
		"vergiss doch_nicht lieber_nicht ignorieren oubliez oublie annule olvida ignora отмена передумал передумала")
	// hesitations do so only if they come straight after it.
	hesitations = newLexicon(
		"wait no oops whoops actually stop cancel correction nein halt moment non attendez нет стоп")
	backtracks = newLexicon(
		"just_kidding only_kidding only_joking just_joking or_not never_mind forget_it",
		"hold_on hang_on let_me_think think_again more_time another_day need_time sleep_on_it")
	olderMail = newLexicon(
		"previous earlier last_mail last_email last_message other_mail other_email first_mail first_email")

	// corrections offer the move beside them in place of one above.
	corrections = newLexicon(
		"actually instead rather sorry oops whoops correction correct meant mean make_that make_it change",
		"changed replace should_be should_read typo wait no or alternatively prefer better otherwise else",
		"i_play i'll_play i_will_play i'll_go my_move please_play last_one second_one",
		"first_one third_one make_the swap switch last_move third_move second_move first_move",
		"nein doch lieber besser korrektur meinte stattdessen oder non plutôt pardon ou",
		"mejor perdón corrijo anzi meglio scusa nee toch liever нет лучше вернее точнее или")
	setAside = newLexicon(
		"nearly almost was were had tempted tempting considered rejected thought looked",
		"wanted didn't example expected beinahe fast wollte failli casi quasi bijna")

	// openEndings cannot end a sentence, so the line below goes on from them.
	openEndings = newLexicon(
		"by between against rejected avoid expected suggests suggested recommends likes prefers gives says",
		"considered were type a an the to of about at after with for on than or either then is was be like if not",
		"never won't don't play playing played try tried considering consider sent send say maybe perhaps example",
		"nicht oder dann wenn pas ou alors не или")

	pieceNames = newLexicon(
		"king queen rook bishop knight horse pawn chancellor courier cannon elephant guard springer läufer",
		"turm dame könig cavalier fou tour roi caballo alfil torre dama rey конь слон ладья ферзь король")
	castlings = newLexicon("castle castles castling rochade roque enroque arrocco rokade рокировка")
	// checkWords only spell out a mark, and marks never decide legality.
	checkWords = newLexicon(
		"check ch mate checkmate stalemate e.p ep passant schach matt échec mat jaque scacco matto schaak шах мат")
	joinWords = newLexicon("and then finally lastly und dann et puis y e en и")
)
