package config

import (
	"time"

	"chesspost/internal/msg"
	"chesspost/tourney"
)

// SendingAdvice says how long the config's limits will hold up the mails of a request that begins games.
// It is empty for any other request, and if there are no limits.
func (c *Config) SendingAdvice(r tourney.Request, mails int) []string {
	switch r.(type) {
	case tourney.StartEvent, tourney.AdvanceEvent, tourney.ImportGames:
	default:
		return nil
	}
	const opening = "Within daily_cap and mails_per_minute, the first mails will take "
	switch takes := c.sendingTime(mails); {
	case c.DailyCap+c.MailsPerMinute == 0, mails == 0:
		return nil
	case takes == 0:
		return []string{opening + "under a minute, unless other mail has used up the limits."}
	default:
		return []string{opening + "about " + msg.English.Span(takes) +
			", or longer as replies come in. Each clock starts only when its prompt has gone."}
	}
}

// sendingTime returns about how long daily_cap and mails_per_minute make a number of mails take.
func (c *Config) sendingTime(mails int) time.Duration {
	var days, minutes int
	before := max(mails-1, 0) // the last mail waits for these
	if c.DailyCap > 0 {
		days = before / c.DailyCap
	}
	if c.MailsPerMinute > 0 {
		onLastDay := before - days*c.DailyCap
		minutes = max(onLastDay/c.MailsPerMinute, before/c.MailsPerMinute-days*24*60)
	}
	return time.Duration(days)*24*time.Hour + time.Duration(minutes)*time.Minute
}
