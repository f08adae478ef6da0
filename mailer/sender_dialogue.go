package mailer

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/textproto"
	"regexp"
	"strconv"
	"strings"

	"github.com/emersion/go-smtp"
)

// longestReply limits what is read from an SMTP server for one reply.
const longestReply = 64 << 10

// dialogue speaks SMTP where the library cannot. It holds back what it says until it awaits a reply.
type dialogue struct {
	allowance *io.LimitedReader
	in        *textproto.Reader
	out       *textproto.Writer
}

func newDialogue(conn net.Conn) *dialogue {
	allowance := &io.LimitedReader{R: conn}
	return &dialogue{
		allowance, textproto.NewReader(bufio.NewReader(allowance)),
		textproto.NewWriter(bufio.NewWriterSize(conn, transferStep)),
	}
}

func (d *dialogue) say(command string) {
	_, _ = d.out.W.WriteString(command + "\r\n") // the writer keeps its error for reply
}

// reply reads the next reply. Unless its code begins with the digits of want, the error is an [*smtp.SMTPError].
func (d *dialogue) reply(want int) (string, error) {
	if err := d.out.W.Flush(); err != nil {
		return "", err
	}
	d.allowance.N = longestReply
	_, text, err := d.in.ReadResponse(want)
	if refusal, refused := errors.AsType[*textproto.Error](err); refused {
		return "", smtpError(refusal.Code, refusal.Msg)
	}
	return text, err
}

func (d *dialogue) ask(command string, want int) (string, error) {
	d.say(command)
	return d.reply(want)
}

var enhancedCode = regexp.MustCompile(`^(\d)\.(\d{1,3})\.(\d{1,3}) `)

// smtpError takes out the enhanced code, with which each line of a reply may begin (RFC 2034).
func smtpError(code int, text string) *smtp.SMTPError {
	refusal := &smtp.SMTPError{Code: code, Message: text}
	if found := enhancedCode.FindStringSubmatch(text); found != nil {
		for i, digits := range found[1:] {
			refusal.EnhancedCode[i], _ = strconv.Atoi(digits) // they are few, and all digits
		}
		refusal.Message = strings.ReplaceAll(text[len(found[0]):], "\n"+found[0], "\n")
	}
	return refusal
}
