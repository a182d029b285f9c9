### Problems in a formula, and remarks on it. Each is a clause within another sentence, and its hint
### is one or more whole sentences.

FormulaExample = A formula looks like IF(QTY > 0, LEFT(4, MATNR), 'NONE').

FormulaConditionNotTruth = a condition must be true or false, not a number or a text
FormulaConditionNotTruthHint = Compare it, as in QTY <> 0, or use IS_INITIAL.

# $levels (Count), $operators (Count)
FormulaTooInvolved = the formula has more than { $levels } levels or { $operators } operators
FormulaTooInvolvedHint = Use a routine, or read the values from master data.

FormulaNumberHint = Write up to 31 digits, as in 12.5.

FormulaQuoteUnclosed = the text has no closing quote
FormulaQuoteUnclosedHint = End it with '. A quote within it is ''.

# $name (Quoted)
FormulaFieldUnknown = there is no source field { $name }
FormulaFieldUnknownHint = Name a source field, or put a text in single quotes.

FormulaFunctionUnsupported = BW's function { $name } is not supported
FormulaFunctionUnsupportedHint = The manual lists the functions that Stagelab has.

# $name (Quoted)
FormulaFunctionUnknown = there is no function { $name }
FormulaFunctionUnknownHint = The manual lists the functions.

# “separator” and “pattern” are the names of the parameters in the signatures.
FormulaLacksSeparator = { $function } needs the argument separator
FormulaLacksPattern = { $function } needs the argument pattern

# $given (Count)
FormulaArgumentCount =
    { $given ->
        [one] { $name } cannot take { $given } argument
       *[other] { $name } cannot take { $given } arguments
    }

FormulaCountComesFirst = { $name } takes the count first

# The hint for a wrong call.
# $signature (Message)
FormulaFunctionUsage = Write { $signature }.

FormulaTrimPatternHint = Give one character, \s, \d or a class such as [0-9 ].
