add_executable(probe bounds.cpp index.cpp main.cpp trace.cpp)
target_link_libraries(probe PRIVATE formats)
target_compile_options(probe PRIVATE -O0)
set_target_properties(probe PROPERTIES UNITY_BUILD ${TABOOK_UNITY})
