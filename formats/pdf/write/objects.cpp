#include "formats/pdf/write/objects.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "formats/bytes/deflate.hpp"
#include "formats/bytes/digest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tabook {

void add_number(std::string& out, double value) {
    const long long thousandths = std::llround(std::abs(value) * 1000);
    if (value < 0 && thousandths > 0) out += '-';
    append(out, thousandths / 1000);
    if (thousandths % 1000 > 0) out += '.';
    for (long long rest = thousandths % 1000; rest > 0; rest = rest % 100 * 10)
        out += static_cast<char>('0' + rest / 100);
    out += ' ';
}

std::string pdf_numbers(std::initializer_list<double> values) {
    std::string out;
    for (const double value : values) add_number(out, value);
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

ObjectId PdfFile::add_compressed(std::string entries, std::string bytes) {
    constexpr std::size_t worth_a_thread = 100'000;
    waiting_bytes_ += bytes.size();
    const ObjectId id = waiting_.emplace_back(Stream{reserve(), std::move(entries), std::move(bytes)}).id;
    if (waiting_bytes_ >= worth_a_thread) begin_compressing();
    return id;
}

void PdfFile::begin_compressing() {
    put_compressed();
    waiting_bytes_ = 0;
    compressing_ = std::async([streams = std::exchange(waiting_, {})]() mutable {
        for (Stream& stream : streams) stream.bytes = deflated(stream.bytes);
        return std::move(streams);
    });
}

void PdfFile::put_compressed() {
    if (!compressing_.valid()) return;
    for (const Stream& stream : compressing_.get())
        put_stream(stream.id, stream.entries + "/Filter/FlateDecode", stream.bytes);
}

std::string PdfFile::finish(std::string_view trailer) && {
    begin_compressing();
    put_compressed();
    const std::size_t table = bytes_.size();
    append(bytes_, "xref\n0 ", offsets_.size() + 1, "\n0000000000 65535 f \n");
    for (const std::size_t offset : offsets_) {
        const std::string digits = cat(offset);
        append(bytes_, std::string(10 - digits.size(), '0'), digits, " 00000 n \n");
    }
    const std::string id = fingerprint(bytes_);
    append(bytes_, "trailer\n<<", trailer, "/Size ", offsets_.size() + 1, "/ID[<", id, "><", id, ">]>>\nstartxref\n",
           table, "\n%%EOF\n");
    return std::move(bytes_);
}

} // namespace tabook
