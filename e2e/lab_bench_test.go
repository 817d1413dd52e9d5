package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// stopwatch times each move of the pointer to the end of two frames: the first that draws the point in its new place,
// and the one that shows its verdict and any best line.
const stopwatch = `(() => {
	window.waits = { point: [], verdict: [] };
	let moved = 0, drawn = 0;
	addEventListener("pointermove", event => moved = event.timeStamp, true);
	const atEndOfFrame = list => {
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = () => list.push(performance.now() - moved);
		port2.postMessage(null);
	};
	new MutationObserver(() => {
		if (drawn !== moved) atEndOfFrame(waits.point);
		drawn = moved;
	}).observe(document.querySelector("#plot"), { attributeFilter: ["data-scale"] });
	new MutationObserver(() => {
		if (document.body.dataset.busy === "false") atEndOfFrame(waits.verdict);
	}).observe(document.body, { attributeFilter: ["data-busy"] });
	return true;
})()`

// BenchmarkLabDrag drags one point, in the served lab and on the static site, and prints how long the point and the
// verdict take to follow. Run it with -benchtime 60x.
func BenchmarkLabDrag(b *testing.B) {
	table := "| Lab | The dragged point | Point, median | 95th percentile | Verdict, median | 95th percentile |\n|---|---|---|---|---|---|\n"
	for _, h := range hosts {
		table += dragRows(b, h.name, h.start)
	}
	fmt.Print("\n", table, "\n")
}

func dragRows(b *testing.B, lab string, start host) (table string) {
	for _, place := range []struct {
		name, points, verdict string
		x                     float64
	}{
		{"narrows the margin of 500", twoClouds(499), "Widest margin", 0},
		{"is inside the other class of 500", twoClouds(499), "1 of 500, proved", 5},
		{"is among 200 that overlap", mixedClouds(199), "of 200, proved", 0},
	} {
		b.Run(lab+"/"+place.name, func(b *testing.B) {
			p := openLab(b, start)
			p.upload("clouds.csv", place.points+"-2,6,0\n")
			p.click("#last")
			p.hold(-2, 6, place.x, 0)
			centre := p.pixel(place.x, 0)
			evaluate[bool](p, stopwatch)
			for moves := 1; b.Loop(); moves++ {
				sin, cos := math.Sincos(float64(moves))
				p.must(p.driver.mouse(mouseMove, [2]float64{centre[0] + 15*cos, centre[1] + 15*sin}))
				p.until(fmt.Sprint("waits.verdict.length >= ", moves))
			}
			p.shows("#verdict", place.verdict)
			b.ReportMetric(0, "ns/op")
			table += fmt.Sprintf("| %s | %s |", lab, place.name)
			for _, what := range []string{"point", "verdict"} {
				waits := evaluate[[]float64](p, "waits."+what)
				slices.Sort(waits)
				median, slow := waits[len(waits)/2], waits[len(waits)*95/100]
				b.ReportMetric(median, "ms-"+what)
				table += fmt.Sprintf(" %.0f ms | %.0f ms |", median, slow)
			}
			table += "\n"
		})
	}
	return table
}

// twoClouds returns separable points, in discs about (-5, 0) and (5, 0).
func twoClouds(rows int) string {
	var text strings.Builder
	text.WriteString("x,y,class\n")
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
		radius := 3.5 * math.Sqrt(rng.Float64())
		fmt.Fprintf(&text, "%.2f,%.2f,%d\n", float64(10*(i%2)-5)+radius*cos, radius*sin, i%2)
	}
	return text.String()
}
