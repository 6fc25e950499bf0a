// What kind of document a file is: `read_document` of import.hpp.
#include "filter/base/text.hpp"
#include "importers/typed/docx.hpp"
#include "importers/typed/import.hpp"
#include "importers/typed/odt.hpp"

namespace tabook {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view old_office = "\xD0\xCF\x11\xE0";
constexpr std::string_view save_again = "open it in your word processor, and save it as .docx or .odt";

} // namespace

bool is_document(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with(old_office) || bytes.starts_with("%PDF-") ||
           bytes.starts_with("{\\rtf");
}

Typescript read_document(std::string_view bytes, const std::string& name, const std::string& folder,
                         Diagnostics& diagnostics) {
    if (bytes.starts_with("%PDF-"))
        refuse_import({}, name + " is a PDF, which has pages but no paragraphs",
                      "import the file that it was made from; or copy its text into a .txt file, and import that");
    if (bytes.starts_with("{\\rtf")) refuse_import({}, name + " is in Rich Text Format", cat(save_again));
    if (bytes.starts_with(old_office) && contains(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P"sv))
        refuse_import({}, name + " is protected by a password", "save a copy without one");
    if (bytes.starts_with(old_office)) refuse_import({}, name + " is in Word's old format, .doc", cat(save_again));
    Package package(bytes, name, folder, diagnostics);
    if (package.has("encrypted-package")) package.refuse_protected();
    if (package.has("word/document.xml")) return read_docx(package);
    if (package.has("content.xml")) return read_odt(package);
    refuse_import({}, name + " is a zip, but no file of Word or LibreOffice", "export the manuscript as .docx or .odt");
}

} // namespace tabook
