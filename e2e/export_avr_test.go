package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// On an 8-bit AVR a double has 32 bits. A header must give the labels of predict there, or not compile.
func TestExportToAVR(t *testing.T) {
	seconds := "seconds,label\n"
	for i := range 40 {
		seconds += fmt.Sprintf("%d,%t\n", 1_700_000_000+7*i, i >= 20)
	}
	gate, err := os.ReadFile(example("and.csv"))
	if err != nil {
		t.Fatal(err)
	}
	builds := []string{"tie", "fruit", "iris", "lifted_xor", "fourier", "fern", "gaps", "far", "shop", "several", "sparse_short", "grades"}
	refuses := []string{"seconds", "tiny", "ties_16", "codes"}
	cases := append(exportCases(t),
		&exportCase{name: "seconds", train: seconds, flags: "--numeric seconds"},
		&exportCase{name: "tiny", train: "x,label\n1e-50,no\n3e-50,yes\n"},
		&exportCase{name: "grades", train: "g,label\n1,a\n20,b\n3,c\n", test: "g\n1.0\n2e1\n03\n", flags: "--categorical g"},
		&exportCase{name: "tenths", train: string(gate), flags: "--rule online --rate 0.1 --epochs 50"},
	)
	// Two classes of "categories" tie on a row of gaps, and those of the same rows in another order do not.
	mayTie := []string{"tenths", "categories"}
	shop := *cases[slices.IndexFunc(cases, func(c *exportCase) bool { return c.name == "categories" })]
	shop.name, shop.flags = "shop", "--seed 2"
	dir := t.TempDir()
	for _, c := range append(cases, &shop) {
		if !slices.Contains(slices.Concat(builds, refuses, mayTie), c.name) {
			continue
		}
		c.prepare(t, dir)
		c.rows = c.rows[:min(len(c.rows), 150)]
		run(t, dir, binary, "export", c.model, "-o", c.name+".h")
		putFile(t, dir, "main.c", avrDriver(c))
		out, err := exec.Command("avr-gcc", "-mmcu=atmega1284p", "-std=gnu99", "-Os", "-Wall", "-Wextra", "-Werror",
			"-o", filepath.Join(dir, "main.elf"), filepath.Join(dir, "main.c")).CombinedOutput()
		switch refused := strings.Contains(string(out), "with a 32-bit double"); {
		case refused && !slices.Contains(builds, c.name):
			continue
		case err != nil || slices.Contains(refuses, c.name):
			t.Errorf("%s: %v\n%s", c.name, err, out)
			continue
		}
		out, _ = exec.CommandContext(t.Context(), "simavr", "-m", "atmega1284p", filepath.Join(dir, "main.elf")).CombinedOutput()
		lines := regexp.MustCompile(`<(.*)>`).FindAllStringSubmatch(string(out), -1)
		for i := range c.rows {
			if i >= len(lines) || lines[i][1] == "" || !strings.HasPrefix(c.want[i], lines[i][1]) {
				t.Errorf("%s, row %d: want %s in\n%s", c.name, i+1, c.want[i], out)
				break
			}
		}
	}
}

// avrDriver returns a program that sends the bytes of each row's labels, in hexadecimal, to the serial port.
func avrDriver(c *exportCase) string {
	predict := "labels[0] = %s_predict(%s);"
	if c.several {
		predict = "%s_predict(%s, labels);"
	}
	var calls strings.Builder
	for _, row := range c.rows {
		var args []string
		if c.sparse {
			args = append(args, "(long[]){"+commaList(append(slices.Clip(row.indices), 0), func(j int) string { return fmt.Sprint(j) })+"}")
		}
		if c.sparse || row.numbers != nil {
			args = append(args, "(double[]){"+commaList(append(slices.Clip(row.numbers), 0), cNumber)+"}")
		}
		if row.texts != nil {
			args = append(args, "(const char *[]){"+commaList(row.texts, cText)+"}")
		}
		if c.sparse {
			args = append(args, fmt.Sprint(len(row.indices)))
		}
		fmt.Fprintf(&calls, "{"+predict+" show();}\n", c.name, strings.Join(args, ", "))
	}
	return `#include <avr/interrupt.h>
		#include <avr/sleep.h>
		#include "` + c.name + `.h"
		static const char *labels[8];
		static void put(char c) { while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = c; }
		static void digit(int d) { put("0123456789abcdef"[d & 15]); }
		static void show(void) {
			put('<');
			for (const char **label = labels; *label; label++, put(' '))
				for (const char *c = *label; *c; c++) digit(*c >> 4), digit(*c);
			put('>'), put('\n');
		}
		int main(void) { UCSR0B = 1 << TXEN0; ` + calls.String() + ` cli(); sleep_mode(); }`
}
