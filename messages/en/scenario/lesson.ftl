### Mistakes in a lesson.

## What other messages call its tables.

TheLesson = the lesson
ThePrediction = the prediction
AnyLessonButton = a button
AnyLessonGoal = a goal
AnyWrongAnswer = a wrong answer

## The mistakes. $table is from the group above.

# $table (Message)
LessonTextIsEmpty = { $table } has an empty `{ $key }`
LessonTextIsEmptyHint = Fill it in.
# $table (Message)
LessonTextIsEmptyInForm =
    { $key ->
        [question] { $table } has no question
        [answer] { $table } has no answer
       *[text] { $table } has no text
    }
# $most (Count)
LessonListIsTooLong = `{ $key }` has more than { $most } items
LessonListIsTooLongHint = Split it.
PredictionNeedsChoices = a prediction needs two choices or more
PredictionNeedsChoicesHint = Add some.
# $answer (Quoted)
PredictionAnswerIsNoChoice = the answer { $answer } is none of the choices
PredictionAnswerIsNoChoiceHint = Write it as it stands there.
# $name (Quoted)
PageHasNoControl = the page has no control { $name }
LessonNeedsGoal = a lesson needs a goal
LessonNeedsGoalHint = Add one.
