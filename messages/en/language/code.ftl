### Problems that formulas and ABAP share. A problem is a clause within another sentence, and its
### hint is one or more whole sentences.

# $bytes (Count)
CodeTooLong = the text is longer than { $bytes } bytes
CodeShortenIt = Shorten it.

CodeDidYouMean = Did you mean { $name }?

## The parser finds something other than it needs. $expected is one of the terms below.

# $expected (Message), $found (Quoted)
CodeExpectedButFound = expected { $expected } but found { $found }

# $expected (Message)
FormulaEndsEarly = expected { $expected } but found the end

# $expected (Message)
AbapStatementEndsEarly = expected { $expected } but found the end of the statement

# $word (Quoted)
ExpectedWord = { $word }
# $words (Alternatives)
ExpectedOneOf = { $words }
ExpectedParameter = the parameter { $name }
ExpectedCommaOrBracket = “,” or “)”
ExpectedValue = a value
ExpectedOperator = an operator
ExpectedComparison = a comparison
ExpectedName = a name
ExpectedVariable = a variable
ExpectedComponent = a component
ExpectedType = a type
ExpectedTable = a table
ExpectedColumn = a column
ExpectedOffsetOrLength = an offset or length
ExpectedExceptionClass = an exception class
ExpectedSetting = a setting
