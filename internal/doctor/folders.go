package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"chesspost/internal/daemon"
	"chesspost/internal/english"
	"chesspost/mailer"
)

const folderRemedy = "While it cannot be read, each game whose time runs out goes to the director. " +
	"Mend or delete the folder in a mail program; if no move can be in it, name it in imap.skip_folders."

// checkFolders opens and searches every folder as the daemon does before a forfeit.
// It returns those that are polled, or none if the inbox cannot be read.
func (c *checker) checkFolders(ctx context.Context, inbox *mailer.Inbox) (polled []*watched) {
	all, err := inbox.Folders(ctx)
	if err != nil {
		c.fail("folders", err)
		return nil
	}
	var names []string
	searched := 0
	for _, folder := range all {
		if !c.cfg.MayHoldMoves(folder) {
			continue
		}
		state, err := inbox.Select(ctx, folder.Name)
		if err == nil && (folder.Role == mailer.RoleInbox || folder.Role == mailer.RoleJunk) {
			polled, names = append(polled, &watched{folder, state.UIDNext}), append(names, folder.Name)
		}
		if err == nil {
			_, err = inbox.Search(ctx, time.Now().AddDate(0, 0, -7), daemon.TrialSearch())
		}
		switch failure, _ := errors.AsType[*mailer.Failure](err); {
		case err == nil:
			searched++
		case errors.As(err, new(*mailer.WithheldError)):
			c.fail("search", err)
		case failure != nil && failure.Kind == mailer.Rejected:
			c.note("folders", "%q cannot be opened, and is taken to hold no mail; "+
				"if that is right, name it in imap.skip_folders: %v", folder.Name, err)
		case failure != nil && failure.Kind == mailer.Temporary:
			c.fail("search", errors.New(err.Error()), folderRemedy) // without the failure's own, vaguer remedy
		default:
			c.fail("folders", err)
			return nil
		}
	}
	c.pass("folders", "moves will be read from %s, and %s searched before a loss on time",
		strings.Join(names, " and "), english.Count(searched, "folder"))
	return polled
}

// checkSearchFinds looks for the test mail by its sender and by its subject, as the daemon looks for a move.
func (c *checker) checkSearchFinds(
	ctx context.Context, inbox *mailer.Inbox, folder mailer.Folder, sent time.Time, mark string,
) {
	var found []mailer.Entry
	_, err := inbox.Select(ctx, folder.Name)
	if err == nil {
		match := daemon.TrialSearch()
		match.From, match.Subject = append(match.From, c.cfg.Address), append(match.Subject, mark)
		found, err = inbox.Search(ctx, sent.AddDate(0, 0, -2), match)
	}
	switch {
	case err != nil:
		c.fail("search", err)
	case len(found) == 0:
		c.fail("search", fmt.Errorf("the server's search does not find the test mail in %s", folder.Name),
			"Its index may only be slow, so try again. If this lasts, a move that is filed in another folder "+
				"could be missed: leave players' mail in the inbox, and set on_expiry: director.")
	default:
		c.pass("search", "it was found by the search that comes before a loss on time")
	}
}
