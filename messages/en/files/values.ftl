### Reading the numbers and dates of a file. A cause and the label of a reading start in lower case,
### as in reading.ftl. $total, $number and $amount are numbers such as 1 600.5.

# $line (Number), $cause (Message) is a clause such as: “2O” is not a number
FileHasBadCell = Line { $line }, column { $field }: { $cause }.

## Dates

# $text (Quoted), $date (Message)
FileHasShortYears =
    Years of two digits are taken as 1950 to 2049: { $text } in { $field } is { $date }.

# $text (Quoted), $date (Message)
FileHasSerialDates =
    Numbers as dates are Excel's day numbers: { $text } in { $field } is { $date }.

# $line (Number), $text (Quoted)
FileDateOrderIsOpen =
    line { $line } has { $text } in column { $field }, where the order of day, month and year is
    open

# $text (Quoted), $date (Message)
FileReadingOfDate = { $text } is { $date }

## Decimal marks

# $text (Quoted)
FilePointAssumedInCsv =
    { $text } in { $field } is read with a decimal point, since commas separate the cells.

# $text (Quoted)
FilePointAssumedInMarkdown =
    { $text } in { $field } is read with a decimal point, since the file is a Markdown table.

# $line (Number), $text (Quoted)
FileDecimalMarkIsOpen =
    line { $line } has { $text } in column { $field }, where the mark may be for decimals or for
    thousands

# $text (Quoted), $totals (List) are each a FileColumnTotals.
FileReadingOfNumber = { $text } is { $number }, and { $totals }
FileColumnTotals = { $title } totals { $total }

## Currencies

# $line (Number), $text (Quoted)
FileAmountsMayBeInternal =
    line { $line } has { $text } in column { $field }, but { $currency } has no decimals, so amounts
    may be in SAP's internal format

# $text (Quoted)
FileReadingOfAmount =
    { $text } is { $amount } { $currency }, and { $field } totals { $total } { $currency }

FileInternalAmountsLackCurrency =
    the amounts in column { $field } are in internal format, but no column holds their currency
FileInternalAmountsLackCurrencyHint =
    Give the amount a currency field, and add that to the DataSource.
FileInternalAmountsChangeNothing =
    No amount has a currency field, so reading amounts as internal changes nothing.

# $text (Quoted)
FileCurrencySignIsDropped =
    Amounts such as { $text } in { $field } are read without their currency.

# $earlier (Quoted), $text (Quoted), $line (Number)
FileMixesCurrencies =
    column { $field } has amounts in more than one currency: { $earlier }, and { $text } in line
    { $line }
FileMixesCurrenciesHint =
    Put the currency into a column of its own, and give the amount a currency field.

# $line (Number), $text (Quoted)
FileSignContradictsCurrency =
    line { $line } has { $text } in column { $field }, but its currency in { $currency_field } is
    { $code }
FileSignContradictsCurrencyHint = Correct the currency, or take the sign off the amount.
