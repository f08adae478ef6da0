package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// browser is one device, which keeps its cookies.
type browser struct{ http.Client }

func newBrowser() *browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &browser{http.Client{Jar: jar}}
}

// fetch returns a whole page, and how long that took.
func (b *browser) fetch(ctx context.Context, method, address string) ([]byte, time.Duration, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, 0, err
	}
	began := time.Now()
	response, err := b.Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, 0, fmt.Errorf("%s %s: %s", method, address, response.Status)
	}
	page, err := io.ReadAll(response.Body)
	return page, time.Since(began), err
}

var number = regexp.MustCompile(`\d+`)

// explore follows links from a page to those under a path, and returns one page of each kind.
// Addresses that differ only in their numbers are of one kind.
func (b *browser) explore(ctx context.Context, start *url.URL, under string) ([]*url.URL, error) {
	pages, seen := []*url.URL{start}, map[string]bool{start.RequestURI(): true}
	for i := 0; i < len(pages); i++ {
		page, _, err := b.fetch(ctx, http.MethodGet, pages[i].String())
		if err != nil {
			return nil, err
		}
		links, err := linksOf(page, pages[i])
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			kind := number.ReplaceAllString(link.RequestURI(), "#")
			if link.Host == start.Host && strings.HasPrefix(link.Path, under) && !seen[kind] {
				pages, seen[kind] = append(pages, link), true
			}
		}
	}
	return pages, nil
}

// linksOf leaves out downloads.
func linksOf(page []byte, base *url.URL) (links []*url.URL, err error) {
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return nil, err
	}
	for node := range root.Descendants() {
		find := func(key string) int {
			return slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
		}
		if href := find("href"); node.Data == "a" && href >= 0 && find("download") < 0 {
			link, err := base.Parse(node.Attr[href].Val)
			if err != nil {
				return nil, err
			}
			if ending := path.Ext(link.Path); ending == "" || ending == ".html" {
				links = append(links, link)
			}
		}
	}
	return links, nil
}
