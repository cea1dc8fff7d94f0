// Package style holds the source to the habits that no linter has a rule for.
package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const maxMethods = 50

// eachFile parses every Go file of the project.
func eachFile(t *testing.T, visit func(path string, file *ast.File, positions *token.FileSet)) {
	positions := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(path, file, positions)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheHeadOfAnIfOrASwitchOnlyDeclares(t *testing.T) {
	eachFile(t, func(_ string, file *ast.File, positions *token.FileSet) {
		for node := range ast.Preorder(file) {
			var head ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				head = statement.Init
			case *ast.SwitchStmt:
				head = statement.Init
			case *ast.TypeSwitchStmt:
				head = statement.Init
			}
			if assignment, ok := head.(*ast.AssignStmt); head != nil && (!ok || assignment.Tok != token.DEFINE) {
				t.Errorf("%s: give this statement a line of its own", positions.Position(head.Pos()))
			}
		}
	})
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	methods := map[string]int{}
	eachFile(t, func(path string, file *ast.File, _ *token.FileSet) {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil && !strings.HasSuffix(path, "_test.go") {
				methods[filepath.Join(filepath.Dir(path), receiverType(f))]++
			}
		}
	})
	for name, count := range methods {
		if count > maxMethods {
			t.Errorf("%s has %d methods, so it has more than one job", name, count)
		}
	}
}

func receiverType(f *ast.FuncDecl) string {
	for node := range ast.Preorder(f.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
