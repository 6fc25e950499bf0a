# Writes OUTPUT, a C++ source that holds the FILES of the folder ROOT.

set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"templates/embedded.hpp\"

const std::map<std::string_view, std::string_view>& tabook::embedded_files() {
    static const std::map<std::string_view, std::string_view> files{
${entries}    };
    return files;
}
")
