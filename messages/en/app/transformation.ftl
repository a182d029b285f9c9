### The dialog in which a transformation is edited and tried on a row.

## The two lists of fields, with the lines between them.

TransformationRuleFor = Rule for { $field }
TransformationValueToTry = Value of { $field } to try
# $row (Count), $rows (Count)
TransformationRowOf = row { $row } of { $rows }
TransformationPreviousRow = Try the row before
TransformationNextRow = Try the next row
TransformationTypeValues = type values to try
TransformationGroupResult = what this group makes
TransformationRowResult = what it becomes

## The form for a rule.

TransformationRuleType = Rule type
TransformationFunctions = Functions
