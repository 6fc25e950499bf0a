#include "cli/lsp/protocol.hpp"

#include "filter/base/difference.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::lsp {
namespace {

constexpr std::string_view scheme = "file://";

std::size_t units_of(char32_t c) { return c > 0xFFFF ? 2 : 1; }

std::size_t units_in(std::string_view text) {
    std::size_t units = 0;
    for (std::size_t at = 0; at < text.size();) units += units_of(next_code_point(text, at));
    return units;
}

/// The start of the line after the one at `at`, or npos.
std::size_t next_line(std::string_view text, std::size_t at) {
    const std::size_t end = text.find_first_of("\r\n", at);
    return end == npos ? npos : end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

/// With their ends.
std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size(); at += lines.back().size())
        lines.push_back(text.substr(at, std::min(next_line(text, at), text.size()) - at));
    return lines;
}

Json position_of(const Source& source, std::size_t offset) {
    offset = std::min(offset, source.text().size());
    const Position at = source.position(offset);
    const std::size_t start = source.saved().offset_of(offset - at.before.size());
    const std::string_view before = source.saved().text().substr(start, source.saved().offset_of(offset) - start);
    // Clients do not count the mark.
    return {{"line", at.line - 1}, {"character", units_in(without_byte_order_mark(before))}};
}

} // namespace

std::string text_of(const Json& message) { return message.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string uri_of(const fs::path& path) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string uri(scheme);
    for (const char c : fs::absolute(path).lexically_normal().string())
        if (const auto byte = static_cast<unsigned char>(c); is_alnum(c) || contains("/-._~", {&c, 1}))
            uri += c;
        else
            append(uri, '%', digits[byte / 16], digits[byte % 16]);
    return uri;
}

fs::path path_of(std::string_view uri) {
    const std::size_t root = uri.starts_with(scheme) ? uri.find('/', scheme.size()) : npos;
    return root == npos ? fs::path() : fs::path(percent_decode(uri.substr(root)));
}

std::size_t offset_in(std::string_view text, const Json& position) {
    std::size_t at = text.size() - without_byte_order_mark(text).size();
    for (auto line = position.at("line").get<long long>(); line > 0 && at != npos; --line) at = next_line(text, at);
    if (at == npos) return text.size();
    for (auto units = position.at("character").get<long long>();
         units > 0 && at < text.size() && text[at] != '\n' && text[at] != '\r';)
        units -= static_cast<long long>(units_of(next_code_point(text, at)));
    return at;
}

Place place_at(const Sources& sources, std::uint32_t file, const Json& position) {
    const SavedFile& saved = sources[file].saved();
    const std::size_t wanted = offset_in(saved.text(), position);
    std::size_t low = 0;
    for (std::size_t high = saved.clean().size(); low < high;)
        if (const std::size_t middle = (low + high) / 2; saved.offset_of(middle) < wanted)
            low = middle + 1;
        else
            high = middle;
    return Place{file}.part(low, 0);
}

Json range_of(const Sources& sources, Place place) {
    const Source& source = sources[place.file];
    return {{"start", position_of(source, place.offset)}, {"end", position_of(source, place.end())}};
}

Json text_edits(const FileChange& change) {
    const std::string before = decoded(change.before.value_or(""), change.encoding);
    const std::string after = decoded(change.after, change.encoding);
    const auto old_lines = whole_lines(without_byte_order_mark(before));
    const auto new_lines = whole_lines(without_byte_order_mark(after));
    const bool is_open_ended = !before.ends_with('\n') && !before.ends_with('\r');
    const auto position = [&](std::size_t line) -> Json {
        if (line > 0 && line == old_lines.size() && is_open_ended)
            return {{"line", line - 1}, {"character", units_in(old_lines.back())}};
        return {{"line", line}, {"character", 0}};
    };
    Json edits = Json::array();
    for (const Difference& each : differences(old_lines, new_lines)) {
        std::string text;
        for (std::size_t line = each.other_from; line < each.other_to; ++line) text += new_lines[line];
        edits.push_back({{"range", {{"start", position(each.from)}, {"end", position(each.to)}}}, {"newText", text}});
    }
    return edits;
}

} // namespace tabook::lsp
