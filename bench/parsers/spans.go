// Reads a JSON list of Go texts, and prints the spans that go/parser finds in each.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

type spans map[string][][2]int

func spansOf(text string) spans {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "a.go", text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	found := spans{"statements": {}, "expressions": {}, "binders": {}}
	add := func(kind string, node ast.Node) {
		found[kind] = append(found[kind], [2]int{int(node.Pos()) - 1, int(node.End()) - 1})
	}
	// Go's tree calls types, member names and new names expressions too.
	skipped := map[ast.Node]bool{file.Name: true}
	bind := func(names ...*ast.Ident) {
		for _, name := range names {
			skipped[name] = true
			if name != nil && name.Name != "_" {
				add("binders", name)
			}
		}
	}
	define := func(mark token.Token, targets ...ast.Expr) {
		for _, target := range targets {
			if name, ok := target.(*ast.Ident); ok && mark == token.DEFINE {
				bind(name)
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil || skipped[node] {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			bind(node.Name)
		case *ast.TypeSpec:
			bind(node.Name)
		case *ast.Field:
			bind(node.Names...)
		case *ast.ValueSpec:
			bind(node.Names...)
		case *ast.AssignStmt:
			define(node.Tok, node.Lhs...)
		case *ast.RangeStmt:
			define(node.Tok, node.Key, node.Value)
		case *ast.SelectorExpr:
			skipped[node.Sel] = true
		case *ast.BranchStmt:
			skipped[node.Label] = true
		case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.Ellipsis:
			return false
		}
		switch node := node.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.LabeledStmt, *ast.EmptyStmt:
		case *ast.FuncType, *ast.StructType, *ast.InterfaceType, *ast.KeyValueExpr:
		case ast.Stmt, ast.Decl:
			add("statements", node)
		case ast.Expr:
			add("expressions", node)
		}
		if field, ok := node.(*ast.Field); ok {
			_, hasFields := field.Type.(*ast.FuncType)
			skipped[field.Type] = !hasFields
		}
		return true
	})
	return found
}

func main() {
	var texts []string
	if err := json.NewDecoder(os.Stdin).Decode(&texts); err != nil {
		panic(err)
	}
	all := []spans{}
	for _, text := range texts {
		all = append(all, spansOf(text))
	}
	json.NewEncoder(os.Stdout).Encode(all)
}
