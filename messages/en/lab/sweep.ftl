### A sweep, which replays a scenario for each value of a setting.

# $most (Count)
SweepValueCountIsUnfit = A sweep takes 1 to { $most } values.
SweepValueCountIsUnfitHint = List the values to try.
