### Why the evaluator stops. Each is a clause within a sentence such as “In line 3 of the end
### routine, ….” Types such as “p LENGTH 8” are ABAP.

CalculationOverflows = the result of a calculation is too large

DividedByZero = { $number } is divided by zero

PowerUndefined = { $base } cannot be raised to the power of { $exponent }

SquareRootUndefined = { $number } has no square root

TooLargeForType = { $number } is too large for type { $kind }

# $value (Quoted)
ValueDoesNotFitColumn = { $value } does not fit a column of type { $kind }

IntegerCalculationOverflows = { $number } is too large for a calculation with integers

# $bytes (Count)
StringTooLong = a string grows beyond { $bytes } bytes

# $offset (Number), $length (Number), $whole (Number)
PartOutsideText =
    offset { $offset } and length { $length } do not lie within a text of length { $whole }

RoundedNumberTooLarge = the rounded number is too large

WorkBudgetExhausted = this does far more work than its rows explain, so it was stopped

TextsKeepGrowing = the texts in memory keep growing, so the routine was stopped

TableKeepsGrowing = an internal table keeps growing, so the routine was stopped

FieldSymbolNotAssigned = a field symbol is not assigned, or its row was deleted

TableHasNoSuchLine = the table has no such line

KeyCannotBeWritten = the key of a row in a sorted or hashed table cannot be written

# $row (Quoted)
RangesRowInvalid = { $row } is no sign and option of a ranges table

# $index (Number)
IndexBelowOne = the index is { $index }, but the rows of a table count from 1

NoCurrentRow = without an index, this works only in a loop over the table

# $key (Quoted)
UniqueKeyTaken = a table with a unique key has a row for { $key } already

SortOrderBroken = the row would break the order of a sorted table

CollectedSumTooLarge = a sum is too large for type { $kind }

UpToNegative = UP TO has a negative number of rows

# $value (Quoted)
ValueWasRejected = { $value } is no value of { $field }

# $length (Number)
LengthNegative = a length or offset is negative: { $length }

## Functions of formulas.

# $value (Quoted)
ArgumentNotDay = { $value } is not a date (YYYYMMDD)
# $value (Quoted)
ArgumentNotWeek = { $value } is not a week (YYYYWW)
# $value (Quoted)
ArgumentNotMonth = { $value } is not a month (YYYYMM)
# $value (Quoted)
ArgumentNotQuarter = { $value } is not a quarter (YYYYQ)
# $value (Quoted)
ArgumentNotYear = { $value } is not a year (YYYY)

# $value (Quoted), $format (Quoted)
DateNotInFormat = { $value } is not a date in the format { $format }

# $format (Quoted), $separator (Quoted)
FormatLacksSeparator = the format { $format } lacks the separator { $separator }

# $value (Quoted)
ArgumentNotFiscalPeriod = { $value } is not a fiscal period (YYYYPPP)

# $pattern (Quoted)
TrimPatternUnsupported = the pattern { $pattern } is not supported

# $from (Quoted), $to (Quoted)
UnitsNotConvertible = { $from } cannot be converted to { $to }

ConvertedQuantityTooLarge = the converted quantity is too large

# A function such as ABORT_PACKAGE.
FormulaFunctionCalled = { $function } was called

## Statements and functions of ABAP.

# An exception class such as CX_RSROUT_ABORT.
ExceptionWasRaised = { $class } was raised

SearchTextEmpty = the text to search for is empty, as ' ' is, whereas ` ` is a blank

RepeatCountNegative = a text cannot be repeated a negative number of times

ReplacedTextEmpty = the text to replace is empty, as ' ' is, whereas ` ` is a blank

TooManyDecimalsInTemplate = DECIMALS is more than 14

AbortWasSet = ABORT was set

ReturnCodeWasSet = RETURNCODE was set
