package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A row is a server's runs, one for each round.
type row struct {
	name    string
	runs    []run
	failure error // why its runs stopped early, or nil
}

func printTable(w io.Writer, rows []row) error {
	var text, failures strings.Builder
	fmt.Fprintf(&text, "server\tCPU/frame\t%s's ratio\tmemory/game\t%[1]s's ratio\terror p50\tp99\tworst\tdrift\tdelivered\tlost\tjumps\tbunched\n", rows[0].name)
	for _, r := range rows {
		if r.failure != nil {
			fmt.Fprintf(&failures, "%s failed in round %d: %v\n", r.name, len(r.runs), r.failure)
			continue
		}
		var lost, jumps, bunched int
		var worst time.Duration
		for _, run := range r.runs {
			lost, jumps, bunched, worst = lost+run.LostGames()+run.Overdue, jumps+run.Jumps, bunched+run.Bunched, max(worst, run.Worst)
		}
		fmt.Fprintf(&text, "%s\t%.1f us\t%s\t%.0f B\t%s\t%.2f ms\t%.2f ms\t%d ms\t%.4f%%\t%.1f%%\t%d\t%d\t%d\n",
			r.name, r.median(run.microsPerFrame), rows[0].ratioTo(r, run.microsPerFrame),
			r.median(run.bytesPerGame), rows[0].ratioTo(r, run.bytesPerGame),
			r.median(func(r run) float64 { return 1000 * r.P50.Seconds() }),
			r.median(func(r run) float64 { return 1000 * r.P99.Seconds() }), worst.Milliseconds(),
			r.median(func(r run) float64 { return 100 * r.Drift }),
			r.median(func(r run) float64 { return 100 * r.delivered }), lost, jumps, bunched)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()+failures.String()); err != nil {
		return err
	}
	return table.Flush()
}

// ratioTo formats the median and range of r's figure over other's. Each ratio is
// taken within one round, over which the machine changes least.
func (r row) ratioTo(other row, figure func(run) float64) string {
	var ratios []float64
	for i, run := range other.runs {
		if figure(run) <= 0 { // a small load may add no memory at all
			return "-"
		}
		ratios = append(ratios, figure(r.runs[i])/figure(run))
	}
	return fmt.Sprintf("%.2f (%.2f to %.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}

func (r row) median(figure func(run) float64) float64 {
	var figures []float64
	for _, run := range r.runs {
		figures = append(figures, figure(run))
	}
	return median(figures)
}

func median(figures []float64) float64 {
	sorted := slices.Sorted(slices.Values(figures))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
