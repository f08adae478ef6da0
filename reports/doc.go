// Package reports turns the office's views into things that people read: mails,
// paper letters, boards, crosstables, the site, the bulletin and PGN.
//
// Mails and letters are in their recipient's language; the site and the bulletin are in English.
//
// It changes no state and sends nothing. Whatever players have written, be it a
// name, a reason or chat, stays text in every format.
package reports
