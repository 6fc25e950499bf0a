#include "importers/typed/package.hpp"

#include "filter/assets/resolver.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/import.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view old_office = "\xD0\xCF\x11\xE0";
constexpr const char* save_again = "open it in your word processor, and save it as .docx or .odt";

[[noreturn]] void refuse_protected(const std::string& name) {
    refuse_import({}, name + " is protected by a password", "save a copy without one");
}

} // namespace

std::string_view Xml::name() const {
    return node_ != nullptr && node_->type == XML_ELEMENT_NODE ? xml::view(node_->name) : "";
}

std::string Xml::operator[](std::string_view key) const {
    for (const xmlAttr* each = name().empty() ? nullptr : node_->properties; each != nullptr; each = each->next)
        if (xml::view(each->name) == key) return printable(xml::value_of(each));
    return {};
}

int Xml::number(std::string_view key, int otherwise) const {
    return static_cast<int>(std::clamp<long long>(parse_integer((*this)[key]).value_or(otherwise), -1, 100'000'000));
}

std::vector<Xml> Xml::children() const {
    std::vector<Xml> all;
    for (const xmlNode* each = name().empty() ? nullptr : node_->children; each != nullptr; each = each->next)
        all.emplace_back(each);
    return all;
}

Xml Xml::child(std::string_view name) const {
    for (const xmlNode* each = this->name().empty() ? nullptr : node_->children; each != nullptr; each = each->next)
        if (Xml(each).name() == name) return Xml(each);
    return Xml();
}

Xml Xml::find(std::string_view name) const {
    for (const Xml each : children())
        if (const Xml found = each.name() == name ? each : each.find(name)) return found;
    return Xml();
}

std::string Xml::text() const {
    if (node_ != nullptr && node_->type == XML_TEXT_NODE) return nfc(printable(xml::view(node_->content)));
    std::string all;
    for (const Xml each : children()) append(all, each.text(), each.name() == "p" ? " " : "");
    return all;
}

Package::Package(std::string_view bytes, std::string name, std::string folder, Diagnostics& diagnostics)
    : name_(std::move(name)), folder_(std::move(folder)), diagnostics_(diagnostics) {
    Handle<zip_source_t, zip_source_free> source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr));
    zip_.reset(source ? zip_open_from_source(source.get(), ZIP_RDONLY, nullptr) : nullptr);
    if (!zip_) refuse_damaged();
    static_cast<void>(source.release()); // the zip has it now
    std::uint64_t unpacked = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
        zip_stat_t entry{};
        if (zip_stat_index(zip_.get(), static_cast<zip_uint64_t>(i), 0, &entry) != 0) refuse_damaged();
        if (entry.encryption_method != ZIP_EM_NONE) refuse_protected(name_);
        unpacked += entry.size;
        if (entry.size > limits::unpacked_bytes || unpacked > limits::unpacked_bytes)
            refuse_size({}, cat(name_, " unpacks to more than ", limits::unpacked_bytes / limits::megabyte, " MB"),
                        "split it, or make its pictures smaller");
    }
}

void Package::refuse_damaged() const {
    refuse_import({}, name_ + " is damaged, or was cut short",
                  "open it in your word processor, and save it again as .docx or .odt");
}

bool Package::has(const std::string& part) const {
    return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string Package::read(const std::string& part, std::size_t most) const {
    zip_stat_t entry{};
    if (zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &entry) != 0) refuse_damaged();
    if (entry.size > most)
        refuse_size({}, cat("a part of ", name_, " unpacks to more than ", most / limits::megabyte, " MB"), "split it");
    // One byte more, to come to the check sum, and to catch a part that is longer than it says.
    std::string bytes(entry.size + 1, '\0');
    const Handle<zip_file_t, zip_fclose> file(zip_fopen_index(zip_.get(), entry.index, 0));
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry.size))
        refuse_damaged();
    bytes.pop_back();
    return bytes;
}

Xml Package::xml(const std::string& part) {
    if (!has(part)) return Xml();
    const std::string text = read(part, limits::xml_bytes);
    if (static_cast<std::size_t>(std::ranges::count(text, '<')) > limits::xml_tags)
        refuse_size({}, cat(name_, " has more than ", count_of(limits::xml_tags, "tag")), "split it");
    const xml::Document& document = parts_.emplace_back(
        xmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_COMPACT));
    if (!document) refuse_damaged();
    return Xml(xmlDocGetRootElement(document.get()));
}

void Package::report_loss(const std::string& what) {
    diagnostics_.add(Problem::import_loss, {}, cat(name_, " has ", what), "a comment marks its place");
}

Node Package::leave_out(const std::string& what) {
    report_loss(what);
    return comment_node("left out: " + what);
}

Node Package::picture(const std::string& part, const std::string& description, double points, Imported& about) {
    if (!has(part) || !names_image(part)) {
        report_loss(cat("a picture, ", quote(part),
                        has(part) ? ", in a format that no edition can show" : ", that is not in the file"));
        return comment_node(cat("picture: ", part, ' ', description));
    }
    const auto [path, fresh] = pictures_.try_emplace(
        part, cat(folder_, '/', pictures_.size() + 1, ascii_lower(fs::path(part).extension().string())));
    if (fresh) about.pictures.emplace_back(path->second, read(part, limits::asset_bytes));
    return {Image{.url = path->second, .width = {std::max(points, 0.0)}},
            description.empty() ? Nodes{} : only(text_node(description))};
}

bool is_document(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with(old_office) || bytes.starts_with("%PDF-") ||
           bytes.starts_with("{\\rtf");
}

Typescript read_document(std::string_view bytes, const std::string& name, const std::string& folder,
                         Diagnostics& diagnostics) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("%PDF-"))
        refuse_import({}, name + " is a PDF, which has pages but no paragraphs",
                      "import the file that it was made from; or copy its text into a .txt file, and import that");
    if (bytes.starts_with("{\\rtf")) refuse_import({}, name + " is in Rich Text Format", save_again);
    if (bytes.starts_with(old_office) && contains(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P"sv)) refuse_protected(name);
    if (bytes.starts_with(old_office)) refuse_import({}, name + " is in Word's old format, .doc", save_again);
    Package package(bytes, name, folder, diagnostics);
    if (package.has("encrypted-package")) refuse_protected(name);
    if (package.has("word/document.xml")) return read_docx(package);
    if (!package.has("content.xml"))
        refuse_import({}, name + " is a zip, but no file of Word or LibreOffice",
                      "export the manuscript as .docx or .odt");
    if (package.xml("META-INF/manifest.xml").find("encryption-data")) refuse_protected(name);
    return read_odt(package);
}

} // namespace tabook
