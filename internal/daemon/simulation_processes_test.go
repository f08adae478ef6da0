package daemon

import (
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
)

// seedsPerProcess is the most seeds that one process plays. A seed sets the whole process's source
// of random bytes, so a long run uses several cores by starting the test again.
const seedsPerProcess = 100

const tallyPrefix = "tally: "

func logTally(t *testing.T, tally map[string]int) {
	text, err := json.Marshal(tally)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(tallyPrefix + string(text))
}

func simulateInProcesses(t *testing.T, tally map[string]int) {
	var processes errgroup.Group
	var tallying sync.Mutex
	processes.SetLimit(runtime.GOMAXPROCS(0))
	for first, end := *firstSeed, *firstSeed+*seeds; first < end; first += seedsPerProcess {
		processes.Go(func() error {
			count := min(seedsPerProcess, end-first)
			process := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v",
				"-test.cpu=1", "-first-seed="+strconv.Itoa(first), "-seeds="+strconv.Itoa(count))
			output, err := process.CombinedOutput()
			if err != nil {
				t.Errorf("the seeds from %d: %v\n%s", first, err, withoutPasses(string(output)))
			}
			_, text, _ := strings.Cut(string(output), tallyPrefix)
			var counts map[string]int
			if err := json.NewDecoder(strings.NewReader(text)).Decode(&counts); err != nil {
				return err
			}
			tallying.Lock()
			defer tallying.Unlock()
			for what, count := range counts {
				tally[what] += count
			}
			return nil
		})
	}
	if err := processes.Wait(); err != nil {
		t.Errorf("a process left no tally: %v", err)
	}
	logTally(t, tally)
}

func withoutPasses(output string) string {
	var kept strings.Builder
	for line := range strings.Lines(output) {
		routine := strings.HasPrefix(line, "===") || strings.Contains(line, "--- PASS")
		if !routine && !strings.Contains(line, tallyPrefix) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
