package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"time"
)

// Assets serves a package's embedded folder "assets" under /assets/NAME/.
// The content policy allows no inline script, style element or style attribute.
func Assets(name string, files fs.FS) Route {
	return Get("/assets/"+name+"/{file}", Anyone, func(v *Visit) error {
		file := v.R.PathValue("file")
		data, err := fs.ReadFile(files, "assets/"+file)
		if err != nil {
			return ErrNotFound
		}
		v.SendFile(file, data)
		return nil
	})
}

// SendFile answers with what is the same for everyone. A browser may keep it, but must ask before using it again.
func (v *Visit) SendFile(name string, data []byte) {
	v.W.Header().Set("Cache-Control", "no-cache")
	v.W.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(v.W, v.R, name, time.Time{}, bytes.NewReader(data))
}

// Routes returns the routes that the layout needs.
func Routes() []Route { return []Route{Assets("page", files)} }
