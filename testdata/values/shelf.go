package main

import (
	"fmt"
	"strings"
)

type Shelf struct {
	names []string
	step  int
}

func (s *Shelf) at(n int) string {
	place := n * s.step
	for i := 0; i < 2; i++ {
		place += i
	}
	switch {
	case place < 0:
		return ""
	}
	return strings.ToUpper(s.names[place])
}

func main() {
	shelf := &Shelf{names: strings.Fields("a b c"), step: 2}
	for _, n := range []int{0, 3} {
		fmt.Println(shelf.at(n))
	}
}
