### Faults of rows, and what a change did to an active table.

FaultLabelHeld = held

FaultLabelCorrected = corrected

RowIsCorrected = Corrected. The error DTP will try it again.

# $rows (Count)
KeysNew =
    { $rows ->
        [one] { $rows } new row
       *[other] { $rows } new rows
    }

# $rows (Count)
KeysChanged =
    { $rows ->
        [one] { $rows } changed row
       *[other] { $rows } changed rows
    }

# $rows (Count)
KeysRemoved =
    { $rows ->
        [one] { $rows } removed row
       *[other] { $rows } removed rows
    }

# $rows (Count)
KeysUnchanged =
    { $rows ->
        [one] { $rows } unchanged row
       *[other] { $rows } unchanged rows
    }

# What a change did, in place of a list such as: 2 new rows and 1 changed row
KeysNone = no change

# $counts (List)
KeysListed = { $counts }

ActiveSumOverflows = The sum of { $field } for { $key } is too large for { $kind }.
