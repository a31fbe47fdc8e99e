// Package parcel reads the lines of a manifest.
package parcel

import (
	"fmt"
	"strconv"
	"strings"
)

type Parcel struct {
	Route string
	Grams int
	Note  string
}

func Parse(line string) (Parcel, error) {
	fields := strings.Split(line, ",")
	if len(fields) != 3 {
		return Parcel{}, fmt.Errorf("want 3 fields in %q", line)
	}
	grams, err := strconv.Atoi(fields[1])
	if err != nil {
		return Parcel{}, fmt.Errorf("bad weight: %w", err)
	}
	return Parcel{Route: fields[0], Grams: grams, Note: fields[2]}, nil
}

func (p Parcel) Class() string {
	if p.Grams > 1000 {
		return "heavy"
	}
	return "light"
}
