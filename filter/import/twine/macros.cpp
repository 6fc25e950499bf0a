#include "filter/import/twine/macros.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t longest_macro = 4000; // so that many that never close cannot take quadratic time

bool is_name_byte(char c) { return is_alpha(c) || is_digit(c) || c == '-' || c == '_'; }

std::string_view name_at(std::string_view text) {
    return text.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_byte) - text.begin()));
}

/// Reads up to the `close` that matches the opening, stepping over strings.
std::optional<Macro> enclosed(std::string_view text, std::string_view open, std::string_view close, std::string name) {
    Macro macro{.name = std::move(name)};
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        // In Harlowe's `$list's 1st`, the apostrophe opens no string.
        if (const std::size_t end = c == '"' || (c == '\'' && !is_name_byte(text[at - 1]) && text[at - 1] != ')')
                                        ? text.find(c, at + 1)
                                        : npos;
            end != npos) {
            macro.strings.emplace_back(text.substr(at + 1, end - at - 1));
            at = end;
        } else if (text.substr(at).starts_with(open) && (depth == 0 || open.size() == 1)) {
            ++depth;
        } else if (text.substr(at).starts_with(close) && --depth == 0) {
            macro.text = text.substr(0, at + close.size());
            return macro;
        }
    }
    const std::size_t end = text.find(close); // a stray quotation mark misled us
    return end == npos ? std::nullopt : std::optional(Macro{text.substr(0, end + close.size()), macro.name});
}

std::optional<Macro> with_roles(std::optional<Macro> macro, std::string_view name) {
    const std::string word = replace_all(replace_all(ascii_lower(name), "-", ""), "_", "");
    if (!macro) return macro;
    macro->shows = (word.starts_with("link") || among(word, "button click reveal cycling")) && !macro->strings.empty();
    macro->leads =
        word.ends_with("goto") ||
        among(word, "link button click display include redirect embed reveal choice back return linkstorylet");
    return macro;
}

std::optional<Macro> variable_at(std::string_view text) {
    if (text[0] != '$' || text.size() < 2 || !is_alpha(text[1])) return std::nullopt;
    std::size_t end = 1;
    while (end < text.size() && (is_alpha(text[end]) || is_digit(text[end]) || text[end] == '_' ||
                                 (text[end] == '.' && end + 1 < text.size() && is_alpha(text[end + 1]))))
        ++end;
    return Macro{text.substr(0, end), std::string(text.substr(0, end))};
}

std::optional<Macro> harlowe_macro(std::string_view text) {
    const std::string_view name = name_at(text.substr(text.starts_with("($") ? 2 : 1));
    if (text[0] != '(' || name.empty() ||
        !text.substr(static_cast<std::size_t>(name.end() - text.begin())).starts_with(':'))
        return variable_at(text);
    auto macro = with_roles(enclosed(text, "(", ")", cat('(', name, ":)")), name);
    // Harlowe's (link:) and (click:) run a hook, and the words that (click:) names are in the text already.
    if (macro && among(ascii_lower(name), "link click")) macro->leads = false;
    if (macro && ascii_lower(name) == "click") macro->shows = false;
    return macro;
}

std::optional<Macro> sugarcube_macro(std::string_view text) {
    if (!text.starts_with("<<")) return variable_at(text);
    const std::string_view name = name_at(text.substr(text.starts_with("<</") ? 3 : 2));
    if (among(name, "script silently silent") && !text.starts_with("<</"))
        for (const std::string& close : {cat("<</", name, ">>"), cat("<<end", name, ">>")})
            if (const std::size_t end = text.find(close); end != npos)
                return Macro{text.substr(0, end + close.size()), cat("<<", name, ">>")};
    return with_roles(enclosed(text, "<<", ">>", cat("<<", name, ">>")), name);
}

std::optional<Macro> chapbook_macro(std::string_view text, bool line_start) {
    const std::string_view name = name_at(text.substr(1));
    if (text[0] == '{' && !name.empty()) {
        auto macro = with_roles(enclosed(text.substr(0, text.find('\n')), "{", "}", cat('{', name, '}')), name);
        if (macro && macro->text.starts_with("{link to")) std::ranges::reverse(macro->strings); // its label comes last
        return macro;
    }
    if (!line_start || text[0] != '[' || name.empty()) return std::nullopt;
    const std::string_view line = trim(text.substr(0, text.find('\n')));
    return line.ends_with(']') && !contains(line, "[[") ? std::optional(Macro{line, cat('[', name, ']')})
                                                        : std::nullopt;
}

} // namespace

std::optional<Macro> macro_at(std::string_view text, StoryFormat format, bool line_start) {
    text = text.substr(0, longest_macro);
    switch (format) {
    case StoryFormat::harlowe: return harlowe_macro(text);
    case StoryFormat::sugarcube: return sugarcube_macro(text);
    case StoryFormat::chapbook: return chapbook_macro(text, line_start);
    default: return text.starts_with("<%") ? enclosed(text, "<%", "%>", "<% %>") : std::nullopt;
    }
}

} // namespace tabook
