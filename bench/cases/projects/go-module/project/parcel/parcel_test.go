package parcel

import "testing"

func TestParse(t *testing.T) {
	p, err := Parse("north,5,")
	if err != nil || p.Grams != 5 {
		t.Fatalf("got %v, %v", p, err)
	}
}
