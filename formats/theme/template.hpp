// A Mustache template, and the values that fill it.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tabook {

struct Value;
using Values = std::vector<std::pair<std::string, Value>>;

/// A template variable. Empty text counts as false.
struct Value : std::variant<bool, std::string, Values, std::vector<Values>> {
    using variant::variant;
};

class Template {
  public:
    struct Part {
        enum class Kind { text, line_end, escaped, raw, section, inverted, partial };
        Kind kind;
        std::string text; // or a tag's name
        std::vector<Part> parts{};
    };

    struct Filled {
        std::string text;
        std::string missing; // the first name that had no value, and so rendered as nothing
    };

    explicit Template(std::string_view text);

    /// Why it is not sound Mustache, ending "at OFFSET"; or empty.
    [[nodiscard]] const std::string& fault() const { return fault_; }
    /// A name is looked for in the sections around it, then in `own`, then in `shared`.
    [[nodiscard]] Filled fill(const Values& shared, const Values& own) const;

  private:
    std::vector<Part> parts_;
    std::string fault_;
};

} // namespace tabook
