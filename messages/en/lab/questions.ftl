### Why a question of the page has no answer, and what goes on meanwhile.

# $request (Number)
NoSuchRequestAtThisStep = At this step there is no request { $request }.
NoSuchNameAtThisStep = At this step there is no { $name }.
NoSuchStepAtThisStep = At this step there is no such step.
WorkWasCancelled = It was cancelled.

NotASettingForAFile = That is no setting for a file.
# $cause (Message)
ChosenFileUnreadable = The file cannot be read: { $cause }.
# The label of a progress bar.
LookingThroughFile = Looking through the file

RemovalPlanOutdated = The scenario has changed since this list was made.
RemovalPlanOutdatedHint = Look at it again.
