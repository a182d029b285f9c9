### What a session says of the page's commands.

# The label of a progress bar. $step (Number), $steps (Number)
SeekingStep = Step { $step } of { $steps }
NothingHasChanged = Nothing has changed.
NoSuchStepToRewrite = There is no such step.

## An edit that takes away what other steps need.

# $steps (Count)
EditAffectsSteps =
    { $steps ->
        [one] This affects another step.
       *[other] This affects other steps.
    }
NothingHasChangedYet = Nothing has changed yet.
# $steps (Count)
GoAheadAndKeepSteps =
    { $steps ->
        [one] Go ahead, keep that step
       *[other] Go ahead, keep those steps
    }
# $steps (Count)
GoAheadAndTakeStepsOut =
    { $steps ->
        [one] Go ahead, take that step out
       *[other] Go ahead, take those steps out
    }
DecisionOutdated = The scenario has changed since that was asked.
DecisionOutdatedHint = Make the edit again.

## The names under which earlier texts of a scenario are kept.

# $step (Number)
VariantBeforeAct = Before you acted at step { $step }
VariantBeforeText = Before the text was applied
VariantBeforeWhatIf = Before the what-if
VariantBeforeLesson = Before it became a lesson
VariantBeforeLessonEdit = Before the lesson was edited
VariantAsLesson = As a lesson
VariantInPlaceOf = In place of “{ $variant }”
