// What headings are called.
#pragma once

#include <string>
#include <string_view>

namespace tabook {

/// Letters of any script, digits, `_` and `-`, with a lower-case letter and no capital.
bool is_bare_name(std::string_view text);
/// Nothing but digits, and not zero.
bool is_pin(std::string_view text);
/// Whether a pin is relative to another section: `hall+20`.
bool is_relative_pin(std::string_view text);
/// The anchor that GitHub gives a heading.
std::string github_anchor(std::string_view title);

} // namespace tabook
