package daemon

import "time"

// pace keeps sending within mails_per_minute. With a limit, only one connection sends, so it needs no lock.
type pace struct {
	// sent holds when the latest mails were accepted, oldest first, and no more of them than the limit.
	sent []time.Time
}

func (p *pace) count(at time.Time, perMinute int) {
	if perMinute > 0 {
		p.sent = append(p.sent[max(len(p.sent)+1-perMinute, 0):], at)
	}
}

// freeAt returns when the next mail may go, or zero if it may go now.
func (p *pace) freeAt(now time.Time, perMinute int) time.Time {
	if perMinute == 0 || len(p.sent) < perMinute {
		return time.Time{}
	}
	if ago := now.Sub(p.sent[0]); ago < 0 || ago >= time.Minute { // below zero, the clock has jumped back
		return time.Time{}
	}
	return p.sent[0].Add(time.Minute)
}
