// Which kind of file a manuscript is: `read_document` and `read_site` of import.hpp.
#include "filter/base/text.hpp"
#include "importers/typed/import.hpp"
#include "importers/typed/office/office.hpp"
#include "importers/typed/web/web.hpp"

namespace tabook {
namespace {

constexpr std::string_view old_office = "\xD0\xCF\x11\xE0";
constexpr const char* save_again = "open it in your word processor, and save it as .docx or .odt";

bool is_kindle_book(std::string_view bytes) { return bytes.substr(0, 68).find("BOOKMOBI") == 60; }

Typescript read_package(const OfficeFile& file, Diagnostics& diagnostics) {
    Package& package = file.package;
    if (package.has("encrypted-package")) refuse_protected(package.name());
    if (is_epub(package)) return read_epub(package, file.losses, file.pictures, diagnostics);
    if (!main_part_of_docx(package).empty()) return read_docx(file);
    if (!package.has("content.xml"))
        refuse_import({}, package.name() + " is a zip, but no file of Word or LibreOffice, and no EPUB",
                      "export the manuscript as .docx or .odt; unpack a zip of web pages, and name its folder");
    if (package.xml("META-INF/manifest.xml").find("encryption-data")) refuse_protected(package.name());
    return read_odt(file);
}

void take_page_properties(Xml root, Typescript& script) {
    script.properties.emplace_back("title", root.child("head").child("title").text());
    script.properties.emplace_back("language", root.has("lang") ? root["lang"] : root.child("body")["lang"]);
    for (const Xml each : root.child("head").children())
        if (ascii_lower(each["name"]) == "author") script.properties.emplace_back("author", each["content"]);
}

} // namespace

bool is_document(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with(old_office) || bytes.starts_with("%PDF-") ||
           bytes.starts_with("{\\rtf") || is_kindle_book(bytes);
}

Typescript read_document(std::string_view bytes, const std::string& name, const std::string& folder,
                         Diagnostics& diagnostics) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("%PDF-"))
        refuse_import({}, name + " is a PDF, which has pages but no paragraphs",
                      "import the file that it was made from; or copy its text into a .txt file, and import that");
    if (is_kindle_book(bytes)) refuse_import({}, name + " is a book for the Kindle", "import it as an EPUB");
    if (bytes.starts_with("{\\rtf")) refuse_import({}, name + " is in Rich Text Format", save_again);
    if (bytes.starts_with(old_office) && contains(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P"sv)) refuse_protected(name);
    if (bytes.starts_with(old_office)) refuse_import({}, name + " is in Word's old format, .doc", save_again);
    Package package(bytes, name);
    Losses losses(name, diagnostics);
    PictureFolder pictures([&](const std::string& part) { return package.bytes(part); }, folder, losses);
    Typescript script = read_package({package, losses, pictures}, diagnostics);
    script.about.pictures = pictures.take();
    return script;
}

bool is_web_page(const fs::path& file, std::string_view bytes) {
    // UTF-16 has a zero beside each of these letters.
    const std::string text = replace_all(bytes, std::string_view("\0", 1), "");
    const std::string head = ascii_lower(trim(std::string_view(text).substr(0, 300)));
    const std::string extension = ascii_lower(file.extension().string());
    const bool html =
        among(extension, ".html .htm .xhtml") ||
        (!among(extension, ".md .markdown") && (contains(head, "<!doctype html") || head.starts_with("<html")));
    return html && !contains(text, "<tw-storydata") && !contains(text, "<tw-passagedata") &&
           !contains(text, " tiddler=\"");
}

Typescript read_site(const Pairs& files, const std::string& folder, const std::string& encoding,
                     Diagnostics& diagnostics) {
    std::vector<fs::path> paths;
    for (const auto& [path, bytes] : files) paths.emplace_back(path);
    Losses losses(files.size() == 1 ? files[0].first : "the site", diagnostics);
    const FetchFile fetch = files_beside(paths);
    PictureFolder pictures(fetch, folder, losses);
    WebPages pages(fetch, encoding, losses, diagnostics);
    for (const auto& [path, bytes] : files) pages.add(fs::path(path).lexically_normal().string(), bytes);
    Typescript script = read_web_pages(pages, losses, pictures);
    take_repeated_furniture(script);
    if (!pages.all().empty()) take_page_properties(pages.all()[0].root(), script);
    script.loose_pages = files.size() > 1;
    script.about.pictures = pictures.take();
    return script;
}

} // namespace tabook
