package cluster

import (
	"bytes"
	"encoding/hex"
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
	split := func(line string, cells []format.Cell) (err error) {
		if strings.Count(line, ",") != len(cells)-1 {
			return format.Fault(info.Source, 0, "spark:list_length")
		}
		line = strings.TrimSuffix(line, "\n")
		for j := 0; j < len(cells) && err == nil; j++ {
			var cell string
			cell, line, _ = strings.Cut(line, ",")
			cells[j], err = g.Columns[j].cell(cell)
		}
		return err
	}
	head, row := make([][]format.Cell, len(g.Columns)), make([]format.Cell, len(g.Columns))
	for line := range strings.Lines(string(g.Head[:bytes.LastIndexByte(g.Head, '\n')+1])) {
		if err := split(line, row); err != nil {
			return nil, err
		}
		for j, cell := range row {
			head[j] = append(head[j], cell)
		}
	}
	return format.NewCellsPiece(info, head, lines, split, g.options()), nil
}
