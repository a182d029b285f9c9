## What the timeline calls a step with each verb.

VerbLoad = Load
VerbRun = Run
VerbActivate = Activate
VerbExpect = Check
VerbCorrect = Correct
VerbRunErrorDtp = Error DTP
VerbSetStatus = Set status
VerbChange = Change
VerbInsert = Insert
VerbUpdate = Update
VerbModify = Modify
VerbRead = Read
VerbDelete = Delete rows
VerbDeleteRequest = Delete request
VerbCompress = Compress
VerbEdit = Edit PSA
VerbEmpty = Empty
VerbCleanUp = Clean up
VerbQuery = Query
VerbCreateAdso = Create ADSO
VerbChangeRun = Change run
VerbPost = Post
VerbRemove = Remove
VerbGenerate = Generate
VerbCollect = Collect
VerbFillSetup = Fill setup
VerbDeleteSetup = Delete setup
VerbCleanQueue = Clean queue
VerbStart = Start
VerbSchedule = Schedule
VerbUnschedule = Unschedule
VerbRepairChain = Repair
VerbRepeatChain = Repeat
VerbFail = Inject failure
VerbWait = Wait

## The parts of the page that a lesson can show.

PageControlLoad = Load and edit rows
PageControlRun = Run a DTP
PageControlActivate = Activate
PageControlErrors = Work the error stack
PageControlSettings = DTP settings and rules
PageControlManage = The ⋯ menus
PageControlRequests = Delete or set requests
PageControlClock = Clock and chains
PageControlModel = Modelling
PageControlMonitor = Monitor
PageControlChains = Chain editor
PageControlQuery = Query
PageControlWhatIf = What if
PageControlText = Scenario text
