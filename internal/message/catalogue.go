package message

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// The catalogue holds every text that a user reads. An id is area:name, and the entries of an area stand in
// catalogue/AREA.txt or, if they are many, in files named AREA.PART.txt. An entry is its id and three indented
// lines: English, Simplified Chinese and Traditional Chinese. The entry id.hint is the next step after the error id,
// and shares its arguments. A line that starts with # is a comment. A text may hold:
//
//	{name}          an argument
//	{name:hint}     the next step of an error
//	{name:q}        a user's text, quoted and cut short
//	{name:.3g}      a number, by that verb of package fmt
//	{n|row|rows}    the first word if the argument n is 1, else the second
//	{@label}        an option, which each front end spells in its own way
//	{@rule=margin}  an option with a value
//	{@label=$name}  an option whose value is an argument
//	\n \t \\        a new line, a tab and a backslash
//
//go:embed catalogue/*.txt
var catalogue embed.FS

// An Entry is one text in English, Simplified Chinese and Traditional Chinese.
type Entry [3]string

// areas holds the entries of each area that has been read.
var areas sync.Map

// Area returns the entries of one area, by id. It reads them when they are first needed.
func Area(name string) map[string]Entry {
	entries, read := areas.Load(name)
	if !read {
		entries, _ = areas.LoadOrStore(name, readArea(name))
	}
	return entries.(map[string]Entry)
}

func lookUp(id string) Entry {
	area, _, isID := strings.Cut(id, ":")
	if !isID {
		return Entry{}
	}
	return Area(area)[id]
}

func readArea(name string) map[string]Entry {
	entries := map[string]Entry{}
	files, _ := fs.ReadDir(catalogue, "catalogue") // Embedded files can always be read.
	for _, file := range files {
		if strings.HasPrefix(file.Name(), name+".") {
			text, _ := catalogue.ReadFile("catalogue/" + file.Name())
			addEntries(entries, string(text))
		}
	}
	return entries
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`)

func addEntries(entries map[string]Entry, file string) {
	var id string
	var texts []string
	for line := range strings.SplitSeq(file, "\n") {
		text, isText := strings.CutPrefix(line, "\t")
		if !isText {
			id, texts = line, texts[:0]
			continue
		}
		if strings.Contains(text, `\`) {
			text = escapes.Replace(text)
		}
		texts = append(texts, text)
		if len(texts) == len(Entry{}) {
			entries[id] = Entry(texts)
		}
	}
}
