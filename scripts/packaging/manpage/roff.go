package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	// A row is a flag or an example, then a gap, then what it does.
	row = regexp.MustCompile(`^ {2,6}(\S.*?)  +(\S.*)$`)

	// pflag wraps a flag's text onto lines that are indented further than any flag.
	wrap = regexp.MustCompile(`\n {7,}`)

	flagAndValue = regexp.MustCompile(`^((?:-\w, )?--\S+)(.*)$`)

	// Left alone, roff takes these for commands, or sets them as characters that a shell does not know.
	escaper = strings.NewReplacer(`\`, `\e`, "-", `\-`, "~", `\(ti`, "'", `\(aq`, `"`, `\(dq`, "\n.", "\n\\&.")
)

func escape(text string) string { return escaper.Replace("\n" + text)[1:] }

// toRoff turns a help text into the sections from SYNOPSIS to EXAMPLES. Its
// paragraphs are the usage line, the lists of flags and examples, and prose.
func toRoff(help string) (string, error) {
	var synopsis, options, examples string
	var prose []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(help), "\n\n") {
		var err error
		if usage, ok := strings.CutPrefix(paragraph, "Usage: "); ok {
			command, args, _ := strings.Cut(usage, " ")
			synopsis = fmt.Sprintf(".B %s\n%s\n", escape(command), escape(args))
		} else if rows, ok := strings.CutPrefix(paragraph, "Flags:\n"); ok {
			options, err = list(rows)
		} else if rows, ok := strings.CutPrefix(paragraph, "Examples:\n"); ok {
			examples, err = list(rows)
		} else {
			prose = append(prose, escape(paragraph)+"\n")
		}
		if err != nil {
			return "", err
		}
	}
	if synopsis == "" || options == "" || examples == "" {
		return "", errors.New("the help lacks its Usage, Flags or Examples")
	}
	// Hyphenation would break flags in two.
	return ".nh\n.ad l\n.SH SYNOPSIS\n" + synopsis + ".SH DESCRIPTION\n" + strings.Join(prose, ".PP\n") +
		".SH OPTIONS\n" + options + ".SH EXAMPLES\n" + examples, nil
}

func list(rows string) (string, error) {
	var roff strings.Builder
	for line := range strings.SplitSeq(wrap.ReplaceAllString(rows, " "), "\n") {
		match := row.FindStringSubmatch(line)
		if match == nil {
			return "", fmt.Errorf("%q is not a flag or an example, with its meaning", line)
		}
		term := `\fB` + escape(match[1])
		if flag := flagAndValue.FindStringSubmatch(match[1]); flag != nil {
			term = `\fB` + escape(flag[1]) + `\fI` + escape(flag[2])
		}
		fmt.Fprintf(&roff, ".TP\n%s\\fR\n%s\n", term, escape(match[2]))
	}
	return roff.String(), nil
}
