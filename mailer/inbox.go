package mailer

import (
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
}

// DialInbox connects to an IMAP server and logs in.
func DialInbox(ctx context.Context, server Server) (*Inbox, error) {
	l, err := dial(ctx, server, imapProtocol)
	if err != nil {
		return nil, err
	}
	in := &Inbox{link: l, arrivals: &arrivals{signal: make(chan struct{}, 1)}, listedTo: map[string]uint32{}}
	if in.client, err = guard(ctx, l, in.greet); err == nil {
		in.caps, err = guard(ctx, l, in.logIn)
	}
	if err != nil {
		l.close()
		return nil, l.connectionFailure(err)
	}
	return in, nil
}

func (in *Inbox) greet() (*imapclient.Client, error) {
	options := &imapclient.Options{TLSConfig: in.link.server.tlsConfig(), UnilateralDataHandler: in.arrivals.handler()}
	if in.link.server.Security != StartTLS {
		client := imapclient.New(in.link.conn, options)
		return client, client.WaitGreeting()
	}
	client, err := imapclient.NewStartTLS(in.link.conn, options)
	if reply, ok := errors.AsType[*imap.Error](err); ok && reply.Type != imap.StatusResponseTypeBye {
		return nil, in.link.noStartTLS()
	}
	return client, err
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
	case refused && !isTransient(reply):
		return nil, in.link.loginRefused(reply.Text)
	case err != nil:
		return nil, err
	}
	// A server may offer more once it knows who is asking.
	if _, err := in.client.Capability().Wait(); err != nil {
		return nil, err
	}
	return in.client.Caps(), nil
}

// isTransient reports whether a refusal is about the server's state, and not about what was asked.
func isTransient(reply *imap.Error) bool {
	switch reply.Code {
	case imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse,
		imap.ResponseCodeOverQuota, "THROTTLED":
		return true
	}
	return reply.Type == imap.StatusResponseTypeBye || mentions(reply.Text, "too many simultaneous", "try again later")
}

// runIMAP runs IMAP commands under the watchdog. A refusal leaves the connection open; nothing else does.
func runIMAP[T any](ctx context.Context, in *Inbox, what string, commands func() (T, error)) (T, error) {
	value, err := guard(ctx, in.link, commands)
	if err == nil {
		return value, nil
	}
	var nothing T
	reply, refused := errors.AsType[*imap.Error](err)
	if !refused || isTransient(reply) {
		in.link.close()
		return nothing, in.link.connectionFailure(err)
	}
	if reply.Code == imap.ResponseCodeNonExistent || reply.Code == imap.ResponseCodeNoPerm {
		return nothing, failf(Rejected, "Check that the folder exists and may be read.",
			"%s refused to %s: %w", in.link, what, err)
	}
	return nothing, failf(Temporary, "", "%s refused to %s: %w", in.link, what, err)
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
func (in *Inbox) Select(ctx context.Context, name string) (FolderState, error) {
	in.folder = ""
	in.arrivals.reset()
	state, err := runIMAP(ctx, in, "open the folder "+name, func() (FolderState, error) {
		data, err := in.client.Select(name, &imap.SelectOptions{ReadOnly: true}).Wait()
		if err != nil {
			return FolderState{}, err
		}
		next := data.UIDNext
		if next == 0 && data.NumMessages > 0 {
			// Old servers leave UIDNEXT out.
			last, err := in.search(&imap.SearchCriteria{SeqNum: []imap.SeqSet{imap.SeqSetNum(data.NumMessages)}})
			if err != nil {
				return FolderState{}, err
			}
			for _, uid := range last {
				next = uid + 1
			}
		}
		return FolderState{UIDValidity: data.UIDValidity, UIDNext: max(uint32(next), 1), Count: data.NumMessages}, nil
	})
	if err != nil {
		return FolderState{}, err
	}
	if strings.EqualFold(name, inboxName) {
		name = inboxName
	}
	in.folder, in.state = name, state
	in.arrivals.know(state.Count)
	return state, nil
}

// Close logs out, without waiting long for a server that no longer answers.
func (in *Inbox) Close() error {
	in.link.hangUp(func() error { return in.client.Logout().Wait() })
	return nil
}
