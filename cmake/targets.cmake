# What all targets share.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
link_libraries(Threads::Threads)

add_link_options(LINKER:--as-needed)
add_compile_options(-Wall -Wextra $<$<BOOL:${TABOOK_WERROR}>:-Werror>)
if(TABOOK_QUICK)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -Wno-maybe-uninitialized") # below -O2, that warning misjudges std::optional
endif()
if(TABOOK_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  # ASan stops at a null pointer too, and none is cast to a wider type. Those two checks would be a third of the code.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr,function,null,alignment -fno-sanitize-recover=all)
  if(TABOOK_COVERAGE)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
  endif()
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# tabook_library(NAME [APART FOLDER...]): the library of all the sources in and below the current folder.
# Most of the compiler's time would go into the same headers and templates again and again, so the sources are compiled
# as one file. Each FOLDER is another, which bounds the memory that the compiler needs.
function(tabook_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" APART)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${TABOOK_UNITY} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  foreach(folder IN LISTS _APART)
    file(GLOB_RECURSE apart ${folder}/*.cpp)
    set_source_files_properties(${apart} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# tabook_uses(TARGET PACKAGE...): links pkg-config packages. Their headers count as the system's.
function(tabook_uses target)
  pkg_check_modules(${target}_packages REQUIRED QUIET ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${${target}_packages_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE ${${target}_packages_LINK_LIBRARIES})
  list(FILTER ${target}_packages_CFLAGS_OTHER INCLUDE REGEX "^-D")
  target_compile_options(${target} PRIVATE ${${target}_packages_CFLAGS_OTHER})
endfunction()
