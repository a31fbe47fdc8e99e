// Command pages prints a product listing one page at a time.
package main

import (
	"fmt"
	"sort"
	"strings"
)

type Product struct {
	Name  string
	Cents int
	Tags  []string
}

type Filter func(Product) bool

func tagged(tag string) Filter {
	return func(p Product) bool {
		for _, t := range p.Tags {
			if t == tag {
				return true
			}
		}
		return false
	}
}

func under(cents int) Filter {
	return func(p Product) bool { return p.Cents < cents }
}

// Window is a half-open range of rows.
type Window struct{ From, To int }

type Pager interface {
	Windows(total int) []Window
}

type fixedPager struct{ size int }

func (f fixedPager) count(total int) int {
	n := (total + f.size - 1) / f.size
	if total%f.size != 0 {
		n++
	}
	return n
}

func (f fixedPager) Windows(total int) []Window {
	var out []Window
	for page := 0; page < f.count(total); page++ {
		w := Window{From: page * f.size, To: (page + 1) * f.size}
		if w.To > total {
			w.To = total
		}
		out = append(out, w)
	}
	return out
}

type Listing struct {
	title string
	rows  []Product
	pager Pager
}

func search(title string, stock []Product, filters ...Filter) *Listing {
	l := &Listing{title: title, pager: fixedPager{size: 4}}
next:
	for _, p := range stock {
		for _, keep := range filters {
			if !keep(p) {
				continue next
			}
		}
		l.rows = append(l.rows, p)
	}
	sort.SliceStable(l.rows, func(i, j int) bool { return l.rows[i].Cents < l.rows[j].Cents })
	return l
}

func (l *Listing) page(w Window) string {
	var b strings.Builder
	for _, p := range l.rows[w.From:w.To] {
		fmt.Fprintf(&b, "  %-14s %3d.%02d\n", p.Name, p.Cents/100, p.Cents%100)
	}
	return b.String()
}

func (l *Listing) Print() {
	windows := l.pager.Windows(len(l.rows))
	for i, w := range windows {
		fmt.Printf("%s, page %d of %d\n%s", l.title, i+1, len(windows), l.page(w))
	}
}

func main() {
	stock := []Product{
		{"Trowel", 899, []string{"garden", "tools"}},
		{"Hose", 2450, []string{"garden"}},
		{"Hammer", 1299, []string{"tools"}},
		{"Seed tray", 349, []string{"garden"}},
		{"Secateurs", 1875, []string{"garden", "tools"}},
		{"Twine", 199, []string{"garden"}},
		{"Wheelbarrow", 7900, []string{"garden", "tools"}},
		{"Gloves", 650, []string{"garden"}},
	}
	search("Tools", stock, tagged("tools")).Print()
	search("Garden under 50", stock, tagged("garden"), under(5000)).Print()
}
