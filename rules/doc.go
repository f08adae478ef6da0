// Package rules is a referee for chess and its variants. It takes text and gives
// facts, with no I/O and no clock.
//
// A move is one man moving; a turn is all that one player does before the other; a
// series is a turn of Progressive Chess. [Lookup] finds a [Variant], which sets up a
// [Position]. [Position.Play] reads a whole turn in any common notation, and either gives
// the [Turn] with the position after it or a [Refusal] that tells the player what is wrong.
// [Check] does the same for a whole score. [Define] makes a variant from data, [Solve] looks for
// a win within a turn, and [Compose] reads a composed problem.
//
// What the referee says is English where it is a string. The methods named Text, or ending in Text, give the same
// as a [Text], which can be put into any language that chesspost writes.
//
// Variants and positions never change, and may be shared between goroutines.
package rules
