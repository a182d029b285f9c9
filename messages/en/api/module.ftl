### What goes wrong between the engine's WebAssembly module and JavaScript.

PageAndEngineDiffer =
    The page and its engine are of different versions. Download your scenario, then reload.

## Causes that follow "The file cannot be read:", and their hints.

SheetsModuleNotLoaded = the reader for workbooks and for encodings other than UTF-8 is not loaded
SheetsModuleNotLoadedHint =
    Check the connection and try again, or save the file as CSV in UTF-8. If Stagelab has been
    updated since you opened it, reload the page.
SheetsModuleCrashed = the workbook is damaged, or too large for the browser's memory
SheetsModuleCrashedHint = Save the sheet as CSV.
HostFileIsGone = the browser can no longer read it
