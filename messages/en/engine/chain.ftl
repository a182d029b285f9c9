### Process chains, daemons and simulated time.

# $limit (Count)
TooManyEvents = That would make more than { $limit } chain runs and postings.

WaitIsTooLongHint = Wait less long, or choose longer periods.

# $times (Count)
NextRunsFail =
    { $times ->
        [one] A technical failure lies in wait for the next run of { $subject }.
       *[other] A technical failure lies in wait for the next { $times } runs of { $subject }.
    }

# $times (Count)
NextActivationsFail =
    { $times ->
        [one] A technical failure lies in wait for the next activation of { $subject }.
       *[other]
            A technical failure lies in wait for the next { $times } activations of { $subject }.
    }

# $kind (Message)
RateNeedsSourceTable = { $name } is { $kind }, and only a source table gets postings over time.

RateNeedsSourceTableHint = Give a `count`.

GeneratorStops = The generator stops posting to { $name }.

GeneratorStarts = As time passes, the generator will post to { $name } every { $interval }.

ChainIsScheduledAlready = { $name } is scheduled already.

ChainIsScheduledPeriodically = { $name } is scheduled. It starts now, and then every { $period }.

ChainIsScheduledToWait = { $name } is scheduled, and waits to be started.

ChainIsScheduledWithoutInit =
    { $name } is scheduled, but no data is pushed until { $dtp } has subscribed by its first run.

ChainIsScheduledForPushes = { $name } is scheduled. It starts whenever its queue gets data.

ChainIsNotScheduled = { $name } is not scheduled.

ChainIsNotScheduledHint = There is nothing to do.

ChainIsUnscheduled = { $name } is no longer scheduled. A run that has begun will still end.

NoChainRunHasFailed = No run of { $name } has failed.

NoChainRunHasFailedHint = Start it.

SubChainHasFailed = The sub-chain has failed.

TooManyStepsWait = Too many steps are waiting already.

# $number (Number)
DecisionConditionHolds = Condition { $number } holds.

DecisionHasNoCondition = No condition holds.

ChainWouldStartItself = { $name } would start itself.

StepGivesUpWaiting = It waited { $duration } for another process to release its lock.

ChainSubjectIsGone = { $name } has no master data any more.

ChainSubjectIsGoneHint = Start the chain anew.

DaemonFindsNothing = The daemon finds nothing new in { $source }.

# $load (Number), $rows (Count)
DaemonLoads =
    { $rows ->
        [one]
            The daemon loads and activates at once. Its request { $load } has { $rows } row so far.
       *[other]
            The daemon loads and activates at once. Its request { $load } has { $rows } rows so far.
    }

# $number (Number), $cause (Message)
RemarkInDecision =
    { $chain }: SAP would not compile condition { $number } of a decision: { $cause }.

# $note (Message)
RemarkOfDtp = { $dtp }: { $note }

# $run (Number)
ChainRunEnds =
    { $status ->
        [red] Run { $run } of { $chain } ends red after { $duration }.
       *[green] Run { $run } of { $chain } ends green after { $duration }.
    }

# $postings (Count)
TimePassedPostings =
    { $postings ->
        [one] { $postings } posting
       *[other] { $postings } postings
    }

# $runs (Count)
TimePassedRuns =
    { $runs ->
        [one] { $runs } chain run
       *[other] { $runs } chain runs
    }

# $requests (Count)
TimePassedRequests =
    { $requests ->
        [one] { $requests } request
       *[other] { $requests } requests
    }

TimeHasPassed = It is now { $time }.

# $counts (List)
TimeHasPassedWithEvents = It is now { $time }, after { $counts }.

# $run (Number), $process (Message)
ChainStepHasFailed = In run { $run } of { $chain }, “{ $process } { $subject }” has failed.

ChainStepFails = { $chain }: a step fails.

# $sentence (Message)
ChainStepSays = { $chain }: { $sentence }

ClockProgress = It is { $time }

ChainsAreTooBusyHint =
    Unschedule the chains and stop the generators first, or choose longer periods.
