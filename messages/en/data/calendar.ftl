### Dates, fiscal years and lengths of time.

# $month (Number)
MonthName =
    { $month ->
       *[1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
        [12] December
    }

# $day (Number), $month (Message), $year (Number)
DateInWords = { $day } { $month } { $year }

## Causes. Each is a clause within another sentence.

FiscalVariantBlank = the fiscal year variant is blank

# $name (Quoted), $known (List)
FiscalVariantUnknown = there is no fiscal year variant { $name }, only { $known }

## A length of time, with the symbol that a scenario has for its unit.

# $seconds (Figure)
DurationInSeconds = { $seconds }s
