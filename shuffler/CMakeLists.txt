tabook_library(shuffler NO_PRECOMPILED_HEADERS)
target_compile_options(shuffler PRIVATE -O2) # the search is too slow without, also under the sanitizers
