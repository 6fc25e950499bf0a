cmake_minimum_required(VERSION 3.22)
project(tabook VERSION 1.0.0 DESCRIPTION "Build a Markdown gamebook into a site, an EPUB and a printed book" LANGUAGES CXX)

option(TABOOK_TESTS "Build the unit tests" OFF)
option(TABOOK_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/targets.cmake)

add_subdirectory(filter)
add_subdirectory(shuffler)
add_subdirectory(templates)
add_subdirectory(formats)
add_subdirectory(cli)
