// A rule's words, numbers and signs.
#pragma once

#include "filter/base/diagnostic.hpp"

#include <span>
#include <vector>

namespace tabook::draft {

struct Token {
    /// A parameter stands for any argument, while a rule is checked by itself.
    enum class Kind { word, number, dice, sign, text, parameter };
    Kind kind = Kind::sign;
    std::string text{}; // a sign in its plain form, or a text without its quotation marks
    int value = 0;      // a number, or the sides of a die
    Place place{};

    [[nodiscard]] bool is(std::string_view wanted) const {
        return kind != Kind::text && kind != Kind::parameter && text == wanted;
    }
};

using Tokens = std::span<const Token>;

/// Thrown by all that reads one rule, and caught before the next.
struct BadRule {
    Place place;
    std::string message;
    std::string hint;
    std::optional<Fix> fix{};
};

/// `text` begins at `place`. After `go` or `note`, all up to the next `;` is one word.
std::vector<Token> tokens_of(std::string_view text, Place place, const Sources& sources);
/// Whether a sheet may give something this name.
bool is_rule_name(std::string_view name);

/// Before the keys of a foe's scores, and of a fight's terms.
constexpr std::string_view foe_prefix = "foe.";
inline std::string without_foe_prefix(const std::string& key) {
    return key.substr(key.starts_with(foe_prefix) ? foe_prefix.size() : 0);
}

} // namespace tabook::draft
