# `cmake --install`, and the Debian package and the archive that `cpack` makes.

include(GNUInstallDirs)

install(TARGETS tabook tabook-pandoc)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(FILES ${PROJECT_BINARY_DIR}/templates/editor-packages DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)

# tabook_installs_help(TOPIC FOLDER NAME): a file that the program writes from its own tables.
function(tabook_installs_help topic folder name)
  add_custom_command(OUTPUT help.${topic} COMMAND tabook help ${topic} > help.${topic} DEPENDS tabook)
  add_custom_target(help-${topic} ALL DEPENDS help.${topic})
  install(FILES ${PROJECT_BINARY_DIR}/help.${topic} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()
tabook_installs_help(man man/man1 tabook.1)
tabook_installs_help(bash bash-completion/completions tabook)
tabook_installs_help(zsh zsh/vendor-completions _tabook)

set(fonts fonts-sil-gentiumplus fonts-dejavu-core fonts-dejavu-extra fonts-lato fonts-vollkorn)
set(patterns cs de en-us es fr it pl pt-br pt-pt ru sv)
list(TRANSFORM patterns PREPEND hyphen-)
set(dictionaries cs de-de en-gb en-us es fr-classical it pl pt-br pt-pt ru sv)
list(TRANSFORM dictionaries PREPEND hunspell-)

# tabook_owner(VARIABLE NAME): the Debian package that has a file of this name, if any.
function(tabook_owner variable name)
  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE found ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" found "${found}")
  set(${variable} "${found}" PARENT_SCOPE)
endfunction()

set(depends ${fonts} hyphen-en-us libgs-common) # dpkg-shlibdeps adds the libraries
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

# From Debian 13 on, DejaVu Sans Mono has a package of its own.
tabook_owner(owner DejaVuSansMono.ttf)
set(CPACK_TABOOK_DATA_PACKAGES ${fonts} ${owner} ${patterns} ${dictionaries})
list(REMOVE_DUPLICATES CPACK_TABOOK_DATA_PACKAGES)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/archive.cmake)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_THREADS 0)

set(CPACK_GENERATOR DEB TXZ)
set(CPACK_PACKAGE_CONTACT "The tabook project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hunspell-en-us, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pandoc, fonts-noto-cjk")
set(CPACK_PACKAGE_DESCRIPTION "It checks a story's links, shuffles its sections until no spread spoils a
choice, and keeps its riddles playable in every edition.")
include(CPack)
