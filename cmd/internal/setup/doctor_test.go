package setup

import (
	"bufio"
	"cmp"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesspost/internal/localmail"
	"chesspost/internal/testkit/mailstack"
	"chesspost/mailer"
)

func writeConfig(t *testing.T, text string) string {
	t.Helper()
	path := newPath(t)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestDoctorNamesEachFaultAndItsRemedy(t *testing.T) {
	const club = "chess@example.org"
	toJunk := func(office *localmail.Servers, mail localmail.Mail) error {
		stamp := []byte("Authentication-Results: mx.example.org; dmarc=pass\r\n")
		return office.Deliver("other@example.org", localmail.Junk, append(stamp, mail.Raw...))
	}
	overQuota := func(*localmail.Servers, localmail.Mail) error {
		return localmail.Refusal(550, "5.4.5 No more today")
	}
	for _, tt := range []struct {
		name, login, more string
		skew              time.Duration
		onMail            func(*localmail.Servers, localmail.Mail) error
		status            int
		want              []string
	}{
		{
			name: "all is well", login: "password: secret",
			want: []string{"read back from INBOX", "2 folders searched", "found by the search", "mailbox is ready."},
		},
		{
			name: "encoded subject", login: "password: secret", more: "name: Échiquier de l’Île-à-Côté",
			want: []string{"read back from INBOX"},
		},
		{
			name: "junk", login: "username: other@example.org, password: secret", onMail: toJunk,
			want: []string{"read back from Junk", `"mx.example.org"`},
		},
		{
			name: "wrong password", login: "password: hunter2", status: 1,
			want: []string{"FAIL  IMAP", "FAIL  SMTP", "wrong username or password", "Remedy:"},
		},
		{
			name: "no password", login: "password_file: none", status: 1,
			want: []string{"put the mailbox's password in that file"},
		},
		{
			name: "another mailbox", login: "username: other@example.org, password: secret", status: 1,
			want: []string{"did not arrive", "imap.username", "not full"},
		},
		{
			name: "quota", login: "password: secret", onMail: overQuota, status: 1,
			want: []string{"FAIL  sending", "daily_cap"},
		},
		{
			name: "clock", login: "password: secret", skew: -time.Hour, status: 1,
			want: []string{"FAIL  clock", "1 hour"},
		},
		{
			name: "data", login: "password: secret", more: "data_dir: chesspost.yaml", status: 1,
			want: []string{"FAIL  data"},
		},
		{
			name: "backups", login: "password: secret", more: "backup: {dir: chesspost.yaml}", status: 1,
			want: []string{"FAIL  backups", "Set backup.dir"},
		},
		{name: "config", login: "pasword: secret", status: 2, want: []string{"line 2"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var office *localmail.Servers
			office, err := localmail.Start(localmail.Options{
				Now: func() time.Time { return time.Now().Add(tt.skew) },
				OnMail: func(mail localmail.Mail) error {
					if tt.onMail == nil {
						return nil
					}
					return tt.onMail(office, mail)
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			defer office.Close()
			office.AddUser(club, "secret")
			office.AddUser("other@example.org", "secret")
			const form = "address: %s\nimap: {host: '%s', security: none, %s}\nsmtp: {host: '%s', security: none}\n%s"
			path := writeConfig(t, fmt.Sprintf(form, club, office.IMAP(club), tt.login, office.SMTP(club), tt.more))
			out := run(t, Doctor, path, tt.status, "--wait", "100ms")
			wantAll(t, out, tt.want...)
			if strings.Contains(out, "hunter2") {
				t.Errorf("the password is shown:\n%s", out)
			}
		})
	}
}

// serveFolders is an IMAP server whose Calendar holds no mail, and whose Archive is broken.
func serveFolders(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	replies := map[string]string{
		"CAPABILITY":         "* CAPABILITY IMAP4rev1\r\nTAG OK done",
		`LIST "" "*"`:        "* LIST () NIL Archive\r\n* LIST () NIL Calendar\r\nTAG OK done",
		`EXAMINE "Archive"`:  "TAG NO [SERVERBUG] Broken index",
		`EXAMINE "Calendar"`: "TAG NO doesn't exist.",
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			fmt.Fprint(conn, "* OK ready\r\n")
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				tag, command, _ := strings.Cut(lines.Text(), " ")
				fmt.Fprint(conn, strings.Replace(cmp.Or(replies[command], "TAG OK done"), "TAG", tag, 1), "\r\n")
			}
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestDoctorTriesEveryFolder(t *testing.T) {
	servers, err := localmail.Start(localmail.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	servers.AddUser("chess@example.org", "secret")
	const form = "address: chess@example.org\n" +
		"imap: {host: '%s', security: none, password: secret, skip_folders: [%s]}" +
		"\nsmtp: {host: '%s', security: none}"
	doctor := func(skipped string) string {
		path := writeConfig(t, fmt.Sprintf(form, serveFolders(t), skipped, servers.SMTP("")))
		return run(t, Doctor, path, 1, "--wait", "1ms")
	}
	wantAll(t, doctor(""), "FAIL  search", "Broken index", "imap.skip_folders", `note  folders   "Calendar"`)
	if out := doctor("Archive"); strings.Contains(out, "Archive") {
		t.Errorf("a skipped folder was tried:\n%s", out)
	}
}

func TestInitThenDoctorAgainstDovecotAndPostfix(t *testing.T) {
	stack := mailstack.ForTest(t, "chess")
	t.Setenv(defaultPasswordEnv, mailstack.Password)
	args := []string{
		"--address", mailstack.Address("chess"),
		"--imap-host", "127.0.0.1", "--imap-port", strconv.Itoa(stack.IMAP("chess", mailer.TLS).Port),
		"--smtp-host", "127.0.0.1", "--smtp-port", strconv.Itoa(stack.SMTP("chess", mailer.StartTLS).Port),
	}
	untrusting, trusting := newPath(t), newPath(t)
	run(t, Init, untrusting, 0, args...)
	wantAll(t, run(t, Doctor, untrusting, 1), "certificate", "ca_file")
	run(t, Init, trusting, 0, append(args, "--ca-file", stack.CAFile())...)
	wantAll(t, run(t, Doctor, trusting, 0), "read back from INBOX")
}

func TestDoctorWritesToAnOutsiderOnlyIfAsked(t *testing.T) {
	const club, outsider = "chess@example.org", "director@example.net"
	servers, err := localmail.Start(localmail.Options{OnMail: func(mail localmail.Mail) error {
		if strings.Contains(string(mail.Raw), outsider) {
			return localmail.Refusal(550, "5.4.6 Unusual sending activity detected")
		}
		return nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer servers.Close()
	for _, user := range []string{club, outsider, "other@example.net"} {
		servers.AddUser(user, "secret")
	}
	const form = "address: %s\nimap: {host: '%s', security: none, password: secret}\nsmtp: {host: '%s', security: none}"
	path := writeConfig(t, fmt.Sprintf(form, club, servers.IMAP(club), servers.SMTP(club)))
	wantAll(t, run(t, Doctor, path, 0), "skip  outside", "--to ADDRESS")
	wantAll(t, run(t, Doctor, path, 1, "--to", outsider), "FAIL  outside", "Unusual sending activity")
	wantAll(t, run(t, Doctor, path, 0, "--to", "other@example.net"), "ok    outside")
	wantAll(t, run(t, Doctor, path, 2, "--to", "nobody"), "not an address")
}
