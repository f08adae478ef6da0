package console

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"chesspost/internal/web/internal/page"
)

// The lengths of a page of a list, and of a list that has no pages.
const (
	pageLength  = 50
	longestList = 200
)

// listing is one page of a long list.
type listing[T any] struct {
	Items []T
	// Search is what was sought. Previous and Next are addresses, if there are such pages.
	Search, Previous, Next string
}

// pageNumber counts from 0.
func pageNumber(v *page.Visit) int {
	number, _ := strconv.ParseUint(v.R.FormValue("page"), 10, 20) // anything else is the first, or too far
	return max(int(number), 1) - 1
}

// listFrom takes the items from the visit's page on, with at least one more if the list goes on.
func listFrom[T any](v *page.Visit, items []T) listing[T] {
	address := func(number int) string {
		query := maps.Clone(v.R.Form)
		query.Set("page", strconv.Itoa(number+1))
		return "?" + query.Encode() + "#list"
	}
	number := pageNumber(v)
	return listing[T]{
		Items: items[:min(len(items), pageLength)], Search: strings.TrimSpace(v.R.FormValue("q")),
		Previous: onlyIf(number > 0, address(number-1)), Next: onlyIf(len(items) > pageLength, address(number+1)),
	}
}

// search returns the visit's page of the items whose text has every word that it seeks.
func search[T any](v *page.Visit, all []T, text func(T) string) listing[T] {
	if words := strings.Fields(strings.ToLower(v.R.FormValue("q"))); len(words) > 0 {
		all = slices.DeleteFunc(slices.Clone(all), func(item T) bool {
			has := strings.ToLower(text(item))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(has, word) })
		})
	}
	return listFrom(v, all[min(pageNumber(v)*pageLength, len(all)):])
}
