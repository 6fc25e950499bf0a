file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER files INCLUDE REGEX "/")

# The editor's modules are embedded only as their bundle, with the packages of package-lock.json.
set(modules ${files})
list(FILTER modules INCLUDE REGEX "^editor/.*\\.js$")
list(REMOVE_ITEM files ${modules})
set(bundles editor/editor.js editor/pdf.js editor/pdf-worker.js)
list(TRANSFORM bundles PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE bundle_paths)
find_program(NODE NAMES node nodejs REQUIRED)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  message(FATAL_ERROR "The editor's packages are not installed. Run `npm ci`, as samples/build does.")
endif()
add_custom_command(
  OUTPUT ${bundle_paths} editor-packages
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/cmake/bundle.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${modules} ${PROJECT_SOURCE_DIR}/cmake/bundle.mjs ${PROJECT_SOURCE_DIR}/package-lock.json
  VERBATIM)

add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${files}" "-DBUILT=${bundles}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${files} ${bundle_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
add_library(templates STATIC embedded.cpp)
