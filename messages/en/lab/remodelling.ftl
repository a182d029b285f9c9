### Changing a definition in its form, and adding one.

FormIsUnchanged = Nothing is changed in this form.
# $settings (List)
FormIsUnchangedHint = Earlier steps changed { $settings }.
ApplyEarlierChangesFromStart = Make those changes hold from the start
# The names under which the scenario is kept as it was before.
VariantBeforeChange = Before { $name } changed
VariantBeforeSystemChange = Before the system changed

# $steps (List) of step numbers.
ChangeReplacesSteps =
    { $steps_count ->
        [one] This replaces what step { $steps } sets.
       *[other] This replaces what steps { $steps } set.
    }
# $step (Number)
ChangeHoldsUntilStep = This holds until step { $step } changes it again.

NewDefinitionNeedsName = It needs a name.
NewDefinitionNeedsNameHint = Use letters, digits, _, - and /.
NewDefinitionNameIsTaken = The name { $name } is taken.
# $step (Number)
NewDefinitionNameIsTakenLater = The name { $name } is taken by what step { $step } adds.
NewDefinitionNameIsTakenHint = Choose another.
UseFreeName = Name it { $name }
