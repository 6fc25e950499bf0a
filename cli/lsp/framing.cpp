#include "cli/lsp/framing.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook::lsp {
namespace {

constexpr std::string_view length_key = "content-length:";
constexpr std::size_t longest_header = 1000;
constexpr std::size_t longest_message = 8 * limits::source_bytes; // a whole book, with its escapes

std::size_t find_header(std::string_view bytes) {
    const auto is_same = [](char read, char wanted) {
        return std::tolower(static_cast<unsigned char>(read)) == wanted;
    };
    const auto* const found = std::search(bytes.begin(), bytes.end(), length_key.begin(), length_key.end(), is_same);
    return found == bytes.end() ? npos : static_cast<std::size_t>(found - bytes.begin());
}

} // namespace

std::optional<Json> Framer::next() {
    for (std::size_t start = 0; (start = find_header(bytes_)) != npos;) {
        bytes_.erase(0, start);
        const std::string_view header = std::string_view(bytes_).substr(0, longest_header);
        const std::size_t end = header.find("\r\n\r\n");
        if (end == npos && header.size() < longest_header) return std::nullopt;
        const auto length = parse_integer(trim(header.substr(0, header.find('\r')).substr(length_key.size())));
        if (end == npos || !length || *length < 0 || static_cast<std::size_t>(*length) > longest_message) {
            bytes_.erase(0, length_key.size());
            continue;
        }
        const std::string_view body = std::string_view(bytes_).substr(end + 4, static_cast<std::size_t>(*length));
        // No JSON holds a bare line end after this key, so a message that does was cut short, and the next has begun.
        const std::size_t blank = body.find("\r\n\r\n");
        const std::size_t cut = blank == npos ? npos : body.rfind("Content-Length:", blank);
        if (cut == npos && body.size() < static_cast<std::size_t>(*length)) return std::nullopt;
        Json message = parse_message(body.substr(0, cut));
        // Or it may end within the next one's header.
        bytes_.erase(0, end + 4 + (message.is_discarded() ? 0 : std::min(cut, body.size())));
        return message;
    }
    bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), length_key.size()));
    return std::nullopt;
}

Json parse_message(std::string_view text) {
    bool is_too_deep = false;
    const auto is_kept = [&](int depth, Json::parse_event_t, const Json&) {
        is_too_deep = is_too_deep || depth > static_cast<int>(limits::nesting);
        return !is_too_deep;
    };
    Json message = Json::parse(text, is_kept, false);
    return is_too_deep ? Json(Json::value_t::discarded) : message;
}

std::string framed(const Json& message) {
    const std::string text = text_of(message);
    return cat("Content-Length: ", text.size(), "\r\n\r\n", text);
}

} // namespace tabook::lsp
