### How arguments are worded.

InQuotationMarks = “{ $value }”

# $first is all items but the last, with commas between them.
ListWithAnd = { $first } and { $last }
ListWithOr = { $first } or { $last }

# The last item of a list that is too long to show.
# $more (Count)
ListRest = { $more } more
