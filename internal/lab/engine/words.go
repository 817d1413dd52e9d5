package engine

import (
	"encoding/json"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
)

var languages = []message.Language{message.English, message.Simplified, message.Traditional}

// A Text is one message in every language, so that the page can switch with no call.
type Text map[message.Language]string

// printer prints with the page's names for options.
func printer(language message.Language) message.Printer {
	spell := func(o message.Option) string { return message.Printer{Language: language}.Print(fieldOf(o)) }
	return message.Printer{Language: language, Spell: spell}
}

// Tell prints a message or an error in every language.
func Tell(v any) Text {
	all := Text{}
	for _, language := range languages {
		all[language] = printer(language).Print(v)
	}
	return all
}

func fieldOf(o message.Option) *message.Message {
	field := message.New("lab:field." + o.Name)
	switch {
	case message.English.Template(field.ID) == "":
		return message.New("lab:option_elsewhere", "name", o.Name)
	case o.Value == "":
		return message.New("lab:option", "field", field)
	}
	return message.New("lab:option_value", "field", field, "value", o.Value)
}

// A failure is an error as the page shows it.
type failure struct {
	Error  Text     `json:"error"`
	Hint   Text     `json:"hint"`
	Fields []string `json:"fields,omitempty"` // the options that the hint names
}

func failureOf(err error) *failure {
	f := &failure{Error: Tell(err), Hint: Text{}}
	for _, language := range languages {
		f.Hint[language] = printer(language).Hint(err)
	}
	message.Printer{Spell: func(o message.Option) string {
		f.Fields = append(f.Fields, o.Name)
		return ""
	}}.Hint(err)
	slices.Sort(f.Fields)
	f.Fields = slices.Compact(f.Fields)
	return f
}

// Refusal returns the JSON that tells the page of an error.
func Refusal(err error) []byte {
	text, _ := json.Marshal(failureOf(err))
	return text
}
