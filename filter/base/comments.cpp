#include "filter/base/comments.hpp"

#include "filter/base/text.hpp"

namespace tabook {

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
