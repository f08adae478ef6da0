package tourney

import (
	"slices"
	"time"

	"chesspost/internal/english"
	"chesspost/internal/msg"
	"chesspost/rules"
	"chesspost/tourney/internal/token"
)

const (
	longestMessageID = 250
	// A stranger's address may be forged, so answers to them are few.
	answersPerStranger  = 5
	answersForStrangers = 150
)

// messageID returns the id that an answer can name, if the mail has a usable one.
func (t *mailTx) messageID() string {
	if id := t.mail.MessageID; len(id) <= longestMessageID && len(token.MailIDs(id)) == 0 {
		return id
	}
	return ""
}

// asReply addresses a notice to the sender, as an answer to their mail.
func (t *mailTx) asReply(n notice) notice {
	t.answered, n.Answer, n.Text = true, true, slices.Concat(t.asides, n.Text)
	if part := t.mail.Part; part != nil && part.Beside && n.Topic == TopicRefusal {
		n = n.adding(msg.New("daily.only_this_part"))
	}
	if t.sender == nil {
		n.Address, n.Language = t.mail.From, t.strangersLanguage()
	} else {
		n.Player = t.sender.ID
	}
	if t.sender == nil || t.registered {
		n.Thread.InReplyTo = t.messageID()
	}
	return n
}

// strangersLanguage is the one that the mail asks for, or is written in, or that we last wrote to them in.
func (t *mailTx) strangersLanguage() rules.Language {
	if t.isOfficial(t.mail.From) {
		return ""
	}
	asked, err := rules.ParseLanguage(t.said.Language)
	switch {
	case t.said.Language != "" && err == nil && msg.Language(asked).Known():
		return asked
	case t.said.WrittenIn == "" && t.parent != nil && t.parent.Notice != nil:
		return t.parent.Notice.Language
	}
	return t.said.WrittenIn
}

// wordFor returns what the sender would type, in their language, to give a command.
func (t *mailTx) wordFor(c Command) string {
	language := t.readerFor(t.sender).Language
	if t.sender == nil {
		language = msg.Language(t.strangersLanguage())
	}
	return append(language.Phrases(msg.Term(c)), string(c))[0]
}

// mayAnswer counts one answer to the sender, and reports whether it is within their limit.
func (t *mailTx) mayAnswer() bool {
	t.answered = true
	from, hourly := t.mail.From, t.options.AnswersPerHour
	allow := func(what string, most int, window time.Duration) bool {
		return limits.Allow(t.tx, what, t.mail.Arrived, most, window)
	}
	switch {
	case t.sender != nil:
		return allow("player "+string(t.sender.ID), hourly, time.Hour)
	case t.shared():
		return allow("shared "+from, hourly, time.Hour)
	case t.fromDirector(t.findGame(t.alerted)):
		return allow("director "+from, hourly, time.Hour)
	}
	return !t.mail.SeveralSenders && checkAddress("", from, t.options.Address) == nil &&
		allow("stranger "+from, min(answersPerStranger, hourly), day) && allow("strangers", answersForStrangers, day)
}

// answer sends a notice to the sender. It returns 0 if they are past their limit.
func (t *mailTx) answer(n notice) NoticeID {
	if !t.mayAnswer() {
		return 0
	}
	return t.queue(t.asReply(n))
}

// answerInGame answers within the thread of the mail's game, if it has one.
func (t *mailTx) answerInGame(n notice) NoticeID {
	if t.inGame != nil {
		n = n.about(t.inGame)
	}
	return t.answer(n)
}

// answerWithGrace sends a refusal or a request to confirm. The first of a turn
// is sent even past the sender's limit, and leaves them time to answer it.
// So is one that tells of a held turn which has been stopped, since they would think it played.
func (t *mailTx) answerWithGrace(n notice) NoticeID {
	g := t.inGame
	if g == nil || !g.awaits(t.side) || t.graceSpent(g, t.mail.Arrived) {
		if t.stoppedIn(g) != nil {
			return t.tell(g, t.side, t.asReply(n))
		}
		id := t.answerInGame(n)
		if id == 0 && g != nil {
			t.journal(g, JournalNote, "answer.past_limit")
		}
		return id
	}
	t.mayAnswer() // it counts all the same
	return t.tellWithGrace(g, t.asReply(n), t.mail.Arrived)
}

func refusalOf(why ...msg.Message) notice { return notice{Topic: TopicRefusal, Text: why} }

// refuse tells the sender that their mail changed nothing, and writes that in the journal of its game.
func (t *mailTx) refuse(n notice) {
	g := t.inGame
	n.Topic, n.Quote = TopicRefusal, english.Clip(n.Quote, longestQuote)
	if t.said.Has(OfferDraw) && (t.said.Turn != "" || t.said.Has(Claim)) && g != nil && g.playing() {
		n = n.adding(msg.New("answer.draw_ignored"))
	}
	if g != nil {
		why := n.Text
		if n.Illegal != nil {
			why = slices.Concat([]msg.Message{msg.Verbatim(n.Illegal.Reason)}, why)
		}
		t.journalQuoting(g, JournalRefusal, msg.Join(why...), n.Quote)
	}
	if t.sender != nil && !t.registered {
		n = n.adding(msg.New("answer.from_elsewhere", "Origin", t.origin()))
	}
	t.answerWithGrace(n)
}

// decline refuses a command that concerns no game's clock.
func (t *mailTx) decline(why ...msg.Message) { t.answer(refusalOf(why...)) }
