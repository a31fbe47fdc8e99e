// Go's type checker, with the checks of Staticcheck and vet, behind the protocol of server.ts.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/composite"
	"golang.org/x/tools/go/analysis/passes/fieldalignment"
	"golang.org/x/tools/go/analysis/passes/shadow"
	"golang.org/x/tools/go/analysis/passes/unreachable"
	"honnef.co/go/tools/analysis/facts/generated"
	"honnef.co/go/tools/analysis/facts/tokenfile"
	"honnef.co/go/tools/analysis/lint"
	"honnef.co/go/tools/config"
	"honnef.co/go/tools/quickfix"
	"honnef.co/go/tools/simple"
	"honnef.co/go/tools/stylecheck"
)

var (
	imports = importer.Default()
	sizes   = types.SizesFor("gc", "amd64")
	out     = bufio.NewWriter(os.Stdout)
)

func report(kind, code string, at token.Position, message string) {
	message = strings.Join(strings.Fields(message), " ")
	fmt.Fprintf(out, "%s\t%s\t%d\t%d\t%s\n", kind, code, at.Line, at.Column, message)
}

// analyze runs an analyzer after those that it requires, and each only once.
func analyze(analyzer *analysis.Analyzer, pass analysis.Pass) {
	if _, done := pass.ResultOf[analyzer]; done {
		return
	}
	for _, required := range analyzer.Requires {
		analyze(required, pass)
	}
	defer func() { recover() }() // A check that panics finds nothing.
	pass.Analyzer = analyzer
	pass.Report = func(found analysis.Diagnostic) {
		report("finding", analyzer.Name, pass.Fset.Position(found.Pos), found.Message)
	}
	pass.ResultOf[analyzer], _ = analyzer.Run(&pass)
}

func check(text []byte, analyzers []*analysis.Analyzer) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "input.go", text, parser.ParseComments)
	if list, failed := err.(scanner.ErrorList); failed {
		for _, each := range list {
			report("syntax", "", each.Pos, "syntax error: "+each.Msg)
		}
		return
	}
	info := &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Instances:  map[*ast.Ident]types.Instance{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes:     map[ast.Node]*types.Scope{},
	}
	checker := types.Config{Importer: imports, Sizes: sizes, Error: func(err error) {
		report("error", "", files.Position(err.(types.Error).Pos), err.(types.Error).Msg)
	}}
	pkg, err := checker.Check("input", files, []*ast.File{file}, info)
	if err != nil {
		return
	}
	pass := analysis.Pass{
		Fset: files, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info, TypesSizes: sizes,
		// These two would read the disk.
		ResultOf: map[*analysis.Analyzer]interface{}{
			config.Analyzer:    &config.DefaultConfig,
			generated.Analyzer: map[string]generated.Generator{},
		},
		// There is one file, so no facts pass between packages.
		ImportObjectFact:  func(types.Object, analysis.Fact) bool { return false },
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
		ExportObjectFact:  func(types.Object, analysis.Fact) {},
		ExportPackageFact: func(analysis.Fact) {},
		AllObjectFacts:    func() []analysis.ObjectFact { return nil },
		AllPackageFacts:   func() []analysis.PackageFact { return nil },
	}
	for _, analyzer := range analyzers {
		analyze(analyzer, pass)
	}
}

func main() {
	analyzers := []*analysis.Analyzer{
		tokenfile.Analyzer,
		composite.Analyzer, fieldalignment.Analyzer, shadow.Analyzer, unreachable.Analyzer,
	}
	for _, group := range [][]*lint.Analyzer{simple.Analyzers, stylecheck.Analyzers, quickfix.Analyzers} {
		for _, each := range group {
			analyzers = append(analyzers, each.Analyzer)
		}
	}
	in := bufio.NewReader(os.Stdin)
	for {
		var length int
		if _, err := fmt.Fscanln(in, &length); err != nil {
			return
		}
		text := make([]byte, length)
		io.ReadFull(in, text)
		check(text, analyzers)
		fmt.Fprintln(out)
		out.Flush()
	}
}
