// Package ledger adds up parcels.
package ledger

import "example.com/depot/parcel"

type Ledger struct {
	Route   string
	Grams   int
	byClass map[string]int
}

func New(route string) *Ledger {
	return &Ledger{Route: route, byClass: map[string]int{}}
}

func (l *Ledger) Add(p parcel.Parcel) {
	l.Grams += p.Grams
	l.byClass[p.Class()]++
}

func (l *Ledger) Count(class string) int {
	return l.byClass[class]
}
