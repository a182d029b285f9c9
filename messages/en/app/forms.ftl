### The parts that all forms are made of.

## Plain inputs.

FormNothingToChoose = There is nothing to choose from.

## Controls.

# Shown in an empty box whose value counts as blank.
FormBlankPlaceholder = (blank)
# Beside the button "Choose a file".
FormDropFile = or drop one here
FormChooseFile = Choose a file

## The lines of a selection, such as a filter.

ConditionIs = is
ConditionIsNot = is not
ConditionIsBetween = is between
ConditionIsNotBetween = is not between
ConditionFromPlaceholder = from
ConditionToPlaceholder = to
ConditionField = Field
ConditionComparison = Comparison
ConditionValue = Value
ConditionUpperValue = Upper value
ConditionRemove = Remove this condition
ConditionAdd = Add a condition

## The lines of the fiscal year variants.

FiscalVariantAdd = Add a variant
FiscalVariantName = Name of the variant
FiscalVariantRemove = Remove this variant
# $month (Message)
FiscalVariantMonthsFrom = Months from { $month }
FiscalVariantListedPeriods = Periods of its own
# $count (Count)
FiscalVariantSpecialPeriods = Special periods: { $count }

## Problems in a form.

FormRemarksHeading = This runs here, but SAP would not compile it.
# The page gives these sentences a capital letter. $problem (Message)
FormProblem = { $problem }.
# $line (Number), $problem (Message)
FormProblemOnLine = Line { $line }: { $problem }.
# $place (Message), $problem (Message)
FormProblemAt = { $place }: { $problem }.
# $place (Message), $line (Number), $problem (Message)
FormProblemOnLineAt = { $place }, line { $line }: { $problem }.
