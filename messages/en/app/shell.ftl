### The frame around every view.

ProductName = Stagelab
WindowTitle = { $title } · Stagelab
NotAffiliatedWithSap = Stagelab is not affiliated with SAP.

EngineIsStarting = Starting the engine…
ExperimentOpens = Opening…
ExperimentHasNotOpened = The experiment has not opened.

## The header.

HeaderViews = Views
TabLearn = Learn
TabFlow = Flow
TabMonitor = Monitor
TabChains = Chains
TabQuery = Query
TabWhatIf = What if
TabText = Scenario text
# On a dot beside TabText.
HeaderHasDraft = It has changes that are not applied
HeaderUndo = Undo
HeaderRedo = Redo
HeaderOpen = Open
HeaderYourFile = Your file
HeaderPresent = Present
HeaderPresentPurpose = Large type, for a projector and a clicker
HeaderStopPresenting = Stop presenting
HeaderClickerKeys = Page Down or → goes on
HeaderEmbed = Embed
HeaderShare = Share
HeaderTheme = Switch between light and dark

SaveStatusSaved = Saved
SaveStatusPending = Saving…
SaveStatusOvertaken = Changed in another tab
SaveStatusFailed = Not saved

## The banners under the header.

CrashBanner =
    The engine has stopped, from a bug or a lack of memory. Your scenario and files are safe.
CrashBannerRestart = Restart the engine
SaveFailedStorageIsFull =
    The browser's storage is full, so your latest changes last only as long as this tab.
SaveFailedStorageIsBlocked =
    The browser does not let this page store anything, so your latest changes last only as long as
    this tab.
SaveFailedBannerDetail = What was saved before is safe.
SaveFailedRetry = Try again
BannerDownload = Download…
AnnouncementDismiss = Dismiss
ReloadedWhileOpening =
    The page was reloaded before this experiment had opened, perhaps for lack of memory. Nothing is
    lost; it stands at its start.
EarlierExperimentsAreUnderOpen = Your earlier experiments are under Open.

## The sidebar.

SidebarLabel = Story
SidebarLesson = Lesson
# $number (Number), $lessons (Number)
SidebarPlaceInCourse = { $chapter } · { $number } of { $lessons }
# Above the title of the next step.
SidebarNext = Next
SidebarYourTurn = Your turn
SidebarYourTurnHint =
    Act on any object, and it joins the scenario. Click a row or a total to ask why.
SidebarCourse = New to BW? Take the course

# $step (Number), $steps (Number)
StoryStepOfSteps = Step { $step } of { $steps }
StoryStopOnBeat = Stop on this beat
StoryMonitorHasTheRest = The monitor has the rest.
StoryThisStep = This step
StoryEdit = Edit…
StoryEditThisStep = Edit this step
StoryMoveEarlier = Move earlier
StoryMoveLater = Move later
StoryTakeOut = Take it out
StoryAddCheck = Add a check…

## The controls at the bottom.

TransportControls = Controls
TransportReset = Reset
TransportBack = Back
TransportStep = Step
TransportPlay = Play
TransportPause = Pause
TransportEnd = Go to the end
TransportSpeed = Speed
SpeedFactor = { $factor }×
SpeedMax = Max
TransportLearnersTurn =
    Your turn. Act with the buttons on the cards, or go Back to see how it came to this.
TransportActToBegin = Nothing has happened yet. Act on an object to begin.
TransportStepToBegin = Nothing has happened yet. Press Step to begin.
# How many of a lesson's goals are met. $met (Count), $goals (Count)
TransportGoalsMet = { $met } of { $goals }

TimelineLabel = Timeline
# $step (Number), $title (Message)
TimelineStep = { $step }. { $title }
# $step (Number), $title (Message)
TimelineGreenStep = { $step }. { $title }: green
# $step (Number), $title (Message)
TimelineRedStep = { $step }. { $title }: red
# $step (Number), $title (Message)
TimelineRefusedStep = { $step }. { $title }: refused

ClockLabel = Simulated time
ClockStart = Start the clock
ClockStop = Stop the clock
ClockRate = Clock rate
# Simulated time for each real second. $seconds (Count)
ClockRateInSeconds = { $seconds } s/s
# $minutes (Count)
ClockRateInMinutes = { $minutes } min/s

## The embedded view.

EmbedLabel = Stagelab: { $title }
EmbedOpenInApp = Open in Stagelab
EmbedHasNoScenario = No scenario is given.
EmbedHasNoScenarioHint = Name its file, or write it inline.
EmbedUnknownObject = The scenario has no object { $name }.
EmbedUnknownObjectHint = Correct `objects`.

## The titles of dialogs.

# $request (Number)
RequestDialogTitle = Request { $request }
# $request (Number)
DeleteRequestDialogTitle = Delete request { $request }
EmptyDialogTitle = Empty { $name }
RefusalDialogTitle = That cannot be done
DecisionDialogTitle = This affects other steps
DecisionDialogHint = Nothing has changed yet. Close this to leave the scenario as it is.
