#include "importers/twine/macros.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t longest_macro = 4000; // so that many that never close cannot take quadratic time
constexpr std::size_t longest_body = 40'000;

bool is_name_byte(char c) { return is_alnum(c) || c == '-' || c == '_'; }

std::string_view name_at(std::string_view text) {
    return text.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_byte) - text.begin()));
}

/// Where the string that opens at `at` closes; `at` if none opens there. In Harlowe's `$list's 1st`, none does.
std::size_t string_end(std::string_view text, std::size_t at) {
    if (text[at] != '"' && (text[at] != '\'' || (at > 0 && (is_name_byte(text[at - 1]) || text[at - 1] == ')'))))
        return at;
    for (std::size_t end = at + 1; end < text.size(); end += text[end] == '\\' ? 2 : 1)
        if (text[end] == text[at]) return end;
    return at;
}

/// Up to and with the `close` that matches the opening, stepping over strings; or nothing.
std::string_view enclosed(std::string_view text, std::string_view open, std::string_view close) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); at = string_end(text, at) + 1) {
        if (text.substr(at).starts_with(open) && (depth == 0 || open.size() == 1))
            ++depth;
        else if (text.substr(at).starts_with(close) && depth != 1)
            --depth;
        else if (text.substr(at).starts_with(close))
            return text.substr(0, at + close.size());
    }
    const std::size_t end = text.find(close); // a stray quotation mark misled us
    return end == npos ? "" : text.substr(0, end + close.size());
}

std::optional<Macro> variable_at(std::string_view text) {
    if (text[0] != '$' || text.size() < 2 || !is_alpha(text[1])) return std::nullopt;
    std::size_t end = 1;
    while (end < text.size() && (is_alnum(text[end]) || text[end] == '_' ||
                                 (text[end] == '.' && end + 1 < text.size() && is_alpha(text[end + 1]))))
        ++end;
    return Macro{text.substr(0, end), "", std::string(text.substr(0, end))};
}

std::optional<Macro> made(std::string_view whole, std::size_t head, std::size_t tail, std::string word,
                          std::string label) {
    if (whole.size() < head + tail) return std::nullopt;
    return Macro{whole, std::move(word), std::move(label), trim(whole.substr(head, whole.size() - head - tail))};
}

std::optional<Macro> harlowe_macro(std::string_view text) {
    const std::string_view name = name_at(text.substr(text.starts_with("($") ? 2 : 1));
    const auto head = static_cast<std::size_t>(name.end() - text.begin());
    if (text[0] != '(' || name.empty() || !text.substr(head).starts_with(':') || text.substr(head).starts_with("://"))
        return variable_at(text);
    return made(enclosed(text, "(", ")"), head + 1, 1, word_of(name), cat('(', name, ":)"));
}

std::optional<Macro> sugarcube_macro(std::string_view text) {
    if (!text.starts_with("<<")) return variable_at(text);
    const bool closes = text.starts_with("<</");
    const std::string_view name = text.starts_with("<<=") ? "=" : name_at(text.substr(closes ? 3 : 2));
    std::string word = name == "-" || name == "=" ? "print" : cat(closes ? "/" : "", word_of(name));
    if (word.starts_with("end") && among(word.substr(3), "if link click button silently nobr widget script"))
        word = '/' + word.substr(3);
    return made(enclosed(text, "<<", ">>"), name.size() + (closes ? 3 : 2), 2, word, cat("<<", name, ">>"));
}

/// `{embed passage: 'Loft'}`
std::optional<Macro> chapbook_macro(std::string_view text) {
    const std::string_view whole = text[0] == '{' ? enclosed(text.substr(0, text.find('\n')), "{", "}") : "";
    if (whole.size() < 3 || name_at(whole.substr(1)).empty()) return std::nullopt;
    const std::string_view name = whole.substr(1, whole.find_first_of(":,}") - 1);
    const bool variable = name.size() + 2 == whole.size() && !contains(name, " ");
    return made(whole, std::min(name.size() + 2, whole.size() - 1), 1,
                variable ? "" : replace_all(word_of(name), " ", ""), cat('{', name, '}'));
}

} // namespace

std::string word_of(std::string_view name) { return replace_all(replace_all(ascii_lower(name), "-", ""), "_", ""); }

std::optional<Macro> macro_at(std::string_view text, StoryFormat format) {
    if (text.empty()) return std::nullopt;
    text = text.substr(0, longest_macro);
    switch (format) {
    case StoryFormat::harlowe: return harlowe_macro(text);
    case StoryFormat::sugarcube: return sugarcube_macro(text);
    case StoryFormat::chapbook: return chapbook_macro(text);
    default: return text.starts_with("<%") ? made(enclosed(text, "<%", "%>"), 2, 2, "script", "<% %>") : std::nullopt;
    }
}

std::vector<std::string_view> split_code(std::string_view code, std::string_view separators) {
    std::vector<std::string_view> parts;
    int depth = 0;
    for (std::size_t at = 0, start = 0; at <= code.size(); ++at) {
        if (at == code.size() || (depth == 0 && contains(separators, code.substr(at, 1)))) {
            if (const std::string_view part = trim(code.substr(start, at - start)); !part.empty())
                parts.push_back(part);
            start = at + 1;
            continue;
        }
        depth += contains("([{", code.substr(at, 1)) ? 1 : contains(")]}", code.substr(at, 1)) ? -1 : 0;
        if (!code.substr(start).starts_with("[[")) at = string_end(code, at);
    }
    return parts;
}

std::optional<std::string> string_in(std::string_view code) {
    code = trim(code);
    if (code.size() < 2 || string_end(code, 0) != code.size() - 1) return std::nullopt;
    std::string text;
    for (std::size_t at = 1; at + 1 < code.size(); ++at) text += code[at] == '\\' ? code[++at] : code[at];
    return text;
}

std::string unquoted(std::string_view code) { return string_in(code).value_or(std::string(trim(code))); }

std::size_t hook_length(std::string_view text) {
    if (text.starts_with("[=")) return text.size(); // it runs to the end
    text = text.substr(0, longest_body);
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size() && text[0] == '['; ++at) {
        if (const auto macro = text[at] == '(' ? harlowe_macro(text.substr(at, longest_macro)) : std::nullopt)
            at += macro->text.size() - 1;
        else if (text[at] == '[')
            ++depth;
        else if (text[at] == ']' && depth > 1)
            --depth;
        else if (text[at] == ']')
            return at + 1;
    }
    return 0;
}

std::vector<Arm> take_arms(const Macro& macro, std::string_view& text) {
    std::vector<Arm> arms{{macro, {}}};
    std::size_t start = 0;
    std::size_t depth = 0;
    for (std::size_t at = 0; (at = text.substr(0, longest_body).find("<<", at)) != npos;) {
        const auto inner = sugarcube_macro(text.substr(at, longest_macro));
        const std::size_t from = std::exchange(at, at + (inner ? inner->text.size() : 2));
        if (!inner) continue;
        const bool closes = inner->word == '/' + macro.word;
        if (depth > 0 || !(closes || (macro.word == "if" && among(inner->word, "else elseif")))) {
            depth += inner->word == macro.word ? 1 : 0;
            depth -= closes ? 1 : 0;
            continue;
        }
        arms.back().body = text.substr(start, from - start);
        if (closes) {
            text.remove_prefix(at);
            return arms;
        }
        arms.push_back({*inner, {}});
        start = at;
    }
    return {};
}

} // namespace tabook
