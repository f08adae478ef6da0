package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"chesspost/internal/testkit/rig"
)

const megabyte = 1e6

// procField returns the value of the first "name: value" line of a file under /proc.
func procField(file, name string) string {
	data, _ := os.ReadFile(filepath.Join("/proc", file)) // the caller finds the value missing
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func procMegabytes(file, name string) (float64, error) {
	var kibibytes float64
	if _, err := fmt.Sscanf(procField(file, name), "%f kB", &kibibytes); err != nil {
		return 0, fmt.Errorf("read %s in /proc/%s: %w", name, file, err)
	}
	return kibibytes * 1024 / megabyte, nil
}

// peakMemory is the most that a daemon has had resident, with its program and the mapped pages of its database.
func peakMemory(d *rig.Daemon) (float64, error) {
	return procMegabytes(fmt.Sprint(d.PID(), "/status"), "VmHWM")
}

// ownMemory is what a daemon now has resident, without its program and its database.
func ownMemory(d *rig.Daemon) (float64, error) {
	return procMegabytes(fmt.Sprint(d.PID(), "/status"), "RssAnon")
}

// processorTime adds up the time that a daemon's threads have run.
func processorTime(d *rig.Daemon) (time.Duration, error) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", d.PID()))
	if len(threads) == 0 || err != nil {
		return 0, fmt.Errorf("/proc has no processor times for the daemon, whose log ends:\n%s", rig.Tail(d.Log()))
	}
	var total time.Duration
	for _, thread := range threads {
		data, err := os.ReadFile(thread)
		if err != nil {
			return 0, err
		}
		var ran time.Duration
		if _, err := fmt.Sscan(string(data), &ran); err != nil {
			return 0, err
		}
		total += ran
	}
	return total, nil
}

// program finds a program, also where Debian keeps servers and games.
func program(name string) string {
	for _, dir := range []string{"/usr/sbin", "/usr/games"} {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	return name
}

func firstWord(name string, args ...string) string {
	output, _ := exec.Command(program(name), args...).Output() // a version that cannot be had is left blank
	word, _, _ := strings.Cut(strings.TrimSpace(string(output)), " ")
	return word
}

func hardware() string {
	memory, _ := procMegabytes("meminfo", "MemTotal") // shown as 0 if unknown
	return fmt.Sprintf("%d cores of %s, %.0f GB of memory, %s/%s, %s, Dovecot %s, Postfix %s. "+
		"Load average at the start: %s.",
		runtime.NumCPU(), procField("cpuinfo", "model name"), memory/1000,
		runtime.GOOS, runtime.GOARCH, runtime.Version(),
		firstWord("dovecot", "--version"), firstWord("postconf", "-dh", "mail_version"),
		firstWord("cat", "/proc/loadavg"))
}
