// Package mailtest holds only tests. They run the real daemon over the embedded mail servers,
// write to it as players, directors, strangers and robots do, and read what comes back.
//
// To read the mails themselves, run the tests with -mail DIR.
package mailtest
