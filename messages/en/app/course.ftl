## The Learn tab

CourseTitle = Learn how BW stages data
# $lessons (Count)
CourseIntroduction =
    { $lessons } short lessons. Predict what will happen, try it yourself, and see why.
CourseStart = Start the first lesson
# $lesson (Number)
CourseContinue = Go on with lesson { $lesson }
CourseLessonBegun = begun
CourseLessonWatched = watched
CourseLessonSolved = solved
CourseGlossary = Glossary
CourseNotAffiliated = Stagelab is not affiliated with SAP.

CourseTeachTitle = Teach with it
CourseTeachIntroduction =
    Take some steps in an experiment, turn them into a lesson, and hand it out as a link. Present
    shows any scenario in large type, for a clicker.
CourseOpenExperiment = Open an experiment…
CourseMakeLesson = Make a lesson…
CourseAdaptLesson = Adapt the open lesson…
CourseRules = The engine's rules

LicensesTitle = Open-source licences
LicensesNotLoaded = The file licenses.txt could not be loaded from this site.

## The learner's progress

CourseProgressLabel = Lessons solved
# $solved (Count), $total (Count)
CourseSolvedCount = { $solved } of { $total } solved
CourseExportProgress = Export progress
CourseProgressFileName = stagelab progress
CourseImportProgress = Import
CourseForget = Forget…
CourseForgetWarning =
    This erases your progress in all lessons. Export it first if you may want it back.
CourseForgetConfirm = Forget it for good
CourseForgetCancel = Keep it
ProgressNotStored =
    The browser's storage is full or blocked, so your progress in the course is not kept.

## Why a file of progress cannot be imported, and what to do

ProgressWrongHeader = its first line is not { $header }
# $line (Number)
ProgressWrongLine = line { $line } is not a lesson with its standing
ProgressChooseExport = Choose a file that Export has written.
ProgressStorageRefuses = the browser's storage is full or blocked
ProgressAllowStorage = Let this site store data.

## A lesson at the side of the flow

LessonPanelLabel = Lesson
LessonPanelPredictionLabel = Your prediction
LessonPanelPredictFirst = First, predict
LessonPanelGuess = You predict { $guess }. Now find out.
LessonPanelGuessWasRight = You were right.
LessonPanelGuessWasWrong = You said “{ $guess }”.
LessonPanelGoals = Goals
LessonPanelMet = Met
LessonPanelNotMet = Not met
LessonPanelHint = Hint
LessonPanelShowMe = Show me
LessonPanelRestart = Start over
LessonPanelSolved = Solved
# In place of "Solved", after the learner has watched the solution.
LessonPanelWatched = That is one way
LessonPanelNextLesson = Next lesson
LessonPanelBackToCourse = Back to the course
LessonPanelAuthorNote = This is how learners see your lesson.
LessonPanelHandOut = Hand it out…
LessonPanelEdit = Edit the lesson…

## The form that makes a lesson

LessonFormNewTitle = Make a lesson
LessonFormNewSubmit = Make the lesson
LessonFormEditTitle = Edit the lesson
LessonFormEditSubmit = Apply
LessonFormDrop = Make it an experiment again
LessonFormTitle = Title
LessonFormTitleHelp = A question works well.
LessonFormTakeover = The learner takes over
# $step (Number)
LessonFormTakeoverHelp = From there to step { $step }, where you stand, is the solution.
LessonFormTakeoverAsBefore = As before, with the same solution
LessonFormTakeoverAtStart = At the very start
# $step (Number), $title (Message)
LessonFormTakeoverAfter = After step { $step }: { $title }
LessonFormAbout = The situation and the task
LessonFormAboutHelp = Markdown.
LessonFormGoals = Goals
LessonFormGoal = Goal
LessonFormGoalChecks = Checks { $table }
LessonFormGoalWhy = While it is not met, say
LessonFormGoalOnce = It need hold only once, on the way
LessonFormRemoveGoal = Remove this goal
LessonFormAddGoal = Add a goal
LessonFormAddGoalPrompt = Add a goal from the tables as they are now…
LessonFormControls = Controls to show
LessonFormPrediction = Prediction
LessonFormQuestion = Question
LessonFormQuestionHelp = Leave it and the choices blank for none.
LessonFormChoices = Choices
LessonFormOneToALine = One to a line.
LessonFormAnswer = The right answer
LessonFormAnswerHelp = It is revealed at the end.
LessonFormBecause = Because
LessonFormHelp = Help
LessonFormHints = Hints
LessonFormSummary = What to remember
LessonFormSummaryHelp = Shown when all goals are met.
