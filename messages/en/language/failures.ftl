### Why a formula or routine fails for a record or a package. These texts reach the error stack.

## The few words on the badge of a failed record.

FailureBadgeZeroDivide = division by zero
FailureBadgeTooLarge = too large
FailureBadgeNotNumber = not a number
FailureBadgeOutOfBounds = out of bounds
FailureBadgeLineNotFound = line not found
FailureBadgeDuplicateKey = duplicate key
FailureBadgeBadArgument = bad argument
FailureBadgeDoesNotFit = does not fit
FailureBadgeRuntimeError = runtime error
FailureBadgeSkippedAsError = skipped as error
FailureBadgeAborted = aborted
FailureBadgeEndlessLoop = endless loop
FailureBadgeOutOfMemory = out of memory
FailureBadgeNotDate = not a date
FailureBadgeNotTime = not a time
FailureBadgeNotAlpha = not in ALPHA format

## The sentence of a failure. $cause is a clause.

# $cause (Message)
FieldCannotHoldValue = { $cause }, so { $field } cannot hold it.

# A cause.
# $value (Quoted)
ValueWasUnreadable = { $value } could not be read when it was loaded

# $cause (Message)
FormulaFailed = In the formula, { $cause }.
