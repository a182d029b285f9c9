### The question whether lines of a file are totals. A cause and the label of a reading start in
### lower case, as in reading.ftl. $total is a number such as 1 600.5, and $title is a heading.

# $lines (List)
FileSeemsToHaveTotals =
    { $lines_count ->
        [one] line { $lines } seems to be a total of other lines
       *[other] lines { $lines } seem to be totals of other lines
    }

# $lines (List), $label (Quoted) is the text in the first of them.
FileSeemsToHaveLabelledTotals =
    { $lines_count ->
        [one] line { $lines } ({ $label }) seems to be a total of other lines
       *[other] lines { $lines } seem to be totals of other lines, such as { $label }
    }

# $cause (Message) is one of the two above, $lines (List)
FileHasLinesBelowTotal =
    { $cause }. { $lines_count ->
        [one] Line { $lines } below it is loaded either way, so delete it if it is no data
       *[other] Lines { $lines } below are loaded either way, so delete them if they are no data
    }

# $lines (Count)
FileReadingSkipsTotals =
    { $lines ->
        [one] leave out { $lines } line
       *[other] leave out { $lines } lines
    }

# $lines (Count)
FileReadingSkipsTotalsTo =
    { $lines ->
        [one] leave out { $lines } line, and { $title } totals { $total }
       *[other] leave out { $lines } lines, and { $title } totals { $total }
    }

FileReadingKeepsTotals = load every line
FileReadingKeepsTotalsTo = load every line, and { $title } totals { $total }
