### Problems with a scenario's text, and with a saved experiment or a link.

ScenarioTooLong = the scenario is longer than 50 MB
ScenarioTooLongHint = Load its rows from a `file`.
# $error comes from the TOML library, in English.
ScenarioIsNotToml = this is not valid TOML: { $error }
ScenarioIsNotTomlHint =
    Text needs straight double quotes, and a backslash in it is written twice. Each key and table
    may stand once.

StepTextHasHeader = a step has only keys
StepTextHasHeaderHint =
    Leave the header out, and write a table as `where = {"{"} FIELD = "value" {"}"}`.
# $step (Number)
NoSuchStep = there is no step { $step }
NoSuchStepHint = Choose another.

## The two sides of a conflict between the scenario and a draft of its text.

DraftConflictScenario = the scenario
DraftConflictDraft = your draft

## Why a file or a link cannot be opened. "It" is the file or the link.

ExperimentIsDamaged = it is damaged or cut short
ExperimentIsDamagedHint = Get it again, whole.
ExperimentIsNewer = it has format { $version }, from a newer Stagelab
ExperimentIsNewerHint = Open it with that.
LinkUnpacksTooLarge = it unpacks to more than 10 MB
LinkUnpacksTooLargeHint = Ask for the experiment as a file.
