### Finding the table in a file. A cause starts in lower case and has no full stop, since it goes on
### from "sales.csv cannot be read:". So does the label of a reading, which follows its setting.

# A heading or a sheet's name, as an item of a list.
# $text (Quoted)
FileQuotedItem = { $text }

## The file as a whole

FileIsMissing = there is no such file
FileIsMissingHint = Check its name, and supply it with the scenario.
FileAccessHint = Check that the file is still there, and unchanged.
FileIsNotUtf8 = it is not UTF-8 text
FileIsNotUtf8Hint = Save it as CSV in UTF-8.
FileIsBinary = it is neither text nor a workbook
FileIsBinaryHint =
    Supply CSV or xlsx. For UTF-16 without a byte order mark, set `encoding = "utf-16le"`.
FileIsBinaryFormHint = Choose a CSV file or a workbook. If it is UTF-16 text, choose that encoding.
FileIsEmpty = it is empty
FileIsEmptyHint = A file needs a header line with the field names.
FileHasNoLine = no line with cells ends in its first 256 KB
FileHasNoLineHint = Check that it is a table, and that each double quote is closed.

# $columns (Count)
FileIsTooWide = it has more than { $columns } columns
FileIsTooWideHint = Remove some.

## Encodings

# $line (Number)
FileLineHasOtherEncoding = line { $line } is not { $encoding } text
FileEncodingHint =
    Name the file's encoding, as in `encoding = "windows-1252"`, or save it again as UTF-8.
FileEncodingFormHint = Choose its encoding, or save it again as UTF-8.
FileEncodingWasDetected =
    The text is read as { $encoding }. Choose another encoding if its letters look wrong.

# $label (Quoted)
FileEncodingIsUnknown = there is no encoding { $label }
FileEncodingIsUnknownHint = Set `encoding` to one such as "utf-8", "windows-1252" or "utf-16le".

## The header

FileHeadsFieldTwice = two columns are headed as field { $field }
FileHeadsFieldTwiceHint = Rename one of them, or give a second field that `caption`.
FileHeadsFieldTwiceFormHint =
    Rename one of them, or give a second field that heading in its settings.

# $fields (List), $line (Number), $cells (List)
FileNamesNoField = no line names any of the fields { $fields }; line { $line } has { $cells }
FileNamesNoFieldHint =
    Give each field the `caption` that the file uses, or set `header = false` if it has no header
    line.
FileNamesNoFieldFormHint =
    Start with a line that has the fields' names, or give each field its heading in the field's
    settings.

# $fields (List)
FileReadingWithoutHeader = the columns are { $fields }, in that order

# $cells (Count), $fields (Count)
FileWidthMissesFields =
    its lines have { $cells ->
        [one] { $cells } cell
       *[other] { $cells } cells
    }, for { $fields ->
        [one] { $fields } field
       *[other] { $fields } fields
    }
FileWidthMissesFieldsHint =
    Without a header, give a column for each field, or captions such as "Column 2" to all fields.

# $fields (List), $columns (List)
FileHasUnreadFigures =
    it has no column for { $fields }, while no field reads the numbers under { $columns }
FileHasUnreadFiguresHint =
    Head the column with the key figure's name, or give the key figure that `caption`. If the
    numbers are something else, remove their column or give them a field.
FileHasUnreadFiguresFormHint =
    Head the column with the key figure's name, or give the key figure that heading in its
    settings. If the numbers are something else, remove their column or give them a field.

# $fields (List)
FileLacksColumns = The file has no column for these fields, which stay initial: { $fields }.

# $columns (List)
FileHasUnusedColumns = No field names these columns, so they are left out: { $columns }.

## Lines that do not fit

# $line (Number)
FileLineIsTooLong = line { $line } is longer than 4 MB
FileLineIsTooLongHint =
    End each row with a line break, close each quote, and write a quote inside a quoted cell twice.

# $line (Number)
FileLineIsMisaligned = line { $line } does not keep to the columns of fixed width
FileLineIsMisalignedHint = Remove the line if it is not data, or align its cells with the others.

# $line (Number), $found (Count), $expected (Count)
FileLineHasOtherWidth =
    line { $line } has { $found ->
        [one] { $found } cell
       *[other] { $found } cells
    } where { $expected ->
        [one] { $expected } is
       *[other] { $expected } are
    } expected
FileLineHasOtherWidthHint =
    Remove the line if it is not data. A cell that contains the separator needs double quotes.

## Stray quotes

# $line (Number)
FileQuoteIsNeverClosed = line { $line } opens a double quote that is never closed
FileReadingQuoteIsText = the quote is part of the text

# $line (Number)
FileQuoteTakesInRows =
    a double quote in line { $line } takes in the next lines, which look like rows
FileReadingQuotesAreText = the quotes are part of the text, and each line is a row
FileReadingQuotesEncloseCell = the quotes enclose one cell of several lines

## The log's notes on lines

# The last item of a long list of lines.
# $others (Count)
FileOtherLines =
    { $others ->
        [one] { $others } other
       *[other] { $others } others
    }

# $lines (List)
FileLinesAboveTable =
    Left out as standing above the table: { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

# $lines (List)
FileLinesOfHeader =
    Left out as part of the header (with one header line it is read as data): { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

# $lines (List)
FileLinesOfPageTitles =
    Left out as a page title: { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

# $lines (List)
FileLinesOfTotals =
    Left out as a total: { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

# $lines (List)
FileLinesEndEarly =
    Read with blanks for the cells that are missing at its end: { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

# $lines (List)
FileLinesHaveBreaks =
    Read with a quoted cell of several lines: { $lines_count ->
        [one] line
       *[other] lines
    } { $lines }.

## Links, which hold an excerpt in a file's place

FileExcerptWasRead = The file came in a link, which holds only the cells that its steps read.
FileExcerptIsDamaged = it is damaged
FileExcerptIsDamagedHint = Get the link again, whole.

# $sheet (Quoted)
FileExcerptLacksSheet = it came in a link, which left out the sheet { $sheet }
FileExcerptLacksFirstSheet = it came in a link, which left out its first sheet
FileExcerptLacksSheetHint = Ask for the whole file.

## The `rows` of a scenario

InlineRowsLackHeader = the rows have no header line
InlineRowsLackHeaderHint = Start with the field names, as in ORDER | QTY.

# $found (Count), $expected (Count)
InlineLineHasOtherWidth =
    this line has { $found ->
        [one] { $found } cell
       *[other] { $found } cells
    }, but the header has { $expected }
InlineLineHasOtherWidthHint =
    Put one | between each two cells, and double quotes around a cell that contains one.
InlineCellGoesOnAfterQuote = a quoted cell does not end at its closing quote
InlineCellGoesOnAfterQuoteHint = Write a quote inside a quoted cell twice.
