### The kinds of table. Each is a heading, and also stands in sentences: "the change log of ORDERS".

TableKindSourceRows = rows
TableKindSetup = setup tables
TableKindPending = pending changes
TableKindDeltaQueue = delta queue
TableKindQueueRequests = queue monitor
TableKindPsa = PSA
TableKindActivationQueue = activation queue
TableKindInbound = inbound table
TableKindActive = active table
TableKindChangeLog = change log
TableKindFTable = F table
TableKindETable = E table
TableKindModified = modified version
TableKindRequests = request list
TableKindReport = report
TableKindSids = SID table
TableKindErrorStack = error stack
TableKindStage = temporary storage

# $name (Quoted)
NoSuchTable = There is no table { $name }.
