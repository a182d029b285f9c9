### A lesson's goals, and the check of a lesson.

GoalAwaitsSituation = The situation is not set up yet. Step on.
# The goal names something that a learner has yet to make. $cause (Message)
GoalCannotBeJudged = So far { $cause }.

NotALesson = this scenario is no lesson
NotALessonHint = Add a [lesson] with a goal.
# $goal (Quoted)
GoalHoldsAtStart = The goal { $goal } holds before the learner acts.
# $goal (Quoted)
SolutionMissesGoal = The solution misses the goal { $goal }.
# $step (Number)
SolutionStepFails = Step { $step } of the solution fails.
# $step (Number)
SituationStepFails = Step { $step } fails.
# $name (Quoted)
WrongAnswerMeetsGoals = The wrong answer { $name } meets every goal.
# $label (Message)
SolutionNeedsControl =
    The solution needs the control “{ $label }” (`{ $name }`), which the lesson hides.
# $label (Message)
SolutionNeedsControlInForm = The solution needs the control “{ $label }”, which the lesson hides.
# $controls (Count)
ShowHiddenControls =
    { $controls ->
        [one] Show that control
       *[other] Show those controls
    }

## Goals that are offered to an author. A table is the subject, as "The change log of ORDERS".

# $total (Figure)
GoalOfTotal = A report on { $provider } totals { $total } in { $field }
# $table (Message), $rows (Count)
GoalOfRowCount =
    { $rows ->
        [0] { $table } is empty
        [one] { $table } has { $rows } row
       *[other] { $table } has { $rows } rows
    }
# $table (Message), $fields (List)
GoalOfRows = { $table } has the right { $fields }
