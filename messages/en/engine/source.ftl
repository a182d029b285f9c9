### The source system.

NobodyHasSubscribed =
    Nobody has subscribed to { $name } yet, so no delta is kept. The first delta DTP reads the table
    as it stands.

# $rows (Count)
TriggerLogsKeys =
    { $rows ->
        [one] A trigger logs { $rows } key. The rows are read only when a delta asks.
       *[other] A trigger logs { $rows } keys. The rows are read only when a delta asks.
    }

ExtractorSendsNothing =
    { $name } sends nothing by itself. Its extractor looks for changed rows when a delta asks.

# $rows (Count)
QueueGainsRows =
    { $rows ->
        [one] The delta queue of { $name } gains { $rows } row.
       *[other] The delta queue of { $name } gains { $rows } rows.
    }

# $rows (Count)
RowsWaitForCollectiveJob =
    { $rows ->
        [one] { $name } keeps { $rows } row for its collective job.
       *[other] { $name } keeps { $rows } rows for its collective job.
    }

DeltaMissesDeletion =
    The delta process of { $name } has no image for a deletion, so BW will never hear of it.

# $changes (Message)
GeneratorPosts = The generator posts to { $table }: { $changes }.

# $row (Count)
PostingProgress = Posting row { $row }

# $postings (Count), $changes (Message)
GeneratorMakesPostings =
    { $postings ->
        [one] The generator makes { $postings } posting in { $table }: { $changes }.
       *[other] The generator makes { $postings } postings in { $table }: { $changes }.
    }

NoCollectiveJob = { $name } has no collective job.

NoCollectiveJobHint = Only the update modes queued and unserialized have one.

# $postings (Count), $rows (Count)
CollectiveJobMoves =
    { $postings ->
        [one]
            { $rows ->
                [one]
                    The collective job moves { $postings } posting into the delta queue of
                    { $name }: { $rows } row.
               *[other]
                    The collective job moves { $postings } posting into the delta queue of
                    { $name }: { $rows } rows.
            }
       *[other]
            { $rows ->
                [one]
                    The collective job moves { $postings } postings into the delta queue of
                    { $name }: { $rows } row.
               *[other]
                    The collective job moves { $postings } postings into the delta queue of
                    { $name }: { $rows } rows.
            }
    }

UnserializedKeepsNoOrder =
    Unserialized V3 keeps no order. Here the newest comes first, so a target that overwrites ends
    with the oldest.

NoSetupTables = { $name } has no setup tables.

NoSetupTablesHint = Give it `setup_tables = true`.

SetupTablesAreEmptied = The setup tables of { $name } are emptied.

# $rows (Count)
SetupRunCopies =
    { $rows ->
        [one] The setup run copies { $rows } row from { $table } into the setup tables.
       *[other] The setup run copies { $rows } rows from { $table } into the setup tables.
    }

# $before (Count)
SetupTablesHadRows =
    { $before ->
        [one]
            They had { $before } row already, and an init will deliver both. Delete them before
            filling them.
       *[other]
            They had { $before } rows already, and an init will deliver both. Delete them before
            filling them.
    }

# $rows (Count)
QueueIsCleanedUp =
    { $rows ->
        [one]
            Clean-up removes { $rows } row from the delta queue of { $name }: those that every
            subscriber confirmed at least { $retention } ago.
       *[other]
            Clean-up removes { $rows } rows from the delta queue of { $name }: those that every
            subscriber confirmed at least { $retention } ago.
    }

CleanedDeltasCannotRepeat = Their deltas can no longer be repeated.

RemovedKeyIsMissing = { $name } has no { $key }.

RemovedKeyIsMissingHint = Nothing is removed. Check the key.

# $changes (Message)
SourceSystemPosts = The source system posts to { $name }: { $changes }.

DefineSourceTableHint = Define a `source_table`.

# $tables (List)
PostToTablesHint = Post to { $tables }.

# $kind (Message)
PostingNeedsSourceTable = { $name } is { $kind }, and postings are made in the source system.
