package mailer

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

// Inbox is a read-only IMAP connection: nothing is flagged, moved or deleted through it.
// Use it from one goroutine at a time. After a [Network] failure, close it and dial again.
type Inbox struct {
	link     *link
	client   *imapclient.Client
	caps     imap.CapSet
	arrivals *arrivals
	folder   string
	state    FolderState
	// listedTo holds each folder's UIDNext as it was when the folder was last listed.
	listedTo map[string]uint32
	names    *nameFilter
	closed   bool
	// listed holds what [Inbox.Folders] learnt of each folder, by the name that it gave out.
	listed   map[string]listedFolder
	backoffs *Backoffs
}

// DialInbox connects to an IMAP server and logs in.
func DialInbox(ctx context.Context, server Server) (*Inbox, error) {
	in := &Inbox{listedTo: map[string]uint32{}}
	if err := in.connect(ctx, server); err != nil {
		return nil, err
	}
	return in, nil
}

// connect gives the Inbox a new connection, or leaves it as it was.
func (in *Inbox) connect(ctx context.Context, server Server) error {
	l, err := dial(ctx, server, imapProtocol)
	if err != nil {
		return err
	}
	fresh := &Inbox{link: l, arrivals: &arrivals{signal: make(chan struct{}, 1)}}
	if err = l.do(ctx, fresh.greet); err == nil {
		fresh.caps, err = guard(ctx, l, fresh.logIn)
	}
	if err != nil {
		l.close()
		return l.imapFailure(err)
	}
	in.link, in.client, in.caps, in.arrivals, in.names = l, fresh.client, fresh.caps, fresh.arrivals, fresh.names
	return nil
}

func (in *Inbox) greet() (err error) {
	conn := in.link.conn
	if in.link.server.Security == StartTLS {
		if conn, err = in.link.startTLSForIMAP(); err != nil {
			return err
		}
	}
	in.names = newNameFilter(conn)
	in.client = imapclient.New(in.names, &imapclient.Options{UnilateralDataHandler: in.arrivals.handler()})
	return in.client.WaitGreeting()
}

func (in *Inbox) logIn() (imap.CapSet, error) {
	server, secret, caps := in.link.server, in.link.secret, in.client.Caps()
	var err error
	switch {
	case in.client.State() == imap.ConnStateAuthenticated:
	case server.Token != nil:
		err = in.client.Authenticate(&xoauth2{username: server.Username, token: secret})
	case caps.Has(imap.AuthCap(sasl.Plain)):
		err = in.client.Authenticate(sasl.NewPlainClient("", server.Username, secret))
	case caps.Has(imap.CapLoginDisabled) && server.Security == None:
		return nil, in.link.securityMismatch("takes no password in plain text", StartTLS)
	default:
		err = in.client.Login(server.Username, secret).Wait()
	}
	switch reply, refused := errors.AsType[*imap.Error](err); {
	case errors.Is(err, errTokenRefused):
		return nil, in.link.loginRefused(err.Error())
	case refused && !putsOffLogin(reply):
		return nil, in.link.loginRefused(reply.Text)
	case err != nil:
		return nil, err
	}
	// A server may offer more once it knows who is asking.
	if caps, err = in.client.Capability().Wait(); err != nil {
		return nil, in.link.notServed(err)
	}
	// Some servers open no folder for a client that has not named itself (RFC 2971).
	if caps.Has(imap.CapID) {
		if _, err := in.client.ID(&imap.IDData{Name: "chesspost"}).Wait(); err != nil && !isRefusal(err) {
			return nil, err
		}
	}
	return caps, nil
}

// FolderState describes a folder at the moment when it was selected.
type FolderState struct {
	// UIDValidity changes when the folder is renumbered; UIDs remembered from before then mean nothing.
	UIDValidity uint32
	// UIDNext is above the UID of every mail in the folder.
	UIDNext uint32
	// Count is the number of mails.
	Count uint32
}

// Select opens a folder for reading. Start every poll with it: some servers
// answer from an old view of the folder until it is selected again.
//
// A folder other than the inbox fails as [Rejected] if nothing shows that it holds mail, as with
// a calendar or a mere parent of folders, and as [Temporary] if it may.
func (in *Inbox) Select(ctx context.Context, name string) (FolderState, error) {
	in.folder = ""
	open := func(in *Inbox) (FolderState, error) { return in.examine(name) }
	var state FolderState
	var err error
	if strings.EqualFold(name, inboxName) {
		name = inboxName
		state, err = runIMAP(ctx, in, "open the inbox", open)
		err = in.link.notServed(err)
	} else if state, err = runReconnecting(ctx, in, "open the folder "+name, open); isRefusal(err) {
		err = in.judgeUnopened(ctx, name, err)
	}
	if err != nil {
		return FolderState{}, err
	}
	in.folder, in.state = name, state
	in.arrivals.know(state.Count)
	return state, nil
}

func (in *Inbox) examine(name string) (FolderState, error) {
	in.arrivals.reset()
	data, err := in.client.Select(cmp.Or(in.listed[name].alias, name), &imap.SelectOptions{ReadOnly: true}).Wait()
	if err != nil {
		return FolderState{}, err
	}
	next := data.UIDNext
	if next == 0 && data.NumMessages > 0 {
		// Some servers leave UIDNEXT out.
		last, err := in.uidsOf(imap.SeqSetNum(data.NumMessages))
		if err != nil {
			return FolderState{}, err
		}
		for _, uid := range last {
			next = uid + 1
		}
	}
	return FolderState{UIDValidity: data.UIDValidity, UIDNext: max(uint32(next), 1), Count: data.NumMessages}, nil
}

// Close logs out, without waiting long for a server that no longer answers.
func (in *Inbox) Close() error {
	in.closed = true
	in.link.hangUp(func() error { return in.client.Logout().Wait() })
	return nil
}
