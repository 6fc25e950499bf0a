# Run by cpack on the installed files. It adds all that the archive needs to run on a bare system, but the C library.

if(NOT CPACK_GENERATOR STREQUAL TXZ)
  return()
endif()
set(top ${CPACK_TEMPORARY_DIRECTORY})
set(data ${top}/share/tabook)
file(GLOB programs ${top}/bin/*)

# carry(FILE TO): copies what FILE finally leads to, and the licence of the package that owns it.
function(carry file to)
  file(REAL_PATH ${file} real)
  configure_file(${real} ${to} COPYONLY)
  string(REGEX REPLACE "^/usr" "*" pattern ${real}) # a package may know it as being in /lib
  execute_process(COMMAND dpkg-query --search ${pattern} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:,]+" owner ${owner})
  file(REAL_PATH /usr/share/doc/${owner}/copyright licence)
  configure_file(${licence} ${top}/share/doc/tabook/licences/${owner} COPYONLY)
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" ${owner}
    OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  set_property(GLOBAL APPEND PROPERTY sources ${source})
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} LIBRARIES ${CPACK_TABOOK_LATE_LIBRARIES}
  RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\\.so")
foreach(library IN LISTS libraries CPACK_TABOOK_LATE_LIBRARIES)
  execute_process(COMMAND patchelf --print-soname ${library}
    OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  carry(${library} ${top}/lib/${name})
endforeach()
# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
execute_process(COMMAND patchelf --force-rpath --set-rpath $ORIGIN/../lib ${programs} COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND dpkg-query --listfiles ${CPACK_TABOOK_DATA_PACKAGES} OUTPUT_VARIABLE files COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" files ${files})
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME)
  if(file MATCHES "^/usr/share/fonts/.*\\.[ot]tf$")
    carry(${file} ${data}/fonts/${name})
    string(APPEND namesakes "      <glob>*/${name}</glob>\n")
  elseif(file MATCHES "^/usr/share/(hyphen/.*\\.dic)$")
    carry(${file} ${data}/${CMAKE_MATCH_1})
  endif()
endforeach()
carry(/usr/share/color/icc/ghostscript/default_cmyk.icc ${data}/color/icc/ghostscript/default_cmyk.icc)
configure_file(${CMAKE_CURRENT_LIST_DIR}/fonts.conf ${data}/fonts.conf @ONLY)

file(COPY /usr/share/common-licenses DESTINATION ${top}/share/doc/tabook/licences)
get_property(sources GLOBAL PROPERTY sources)
list(REMOVE_DUPLICATES sources)
list(SORT sources)
file(WRITE ${top}/share/doc/tabook/licences/SOURCES
  "The source packages of what this archive carries. `apt-get source NAME=VERSION` fetches one.\n\n" ${sources})
