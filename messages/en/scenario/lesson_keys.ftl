### What the keys of a scenario and of its lesson mean, for editors that read the JSON Schema.

LessonKeyStart = So many steps set the situation. The default is all.
LessonKeyControls = What the page shows. The default is everything.
LessonKeyHints = Markdown, shown one by one.
LessonKeySummary = Markdown, shown when all goals are met.
LessonKeyPredict = A question to answer before acting.
LessonKeyButtons = Prepared steps. Each has the keys of a step, and a text.
LessonKeyGoals = What the tables must hold.
LessonKeySolution = The steps that Show me plays.
LessonKeyWrongAnswers = Wrong answers, which must not meet all goals.
LessonKeyQuestion = What the learner predicts.
LessonKeyChoices = The answers to choose from.
LessonKeyAnswer = One of the choices.
LessonKeyBecause = Markdown, shown with the answer.
LessonKeyButtonText = The words on its button.
LessonKeyGoalText = What the learner is to reach.
LessonKeyWhy = Shown while it is not met.
LessonKeyOnce = It stays met once it has held.
LessonKeyWrongText = What it does.
LessonKeyWrongSteps = Its steps.
ScenarioKeyFormat = The version of the scenario format.
ScenarioKeyTitle = The scenario's title.
ScenarioKeyAbout = Markdown that introduces it.
ScenarioKeySteps = The steps, each with one verb.
ScenarioKeyLesson = Makes the scenario a lesson.
