### What a kind of object is, as headings with their answers.

FactWhatItIs = What it is
FactIsSourceTable = A table in the source system. BW reads it only through a DataSource.

## A DataSource with an extractor

FactSourceTable = Source table

FactInitReads = An init or full load reads
FactInitReadsSetupTables = The setup tables, which must be filled first.
FactInitReadsTable = The table as it stands.

FactDeltaDelivers = A delta delivers
FactDeltaDeliversAbr =
    N for a new row, X and blank for a change, R for a deletion. Any target can take these.
FactDeltaDeliversAim =
    The new state of a row, and nothing for a deletion. The target must overwrite.
FactDeltaDeliversAimd = The new state of a row, or D for a deletion. The target must overwrite.
FactDeltaDeliversAdd = The differences of the key figures. The target must add.
FactDeltaDeliversNothing = Nothing. It is loaded in full.
FactDeltaDeliversSlt = The current row of each changed key, or D. The target must overwrite.

## A store

FactTables = Tables
# $tables (List)
FactTablesAre = The { $tables }.

FactReportingReads = Reporting reads
FactReportingReadsNothing = Nothing. A DTP must move the rows into a store first.
FactReportingReadsGreenRequests = The requests before the first that is not green.
FactReportingReadsActiveTable = The active table.
FactReportingReadsBothTables = Both tables together, up to the first request that is not green.
FactReportingReadsTexts = The texts, at once.
FactReportingReadsActiveVersion =
    The active version. A new key is there at once, a change after the change run.

FactExtractionReads = Extraction reads
FactExtractionReadsPsa = The PSA, by whole requests.
FactExtractionReadsOneTable = Its one table, by whole requests.
FactExtractionReadsChangeLog =
    A full load and the first delta read the active table; later deltas read the change log.
FactExtractionReadsKeptInbound = The inbound table, which keeps every request.
FactExtractionReadsInbound = A delta reads the inbound table; a full load reads both.
FactExtractionReadsUncompressed =
    A delta reads the requests that are not compressed; a full load reads both tables.
FactExtractionReadsTexts = All of it, in full only.
FactExtractionReadsActiveVersion = The active version, in full only.
FactExtractionReadsActiveTable = The active table, in full only.

FactUndo = Can be undone
FactUndoAnyRequest = Any request.
FactUndoEvenFetched = Any request, even one that a delta has fetched.
FactUndoUnfetched = Any request that no delta has fetched.
FactUndoByRollback =
    Any request. An activated one is rolled back through the change log, with all later ones.
FactUndoUntilActivated = A request until it is activated.
FactUndoUntilCompressed = A request until it is compressed.
FactUndoNothing = Nothing by request.
FactUndoBySelection = Nothing by request. Rows are deleted by selection.

FactAsAdso = As an ADSO
FactAsStandardAdso = A standard ADSO.
FactAsStagingAdso = A staging ADSO.
FactAsDirectUpdateAdso = A direct-update ADSO.
FactAsDataMartAdso = A data-mart ADSO.

FactCounterpart = Classic counterpart
FactCounterpartOfStandard = A standard DSO.
FactCounterpartOfStaging = A write-optimized DSO without the uniqueness check, or a PSA.
FactCounterpartOfCorporateMemory = None exactly. A write-optimized DSO often kept this history.
FactCounterpartOfDataMart =
    An InfoCube: the inbound table is its F table, the active table its E table.
FactCounterpartOfDirectUpdate = A direct-update DSO, which no DTP can write to.
