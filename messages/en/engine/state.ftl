FaultLabelHeld = held
FaultLabelCorrected = corrected
RowIsCorrected = Corrected. The error DTP will try it again.
TotalTitleSum = Total
TotalTitleMinimum = Minimum
TotalTitleMaximum = Maximum
# $value (Figure)
TotalWithoutUnit = { $field } { $value }
# $value (Figure)
TotalWithUnit = { $field } { $value } { $unit }
# $tables (List)
OwnerHasTables = { $owner } has { $tables }.
