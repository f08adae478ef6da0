package web_test

import (
	"net/http"
	"testing"

	"chesspost/internal/web/internal/webtest"
)

func TestTheDirectorSignsIn(t *testing.T) {
	club := webtest.New(t)
	if got := club.Visitor().Get(club.Link(webtest.Director)); got.Status != http.StatusOK {
		t.Fatal(got)
	}
	if got := club.SignIn(webtest.Director).Get("/console"); got.Status != http.StatusOK {
		t.Fatal(got)
	}
	if got := club.Visitor().Get("/console"); got.Status != http.StatusUnauthorized {
		t.Fatal(got)
	}
}
