### Loads into the PSA.

# $limit (Count)
LoadHasTooManyRows = it has more than { $limit } rows

LoadHasTooManyRowsHint = Split it.

# $rows (Count)
LoadProgress =
    { $origin ->
        [scenario] Reading the scenario: { $rows } rows
        [generator] Reading the generator: { $rows } rows
        [setup] Reading the setup tables: { $rows } rows
        [table] Reading the table { $name }: { $rows } rows
        [queue] Reading the delta queue: { $rows } rows
        [repeat] Reading the delta queue (which repeats the red request { $name }): { $rows } rows
       *[file] Reading { $name }: { $rows } rows
    }

# $rows (Count)
LoadReads =
    { $origin ->
        [scenario]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from the scenario.
               *[other] An InfoPackage reads { $rows } rows from the scenario.
            }
        [generator]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from the generator.
               *[other] An InfoPackage reads { $rows } rows from the generator.
            }
        [setup]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from the setup tables.
               *[other] An InfoPackage reads { $rows } rows from the setup tables.
            }
        [table]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from the table { $name }.
               *[other] An InfoPackage reads { $rows } rows from the table { $name }.
            }
        [queue]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from the delta queue.
               *[other] An InfoPackage reads { $rows } rows from the delta queue.
            }
        [repeat]
            { $rows ->
                [one]
                    An InfoPackage reads { $rows } row from the delta queue (which repeats the red
                    request { $name }).
               *[other]
                    An InfoPackage reads { $rows } rows from the delta queue (which repeats the red
                    request { $name }).
            }
       *[file]
            { $rows ->
                [one] An InfoPackage reads { $rows } row from { $name }.
               *[other] An InfoPackage reads { $rows } rows from { $name }.
            }
    }

# $rows (Count), $request (Number)
PsaKeepsRows =
    { $rows ->
        [one] The PSA of { $source } keeps { $rows } row as request { $request }.
       *[other] The PSA of { $source } keeps { $rows } rows as request { $request }.
    }

# $request (Number), $values (Count)
LoadHasBadValues =
    { $values ->
        [one] Request { $request } is red: the fields of { $source } cannot hold { $values } value.
       *[other]
            Request { $request } is red: the fields of { $source } cannot hold { $values } values.
    }

LoadWiderType = { $field } as { $kind }

# $unlisted (Count)
LoadMoreBadValues = { $unlisted } more are marked in the PSA.

# $types (List)
LoadNeedsWiderTypes = To make room, define { $types }.
