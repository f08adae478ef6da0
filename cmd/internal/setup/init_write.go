package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"chesspost/internal/config"
)

func passwordPath(configPath string) string {
	return strings.TrimSuffix(configPath, filepath.Ext(configPath)) + ".password"
}

// write leaves either a config that loads, or no file.
func (d *draft) write(path string) (err error) {
	var created []string
	defer func() {
		if err != nil {
			for _, file := range created {
				os.Remove(file)
			}
		}
	}()
	create := func(path, text string) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		created = append(created, path)
		_, err = file.WriteString(text)
		return errors.Join(err, file.Close())
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if d.password != "" {
		if err := create(passwordPath(path), d.password+"\n"); err != nil {
			return err
		}
		d.imap.PasswordFile = filepath.Base(passwordPath(path))
	}
	if err := create(path, d.yaml()); err != nil {
		return err
	}
	_, err = config.Load(path)
	return err
}

var needsNoQuotes = regexp.MustCompile(`^[\pL\d/][\pL\d@./_ +-]*$`)

func (d *draft) yaml() string {
	var text strings.Builder
	put := func(key, value string) {
		if value = strings.Join(strings.FieldsFunc(value, func(r rune) bool { return r < ' ' }), " "); value == "" {
			return
		}
		if !needsNoQuotes.MatchString(value) || strings.EqualFold(value, "null") {
			value = "'" + strings.ReplaceAll(value, "'", "''") + "'"
		}
		fmt.Fprintf(&text, "%s: %s\n", key, value)
	}
	putNumber := func(key string, number int) {
		if number != 0 {
			put(key, strconv.Itoa(number))
		}
	}
	putServer := func(key string, account config.Account) {
		text.WriteString("\n" + key + ":\n")
		put("  host", account.Host)
		putNumber("  port", account.Port)
		put("  security", account.Security)
		put("  auth", string(d.imap.Auth))
		put("  username", account.Username)
		put("  password_env", d.imap.PasswordEnv)
		put("  password_file", d.imap.PasswordFile)
		put("  ca_file", account.CAFile)
	}
	text.WriteString("# Every key is explained in config.example.yaml and docs/config.md.\n")
	put("data_dir", d.dataDir)
	put("address", d.address)
	put("name", d.name)
	put("director", d.director)
	put("time_zone", d.zone)
	putNumber("daily_cap", d.provider.DailyCapFor(d.address))
	putNumber("mails_per_minute", d.provider.PerMinute)
	text.WriteString("\nevent_defaults: # keys of a tournament file, which new events inherit\n")
	text.WriteString("  undo_within: 30m # a turn that comes with other words can be undone for this long\n")
	text.WriteString("  conditionals: true # players may send answers in advance\n")
	text.WriteString("\n# For a console in your browser, take the # off the next line, and see docs/web.md.\n")
	text.WriteString("# web: {listen: 127.0.0.1:8080}\n")
	putServer("imap", d.imap)
	put("  authserv_id", d.authservID)
	putServer("smtp", d.smtp)
	if d.oauth2.ClientID != "" {
		text.WriteString("\noauth2:\n")
		put("  client_id", d.oauth2.ClientID)
		put("  tenant", d.oauth2.Tenant)
	}
	return text.String()
}
