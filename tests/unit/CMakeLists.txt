file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit-tests ${sources})
target_link_libraries(unit-tests PRIVATE cli)
target_compile_options(unit-tests PRIVATE -O0)
target_compile_definitions(unit-tests PRIVATE TABOOK_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")

# Debian 12 has Catch2 as one header; later systems have version 3, a library.
find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(unit-tests PRIVATE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  target_sources(unit-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
endif()
