#include "formats/pdf/write/objects.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/bytes/deflate.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>

namespace tabook {

std::string pdf_numbers(std::initializer_list<double> values) {
    std::string out;
    for (const double value : values) append(out, decimal(value, 3), ' ');
    return out;
}

std::string utf16_hex(std::string_view text) {
    std::string bytes;
    const auto add = [&](char32_t unit) { append(bytes, static_cast<char>(unit >> 8U), static_cast<char>(unit)); };
    for (const char32_t c : code_points(text)) {
        if (c > 0xFFFF) add(0xD800 + ((c - 0x10000) >> 10U));
        add(c > 0xFFFF ? 0xDC00 + (c & 0x3FFU) : c);
    }
    return hex(bytes);
}

std::string pdf_text(std::string_view text) {
    const bool plain =
        std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '(' && c != ')' && c != '\\'; });
    return plain ? cat('(', text, ')') : cat("<feff", utf16_hex(text), '>');
}

std::string reference(ObjectId id) { return cat(id, " 0 R"); }

PdfFile::PdfFile(std::string_view version) : bytes_(cat("%PDF-", version, "\n%\xB5\xED\xAE\xFB\n")) {}

ObjectId PdfFile::reserve() {
    offsets_.push_back(0);
    return offsets_.size();
}

ObjectId PdfFile::put(ObjectId id, std::string_view object) {
    offsets_[id - 1] = bytes_.size();
    append(bytes_, id, " 0 obj\n", object, "\nendobj\n");
    return id;
}

ObjectId PdfFile::put_stream(ObjectId id, std::string_view entries, std::string_view bytes) {
    offsets_[id - 1] = bytes_.size();
    append(bytes_, id, " 0 obj\n<<", entries, "/Length ", bytes.size(), ">>\nstream\n", bytes, "\nendstream\nendobj\n");
    return id;
}

ObjectId PdfFile::add_compressed(std::string_view entries, std::string_view bytes) {
    return put_stream(reserve(), cat(entries, "/Filter/FlateDecode"), deflated(bytes));
}

std::string PdfFile::finish(std::string_view trailer) && {
    const std::size_t table = bytes_.size();
    append(bytes_, "xref\n0 ", offsets_.size() + 1, "\n0000000000 65535 f \n");
    for (const std::size_t offset : offsets_) {
        const std::string digits = cat(offset);
        append(bytes_, std::string(10 - digits.size(), '0'), digits, " 00000 n \n");
    }
    const std::string id = hex(sha256(bytes_).substr(0, 16));
    append(bytes_, "trailer\n<<", trailer, "/Size ", offsets_.size() + 1, "/ID[<", id, "><", id, ">]>>\nstartxref\n",
           table, "\n%%EOF\n");
    return std::move(bytes_);
}

} // namespace tabook
