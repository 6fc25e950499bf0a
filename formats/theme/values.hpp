// What fills a template.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace tabook {

struct Value;
using Values = std::vector<std::pair<std::string, Value>>;

/// A template variable. Empty text counts as false.
struct Value : std::variant<bool, std::string, Values, std::vector<Values>> {
    using variant::variant;
};

} // namespace tabook
