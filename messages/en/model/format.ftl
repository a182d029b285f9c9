### Reading a table key by key.
###
### A problem starts with a small letter and has no full stop. Its hint is a whole sentence.
### A message that starts with "Control" stands under a form's control, which it calls "this".

# $table (Message) is what the table is called, as in dtp.TO_ORDERS or "the rule for QTY".
TableIsNoTable = { $table } must be a table of keys
HintWriteTable = Write it as {"{"} key = value {"}"}.
# $table (Message)
TableHasNoKey = { $table } has no `{ $key }`
HintAddKey = Add `{ $key } = { $example }`.
ControlCannotBeEmpty = this cannot be left empty
# $table (Message)
TableNeedsText = { $table } needs text here
HintWriteText = Write one value, in double quotes.
# $table (Message), $key (Quoted)
TableHasUnknownKey = { $table } has an unknown key { $key }
HintKeysHere = The keys here are { $keys }.

KeyMustBeFlag = `{ $key }` must be true or false
HintWriteWithoutQuotes = Write it without quotes.
# $least (Number), $most (Count)
KeyMustBeNumber = `{ $key }` must be a whole number from { $least } to { $most }
# $least (Number), $most (Count)
ControlMustBeNumber = this must be a whole number from { $least } to { $most }
HintWriteWholeNumber = Write it without quotes or decimals.
# $text (Quoted)
NoLengthOfTime = { $text } is no length of time
HintWriteDuration = Write it as in "5m30s", with d, h, m, s and ms, up to 366d.
HintTypeDuration = Type it as in 5m30s, with d, h, m, s and ms, up to 366d.
# $value (Quoted)
KeyCannotBe = `{ $key }` cannot be { $value }
# $value (Quoted)
ControlCannotBe = this cannot be { $value }
HintUseOneOf = Use one of { $keywords }.
KeyListsNameTwice = `{ $key }` lists { $name } twice
HintRemoveOneOfThem = Remove one of them.

## Names that stand for nothing.

HintDidYouMeanName = Did you mean `{ $name }`?
HintDefineItFirst = Define it first.
# $names (List)
HintKnownNames = Known here: { $names }.
OwnerHasNoField = { $owner } has no field { $name }
# $name (Quoted)
ObjectHasNoSuchField = { $object } has no field { $name }
# $name (Quoted)
NameStandsForNothing =
    { $noun ->
        [field] there is no field { $name }
        [source-table] there is no source table { $name }
        [datasource] there is no DataSource { $name }
        [origin] there is no source table or DataSource { $name }
        [dtp-or-store] there is no DTP, or a store that is activated, { $name }
        [store] there is no store { $name }
        [dso] there is no DSO { $name }
        [dtp] there is no DTP { $name }
        [chain] there is no chain { $name }
        [process] there is no process { $name }
       *[object] there is no DataSource or store { $name }
    }
NameIsOfAnotherSection =
    { $noun ->
        [field] a field is needed here
        [source-table] a source table is needed here
        [datasource] a DataSource is needed here
        [origin] a source table or DataSource is needed here
        [dtp-or-store] a DTP, or a store that is activated, is needed here
        [store] a store is needed here
        [dso] a DSO is needed here
        [dtp] a DTP is needed here
        [chain] a chain is needed here
        [process] a process is needed here
       *[object] a DataSource or store is needed here
    }, and { $name } is defined under `{ $section }`

## A problem on one line of a terminal.

# $problem (Message), $hint (Message)
ProblemWithHint = { $problem }. { $hint }
# $line (Number), $problem (Message), $hint (Message)
ProblemOnLineWithHint = line { $line }: { $problem }. { $hint }

## What follows from the description of a key.

# The option of a choice that leaves the key out.
ChoiceOfNone = None
# The option of a choice that is yet to be made.
ChoiceNotYetMade = Choose…
# What a sentence calls a setting. $label (Message) is the label of its control.
SettingByLabel = the setting “{ $label }”
# A setting that a what-if can sweep. $label (Message) is the label of its control.
SweepOfSetting = { $label } of { $name }
SchemaTitle = Stagelab scenario
SchemaDescription = A model of SAP BW data staging, and the steps taken on it.

## The keys within a selection.

KeyRangeFrom = The lowest value.
KeyRangeTo = The highest value.
KeyExclusionNot = The values and ranges to leave out.
