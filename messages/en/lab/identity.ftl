### An edit of the scenario is checked for what it does to the steps that come later.

ReviewProgress = Checking later steps

## The name of a step that the edit affects. $step is such as "Delete request 3".

# $verb (Message)
AffectedStepTitle = { $verb } { $subject }
# $step (Message)
AffectedStepInSolution = { $step }, in the lesson's solution
# $step (Message), $answer (Quoted)
AffectedStepInWrongAnswer = { $step }, in the wrong answer { $answer }
# $button (Quoted)
AffectedButton = The lesson's button { $button }
# $goal (Quoted)
AffectedGoal = The lesson's goal { $goal }

## Why the step is affected. "It" is the step.

# $request (Number)
StepLosesRequest = It needs request { $request } of { $object }, which would not be made before it.
# $request (Number)
StepRequestRegrouped =
    It needs request { $request } of { $object }, whose rows would be divided among requests in
    another way.
StepGainsRequest = So far there is no request { $name }, and it would act on one.
StepLosesRow =
    It needs the row `{ $row }`, which would be gone, changed, or no longer told apart from an equal
    row.
StepRecordsShift = It selects rows by their record numbers, which may come to mean other rows.
# $fields (List)
StepOverwritesChange = It sets { $fields } in the same row, and would overwrite your change.
StepWouldBeRefused = It would be refused.
# $problem (Message)
StepWouldBeUnsound = It could no longer be taken: { $problem }.
StepCannotBeChecked =
    It names a request by its position, which cannot be checked while a file cannot be read.
StepIsLeftOut = It is left out.
