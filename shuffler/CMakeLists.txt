tabook_library(shuffler)
