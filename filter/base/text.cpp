#include "filter/base/text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace tabook {
namespace {

template <class Number> std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace

void append_part(std::string& out, std::string_view part) { out += part; }
void append_part(std::string& out, char part) { out += part; }

bool among(std::string_view word, std::string_view words) {
    if (word.empty() || contains(word, " ")) return false;
    for (std::size_t at = words.find(word); at != npos; at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
    }
    return false;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space)))
        text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space)))
        text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        std::size_t end = 0;
        while (end < text.size() && !is_space(text[end]) && !text.substr(end).starts_with(no_break_space)) ++end;
        words.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) append(out, &part == parts.data() ? "" : separator, part);
    return out;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string out;
    for (std::size_t at = text.find(from); at != npos; at = text.find(from)) {
        append(out, text.substr(0, at), to);
        text.remove_prefix(at + from.size());
    }
    out += text;
    return out;
}

std::string ascii_lower(std::string_view text) {
    std::string out(text);
    for (char& c : out)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return out;
}

std::string percent_decode(std::string_view text) {
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escape = text[at] == '%' && at + 2 < text.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
        out += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return out;
}

std::string escape_html(std::string_view text) {
    std::string out;
    for (const char c : text) {
        switch (c) {
        case '&': out += "&amp;"; break;
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '"': out += "&quot;"; break;
        default: out += c;
        }
    }
    return out;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 80;
    if (text.size() <= longest) return cat('"', text, '"');
    std::size_t end = longest;
    while (end > 0 && is_trail_byte(text[end])) --end;
    return cat('"', text.substr(0, end), "…\"");
}

std::string count_of(std::size_t count, std::string_view noun) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
    return cat(digits, ' ', noun, count == 1 ? "" : "s");
}

std::string decimal(double value, int places) {
    std::array<char, 400> buffer{};
    const auto end = std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed, places);
    std::string out(buffer.begin(), end.ptr);
    while (contains(out, ".") && (out.back() == '0' || out.back() == '.')) out.pop_back();
    return out;
}

std::optional<long long> parse_integer(std::string_view text) { return parse_number<long long>(text); }

std::optional<double> parse_decimal(std::string_view text) {
    const auto value = parse_number<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

} // namespace tabook
