package setup

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"chesspost/cmd/internal/interrupt"
)

var errNoAnswer = errors.New("no answer was given, and nothing was written")

// prompter asks questions at a terminal. Without one, its readers are nil and it asks nothing.
type prompter struct {
	out                  io.Writer
	readLine, readHidden func() (string, error)
}

func newPrompter(command *cobra.Command) *prompter {
	ask := &prompter{out: command.ErrOrStderr()}
	input, ok := command.InOrStdin().(*os.File)
	if !ok || !term.IsTerminal(int(input.Fd())) {
		return ask
	}
	lines, terminal := bufio.NewReader(input), int(input.Fd())
	ask.readLine = func() (string, error) {
		return interrupt.Run(command.Context(), func() (string, error) { return lines.ReadString('\n') })
	}
	ask.readHidden = func() (string, error) {
		// An interrupted read would leave the terminal without its echo.
		if state, err := term.GetState(terminal); err == nil {
			defer func() { _ = term.Restore(terminal, state) }()
		}
		return interrupt.Run(command.Context(), func() (string, error) {
			typed, err := term.ReadPassword(terminal)
			return string(typed), err
		})
	}
	return ask
}

type question struct {
	text, flag, advice string
	// answer may already hold the flag's value.
	answer   *string
	optional bool
	// check returns the answer tidied, or what is wrong with it.
	check func(string) (string, error)
}

func (q question) accept(answer string) (err error) {
	if q.check != nil && answer != "" {
		answer, err = q.check(answer)
	}
	if err == nil {
		*q.answer = answer
	}
	return err
}

func (p *prompter) all(questions ...question) error {
	for _, q := range questions {
		if err := p.one(q); err != nil {
			return err
		}
	}
	return nil
}

func (p *prompter) one(q question) error {
	switch {
	case *q.answer != "", p.readLine == nil && q.optional:
		if err := q.accept(*q.answer); err != nil {
			return fmt.Errorf("%s: %w", q.flag, err)
		}
		return nil
	case p.readLine == nil:
		return errors.New(strings.TrimSpace("give " + q.flag + ", as there is no terminal to ask at. " + q.advice))
	case q.optional:
		q.text += " (optional)"
	}
	p.advise(q.advice)
	for {
		fmt.Fprint(p.out, q.text+": ")
		line, err := p.readLine()
		if err != nil {
			return errNoAnswer
		}
		if err := q.accept(strings.TrimSpace(line)); err != nil {
			fmt.Fprintln(p.out, err)
		} else if *q.answer != "" || q.optional {
			return nil
		}
	}
}

// secret returns "" when there is no terminal.
func (p *prompter) secret(advice, text string) (string, error) {
	if p.readHidden == nil {
		return "", nil
	}
	p.advise(advice)
	fmt.Fprint(p.out, text+": ")
	defer fmt.Fprintln(p.out)
	if typed, err := p.readHidden(); err == nil {
		return typed, nil
	}
	return "", errNoAnswer
}

func (p *prompter) advise(advice string) {
	if advice != "" {
		fmt.Fprintf(p.out, "\n%s\n", advice)
	}
}
