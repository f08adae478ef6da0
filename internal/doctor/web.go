package doctor

import (
	"context"
	"errors"
	"net/http"
	"strings"
)

// checkWeb only takes notes, as mail works without the web.
func (c *checker) checkWeb(ctx context.Context) {
	web := c.cfg.Web
	if web.Listen == "" {
		if web.URL != "" {
			c.note("web", "web.url does nothing without web.listen")
		}
		return
	}
	if !web.Listening() {
		c.note("web", `nothing listens at %s yet; try again while "chesspost run" is running`, web.Listen)
		return
	}
	switch err := c.fetchOwnPage(ctx, web.Base()+"/signin"); {
	case err != nil:
		c.note("web", "%s does not lead to chesspost from here (%v); see docs/web.md", web.Base(), err)
	case web.URL == "":
		c.pass("web", "%s answers; without web.url, mail has no links and only the director signs in", web.Base())
	default:
		c.pass("web", "%s answers", web.Base())
	}
}

func (c *checker) fetchOwnPage(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: c.cfg.Timeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	if !strings.Contains(response.Header.Get("Content-Security-Policy"), "form-action 'self'") {
		return errors.New("another program answers, or a proxy drops our headers")
	}
	return nil
}
