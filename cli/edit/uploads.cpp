#include "cli/edit/uploads.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/prose/vocabulary.hpp"

namespace tabook {

std::string plain_name(const std::string& name, const std::string& fallback) {
    constexpr std::size_t longest = 50;
    const std::string lower = utf8(code_points(lower_case(printable(name))).substr(0, longest));
    const std::vector<std::string_view> words = prose::words_of(lower);
    return words.empty() ? fallback : join({words.begin(), words.end()}, "-");
}

fs::path free_path(const fs::path& folder, const std::string& stem, const std::string& ending) {
    fs::path path = folder / (stem + ending);
    for (int count = 2; fs::exists(fs::symlink_status(path)); ++count) path = folder / cat(stem, '-', count, ending);
    return path;
}

} // namespace tabook
