tabook_library(rules NO_PRECOMPILED_HEADERS)
target_compile_options(rules PRIVATE -O2) # the solver is too slow without, also under the sanitizers
