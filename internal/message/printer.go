package message

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/option"
)

// A Language is a BCP 47 tag. Any but those of the catalogue stands for English.
type Language string

// The languages of the catalogue.
const (
	English     Language = "en"
	Simplified  Language = "zh-Hans"
	Traditional Language = "zh-Hant"
)

// Template returns the catalogue's text for an id, with its arguments not yet filled in, or "".
func (l Language) Template(id string) string {
	entry := lookUp(id)
	switch l {
	case Simplified:
		return entry[1]
	case Traditional:
		return entry[2]
	}
	return entry[0]
}

// A Printer turns messages into text. The zero value writes English, and names options as Go does.
type Printer struct {
	Language Language
	Spell    func(Option) string
}

// Text prints the message with that id and those arguments.
func (p Printer) Text(id string, args ...any) string { return p.Print(New(id, args...)) }

// Print returns the text of a message, an error or an option. Any other value is printed as by fmt.
func (p Printer) Print(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case *Message:
		return p.fill(v)
	case Teller:
		return p.fill(v.Message())
	case Option:
		if p.Spell == nil {
			return goField(v)
		}
		return p.Spell(v)
	case error:
		return p.systemError(v)
	}
	return fmt.Sprint(v)
}

// Hint returns the next step of the outermost error in err's chain that has one, or "".
func (p Printer) Hint(err error) string {
	for err != nil {
		switch e := err.(type) { //nolint:errorlint // The loop unwraps.
		case *Message:
			if e == nil {
				return ""
			}
			if next := p.Print(e.Arg("hint")); next != "" {
				return next
			}
			if id := e.ID + ".hint"; English.Template(id) != "" {
				return p.Text(id, e.Args...)
			}
		case Teller:
			return p.Hint(e.Message())
		}
		err = errors.Unwrap(err)
	}
	return ""
}

func (p Printer) fill(m *Message) string {
	if m == nil {
		return ""
	}
	rest := p.Language.Template(m.ID)
	if rest == "" {
		return m.ID
	}
	var text strings.Builder
	for rest != "" {
		var literal, field string
		literal, rest, _ = strings.Cut(rest, "{")
		field, rest, _ = strings.Cut(rest, "}")
		text.WriteString(literal)
		if field != "" {
			text.WriteString(p.field(field, m))
		}
	}
	return text.String()
}

// field returns the text for what stands between two braces. The catalogue lists the forms.
func (p Printer) field(field string, m *Message) string {
	if named, ok := strings.CutPrefix(field, "@"); ok {
		name, value, _ := strings.Cut(named, "=")
		if arg, ok := strings.CutPrefix(value, "$"); ok {
			value = p.Print(m.Arg(arg))
		}
		return p.Print(Option{name, value})
	}
	if count, words, ok := strings.Cut(field, "|"); ok {
		one, many, _ := strings.Cut(words, "|")
		if p.Print(m.Arg(count)) == "1" {
			return one
		}
		return many
	}
	switch name, verb, _ := strings.Cut(field, ":"); verb {
	case "":
		return p.Print(m.Arg(name))
	case "hint":
		cause, _ := m.Arg(name).(error)
		return p.Hint(cause)
	case "q":
		return Quote(p.Print(m.Arg(name)))
	default:
		return fmt.Sprintf("%"+verb, m.Arg(name))
	}
}

func goField(o Option) string {
	field := option.Find(o.Name).Field
	_, err := strconv.ParseFloat(o.Value, 64)
	switch {
	case o.Value == "":
		return field
	case err == nil || o.Value == "true" || o.Value == "false":
		return field + " = " + o.Value
	}
	return field + " = " + strconv.Quote(o.Value)
}
