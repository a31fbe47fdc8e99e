// Package report prints ledgers.
package report

import (
	"fmt"
	"strings"

	"example.com/depot/ledger"
)

func Summary(ledgers []*ledger.Ledger) string {
	var out strings.Builder
	for _, l := range ledgers {
		fmt.Fprintf(&out, "%s: %d g, %d heavy\n", l.Route, l.Grams, l.Count("heavy"))
	}
	return out.String()
}
