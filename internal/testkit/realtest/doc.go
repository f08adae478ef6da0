// Package realtest holds the tests that drive the built chesspost, through its commands and by mail
// alone, against a real Dovecot and Postfix. They run when CHESSPOST_FULL_TESTS is set, as .ci/run does.
package realtest
