package cluster

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"hash"
	"io"
	"net/url"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/file"
	"github.com/perceptron/perceptron/table"
)

// A piece is the lines of one file that Spark gives to one task. They come after a line of JSON with the first two fields.
type piece struct {
	File  string `json:"file"`  // a URL; "" if the piece has no lines
	Start int64  `json:"start"` // in bytes

	Lines, Size int
	Sum         [sha256.Size]byte

	RowsBefore, SkippedBefore int // with and without a label in earlier pieces, once they are surveyed
}

// name returns the file as a user would write it.
func (p *piece) name() string {
	u, err := url.Parse(p.File)
	switch {
	case err != nil:
		return p.File
	case u.Scheme == "file":
		return u.Path
	}
	return u.Scheme + "://" + u.Host + u.Path
}

// A pieceReader yields the lines of a piece, and sums them up.
type pieceReader struct {
	piece
	r   io.Reader
	sum hash.Hash
}

func openPiece(r io.Reader) (*pieceReader, error) {
	in := bufio.NewReader(r)
	p := &pieceReader{r: in, sum: sha256.New()}
	line, err := in.ReadBytes('\n')
	if errors.Is(err, io.EOF) {
		return p, nil
	} else if err != nil {
		return nil, err
	}
	return p, json.Unmarshal(line, &p.piece)
}

func (p *pieceReader) Read(b []byte) (int, error) {
	n, err := p.r.Read(b)
	p.Lines, p.Size = p.Lines+bytes.Count(b[:n], []byte{'\n'}), p.Size+n
	p.sum.Write(b[:n])
	return n, err
}

// finish reads the rest, and describes the whole.
func (p *pieceReader) finish() (piece, error) {
	_, err := io.Copy(io.Discard, p)
	p.sum.Sum(p.Sum[:0])
	return p.piece, err
}

// A reading is all that a worker needs to read a piece as one machine would read it amid the rest.
type reading struct {
	Format   string // csv, libsvm or parquet
	Options  table.Options
	NoHeader bool     // whether Options.Header is false, which gob cannot send
	Columns  []column // of Parquet
	RowNames []string // those of them that are pandas' index
	Folders  []string // the columns that the names of folders give
	Head     []byte   // the first lines of the data
	Pieces   []piece  // by partition

	Spec feature.Spec
	From *perceptron.Model // the inputs and classes of the model to start from, if there is one
}

func (g *reading) options() format.Options { return format.Options{Options: g.Options} }

// open returns a reader of the lines of p, with the columns of its folders first.
func (g *reading) open(p *piece, lines io.Reader) (table.Reader, error) {
	if len(g.Folders) == 0 {
		return g.openLines(p, lines)
	}
	own := g.part(p)
	own.Open = func(format.Options) (table.Reader, error) { return g.openLines(p, lines) }
	// The other pieces give no rows, but the names of their folders help to settle the kinds.
	parts := []format.Part{own}
	for k := range g.Pieces {
		if g.Pieces[k].File != "" {
			parts = append(parts, g.part(&g.Pieces[k]))
		}
	}
	return format.NewUnion(p.name(), parts, g.options())
}

// part returns p as a file with no rows.
func (g *reading) part(p *piece) format.Part {
	names, values := format.FolderColumns(p.name())
	return format.Part{
		Folders: g.Folders, Values: values[max(0, len(names)-len(g.Folders)):], // Any before those are above the data's folder.
		Open: func(format.Options) (table.Reader, error) { return nil, nil },
	}
}

func (g *reading) openLines(p *piece, lines io.Reader) (table.Reader, error) {
	opt := g.options()
	if opt.Format = g.Format; g.NoHeader {
		opt.Header = new(false)
	}
	switch g.Format {
	case "parquet":
		return g.openParquet(p, lines)
	case "libsvm":
		return file.Read(p.name(), lines, opt)
	}
	return format.NewDelimitedPiece(p.name(), bytes.NewReader(g.Head), lines, p.Start == 0, opt)
}
