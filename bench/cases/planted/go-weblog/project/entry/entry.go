// Package entry reads the lines of an access log.
package entry

import (
	"bufio"
	"fmt"
	"os"
)

// Entry is one request.
type Entry struct {
	Client, Method, Path  string
	Status, Bytes, Millis int
}

// Failed reports whether the server refused the request or broke.
func (e Entry) Failed() bool {
	return e.Status >= 400
}

// ReadFile reads a whole log.
func ReadFile(path string) ([]Entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	var entries []Entry
	scanner := bufio.NewScanner(file)
	for line := 1; scanner.Scan(); line++ {
		var e Entry
		_, err := fmt.Sscan(scanner.Text(), &e.Client, &e.Method, &e.Path, &e.Status, &e.Bytes, &e.Millis)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		entries = append(entries, e)
	}
	return entries, scanner.Err()
}
