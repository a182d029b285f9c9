### The buttons under a refusal. An ellipsis says that a dialog follows.

# $request (Number)
OfferDeleteRequest = Delete request { $request } from { $object }…
# $request (Number)
OfferSetGreen = Set request { $request } green
OfferActivate = Activate { $object }
OfferUnschedule = Unschedule { $chain }
OfferRun = Run { $dtp }
OfferEmpty = Empty { $object }…
OfferDeleteRows = Delete rows from { $object }…
OfferSystemSettings = System settings…
# Modify is a call of the direct-update API.
OfferSendAsModify = Send it as Modify
OfferSettings = Settings of { $name }…

## A file whose values do not fit the fields, or that can be read in several ways.

FileNeedsMoreRoom = This file needs more room.
# $types (List) has a WidenedField for each field.
FileNeedsMoreRoomHint = Widening defines { $types } from the start.
# An item of a list, such as "NAME as CHAR(40)".
WidenedField = { $field } as { $kind }
WidenAndLoadAgain = Widen and load again
WhichReadingIsRight = Which is right?
