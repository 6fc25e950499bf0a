#include "filter/base/comments.hpp"

#include "filter/base/text.hpp"

namespace tabook {

std::size_t find_comment(std::string_view text) {
    if (!contains(text, "<!--")) return npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with("<!--")) return at;
        if (text[at] == '\\') {
            ++at;
        } else if (text[at] == '`') {
            const std::string_view run = text.substr(at, text.find_first_not_of('`', at) - at);
            const std::size_t close = text.find(run, at + run.size());
            at = (close == npos ? at : close) + run.size() - 1;
        }
    }
    return npos;
}

std::string without_comments(std::string_view text) {
    std::string out(text);
    for (std::size_t at = out.find("<!--"); at != npos; at = out.find("<!--", at)) {
        const std::size_t close = out.find("-->", at + 2);
        for (const std::size_t end = close == npos ? out.size() : close + 3; at < end; ++at)
            if (out[at] != '\n') out[at] = ' ';
    }
    return out;
}

} // namespace tabook
