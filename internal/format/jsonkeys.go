package format

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
)

// A jsonKey is what the first records show of a key.
type jsonKey struct {
	name   string
	quoted string   // with its colon, as it is most likely written
	next   *jsonKey // in the order of the columns

	length            int  // of its longest list
	ragged            bool // whether its lists, but for empty ones, differ in length
	words, fractions  bool // whether they hold such items
	listed, single    bool // whether it has a list, and a value that is none
	nested            bool // whether it holds records, or lists of lists
	first, width      int  // of its columns
	numbers, isLabels bool // whether it is read as a list of these
}

func isOneObject(text string) bool {
	s := &jsonScanner{text: text}
	if !s.openRecord() || strings.HasPrefix(spelling.Trim(text), "[") {
		return false
	}
	s.at = s.record
	s.value()
	return !s.openRecord()
}

// onlyRecords returns where the list of records lies in a lone object, if it has just one and is not a file of ours.
func onlyRecords(text string, lone bool) (from, to int) {
	s := &jsonScanner{text: text}
	for open := lone && s.openRecord(); open && s.nextKey(); {
		isList, start := s.peek() == '[', s.at
		cell, _ := s.value()
		ofRecords := isList && strings.HasPrefix(strings.TrimSpace(text[start+1:s.at]), "{")
		if ofRecords && to > 0 || s.key == "format" && strings.HasPrefix(cell, "perceptron") {
			return 0, 0
		}
		if ofRecords {
			from, to = start, s.at
		}
	}
	return from, to
}

// findKeys returns the keys of some records, and counts these. Writers leave out nulls,
// so a key that comes late is put after the one before it in its record.
func (j *jsonRecords) findKeys(head string) (first *jsonKey, records int) {
	var start jsonKey
	var items []string
	j.byName = map[string]*jsonKey{}
	for s := (&jsonScanner{text: head}); s.openRecord(); records++ {
		for last := &start; s.nextKey(); {
			key := j.byName[s.key]
			if key == nil {
				key = &jsonKey{name: s.key, next: last.next}
				j.byName[s.key], last.next = key, key
			}
			if last = key; s.peek() == '[' {
				var bare, nested bool
				items, bare, nested = s.items(items[:0])
				key.addList(items, bare, nested)
			} else {
				cell, nested := s.value()
				key.single, key.nested = key.single || cell != "", key.nested || nested
			}
		}
	}
	return start.next, records
}

func (k *jsonKey) addList(items []string, bare, nested bool) {
	if k.listed = true; len(items) == 0 {
		return
	}
	k.ragged = k.ragged || k.length > 0 && len(items) != k.length
	k.length, k.words, k.nested = max(k.length, len(items)), k.words || !bare, k.nested || nested
	k.fractions = k.fractions || bare && slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ".") })
}

// names decides how a key is read, and returns the names of its columns.
func (k *jsonKey) names(known map[string][]string) []string {
	switch uneven := k.ragged || k.single || k.length == 0; {
	case k.nested || k.fractions && uneven:
		return nil
	case known[k.name] != nil, k.listed && (k.words || uneven):
		k.isLabels = true
	case k.listed:
		k.numbers = true
		return spelling.ItemNames(k.name, k.length)
	}
	return []string{k.name}
}

// findColumns takes the columns and a sample from the first records.
func (j *jsonRecords) findColumns(head string) error {
	key, records := j.findKeys(head)
	known := KnownLabels(j.opt)
	j.keys, j.sample, j.notices, j.info.Names, j.info.PassedOver = nil, nil, nil, nil, nil
	for ; key != nil; key = key.next {
		if err := CheckWidth(j.opt, j.info.Source, len(j.info.Names)+max(key.length, 1)); err != nil {
			return err
		}
		names := key.names(known)
		if names == nil {
			j.notices = append(j.notices, PassOver(&j.info, key.name))
			continue
		}
		quoted, _ := json.Marshal(key.name) // A string never fails.
		key.quoted, key.first, key.width = string(quoted)+":", len(j.info.Names), len(names)
		j.keys, j.info.Names = append(j.keys, key), append(j.info.Names, names...)
	}
	// Every record has a cell in every column, so keys that few records share would cost the square of the file's size.
	const freeCells, cellsInByte = 1 << 23, 16
	if cells := int64(records) * int64(len(j.info.Names)); cells > max(freeCells, cellsInByte*int64(len(head))) {
		return Fault(j.info.Source, 0, "json:many_keys", "records", records, "n", len(j.info.Names))
	}
	return j.eachRecord(head, j.stream.line+1, nil, func(cells []string, _ int) error {
		if len(j.sample)*len(cells) <= sampleCells {
			j.sample = append(j.sample, record{Cells: slices.Clone(cells)})
		}
		return nil
	})
}
