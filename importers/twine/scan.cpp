#include "importers/twine/scan.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::twine {

std::string_view name_at(std::string_view text, std::string_view more) {
    const auto is_part = [&](char c) { return is_alnum(c) || c == '_' || more.find(c) != npos; };
    return {text.begin(), std::ranges::find_if_not(text, is_part)};
}

std::size_t string_end(std::string_view text, std::size_t at) {
    // As in Harlowe's `$list's 1st`.
    const bool possessive = at > 0 && (is_alnum(text[at - 1]) || contains(")\"'", text.substr(at - 1, 1)));
    if (text[at] != '"' && (text[at] != '\'' || possessive)) return at;
    for (std::size_t end = at + 1; end < text.size(); end += text[end] == '\\' ? 2 : 1)
        if (text[end] == text[at]) return end;
    return npos;
}

std::vector<std::string_view> split_code(std::string_view code, std::string_view separators) {
    std::vector<std::string_view> parts;
    int depth = 0;
    bool backquoted = false;
    for (std::size_t at = 0, start = 0; at <= code.size(); ++at) {
        if (at == code.size() || (depth == 0 && !backquoted && separators.find(code[at]) != npos)) {
            if (const std::string_view part = trim(code.substr(start, at - start)); !part.empty())
                parts.push_back(part);
            start = at + 1;
            continue;
        }
        depth += contains("([{", code.substr(at, 1)) ? 1 : contains(")]}", code.substr(at, 1)) ? -1 : 0;
        if (code.substr(start).starts_with("[[")) continue; // a link's label is prose
        backquoted = backquoted != (code[at] == '`');
        at = std::min(string_end(code, at), code.size() - 1);
    }
    return parts;
}

std::optional<std::string> string_in(std::string_view code) {
    code = trim(code);
    if (code.size() < 2 || string_end(code, 0) != code.size() - 1) return std::nullopt;
    std::string text;
    for (std::size_t at = 1; at + 1 < code.size(); ++at) {
        const bool escaped = code[at] == '\\';
        at += escaped ? 1 : 0;
        text += escaped && code[at] == 'n' ? '\n' : escaped && code[at] == 't' ? '\t' : code[at];
    }
    return text;
}

std::string unquoted(std::string_view code) { return string_in(code).value_or(std::string(trim(code))); }

std::vector<std::string> strings_in(std::string_view code) {
    std::vector<std::string> strings;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::size_t end = string_end(code, at);
        if (end == npos) break;
        if (end > at) strings.push_back(unquoted(code.substr(at, end + 1 - at)));
        at = end;
    }
    return strings;
}

bool style_hides(std::string_view declarations) {
    std::string tight = ascii_lower(declarations);
    std::erase_if(tight, is_space);
    return std::ranges::any_of(split(replace_all(tight, "!important", ""), ';'), [](std::string_view declaration) {
        return among(declaration, "display:none visibility:hidden visibility:collapse opacity:0 font-size:0");
    });
}

std::vector<std::string> hidden_by(std::string_view css) {
    std::vector<std::string> names;
    for (const std::string_view rule : split(css, '}')) {
        const std::size_t open = rule.rfind('{');
        if (open == npos || !style_hides(rule.substr(open + 1))) continue;
        for (const std::string_view selector : split(rule.substr(0, open), ',')) {
            const std::string_view last = trim(selector.substr(std::min(selector.find_last_of(".#"), selector.size())));
            if (last.size() > 1 && name_at(last.substr(1), "-") == last.substr(1)) names.emplace_back(last);
        }
    }
    return names;
}

} // namespace tabook::twine
