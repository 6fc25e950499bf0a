#include "filter/base/comments.hpp"

#include "filter/base/text.hpp"

namespace tabook {

std::size_t end_of_comment(std::string_view text, std::size_t open) {
    const std::size_t close = text.find("-->", open + 2); // `<!-->` is a whole comment
    return close == npos ? text.size() : close + 3;
}

std::string without_comments(std::string_view text) {
    std::string out(text);
    for (std::size_t at = out.find("<!--"); at != npos; at = out.find("<!--", at))
        for (const std::size_t end = end_of_comment(text, at); at < end; ++at)
            if (out[at] != '\n') out[at] = ' ';
    return out;
}

} // namespace tabook
