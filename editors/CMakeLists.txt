file(GLOB sources CONFIGURE_DEPENDS vscode/*)
add_custom_command(
  OUTPUT tabook.vsix
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/vscode/pack.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  VERBATIM)
add_custom_target(vscode-extension ALL DEPENDS tabook.vsix)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tabook.vsix DESTINATION share/tabook)
