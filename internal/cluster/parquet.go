package cluster

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/table"
)

// Spark reads Parquet itself, and the driver makes a line of each row: its cells between commas, with nothing for a null.

// A column is one of a Parquet file's.
type column struct {
	Name string `json:"name"`
	Type string `json:"type"` // float or whole, in decimal; or text, in hexadecimal
}

// cell reads a value as package parquet does.
func (c column) cell(s string) (format.Cell, error) {
	if c.Type == "text" || s == "" {
		text, err := hex.DecodeString(s)
		if !utf8.Valid(text) {
			return format.Cell{Text: "0x" + strings.ToLower(s)}, err
		}
		return format.Cell{Text: string(text)}, err
	}
	if c.Type == "whole" {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil && -1<<53 <= n && n <= 1<<53 {
			return format.Cell{Value: float64(n), IsNumber: true}, nil
		}
		return format.Cell{Text: s}, nil
	}
	value, err := strconv.ParseFloat(s, 64)
	return format.Cell{Value: value, IsNumber: true}, err
}

type parquetRows struct {
	source  string
	columns []column
	lines   *bufio.Reader
}

func (r parquetRows) Next(row *format.Row) error {
	line, err := r.lines.ReadString('\n')
	line = strings.TrimSuffix(line, "\n")
	if err == nil && strings.Count(line, ",") != len(r.columns)-1 {
		return format.Fault(r.source, 0, "spark:list_length")
	}
	for j := 0; j < len(r.columns) && err == nil; j++ {
		var cell string
		cell, line, _ = strings.Cut(line, ",")
		row.Cells[j], err = r.columns[j].cell(cell)
	}
	return err
}

func (parquetRows) Close() error { return nil }

func (g *reading) openParquet(p *piece, lines io.Reader) (table.Reader, error) {
	info := table.Info{Source: p.name(), Format: g.Format, Header: true}
	if p.Start > 0 {
		info.Source += fmt.Sprintf(" [%d…]", p.Start) // Its rows are counted from that byte.
	}
	for j, c := range g.Columns {
		if slices.Contains(g.RowNames, c.Name) {
			info.RowNames = append(info.RowNames, j)
		}
		info.Names = append(info.Names, c.Name)
	}
	head, row := make([][]format.Cell, len(g.Columns)), &format.Row{Cells: make([]format.Cell, len(g.Columns))}
	for top := (parquetRows{info.Source, g.Columns, bufio.NewReader(bytes.NewReader(g.Head))}); ; {
		if err := top.Next(row); errors.Is(err, io.EOF) {
			return format.NewCellsPiece(info, head, parquetRows{info.Source, g.Columns, bufio.NewReader(lines)}, g.options()), nil
		} else if err != nil {
			return nil, err
		}
		for j, cell := range row.Cells {
			head[j] = append(head[j], cell)
		}
	}
}
