// Package intake sorts parcels by route.
package intake

import (
	"strings"

	"example.com/depot/ledger"
	"example.com/depot/parcel"
)

type Desk struct {
	ledgers []*ledger.Ledger
}

func NewDesk(routes ...string) *Desk {
	desk := &Desk{}
	for _, route := range routes {
		desk.ledgers = append(desk.ledgers, ledger.New(route))
	}
	return desk
}

func (d *Desk) Load(manifest string) error {
	for _, line := range strings.Split(manifest, "\n") {
		p, err := parcel.Parse(line)
		if err != nil {
			return err
		}
		d.ledgerFor(p.Route).Add(p)
	}
	return nil
}

func (d *Desk) ledgerFor(route string) *ledger.Ledger {
	for _, l := range d.ledgers {
		if l.Route == route {
			return l
		}
	}
	extra := &ledger.Ledger{Route: route}
	d.ledgers = append(d.ledgers, extra)
	return extra
}

func (d *Desk) Ledgers() []*ledger.Ledger {
	return d.ledgers
}
