// Package marks holds the fixed strings that chesspost writes into its mails
// so that it can recognise its own words when a reply quotes them.
package marks

const (
	// Preview starts the first line of every mail, which says what the mail is.
	Preview = "=== "
	// PreviewEnd ends that line.
	PreviewEnd = " ==="
	// Top is the second line of every mail whose reply comes to us. In older mail it is the first.
	Top = "=== Please reply above this line ==="
	// Bottom is the last line of every mail.
	Bottom = "=== End of chesspost message ==="
	// Moves starts each line that shows moves, a command word or an example.
	Moves = "| "
	// Chat starts each line of an opponent's chat.
	Chat = "» "
)
