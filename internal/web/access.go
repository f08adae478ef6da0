package web

import (
	"crypto/subtle"
	"net/http"
	"strconv"

	"chesspost/internal/web/internal/page"
	"chesspost/rules"
	"chesspost/tourney"
)

var (
	errSignIn    = page.Fail(http.StatusUnauthorized, "web.sign_in_first")
	errForbidden = page.Fail(http.StatusForbidden, "web.forbidden")
)

// admit checks a visitor against a route's role, and against any game that its address names.
func admit(v *page.Visit, role page.Role) error {
	switch {
	case role == page.Anyone:
		return nil
	case role == page.LinkHolder:
		return admitToGame(v, role)
	case role == page.Player && v.Who.Player == nil, role != page.Player && v.Who.Official == "":
		return errSignIn
	case role == 0, role == page.Director && !v.Who.Director:
		return errForbidden
	case role == page.Arbiter, v.R.PathValue("game") != "":
		return admitToGame(v, role)
	}
	return nil
}

func admitToGame(v *page.Visit, role page.Role) error {
	number, err := strconv.ParseUint(v.R.PathValue("game"), 10, 63)
	if err != nil {
		return page.ErrNotFound
	}
	if v.Game, err = v.Office.Game(v.Now, tourney.GameID(number)); err != nil {
		return err
	}
	switch role {
	case page.Player:
		return findSide(v, func(side rules.Color) bool { return v.Game.Seat(side).Person == v.Who.Player.ID })
	case page.LinkHolder:
		return admitByLink(v)
	}
	switch arbiter, err := v.Office.DirectorOf(v.Game.ID); {
	case err != nil:
		return err
	case arbiter == v.Who.Official, v.Who.Director && role != page.Arbiter:
		return nil
	case v.Who.Director:
		return page.Fail(http.StatusForbidden, "web.deputy_rules")
	}
	return page.ErrNotFound
}

func admitByLink(v *page.Visit) error {
	keys, err := v.Office.GameKeys(v.Game.ID)
	if err != nil {
		return err
	}
	if err := findSide(v, func(side rules.Color) bool {
		return subtle.ConstantTimeCompare([]byte(keys[side]), []byte(v.R.PathValue("key"))) == 1
	}); err != nil {
		return err
	}
	member, err := v.Office.Member(v.Now, v.Game.Seat(v.Side).Person)
	if err == nil {
		v.Linked = &member.Player
	}
	return err
}

func findSide(v *page.Visit, theirs func(rules.Color) bool) error {
	for _, v.Side = range []rules.Color{rules.White, rules.Black} {
		if theirs(v.Side) {
			return nil
		}
	}
	return page.ErrNotFound
}
