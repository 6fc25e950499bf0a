#include "filter/base/difference.hpp"

#include "filter/base/text.hpp"

#include <dtl/dtl.hpp>

namespace tabook {
namespace {

/// Each with its end.
std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size()))
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    return lines;
}

} // namespace

std::vector<Difference> differences(const std::vector<std::string_view>& one,
                                    const std::vector<std::string_view>& other) {
    dtl::Diff<std::string_view> diff(one, other);
    diff.compose();
    std::vector<Difference> found;
    std::size_t at = 0;
    std::size_t other_at = 0;
    for (const auto& [item, step] : diff.getSes().getSequence()) {
        const bool differs = step.type != dtl::SES_COMMON;
        if (differs && (found.empty() || found.back().to != at || found.back().other_to != other_at))
            found.push_back({at, at, other_at, other_at});
        if (step.type != dtl::SES_ADD) ++at;
        if (step.type != dtl::SES_DELETE) ++other_at;
        if (differs) found.back() = {found.back().from, at, found.back().other_from, other_at};
    }
    return found;
}

std::string unified_hunks(std::string_view before, std::string_view after) {
    constexpr std::size_t context = 2;
    const auto old_lines = whole_lines(before);
    const auto new_lines = whole_lines(after);
    std::string out;
    const auto show = [&](char sign, const auto& lines, std::size_t from, std::size_t to) {
        for (; from < to; ++from)
            append(out, sign, lines[from], lines[from].ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    };
    const auto range = [](std::size_t from, std::size_t to) {
        return cat(to > from ? from + 1 : from, ',', to - from);
    };
    const std::vector<Difference> all = differences(old_lines, new_lines);
    for (auto first = all.begin(); first != all.end();) {
        auto last = first;
        while (last + 1 != all.end() && last[1].from <= last->to + 2 * context) ++last;
        const std::size_t above = std::min(context, first->from);
        const std::size_t below = std::min(context, old_lines.size() - last->to);
        append(out, "@@ -", range(first->from - above, last->to + below), " +",
               range(first->other_from - above, last->other_to + below), " @@\n");
        for (std::size_t shown = first->from - above; first != last + 1; ++first) {
            show(' ', old_lines, shown, first->from);
            show('-', old_lines, first->from, first->to);
            show('+', new_lines, first->other_from, first->other_to);
            shown = first->to;
        }
        show(' ', old_lines, last->to, last->to + below);
    }
    return out;
}

} // namespace tabook
