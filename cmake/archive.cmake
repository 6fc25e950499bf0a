# Run by cpack on the installed files. It adds all that the archive needs to run on a bare system, but the C library.

if(CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(top ${CPACK_TEMPORARY_DIRECTORY})
set(data ${top}/share/tabook)
set(licences ${top}/share/doc/tabook/licences)
file(GLOB programs ${top}/bin/*)

# carry(FILE TO): copies what FILE finally leads to, and notes it in `carried`.
macro(carry file to)
  file(REAL_PATH ${file} real)
  configure_file(${real} ${to} COPYONLY)
  list(APPEND carried ${real})
endmacro()

# lines_of(VARIABLE COMMAND...): what a command prints, as a list.
function(lines_of variable)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "\n+" ";" text "${text}")
  set(${variable} ${text} PARENT_SCOPE)
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs}
  RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\\.so")
foreach(library IN LISTS libraries)
  lines_of(name patchelf --print-soname ${library})
  carry(${library} ${top}/lib/${name})
endforeach()
# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
execute_process(COMMAND patchelf --force-rpath --set-rpath $ORIGIN/../lib ${programs} COMMAND_ERROR_IS_FATAL ANY)

lines_of(files dpkg-query --listfiles ${CPACK_TABOOK_DATA_PACKAGES})
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME)
  if(file MATCHES "^/usr/share/fonts/.*\\.[ot]tf$")
    carry(${file} ${data}/fonts/${name})
    string(APPEND namesakes "      <glob>*/${name}</glob>\n")
  elseif(file MATCHES "^/usr/share/(hyphen/.*\\.dic)$")
    carry(${file} ${data}/${CMAKE_MATCH_1})
  elseif(file MATCHES "^/usr/share/hunspell/.*\\.(aff|dic)$" AND NOT IS_SYMLINK ${file}) # those are other regions' names
    carry(${file} ${data}/hunspell/${name})
  endif()
endforeach()
carry(/usr/share/color/icc/ghostscript/default_cmyk.icc ${data}/color/icc/ghostscript/default_cmyk.icc)
configure_file(${CMAKE_CURRENT_LIST_DIR}/fonts.conf ${data}/fonts.conf @ONLY)

# A package may know a file of /usr/lib as being in /lib. Both names are asked for, and one of the two is not found.
list(TRANSFORM carried REPLACE "^/usr" "" OUTPUT_VARIABLE short_names)
execute_process(COMMAND dpkg-query --search ${carried} ${short_names} OUTPUT_VARIABLE found ERROR_QUIET)
foreach(name IN LISTS short_names)
  string(FIND "${found}" "${name}\n" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "No package owns ${name}, so its licence is unknown.")
  endif()
endforeach()
string(REGEX MATCHALL "[^\n]+" owners "${found}")
list(TRANSFORM owners REPLACE "[:,].*" "")
list(REMOVE_DUPLICATES owners)
foreach(owner IN LISTS owners)
  file(REAL_PATH /usr/share/doc/${owner}/copyright licence)
  configure_file(${licence} ${licences}/${owner} COPYONLY)
endforeach()
file(COPY /usr/share/common-licenses DESTINATION ${licences})
lines_of(sources dpkg-query --show "--showformat=\${source:Package}=\${source:Version}\n" ${owners})
list(REMOVE_DUPLICATES sources)
list(JOIN sources "\n" sources)
file(WRITE ${licences}/SOURCES "`apt-get source` fetches the source of what this archive carries:\n\n${sources}\n")
