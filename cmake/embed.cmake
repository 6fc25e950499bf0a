# Writes OUTPUT, a C++ source that holds the FILES of the folder ROOT, and the BUILT ones of the current folder.

set(entries "")
foreach(name IN LISTS FILES BUILT)
  list(FIND BUILT ${name} built)
  if(built LESS 0)
    file(READ ${ROOT}/${name} text)
  else()
    file(READ ${name} text)
  endif()
  string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"templates/embedded.hpp\"

const std::map<std::string_view, std::string_view>& tabook::embedded_files() {
    static const std::map<std::string_view, std::string_view> files{
${entries}    };
    return files;
}
")
