tabook_library(cli)
tabook_uses(cli icu-uc)
set(Boost_USE_STATIC_LIBS ON) # one library fewer to load at each start
find_package(Boost REQUIRED COMPONENTS program_options)
target_link_libraries(cli PUBLIC formats PRIVATE Boost::program_options)

add_executable(tabook main.cpp)
add_executable(tabook-pandoc pandoc_main.cpp)
foreach(program tabook tabook-pandoc)
  target_link_libraries(${program} PRIVATE cli)
  target_compile_definitions(${program} PRIVATE TABOOK_VERSION="${PROJECT_VERSION}")
endforeach()

add_library(tabook-listener MODULE serve/listener_main.cpp)
tabook_uses(tabook-listener cpp-httplib)
set_target_properties(tabook-listener PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(tabook tabook-listener)
set(listener_folder lib/tabook)
set_source_files_properties(commands/serve.cpp PROPERTIES COMPILE_DEFINITIONS
  "TABOOK_LISTENER=\"tabook-listener${CMAKE_SHARED_MODULE_SUFFIX}\";TABOOK_LISTENER_FOLDER=\"${listener_folder}\"")
install(TARGETS tabook-listener DESTINATION ${listener_folder})
