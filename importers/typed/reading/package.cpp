#include "importers/typed/reading/package.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/imported.hpp"

namespace tabook {

Package::Package(std::string_view bytes, std::string name) : name_(std::move(name)) {
    Handle<zip_source_t, zip_source_free> source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr));
    zip_.reset(source ? zip_open_from_source(source.get(), ZIP_RDONLY, nullptr) : nullptr);
    if (!zip_) refuse_damaged();
    static_cast<void>(source.release()); // the zip has it now
    std::uint64_t unpacked = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
        zip_stat_t entry{};
        if (zip_stat_index(zip_.get(), static_cast<zip_uint64_t>(i), 0, &entry) != 0) refuse_damaged();
        if (entry.encryption_method != ZIP_EM_NONE) refuse_protected(name_);
        parts_by_name_.emplace(ascii_lower(entry.name), entry.index);
        unpacked += entry.size;
        if (entry.size > limits::unpacked_bytes || unpacked > limits::unpacked_bytes)
            refuse_size({}, cat(name_, " unpacks to more than ", limits::unpacked_bytes / limits::megabyte, " MB"),
                        "split it, or make its pictures smaller");
    }
}

void Package::refuse_damaged() const {
    refuse_import({}, name_ + " is damaged, or was cut short",
                  "open it in the program that made it, and save it again as .docx, .odt or .epub");
}

bool Package::has(const std::string& part) const { return parts_by_name_.contains(ascii_lower(part)); }

std::string Package::read(const std::string& part, std::size_t most) const {
    zip_stat_t entry{};
    if (zip_stat_index(zip_.get(), parts_by_name_.at(ascii_lower(part)), 0, &entry) != 0) refuse_damaged();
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

std::optional<std::string> Package::bytes(const std::string& part) const {
    return has(part) ? std::optional(read(part, limits::asset_bytes)) : std::nullopt;
}

Xml Package::xml(const std::string& part) {
    if (!has(part)) return Xml();
    xml::Document& document = parts_[ascii_lower(part)];
    if (!document) document = parse_xml(read(part, limits::xml_bytes), name_);
    if (!document) refuse_damaged();
    return Xml(xmlDocGetRootElement(document.get()));
}

void refuse_protected(const std::string& name) {
    refuse_import({}, name + " is protected by a password", "save a copy without one");
}

std::string path_from(const std::string& from, std::string_view address) {
    const std::string path = replace_all(percent_decode(address.substr(0, address.find_first_of("?#"))), "\\", "/");
    if (path.empty()) return from;
    return (path.starts_with('/') ? fs::path(path.substr(1)) : fs::path(from).parent_path() / path)
        .lexically_normal()
        .string();
}

} // namespace tabook
