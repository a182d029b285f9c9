### The dialogs that add and change a definition of the model.

## Adding a definition.

CreationAddField = Add the field { $name }
CreationName = Name
CreationAdd = Add
# Above the kind of the new definition, such as "DSO".
CreationEyebrow = New

## Changing a definition.

SettingsTitle = Settings
SettingsTitleOf = Settings of { $name }
SettingsFromStart = From the start
SettingsFromStartEffect = A what-if: everything runs again.
SettingsFromNowOn = From now on
SettingsFromNowOnEffect = Earlier requests stay as they ran, as in a real system.
SettingsApplyFromStart = Apply from the start
SettingsApplyFromNowOn = Apply from now on
