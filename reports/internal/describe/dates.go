package describe

import (
	"time"

	"chesspost/internal/msg"
)

// Date writes "21 January 2027", in t's own zone.
func Date(t time.Time) string { return msg.English.Date(t) }
