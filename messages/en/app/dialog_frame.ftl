### What all dialogs share, and the small dialogs that edit the scenario itself.

DialogClose = Close
DialogAnswerQuestionFirst = Answer the question above first.

DiscardLabel = Unapplied changes
DiscardQuestion = Discard your changes?
DiscardExplanation = They have not been applied.
DiscardConfirm = Discard
DiscardCancel = Keep editing

## Deleting a request, or emptying a store.

DeletionDialogConfirm = Delete
DeletionDialogRefused = BW refuses this deletion.
DeletionDialogStillRefused = That worked. Something else stands in the way too.
DeletionDialogNothingLeft = Nothing of it is left to delete.

## Removing a definition from the model. "It" is that definition.

RemovalDialogOpen = Remove from the model…
RemovalDialogTitle = Remove { $name }
RemovalDialogConfirm = Remove
RemovalDialogWorking = Working out what goes with it…
RemovalDialogCanBeUndone = The scenario runs again without it. Undo brings it back.
RemovalDialogNoDependents = Nothing else depends on it.
RemovalDialogDefinitions = Goes with it
RemovalDialogChanges = Changes to what stays
# $steps (Count)
RemovalDialogLostSteps =
    { $steps ->
        [one] The scenario loses { $steps } step
       *[other] The scenario loses { $steps } steps
    }
RemovalDialogNarrowedSteps = Steps that lose a column or a value
RemovalDialogLesson = The lesson loses the goals, buttons and steps that name it.
# $step is a number with a caption. The reason follows.
# $step (Message)
RemovalDialogStepStays = Step { $step } stays.

## Renaming.

RenameDialogOpen = Rename…
RenameDialogTitle = Rename { $name }
RenameDialogConfirm = Rename
RenameDialogNewName = New name
RenameDialogReach = Every definition, step and routine that names it follows.

## The scenario's heading.

HeadingDialogTitle = Title and text
HeadingDialogTitleField = Title
HeadingDialogAboutField = About
HeadingDialogAboutHelp = Markdown.
HeadingDialogConfirm = Apply

## Adding a check.

CheckDialogTitle = Add a check
CheckDialogPurpose = A check is a step that fails once a change to the scenario makes it untrue.

## The manual's rules.

RulebookOpen = The rules behind this
RulebookTitle = Rules
RulebookFetching = Fetching them…
# $cause (Message)
RulebookUnreadable = The page of rules cannot be opened: { $cause }.
