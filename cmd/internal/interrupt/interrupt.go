// Package interrupt lets Ctrl-C end a command during work that takes no context.
package interrupt

import "context"

// Run returns what work returns. If ctx ends first, it abandons the work and returns the context's error.
func Run[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
