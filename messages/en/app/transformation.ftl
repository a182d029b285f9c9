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

## The frame, the tabs and the rule groups.

TransformationTitle = { $source } to { $target }
TransformationEyebrow = Transformation
TransformationRulesTab = Rules
TransformationStandardGroup = Standard group
# $group (Number)
TransformationGroup = Group { $group }
TransformationAddGroup = Add a rule group
TransformationRemoveGroup = Remove this group
TransformationSeePackages = See the latest packages, stage by stage

# The heading of what is left of the row after all rule groups and routines.
# $rows (Count)
TransformationWrittenRows =
    { $rows ->
        [one] In the end, { $target } gets { $rows } row
       *[other] In the end, { $target } gets { $rows } rows
    }

## Where a problem lies that the open editor does not show.

TransformationInRule = In the rule for { $field }
# $group (Number)
TransformationInRuleOfGroup = In the rule for { $field } in group { $group }
TransformationInStartRoutine = In the start routine
TransformationInEndRoutine = In the end routine
TransformationInExpertRoutine = In the expert routine
TransformationInGlobalPart = In the global part
