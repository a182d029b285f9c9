### Tables by their names.

# $tables (List)
OwnerHasTables = { $owner } has { $tables }.
