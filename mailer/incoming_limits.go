package mailer

import (
	"fmt"

	"chesspost/mailer/internal/reply"
)

// MaxMailSize is the most of one mail, in bytes, that Parse reads.
const MaxMailSize = 40 << 20

const (
	maxHeader    = 256 << 10
	maxMIMEDepth = 20
	maxMIMEParts = 200
	maxText      = 512 << 10
	maxLines     = 10_000
)

// refusal tells the sender why their mail cannot be read.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusalf(format string, limits ...any) refusal { return refusal(fmt.Sprintf(format, limits...)) }

var (
	errTooLarge = refusalf("Your mail is larger than the limit of %d MB. "+
		"Please send it again without its attachments.", MaxMailSize>>20)
	errLongHeader = refusalf("Your mail's header is longer than the limit of %d KB. "+
		"Please send a new mail.", maxHeader>>10)
	errDeepMIME = refusalf("Your mail's parts are nested deeper than the limit of %d levels. "+
		"Please send it again as plain text.", maxMIMEDepth)
	errManyParts = refusalf("Your mail has more than the limit of %d parts. "+
		"Please send it again without its attachments.", maxMIMEParts)
	errLongText = refusalf("Your mail's text is longer than the limit of %d KB or %d lines. "+
		"Please send it again with less text.", maxText>>10, maxLines)
	errDeepHTML = refusalf("Your mail's formatting is nested deeper than the limit of %d levels. "+
		"Please send it again as plain text.", reply.MaxNesting)
	errEncrypted = refusal("Your mail is encrypted or sealed, so its text cannot be read. " +
		"Please send it again as an ordinary mail.")
	errDamaged = refusal("Your mail arrived damaged, so its text cannot be read. " +
		"Please send it again as plain text, without attachments.")
	errCharset = refusal("Your mail's text is in a character set that cannot be read. " +
		"Please send it again as Unicode (UTF-8).")
)
