package matlab

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// maxText is the most bytes in a listing or in Octave's text, which are held whole.
const maxText = 256 << 20

func readText(source string, r io.Reader) (string, error) {
	var text strings.Builder
	n, err := io.Copy(&text, io.LimitReader(r, maxText+1))
	if n > maxText {
		return "", format.Fault(source, 0, "mat:long_text", "most", maxText>>20, "hint", saveAgain)
	}
	return lineEnds.Replace(text.String()), err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// typography undoes what slides, PDF files and Chinese keyboards do to code.
var typography = strings.NewReplacer("，", ",", "；", ";", "＝", "=", "［", "[", "］", "]", "【", "[", "】", "]", "％", "%",
	"（", "(", "）", ")",
	"−", "-", "–", "-", "－", "-", "’", "'", "‘", "'", "′", "'", "…", "...", "\u00a0", " ", "\u3000", " ", "\ufeff", "")

var (
	prompt      = spelling.Pattern(`^(?:\s*(?:[A-Z]*>>|»|octave:\d+>))*\s*`)
	assignment  = spelling.Pattern(`^([A-Za-z][\w.]*)\s*=(?:[^=]|$)`)
	update      = spelling.Pattern(`(?s)^([A-Za-z][\w.]*?)\s*(\.?[-+*/])=(.*)`)
	recoding    = spelling.Pattern(`^(\w+)\((?:\s*find\()?\s*(\w+)\s*==([^()]+)\)[\s)]*=(.+)`) // as T(T == 0) = -1
	change      = spelling.Pattern(`^(?:\[([^=]*?)\]|([A-Za-z][\w.]*)\s*(?:[({].*?[)}][\w.]*)?)\s*[-+*/.^]{0,2}=(?:[^=]|$)`)
	literalLine = spelling.Pattern(`(?m)(?:^|[;,>»])[ \t]*[A-Za-z][\w.]*[ \t]*=(?:[ \t.]*(?:\w+\.array\()?[\[{]|[ \t]*[\r\n]\s*[-\d])`)
	makesRoom   = spelling.Pattern(`^[-\s]*(?:zeros|ones)\([^()]*\)'?$`)
	numpyArray  = spelling.Pattern(`(?s)^\s*(?:np|numpy)\.array\((.*)\)$`)
	codeStart   = spelling.Pattern(`^(?:\s*[%#].*[\r\n])*\s*(?:[A-Z]*>>|»|octave:\d|[A-Za-z][\w.]*\s*=|(?:clc|clear|close|function|import)\b|` + "```)")
	bookSample  = spelling.Pattern(`(?m)^[ \t{]*[px]_?\d+ *= *\[[^\]\n]*\]\S* *[tyd]_?\d+ *= *[-+]?\d+\W*$`)
	matrixStart = spelling.Pattern(`^\s*\[[\s\[]*[-+.\d][^\]]*(?:\][\s\]';,]*(?:[\r\n\[]|$)|$)`)
)

// LooksLikeListing reports whether text that starts with head is code that sets matrices, or one matrix alone.
// Doubted text, such as that of a file that is named as a table, must also start as code does.
func LooksLikeListing(head string, doubted bool) bool {
	head = typography.Replace(head)
	if !strings.ContainsAny(head, "=[") {
		return false
	}
	setsMatrix := (!doubted || codeStart().MatchString(head)) && literalLine().MatchString(head)
	// Lines such as p1 = [1; 2], t1 = 1 are the rows of a table, unless other code stands beside them.
	return matrixStart().MatchString(head) || setsMatrix && strings.Contains(bookSample().ReplaceAllString(head, ""), "=")
}

// ListCode returns the constant matrices of MATLAB code, and what it says of a run. A variable has the
// value that the learning starts from. A statement that changes it and cannot be worked out is named in a notice.
func ListCode(source string, r io.Reader) (*arrays.Set, error) {
	text, err := readText(source, r)
	if err != nil {
		return nil, err
	}
	return listCode(source, text, evaluator{nestedRows: !strings.EqualFold(filepath.Ext(source), ".m")})
}

// listCode is [ListCode] by the syntax that e is set for.
func listCode(source, text string, e evaluator) (*arrays.Set, error) {
	l := &listing{Set: &arrays.Set{Source: source, Format: "m"}, byName: map[string]*arrays.Variable{}}
	l.placeholders, l.Script = map[string]bool{}, l.script.settings
	l.script.variables = map[string]*course{}
	e.variable, e.allowed = l.script.current, mostComputed+len(text)
	l.script.evaluator = e
	all := statements(typography.Replace(text))
	for k, s := range all {
		if err := l.take(s, all[k+1:]); err != nil {
			return nil, err
		}
	}
	return l.Set, nil
}

// IsMatrix reports whether text, which is not the name of a file, was meant as a matrix.
func IsMatrix(text string) bool {
	text = strings.TrimSpace(typography.Replace(text))
	if strings.ContainsAny(text, "[{") || text != "" && strings.Trim(text, "0123456789+-.,;eE \t\n") == "" {
		return true
	}
	rows, _ := Evaluate(text)
	return rows != nil
}

// ListMatrix returns one matrix as it is typed, such as [0 0 1 1; 0 1 0 1], under a name.
func ListMatrix(name, text string) (*arrays.Set, error) {
	code := typography.Replace(text)
	if bare := strings.TrimSpace(code); !strings.Contains(code, "=") && !strings.HasPrefix(bare, "[") {
		code = "[" + code + "]"
	}
	s, err := listCode(name, lineEnds.Replace(code), evaluator{nestedRows: true, tuples: true})
	if err == nil && len(s.Variables) != 1 {
		return nil, format.Fault(name, 0, "mat:not_literal", "name", name, "text", text)
	}
	return s, err
}

type listing struct {
	*arrays.Set
	script       script
	byName       map[string]*arrays.Variable
	placeholders map[string]bool // the variables that were only given room, by zeros or ones
}

// take reads a statement. Those that follow it may be the rows that MATLAB printed for it.
func (l *listing) take(s statement, following []statement) error {
	text := plainNames(strings.TrimPrefix(s.text, "else "))
	_, value, _ := strings.Cut(text, "=")
	if match := assignment().FindStringSubmatch(text); match != nil {
		return l.assign(match[1], value, s, following)
	}
	if match := update().FindStringSubmatch(text); match != nil {
		return l.assign(match[1], match[1]+match[2]+"("+match[3]+")", s, nil)
	}
	if match := recoding().FindStringSubmatch(text); match != nil && match[1] == match[2] && l.byName[match[1]] != nil {
		return l.assign(match[1], "changem("+match[1]+","+match[4]+","+match[3]+")", s, nil)
	}
	if match := change().FindStringSubmatchIndex(text); match != nil {
		names := text[max(match[2], match[4]):max(match[3], match[5])]
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' || r == ' ' }) {
			l.noteChange(name, s)
			l.script.set(name, spelledOut(name, text[:match[1]], text[match[1]:]), nil, s)
		}
		return nil
	}
	if len(l.Variables) == 0 && strings.ContainsAny(text[:1], "[{") {
		return l.assign("", text, s, following)
	}
	l.script.pass(text)
	return nil
}

// spelledOut returns the value in a change that is cut just past its equals sign: for W += d, it is W + d.
func spelledOut(name, head, tail string) string {
	at := strings.LastIndexByte(head, '=')
	if operator := head[at-1 : at]; strings.ContainsAny(operator, "+-*/^") {
		return name + operator + head[at+1:] + tail
	}
	return head[at+1:] + tail
}

func (l *listing) assign(name, value string, s statement, following []statement) error {
	v := l.byName[name]
	isSet := v != nil && v.Kind != arrays.Other
	if strings.TrimSpace(value) == "" {
		if isSet {
			return nil
		}
		value = printedRows(following)
	}
	if match := numpyArray().FindStringSubmatch(value); match != nil {
		value = strings.ReplaceAll(match[1], "\n", " ")
	}
	m, err := l.script.evaluate(value)
	readable := err == nil && len(m.cells) > 0
	replaces := readable && isSet && (l.placeholders[name] || v.Notices == nil && l.script.prepares(name, value, m))
	if err == nil {
		l.script.set(name, value, &m, s)
	} else {
		l.script.set(name, value, nil, s)
	}
	switch {
	case l.script.network != "" && strings.HasPrefix(name, l.script.network+"."):
		return nil
	case isSet && !replaces:
		l.noteChange(name, s)
		return nil
	case v == nil:
		v = &arrays.Variable{Name: cmp.Or(name, format.Stem(l.Source)), Unoriented: name == ""}
		l.byName[name] = v
		if err := l.Add(v); err != nil {
			return err
		}
	}
	if readable {
		m.set(v)
		l.placeholders[name] = makesRoom().MatchString(value)
		return nil
	}
	l.refuse(v, s, err)
	return nil
}

// refuse makes v unreadable, because of a statement.
func (l *listing) refuse(v *arrays.Variable, s statement, err error) {
	cause := message.New("mat:not_literal", "name", v.Name, "text", s.text)
	if told, ok := errors.AsType[*message.Message](err); ok {
		cause = message.At(v.Name, told)
	}
	v.Kind, v.Dims, v.Refusal = arrays.Other, nil, &table.Error{Source: l.Source, Line: s.line, Cause: cause}
}

func (l *listing) noteChange(name string, s statement) {
	switch v := l.byName[name]; {
	case v == nil || v.Kind == arrays.Other:
	case l.placeholders[name]:
		l.refuse(v, s, nil)
	default:
		v.Notices = addChange(v.Notices, name, s)
	}
}

// printedRows returns in brackets the rows of numbers that statements start with.
// It returns "" if MATLAB printed the matrix in several parts, or under a common factor.
func printedRows(statements []statement) string {
	var rows []string
	for _, s := range statements {
		if strings.HasPrefix(s.text, "Column") || strings.HasSuffix(s.text, "*") || strings.ContainsAny(s.text, "列至") {
			return ""
		}
		if !strings.ContainsAny(s.text[:1], "-0123456789") {
			break
		}
		rows = append(rows, s.text)
	}
	return "[" + strings.Join(rows, ";") + "]"
}
