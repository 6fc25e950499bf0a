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
    bool lining = false; // figures, whatever the book's are, as they are to be looked up

    bool operator==(const FontStyle&) const = default;
};

class Fonts {
  public:
    Fonts(const Book& book, Diagnostics& diagnostics);
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// The style's own face if it has the character, else the best that has; null if none does.
    const Face* face_for(char32_t c, FontStyle style);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tabook
