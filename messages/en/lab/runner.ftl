### A step that cannot be taken.

# The sentence that says why follows it.
StepWasRefused = Refused.
# $cause (Message)
StepCannotBeTaken = This step cannot be taken: { $cause }.
# $cause (Message)
StepFileUnreadable = { $file } cannot be read: { $cause }
# $cause (Message)
StepFileUnreadableInForm = the file { $file } cannot be read: { $cause }
# $cause (Message)
StepDataUnreadable = the data cannot be read: { $cause }

## Rows that are typed or pasted into a form.

# What a problem calls the step that has the rows.
TypedRowsStep = the step
# $cause (Message)
TypedRowsUnreadable = The rows cannot be read: { $cause }.
# A cause for TypedRowsUnreadable. $row (Quoted)
RowAbovePastedHeader = { $row } stands above a pasted header
RowAbovePastedHeaderHint = Remove that line or the header, or send the rows in two steps.
