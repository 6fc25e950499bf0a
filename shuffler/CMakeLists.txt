tabook_library(shuffler)
if(TABOOK_SANITIZE)
  target_compile_options(shuffler PRIVATE -O1) # the search is too slow without
endif()
