// Package setup holds the commands that connect chesspost to a mailbox: init, login and doctor.
package setup

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"chesspost/cmd/internal/exit"
	"chesspost/internal/config"
	"chesspost/internal/provider"
)

const defaultPasswordEnv = "CHESSPOST_PASSWORD"

// draft is the config that init is putting together.
type draft struct {
	address, name, director, dataDir, zone string
	providerKey                            string
	imap, smtp                             config.Account
	authservID                             string
	oauth2                                 config.OAuth2

	provider provider.Provider
	// password was typed at the terminal, and goes into a file of its own.
	password string
}

// Init returns the command that writes a config.
func Init(configPath func() string) *cobra.Command {
	var d draft
	command := &cobra.Command{
		Use:   "init",
		Short: "Write a config for your mailbox",
		Long: "Write a config for your mailbox. The servers of the common providers are known from the address.\n" +
			"At a terminal, init asks for what the flags leave out. It connects to nothing and overwrites nothing.",
		Example: "  chesspost init\n" +
			"  chesspost init --address yourclub@gmail.com --director you@example.org\n" +
			"  chesspost init --address chess@example.org --imap-host mail.example.org --smtp-host mail.example.org",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return d.run(configPath(), newPrompter(command), command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.StringVar(&d.address, "address", "", "the mailbox that players write to")
	flags.StringVar(&d.name, "name", "", "the sender's name on every mail")
	flags.StringVar(&d.director, "director", "",
		"who is mailed when a ruling is needed (default: the mailbox itself)")
	flags.StringVar(&d.dataDir, "data-dir", "data", "where the database is kept, relative to the config")
	flags.StringVar(&d.zone, "time-zone", "", "your time zone, such as Europe/London (default UTC)")
	flags.StringVar(&d.providerKey, "provider", "",
		"who hosts an address at your own domain: "+strings.Join(provider.Keys(), ", "))
	for key, account := range map[string]*config.Account{"imap": &d.imap, "smtp": &d.smtp} {
		server := "the " + strings.ToUpper(key) + " server's "
		flags.StringVar(&account.Host, key+"-host", "", server+"name")
		flags.IntVar(&account.Port, key+"-port", 0, server+"port")
		flags.StringVar(&account.Security, key+"-security", "", server+"encryption: tls, starttls or none")
	}
	flags.StringVar(&d.imap.Username, "username", "", "the login name (default: the address)")
	flags.StringVar(&d.imap.PasswordEnv, "password-env", "",
		"the environment variable that holds the password (default "+defaultPasswordEnv+")")
	flags.StringVar(&d.imap.PasswordFile, "password-file", "",
		"the file that holds the password, relative to the config")
	flags.StringVar(&d.imap.CAFile, "ca-file", "",
		"the certificate of a server that signs its own, relative to the config")
	flags.StringVar(&d.authservID, "authserv-id", "", "whose Authentication-Results to heed")
	flags.StringVar(&d.oauth2.ClientID, "client-id", "",
		"the client ID of your application at Microsoft, to log in by OAuth2")
	flags.StringVar(&d.oauth2.Tenant, "tenant", "", "the Microsoft tenant (default common)")
	command.MarkFlagsMutuallyExclusive("password-env", "password-file", "client-id")
	return command
}

func (d *draft) run(path string, ask *prompter, out io.Writer) error {
	if _, err := os.Lstat(path); err == nil {
		return exit.Refused(fmt.Errorf(
			"%s already exists, and init overwrites nothing; edit it, or name another file with --config", path))
	}
	if _, err := os.Lstat(passwordPath(path)); err == nil && d.imap.PasswordEnv+d.imap.PasswordFile == "" {
		return exit.Refused(fmt.Errorf("%s is left from an earlier config, and init overwrites nothing; "+
			"delete it, or keep it with --password-file %s", passwordPath(path), filepath.Base(passwordPath(path))))
	}
	for _, step := range []func(*prompter) error{d.askPeople, d.askServers, d.askLogin} {
		if err := step(ask); err != nil {
			return err
		}
	}
	if err := d.write(path); err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	d.printNextSteps(out, path)
	return nil
}

func (d *draft) askPeople(ask *prompter) error {
	return ask.all(
		question{
			text: "The mailbox that players write to",
			flag: "--address", answer: &d.address, check: config.ParseAddress,
		},
		question{text: "The name of your club or event", flag: "--name", answer: &d.name, optional: true},
		question{
			text: "The director's address, for rulings and alerts",
			flag: "--director", answer: &d.director, optional: true, check: config.ParseAddress,
		},
		question{
			text: "Your time zone, such as Europe/London",
			flag: "--time-zone", answer: &d.zone, optional: true, check: checkZone,
		},
	)
}

func checkZone(name string) (string, error) {
	_, err := config.ParseZone(name)
	return name, err
}

func (d *draft) askServers(ask *prompter) error {
	if d.imap.Host == "" {
		d.provider = provider.ForAddress(d.address)
	}
	if d.providerKey != "" {
		var err error
		if d.provider, err = provider.Named(d.providerKey); err != nil {
			return err
		}
	}
	if d.provider.Key == "" {
		err := ask.all(
			question{
				text: "The IMAP server, as NAME or NAME:PORT",
				flag: "--imap-host (or --provider)", answer: &d.imap.Host,
			},
			question{
				text: "The SMTP server, as NAME or NAME:PORT",
				flag: "--smtp-host (or --provider)", answer: &d.smtp.Host,
			},
		)
		if err != nil {
			return err
		}
		d.provider = provider.ForServers(d.imap.Host, d.smtp.Host)
	}
	d.imap.Host = cmp.Or(d.imap.Host, d.provider.IMAPHost)
	d.smtp.Host = cmp.Or(d.smtp.Host, d.provider.SMTPHost)
	if d.smtp.Host == d.provider.SMTPHost && d.smtp.Security == "" {
		d.smtp.Port = cmp.Or(d.smtp.Port, d.provider.SMTPPort)
	}
	d.authservID = cmp.Or(d.authservID, d.provider.AuthservID)
	return nil
}

func (d *draft) askLogin(ask *prompter) error {
	d.smtp.Username, d.smtp.CAFile = cmp.Or(d.imap.Username, d.address), d.imap.CAFile
	if d.imap.Username == "" && d.provider.ShortIMAPUser {
		d.imap.Username, _, _ = strings.Cut(d.address, "@")
	}
	d.imap.Username = cmp.Or(d.imap.Username, d.address)
	var err error
	switch {
	case d.provider.OAuth2 || d.oauth2.ClientID != "":
		d.imap.Auth, d.imap.PasswordEnv, d.imap.PasswordFile = config.AuthOAuth2, "", ""
		err = ask.all(question{
			text: "The client ID", flag: "--client-id", answer: &d.oauth2.ClientID, advice: provider.MicrosoftAdvice,
		})
	case d.imap.PasswordEnv == "" && d.imap.PasswordFile == "":
		const text = "The password (not shown; leave it empty to use $" + defaultPasswordEnv + ")"
		d.password, err = ask.secret(d.provider.Advice, text)
		if d.password == "" {
			d.imap.PasswordEnv = defaultPasswordEnv
		}
	}
	return err
}

func (d *draft) printNextSteps(out io.Writer, path string) {
	var steps []string
	if d.password == "" && d.imap.Auth != config.AuthOAuth2 && d.provider.Advice != "" {
		steps = append(steps, d.provider.Advice)
	}
	switch {
	case d.imap.Auth == config.AuthOAuth2:
		steps = append(steps, `Sign in to the mailbox: chesspost login --browser`)
	case d.imap.PasswordEnv != "":
		steps = append(steps, "Put the password in the environment variable "+d.imap.PasswordEnv+".")
	case d.password == "":
		steps = append(steps, "Put the password in "+d.imap.PasswordFile+", readable by you alone.")
	}
	steps = append(steps, "Test the mailbox: chesspost doctor",
		`For the console in your browser, take the "# " off the line that begins "# web:" in `+path+".",
		"Leave it running: chesspost run. With the Debian package: sudo systemctl enable --now chesspost",
		"Make an event at the link from: chesspost console. Or from a file: chesspost tournament create FILE")
	fmt.Fprintf(out, "Wrote %s for %s.\n\nNext:\n", path, cmp.Or(d.provider.Name, d.imap.Host))
	for i, step := range steps {
		fmt.Fprintf(out, "  %d. %s\n", i+1, step)
	}
}
