tabook_library(rules)
if(TABOOK_SANITIZE)
  target_compile_options(rules PRIVATE -O1) # the solver is too slow without
endif()
