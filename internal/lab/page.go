package lab

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"strings"

	"github.com/perceptron/perceptron/internal/lab/engine"
	"github.com/perceptron/perceptron/internal/message"
)

//go:embed page
var embedded embed.FS

// A Host tells the page who answers its calls.
type Host struct {
	Given bool `json:"given"` // whether the command named a file

	// Light and Full are the gzipped engines of a static site, by file name. Without them a server answers.
	Light string `json:"light,omitempty"`
	Full  string `json:"full,omitempty"`
}

// An opening is all that the page needs before its first call.
type opening struct {
	Host
	Lessons []preset               `json:"lessons"`
	Limits  map[string]int         `json:"limits"`
	Words   map[string]engine.Text `json:"words"` // the part of the catalogue that the page fills in itself
}

// Page returns the files of the page, by path.
func Page(ctx context.Context, host Host) (map[string][]byte, error) {
	lessons, err := presets(ctx)
	if err != nil {
		return nil, err
	}
	start, err := json.Marshal(opening{host, lessons, engine.Limits, words()})
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"start.bin": Pack(start)}
	return files, fs.WalkDir(embedded, "page", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, "page/")], err = embedded.ReadFile(path)
		}
		return err
	})
}

// Pack gzips a file that the page will unpack. Its name must not end in .gz, or some servers would have the browser
// unpack it first.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(data) // A buffer never fails.
	_ = w.Close()
	return packed.Bytes()
}

func words() map[string]engine.Text {
	all := map[string]engine.Text{}
	for id, entry := range message.Area("lab") {
		all[id] = engine.Text{message.English: entry[0], message.Simplified: entry[1], message.Traditional: entry[2]}
	}
	return all
}
