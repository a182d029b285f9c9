### The page's engine and files.

EngineHasStopped = The engine has stopped.
EngineHasStoppedHint = Restart it, at the top of the page.
EngineCannotStart =
    The engine could not start. Open the page from a web server, in a current browser.
# It follows CrashBanner, so "it" is the engine.
EngineMessageLost = The browser did not pass a message on to the engine.
ExportWasInterrupted = It was cancelled, or the table has changed.
EngineDoesNotAnswer = It does not answer.
EngineReplyUnreadable = The page cannot read what its engine says.
# The label of a progress bar.
ExportIsBeingWritten = Writing { $table }

FileWasNotCopied =
    The browser could not keep a copy of { $name }, so leave the file as it is while you work.
ExperimentGoesOnAsCopy =
    Another tab has changed this experiment, so this tab goes on with a copy. Both are under Open.

## Something cannot be opened.

# $cause (Message)
CannotOpenLink = The link cannot be opened: { $cause }.
# $cause (Message)
CannotOpenSave = The saved experiment cannot be opened: { $cause }.
# $cause (Message)
CannotOpenScenario = The scenario { $address } cannot be opened: { $cause }.
# $cause (Message)
CannotOpenRule = The rule { $name } cannot be opened: { $cause }.
# $cause (Message)
CannotOpenLesson = The lesson { $name } cannot be opened: { $cause }.
# $cause (Message)
CannotOpenChosenFile = { $name } cannot be opened: { $cause }.

## The causes for those messages, in which "it" is what cannot be opened, and their hints.

BlobIsGone = the browser can no longer read it
ChooseFileAgain = Choose it again.
# $megabytes (Count)
ScenarioFileTooLong = it is longer than { $megabytes } MB
ScenarioFileTooLongHint = Load its rows from a `file`.
SaveIsGone = the browser's storage no longer has it, or does not answer
DamagedSaveHint = You can still download it, under Open.
SiteLacksFile = the site does not have it, or cannot be reached
SiteLacksFileHint = Check the link and the connection.
NoShippedScenario = there is none of that name
NotAnAddress = that is not an address
CheckTheLink = Check the link.
FetchServerUnreachable = its server cannot be reached, or does not share it with other sites
# $status (Number) is an HTTP status such as 404.
FetchServerRefuses = its server answers { $status }
FetchBrokeOff = the download broke off
FetchFailedHint = Check the link, or download the file and open that.
