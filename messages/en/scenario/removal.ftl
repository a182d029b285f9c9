### What the removal of a definition takes along. $owner is a definition that stays.

# A step in a list. $step (Number), $verb (Message)
StepMention = { $step }. { $verb } { $subject }

RemovalLosesKeyField =
    { $field } is a key field of { $owner }. Rows that differ only in { $field } will have the same
    key, and can overwrite each other.
RemovalLosesField = { $owner } loses the field { $field }.
RemovalLosesRule = { $owner } loses the rule for { $field }.
RemovalLosesFilter =
    { $owner } loses its filter on { $field }, and will bring the rows that it kept out.
RemovalLosesTransformation =
    { $owner } loses the rules and routines of { $name }, and will assign fields of the same name
    directly.
RemovalLosesStore = { $owner } loses its part { $store }.
RemovalLosesJoin = { $owner } loses its join with { $store }.
RemovalLosesJoinCondition =
    { $owner } will not join on { $field }, so more rows can match each other.
RemovalLosesProcess = { $owner } loses the process `{ $verb } { $subject }`.
RemovalLosesEntry = { $owner } loses { $name } from its setting `{ $setting }`.

## Why a definition cannot be removed.

# $problem (Message)
RemovalBreaksDefinition =
    { $name } cannot be removed, because { $owner } would be left with a fault: { $problem }
RemovalBreaksDefinitionHint = Change { $owner } from the start, or remove it first.
# $problem (Message)
RemovalBreaksScenario = { $name } cannot be removed, because then { $problem }
RemovalBreaksScenarioHint = Change or remove that first.
