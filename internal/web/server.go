package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/netutil"

	"chesspost/internal/config"
	"chesspost/internal/web/internal/site"
	"chesspost/tourney"
)

// stopGrace is how long answers that are on their way get to finish.
const stopGrace = 2 * time.Second

// Serve answers at the config's web.listen, if it has one, until stop is called. Close the office only afterwards.
func Serve(cfg *config.Config, office *tourney.Office, wake func(), log *slog.Logger) (stop func(), err error) {
	if cfg.Web.Listen == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", cfg.Web.Listen)
	if err != nil {
		remedy := "stop any other program that uses that port, or change web.listen in the config"
		if errors.Is(err, fs.ErrPermission) {
			remedy = "a port below 1024 needs a privilege: see HTTPS in docs/web.md"
		}
		return nil, fmt.Errorf("cannot serve the web (%w); %s", err, remedy)
	}
	listener = netutil.LimitListener(listener, mostConnections)
	if cfg.Web.HTTPS == config.HTTPSByACME {
		listener = tls.NewListener(listener, ownCertificate(cfg, log))
	}
	handler := newGate(cfg, office, wake, time.Now, log)
	stopPreparing := site.KeepPrepared(handler.env)
	server := &http.Server{
		Handler:        handler,
		MaxHeaderBytes: mostHeaderBytes,
		// A page's answer moves the write deadline on as it goes.
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, WriteTimeout: writeTimeout,
		IdleTimeout: idleTimeout, ConnState: limitEachVisitor(cfg.Web),
		// Any stranger can cause these, as by a bad handshake.
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("cannot serve the web", "error", err)
		}
	}()
	log.Info("serving the web", "listen", cfg.Web.Listen, "url", cfg.Web.Base())
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
		defer cancel()
		defer stopPreparing()
		if server.Shutdown(ctx) != nil {
			server.Close()
		}
	}, nil
}

// ownCertificate gets a certificate at the first visit, and renews it. The authority checks by TLS, on the same port.
func ownCertificate(cfg *config.Config, log *slog.Logger) *tls.Config {
	host := cfg.Web.Host()
	manager := &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(host), Email: cfg.Director,
		Cache:  autocert.DirCache(filepath.Join(cfg.DataDir, "certificates")),
		Client: &acme.Client{DirectoryURL: cfg.Web.ACMEDirectory},
	}
	var logged rates
	return &tls.Config{
		// Without HTTP/2 a connection carries one request at a time, so the limit on connections bounds them all.
		NextProtos: []string{"http/1.1", acme.ALPNProto},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			certificate, err := manager.GetCertificate(hello)
			if err != nil && hello.ServerName == host && logged.allow(time.Now(), rateKey{}, 1) {
				log.Error("cannot get a certificate; the name must lead to this computer, at port 443",
					"name", host, "error", err)
			}
			return certificate, err
		},
	}
}
