package tourney

import (
	"slices"
	"strings"

	"chesspost/internal/msg"
	"chesspost/rules"
)

// IsSetting reports whether a command changes one of the sender's own settings, and so concerns no game.
func (c Command) IsSetting() bool {
	return slices.Contains([]Command{
		BoardInWords, BoardAsPicture, ReceiptsOff, ReceiptsOn, MailDaily, MailEach, SetLanguage, SetLetters,
		SetTimeZone,
	}, c)
}

// chooseSettings carries out the mail's settings, before anything else in it. It returns what to tell the sender.
func (t *mailTx) chooseSettings() (told []msg.Message) {
	said, p := t.said, t.sender
	if !slices.ContainsFunc(said.Commands, Command.IsSetting) {
		return nil
	}
	choose := func(setting *bool, on, off Command, answer msg.Message) {
		if said.Has(on) && said.Has(off) {
			told = append(told, msg.New("settings.both", "One", t.wordFor(on), "Other", t.wordFor(off)))
		} else if said.Has(on) || said.Has(off) {
			*setting, told = said.Has(on), append(told, answer)
		}
	}
	choose(&p.BoardInWords, BoardInWords, BoardAsPicture,
		msg.New("words.board_style", "InWords", said.Has(BoardInWords)))
	choose(&p.NoReceipts, ReceiptsOff, ReceiptsOn, msg.New("settings.receipts", "Off", said.Has(ReceiptsOff)))
	choose(&p.DailyMail, MailDaily, MailEach, msg.New("settings.mail", "Daily", said.Has(MailDaily)))
	if said.Has(SetTimeZone) {
		told = append(told, t.chooseZone(said.TimeZone))
	}
	if said.Has(SetLanguage) {
		told = append(told, t.chooseLanguage(said.Language))
	}
	if said.Has(SetLetters) {
		told = append(told, t.chooseLetters(said.Letters))
	}
	t.savePlayer(p)
	t.stopGathering(p)
	return told
}

func (t *mailTx) chooseZone(typed string) msg.Message {
	if err := t.sender.chooseZone(typed); err != nil {
		return reasons(err)[0]
	}
	zone, offset := t.sender.TimeZone, ""
	if strings.HasPrefix(zone, "Etc/") { // such a name has the sign reversed
		offset = t.now.In(t.zoneOf(t.sender)).Format("-07:00")
	}
	return msg.New("settings.zone", "Zone", zone, "Offset", offset, "Arrived", t.mail.Arrived)
}

func (t *mailTx) chooseLanguage(typed string) msg.Message {
	p := t.sender
	if err := p.chooseLanguage(typed); err != nil {
		return reasons(err)[0]
	}
	if p.Language != p.MailLanguage {
		return msg.New("settings.only_letters", "Chosen", p.lettersChosen(), "Languages", mailLanguages())
	}
	return msg.New("settings.language", "Language", p.Language.NameText(), "Letters", p.Language.LettersText())
}

func (t *mailTx) chooseLetters(typed string) msg.Message {
	if typed == "" {
		return msg.New("settings.which_letters", "Language", t.sender.Language.NameText())
	} else if err := t.sender.chooseLetters(typed); err != nil {
		return reasons(err)[0]
	}
	return t.sender.lettersChosen()
}

func (p *Player) lettersChosen() msg.Message {
	return msg.New("settings.letters", "Language", p.Language.NameText(), "Letters", p.Language.LettersText(),
		"Spelt", p.Spelling() == p.Language)
}

// answerSettings sends one answer for all the settings of a mail. It shows the game's board if that has changed.
func (t *mailTx) answerSettings(told []msg.Message) {
	if len(told) == 0 {
		return
	}
	n := notice{Topic: TopicNote, Title: told[0].Title(), Text: told}
	if len(told) > 1 {
		n.Title = msg.New("settings.title")
	}
	if t.inGame != nil && (t.said.Has(BoardInWords) || t.said.Has(BoardAsPicture)) {
		n.Topic = TopicBoard
	}
	t.answerInGame(n)
}

// weighLetters makes a question of a turn that is another one in the piece letters which its sender
// had until this mail, or in those of the mail that it answers.
func (t *mailTx) weighLetters(former rules.Language) {
	g, own := t.inGame, t.sender.Language
	if own != former {
		t.read(g)
	}
	if g == nil || !g.awaits(t.side) || t.said.Turn == "" {
		return
	}
	earlier := []rules.Language{former}
	if t.parent != nil && t.parent.Letters != nil {
		earlier = append(earlier, *t.parent.Letters)
	}
	for _, letters := range earlier {
		if letters == own {
			continue
		}
		then, err := g.position().Play(t.said.Turn, letters)
		now, illegal := g.position().Play(t.said.Turn, own)
		if err != nil || illegal == nil && now.String() == then.String() {
			continue
		}
		t.said.Turn, t.said.Proposal = "", then.String()
		if illegal == nil {
			t.said.Proposal, t.said.Rival = now.String(), then.String()
		}
		t.asides = append(t.asides,
			msg.New("settings.letters_differ", "Old", letters.NameText(), "New", own.NameText()))
		return
	}
}
