## The buttons that run a process chain

# For a screen reader. $action (Message) is the button's label.
ChainButtonLabel = { $action } { $chain }
ChainButtonStart = Start
ChainButtonStartHelp = Run it once, to its end
ChainButtonSchedule = Schedule
ChainButtonScheduleHelp = Let it start by itself as time passes
ChainButtonUnschedule = Unschedule
ChainButtonRepair = Repair
ChainButtonRepairHelp = Run the failed steps again. A DTP keeps its request
ChainButtonRepeat = Repeat
ChainButtonRepeatHelp = Run the failed steps again. A DTP makes a new request

## The Chains tab

ChainsPanelNewChain = New chain…
ChainsPanelWait = Let time pass…
ChainsPanelInjectFailure = Inject a failure…
ChainsPanelEdit = Edit…
# $manner (Message) says how the chain runs, as in "every 5m".
ChainsPanelScheduled = { $manner }, scheduled
ChainsPanelEmpty =
    A process chain runs loads, DTPs and activations by itself. This scenario has none yet.

ChainGraphLabel = Graph of { $chain }

ChainLogLabel = Chain log
ChainLogColumnRun = Run
ChainLogColumnStarted = Started
ChainLogColumnStatus = Status
# $number (Number)
ChainLogRun = Run { $number }
# $number (Number)
ChainLogRunTakes = Run { $number } takes { $time }.
ChainLogLegend = Dark bars are packages, a lane for each process. Times are a model, not BW's.

## The charts of how fresh a DTP keeps its target

StreamLabel = Freshness of { $target }
# Follows the target's name in a heading.
StreamByDtp = , by { $dtp }
StreamLatencyTitle = From posting to reporting
# $time (Message)
StreamLatencyPeak = up to { $time }
StreamLatencyUnknown = nothing yet
StreamBacklogTitle = Backlog
# $postings (Count)
StreamBacklogPeak =
    { $postings ->
        [one] up to { $postings } posting
       *[other] up to { $postings } postings
    }
StreamRequestsTitle = Requests
# $requests (Count), $empty (Count)
StreamRequestCounts = { $requests }, { $empty } empty

## The editor

ChainEditorAddProcess = Add a process
# $number (Number)
ChainEditorUp = Move process { $number } up
# $number (Number)
ChainEditorDown = Move process { $number } down
# $number (Number)
ChainEditorInsert = Insert a process before process { $number }
# $number (Number)
ChainEditorRemove = Remove process { $number }

# $processes (Count)
ChainRemovalCutsOff =
    { $processes ->
        [one] This process would have no occasion left to run:
       *[other] These processes would have no occasion left to run:
    }
# $work (Message)
ChainRemovalNamedProcess = { $work } ({ $name })
# $processes (Count)
ChainRemovalAccept =
    { $processes ->
        [one] Remove it too
       *[other] Remove them too
    }
# $condition (Number)
ChainRemovalKeepBranch = Keep the branch of condition { $condition }
ChainRemovalKeepElse = Keep the “else” branch
ChainRemovalCancel = Cancel

# Above the list of what a process can do.
ProcessFormKind = Does
# $number (Number)
ProcessFormKindLabel = Process { $number }
ProcessFormName = Name
# $number (Number)
ProcessFormNameLabel = Name of process { $number }
ProcessFormNameRefused = Choose a name of its own, other than “start” and without a colon.
ProcessFormConditions = Conditions. The first that holds picks the branch.
# $number (Number)
ProcessFormCondition = Condition { $number }
# $number (Number)
ProcessFormRemove = Remove condition { $number }
ProcessFormAddCondition = Add a condition
ProcessFormDetails = Links and options
ProcessFormLinks = Starts when
# $events (Message) is one of the clauses below.
ProcessFormTrigger = Starts when { $events }

## Clauses that follow "Starts when"

ProcessLinkStart = the chain starts
ProcessLinkSuccess = { $process } succeeds
ProcessLinkError = { $process } fails
ProcessLinkAlways = { $process } ends either way
# $condition (Number)
ProcessLinkCondition = condition { $condition } of { $process } holds
ProcessLinkElse = no condition of { $process } holds
# $first (Message), $next (Message)
ProcessLinksBoth = { $first } and { $next }
# $first (Message), $next (Message)
ProcessLinksEither = { $first } or { $next }
