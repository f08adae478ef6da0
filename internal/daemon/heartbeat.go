package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

// heartbeatLoop tells outside monitors that the daemon is alive, since a dead one cannot mail an alert.
// The URL is fetched only while mail flows. systemd's watchdog is notified unless a poll is stuck,
// even while a mail server is down, because restarting us would not help then.
func (d *Daemon) heartbeatLoop(ctx context.Context) {
	interval := min(d.cfg.PollEvery, time.Minute)
	microseconds, err := strconv.ParseInt(os.Getenv("WATCHDOG_USEC"), 10, 64)
	watched := err == nil && microseconds > 0
	if watched {
		interval = min(interval, time.Duration(microseconds)*time.Microsecond/3)
	} else if d.cfg.HeartbeatURL == "" {
		return
	}
	stuckAfter := max(20*d.cfg.Timeout, 20*time.Minute)
	for ctx.Err() == nil {
		busy := d.busySince.Load()
		if stuck := busy != 0 && time.Since(time.UnixMilli(busy)) >= stuckAfter; watched && !stuck {
			notifySystemd("WATCHDOG=1")
		}
		if d.cfg.HeartbeatURL != "" && d.healthy.Swap(false) {
			if err := ping(ctx, d.cfg.HeartbeatURL, min(interval, d.cfg.Timeout)); err != nil && ctx.Err() == nil {
				d.log.Warn("the heartbeat failed", "error", err)
			}
		}
		sleep(ctx, interval, nil)
	}
}

// ping leaves the URL out of its errors, since a monitor's URL is a secret.
func ping(ctx context.Context, address string, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return errors.New("heartbeat_url is not a URL")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // it is always a *url.Error
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("the monitor answered %s", response.Status)
	}
	return nil
}

// notifySystemd speaks the protocol of sd_notify(3), if systemd has asked for it.
func notifySystemd(state string) {
	socket := os.Getenv("NOTIFY_SOCKET")
	if socket == "" {
		return
	}
	// If this fails, systemd's own time limit reports it.
	if conn, err := net.DialTimeout("unixgram", socket, time.Second); err == nil {
		_ = conn.SetWriteDeadline(time.Now().Add(time.Second))
		_, _ = conn.Write([]byte(state))
		_ = conn.Close()
	}
}
