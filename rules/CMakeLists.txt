tabook_library(rules)
if(TABOOK_SANITIZE OR TABOOK_SANITIZE_THREADS)
  target_compile_options(rules PRIVATE -O1) # the solver is too slow without
endif()
