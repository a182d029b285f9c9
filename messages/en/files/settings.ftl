### The keys of a `load` step that say how to read its file.

FileSeparatorHint = Give one character, such as ";" or "\t", or "fixed".
FileDateFormatHint = Write "DD.MM.YYYY", "MM/DD/YYYY" or the like.
FileSettingChoices = Write "{ $first }" or "{ $second }".
FileHasNoSuchSetting = A file has no setting `{ $setting }`.

# The way out of a file that can be read in more than one way.
# $readings (Alternatives) are each a FileReading.
FileReadingsHint = Set { $readings }.

# $meaning (Message) says how the file is read under that setting.
FileReading = `{ $setting }` ({ $meaning })
