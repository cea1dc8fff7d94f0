package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// A row is a server's runs, one for each round.
type row struct {
	name string
	runs []run
}

func printTable(w io.Writer, rows []row) error {
	var text strings.Builder
	fmt.Fprintf(&text, "server\tCPU/frame\t%s's ratio\tmemory/game\tp50 error\tp99 error\tdrift\tlost\tjumps\n", rows[0].name)
	for _, r := range rows {
		lost, jumps := 0, 0
		ratios := make([]float64, len(r.runs)) // within a round, where the machine changes least
		for i, run := range r.runs {
			lost, jumps = lost+run.LostGames(), jumps+run.Jumps
			ratios[i] = rows[0].runs[i].microsPerFrame() / run.microsPerFrame()
		}
		fmt.Fprintf(&text, "%s\t%.1f us\t%.2f (%.2f to %.2f)\t%.0f B\t%.2f ms\t%.2f ms\t%.4f%%\t%d\t%d\n",
			r.name, r.median(run.microsPerFrame), median(ratios), slices.Min(ratios), slices.Max(ratios),
			r.median(func(r run) float64 { return r.memory }),
			r.median(func(r run) float64 { return 1000 * r.P50.Seconds() }),
			r.median(func(r run) float64 { return 1000 * r.P99.Seconds() }),
			r.median(func(r run) float64 { return 100 * r.Drift }), lost, jumps)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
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
