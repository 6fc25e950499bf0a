// Finds fonts: the book's own files, and those that fontconfig knows.
#pragma once

#include "filter/model/book.hpp"
#include "formats/pdf/text/face.hpp"

#include <memory>

namespace tabook {

enum class FontRole { text, code, heading, number };

struct FontStyle {
    bool bold = false;
    bool italic = false;
    FontRole role = FontRole::text;
    bool small_caps = false;

    static constexpr std::size_t kinds = 16;
    /// Styles of one kind have the same faces.
    [[nodiscard]] std::size_t kind() const {
        return (bold ? 1U : 0U) + (italic ? 2U : 0U) + 4 * static_cast<unsigned>(role);
    }
    bool operator==(const FontStyle&) const = default;
};

/// Reads the list of installed fonts, and loads HarfBuzz. Whoever needs them first does so, unless it is done.
void start_fonts();

/// Several threads may share it.
class Fonts {
  public:
    Fonts(const Book& book, Diagnostics& diagnostics);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// The style's own face if it has the character, else the best that has; null if none does.
    const Face* face_for(char32_t c, FontStyle style);
    /// Adds a diagnostic, which no thread may do otherwise while another uses the fonts.
    void report(Diagnostic missing);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tabook
