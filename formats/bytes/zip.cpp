#include "formats/bytes/zip.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"

#include <zip.h>

namespace tabook {
namespace {

void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error("libzip could not make the archive");
}

void add(zip_t* archive, const File& file) {
    constexpr zip_uint16_t new_year_2000 = (20U << 9U) | (1U << 5U) | 1U; // as DOS has it, free of time zones
    constexpr zip_uint32_t readable_file = 0100644U << 16U;
    constexpr zip_uint32_t effort = 6;
    Handle<zip_source_t, zip_source_free> source(zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0));
    const zip_int64_t added = source ? zip_file_add(archive, file.name.c_str(), source.get(), 0) : -1;
    require(added >= 0);
    static_cast<void>(source.release()); // the archive has it now
    const auto index = static_cast<zip_uint64_t>(added);
    const bool shrinks = among(file.name.substr(file.name.rfind('.') + 1), "html xhtml xml opf ncx css js svg ttf otf");
    require(zip_set_file_compression(archive, index, shrinks ? ZIP_CM_DEFLATE : ZIP_CM_STORE, shrinks ? effort : 0) ==
                0 &&
            zip_file_set_dostime(archive, index, 0, new_year_2000, 0) == 0 &&
            zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, readable_file) == 0);
}

} // namespace

std::string zip_files(const Files& files) {
    const Handle<zip_source_t, zip_source_free> memory(zip_source_buffer_create(nullptr, 0, 0, nullptr));
    Handle<zip_t, zip_discard> archive(memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr);
    require(archive != nullptr);
    zip_source_keep(memory.get()); // the archive frees it once too
    for (const File& file : files) add(archive.get(), file);
    require(zip_close(archive.get()) == 0);
    static_cast<void>(archive.release());

    zip_stat_t status{};
    require(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
    std::string bytes(status.size, '\0');
    require(zip_source_read(memory.get(), bytes.data(), bytes.size()) == static_cast<zip_int64_t>(bytes.size()));
    zip_source_close(memory.get());
    return bytes;
}

} // namespace tabook
