### Workbooks and web pages. A cause and the label of a reading start in lower case, as in
### reading.ftl.

## Workbooks that cannot be opened

# $cause (Message) is a library's error, or one of the next two.
WorkbookIsDamaged = it is not an xlsx or xls workbook that can be opened ({ $cause })
WorkbookPartIsLargerThanStated = a part is larger than it says
WorkbookCellIsOutOfPlace = a cell is out of place
WorkbookIsDamagedHint =
    Unpack an archive first. Save a workbook again as xlsx, without a password, or as CSV.

# $megabytes (Count)
WorkbookIsTooLarge = it is a workbook of more than { $megabytes } MB

# $megabytes (Count)
WorkbookUnpacksTooLarge = it unpacks to more than { $megabytes } MB

# $cells (Count)
WorkbookHasTooManyCells = its sheet has more than { $cells } cells

# $megabytes (Count)
WorkbookHasTooMuchText = its sheet has more than { $megabytes } MB of text
WorkbookIsTooLargeHint = Save the sheet as CSV, which may have any size.

## Sheets

WorkbookIsEmpty = its visible sheets are empty

# $sheet (Quoted)
WorkbookLacksSheet = it has no sheet { $sheet }

# $sheets (List)
WorkbookLacksSheetHint = Set `sheet` to one of its sheets: { $sheets }.

# $sheets (List)
WorkbookLacksSheetFormHint = Its sheets are { $sheets }.

# $sheet (Quoted), $others (List)
WorkbookSheetWasChosen = The sheet { $sheet } is read, and not { $others }.

# $sheet (Quoted), $cause (Message)
WorkbookProblemInSheet = in its sheet { $sheet }, { $cause }

# It follows another hint.
# $others (List)
WorkbookOtherSheetsHint = Or set `sheet` to another: { $others }.

# $sheet (Quoted)
WorkbookReadingOfSheet = the table is on the sheet { $sheet }

# $line (Number)
WorkbookFormulaIsUnsaved =
    line { $line } has a formula in column { $title } whose result was not saved
WorkbookFormulaIsUnsavedHint =
    Open the workbook in Excel or LibreOffice, calculate it and save it again.

## Web pages

WebPageHasNoTable = it is a web page or XML with no table that can be read
WebPageHasNoTableHint = Open it in a spreadsheet, and save it as xlsx or CSV.

# $heading (Quoted)
WebPageHasSeveralParts = a table under { $heading } follows another of the same width

# $heading (Quoted)
WebPageReadingOfOnePart = only the table under { $heading } is data
WebPageReadingOfAllParts = they are all one list

## Writing a workbook

# $cause (Message) is one of those below, and $hint (Message) is its hint.
ExportCannotBeWritten = { $table } cannot be written: { $cause }. { $hint }

# $error is a library's own text.
ExportDoesNotFitWorkbook = the table does not fit a workbook ({ $error })
ExportDoesNotFitWorkbookHint = Export it as CSV.

# $rows (Count), $most (Count)
ExportHasTooManyRows = the table has { $rows } rows, and a sheet holds { $most }
ExportHasTooManyRowsHint = Export it as CSV, or filter it first.
