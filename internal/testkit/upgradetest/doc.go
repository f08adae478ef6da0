// Package upgradetest holds the test in which a released chesspost begins an event by mail, and today's
// finishes it on the same data. It needs the git history, and runs when CHESSPOST_FULL_TESTS is set.
package upgradetest
