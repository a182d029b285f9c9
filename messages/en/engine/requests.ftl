### Requests and their packages.

# $request (Number)
RedRequestHint = Delete request { $request }, or set it green if its data is right.

# $rows (Count), $limit (Count)
TooManyPackages = { $owner } would cut { $rows } rows into more than { $limit } packages.

# $size (Count)
TooManyPackagesHint = Raise its package size to { $size } or more.

# These three say what rows make: Sorted by ORDER, they make 1 package.
# $packages (Count)
PackagesAlone =
    { $packages ->
        [one] { $packages } package
       *[other] { $packages } packages
    }

# $packages (Count)
PackagesInTurn = { $packages } packages, worked on one after the other

# $packages (Count), $processes (Number)
PackagesInParallel = { $packages } packages for { $processes } parallel processes
