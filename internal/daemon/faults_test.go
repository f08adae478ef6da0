package daemon

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"chesspost/mailer"
)

// fault is something that can go wrong in a simulation. The tally counts it under its name.
type fault string

// These last for a while.
const (
	daemonDown       fault = "daemon down"
	diskFull         fault = "disk full"
	imapDown         fault = "IMAP down"
	smtpDown         fault = "SMTP down"
	mailboxFull      fault = "mailbox full"
	accountRefused   fault = "SMTP refuses the account"
	recipientRefused fault = "SMTP refuses one recipient"
	limitByBounce    fault = "a sending limit comes as bounces"
	commandRefused   fault = "IMAP refuses a command"
	folderRefused    fault = "IMAP refuses one folder"
	mailWithheld     fault = "IMAP refuses one mail"
)

// These happen at one moment.
const (
	killed          fault = "killed"
	commitFailed    fault = "commit failed"
	imapDropped     fault = "IMAP dropped"
	smtpDropped     fault = "SMTP dropped"
	clockJump       fault = "clock jump"
	restored        fault = "restore"
	movedMailbox    fault = "move to a new mailbox"
	renumbered      fault = "UIDVALIDITY changed"
	refiled         fault = "mail moved"
	misfiled        fault = "mail misfiled"
	doubled         fault = "mail doubled"
	theirsLost      fault = "their mail lost"
	theirsDelayed   fault = "their mail delayed"
	oursRefused     fault = "SMTP refuses one mail"
	oursLost        fault = "our mail lost"
	oursDelayed     fault = "our mail delayed"
	oursBounced     fault = "our mail bounced"
	oursDelayReport fault = "our mail delayed, with a report"
	enteredByHand   fault = "turn by hand"
	gamePaused      fault = "game paused"
	eventPaused     fault = "event paused"
	termsChanged    fault = "settings changed"
)

// faults is what is wrong at present.
type faults struct {
	// rate scales the chance of every fault, and weights that of each. A seed leaves some out, so that the rest show.
	rate    float64
	weights map[fault]float64
	// until is the tick at which each lasting fault ends, and lastFault the last tick at which anything was wrong.
	until     map[fault]int
	lastFault int

	accountRefusal, recipientRefusal smtpRefusal
	refusedRecipient                 string
	// sparesUs is set if a limit on the account still lets it mail itself.
	sparesUs     bool
	imapRefusals []imapRefusal
	imapServer   mailer.Server
	// greeting is the refusal of the next connection, if any. Accepting one orders no memory, as reading from it does.
	greeting atomic.Pointer[error]

	backup         string
	ordersAtBackup orders
}

// happens decides whether a fault happens now.
func (s *simulation) happens(f fault, chance float64) bool {
	if _, drawn := s.weights[f]; !drawn {
		s.weights[f] = s.rate * pick(s, 0.0, 1, 1.5)
		if s.onlyStyles != nil {
			s.weights[f] = 0
		}
		if slices.Contains(s.onlyFaults, f) {
			s.weights[f] = 8
		}
	}
	if s.tick > faultTicks || s.random.Float64() >= chance*s.weights[f] {
		return false
	}
	s.tally[string(f)]++
	s.lastFault = max(s.lastFault, s.tick)
	s.tellf("%s", f)
	return true
}

func (s *simulation) lasts(f fault) bool { return s.tick < s.until[f] }

// begins decides whether a lasting fault begins now.
func (s *simulation) begins(f fault, chance float64) bool {
	if s.lasts(f) || !s.happens(f, chance) {
		return false
	}
	if s.until == nil {
		s.until = map[fault]int{}
	}
	s.until[f] = s.tick + 1 + s.random.IntN(pick(s, grace, 2*allowance, 2*allowance))
	s.lastFault = max(s.lastFault, s.until[f])
	s.tellf("  until tick %d", s.until[f])
	return true
}

func (s *simulation) startFaults() {
	for _, f := range []fault{daemonDown, diskFull, imapDown, smtpDown, mailboxFull} {
		s.begins(f, 0.004)
	}
	s.startSMTPRefusals()
	s.startIMAPRefusals()
	s.dead, s.notReceiving = s.dead || s.lasts(daemonDown), s.lasts(mailboxFull)
	if s.skew != 0 {
		s.lastFault = max(s.lastFault, s.tick)
	}
	switch {
	case s.skew != 0 && s.happens(clockJump, 0.03):
		s.jump(-s.skew)
	case s.skew == 0 && s.happens(clockJump, 0.008):
		s.jump(s.ticks(pick(s, -300, -30, -6, 6, 30, 300)))
	case s.backup == "" && s.random.IntN(20) == 0:
		s.takeBackup()
	case s.backup != "" && s.happens(restored, 0.012):
		s.restoreBackup()
	case s.happens(movedMailbox, 0.003):
		s.moveMailbox()
	}
}

func (s *simulation) takeBackup() {
	s.backup, s.ordersAtBackup = s.backUp(), s.orders
	s.tellf("backup")
}

func (s *simulation) restoreBackup() {
	s.daemon.closeInbox()
	s.restore(s.backup)
	s.connectDaemon()
	s.backup, s.orders = "", s.ordersAtBackup
	s.noteRestore()
}

func (s *simulation) jump(by time.Duration) {
	s.skew += by
	s.tellf("  by %d ticks", by/s.cfg.PollEvery)
	s.noteJump(int(by.Abs() / s.cfg.PollEvery))
}

// moveMailbox changes the provider, and mostly the address too. Nothing is copied or forwarded.
func (s *simulation) moveMailbox() {
	s.cfg.IMAP.Host, s.box = fmt.Sprintf("imap%d.example.org", s.tick), mailbox{validity: 1}
	if s.random.IntN(4) > 0 {
		s.cfg.Address = fmt.Sprintf("chess%d@example.org", s.tick)
	}
	s.dead = true
	s.noteMove()
}

func (s *simulation) restartDaemon() {
	s.daemon.closeInbox()
	s.restart()
	s.connectDaemon()
}

// connectDaemon has a new daemon speak real IMAP whenever the server has something to refuse.
func (s *simulation) connectDaemon() {
	dialFake := s.daemon.dialInbox
	s.daemon.dialInbox = func(ctx context.Context) (inbox, error) {
		if len(s.imapRefusals) == 0 || s.dead || s.lasts(imapDown) {
			return dialFake(ctx)
		}
		return mailer.DialInbox(ctx, s.refusingIMAP())
	}
}

// changeMailbox does what the mail server, or a person who shares the mailbox, may do to it.
func (s *simulation) changeMailbox() {
	if len(s.box.mails) == 0 {
		return
	}
	switch m := s.box.mails[len(s.box.mails)-1]; {
	case s.happens(renumbered, 0.01):
		s.box.renumber()
	case m.from != s.cfg.Address && m.from != "" && s.happens(refiled, 0.05):
		s.box.move(m, pick(s, inboxFolder, junkFolder, archiveFolder))
		s.tellf("  to %s", m.folder)
	}
}

func (s *simulation) failAtRandom(at step) error {
	switch {
	case at != imapCommand && at != openingJunk && s.happens(killed, 0.012):
		s.tellf("  %s", at)
		s.dead = true
		return errKilled
	case at == imapCommand && (s.lasts(imapDown) || s.happens(imapDropped, 0.004)),
		(at == smtpDial || at == beforeSend) && s.lasts(smtpDown),
		(at == beforeSend || at == afterSend) && s.happens(smtpDropped, 0.02):
		return failure(mailer.Network)
	case at == beforeCommit && (s.lasts(diskFull) || s.happens(commitFailed, 0.015)):
		return errDiskFull
	}
	return nil
}

// wording makes up a server's reason. It has nothing to do with the fault, and may well mislead.
func (s *simulation) wording() string {
	return pick(s, "Requested action not taken:", "Sorry,", "Request failed;", "Fehler:", "ERR-7731", "Policy:") + " " +
		pick(s, "mailbox unavailable", "no such user", "daily sending quota exceeded", "unusual activity detected",
			"try again later", "retry in 2 seconds", "zu viele Nachrichten", "it does not exist", "server error")
}
