// The syntax of a PDF file: numbered objects, streams, and the table that finds them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tabook {

using ObjectId = std::size_t;

/// With a space after each.
std::string pdf_numbers(std::initializer_list<double> values);
/// Any text, as a string.
std::string pdf_text(std::string_view text);
/// As hexadecimal UTF-16.
std::string utf16_hex(std::string_view text);
std::string reference(ObjectId id);

class PdfFile {
  public:
    explicit PdfFile(std::string_view version);

    /// For an object that is referred to before it is written.
    ObjectId reserve();
    ObjectId put(ObjectId id, std::string_view object);
    ObjectId add(std::string_view object) { return put(reserve(), object); }
    /// `entries` are those of its dictionary, but for its length. The bytes are stored as they are.
    ObjectId put_stream(ObjectId id, std::string_view entries, std::string_view bytes);
    ObjectId add_compressed(std::string_view entries, std::string_view bytes);
    /// `trailer` has the entries /Root and /Info.
    std::string finish(std::string_view trailer) &&;

  private:
    std::string bytes_;
    std::vector<std::size_t> offsets_; // by id, from 1
};

} // namespace tabook
