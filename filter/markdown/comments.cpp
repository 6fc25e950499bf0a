#include "filter/markdown/comments.hpp"

#include "filter/base/comments.hpp"
#include "filter/base/text.hpp"
#include "filter/markdown/line.hpp"
#include "filter/markdown/parse.hpp"

#include <algorithm>
#include <set>

namespace tabook::draft {
namespace {

constexpr std::string_view opener = "<!--";

std::vector<std::size_t> unescaped_openers(std::string_view source) {
    std::vector<std::size_t> openers;
    for (std::size_t at = source.find(opener); at != npos; at = source.find(opener, at + 1)) {
        const std::size_t backslashes = at - (source.substr(0, at).find_last_not_of('\\') + 1);
        if (backslashes % 2 == 0) openers.push_back(at);
    }
    return openers;
}

/// The openers that cmark finds in code, once `comments` are emptied.
std::set<std::size_t> openers_in_code(std::string_view source, const std::vector<std::size_t>& openers,
                                      const Comments& comments, Patches edits) {
    const auto marker = [](std::size_t at) { return cat(probe_marker, at, probe_marker); };
    for (const std::string_view comment : comments)
        edits.push_back({offset_within(source, comment), comment.size(),
                         cat(opener, marker(offset_within(source, comment)), "-->")});
    for (std::size_t i = 0; i < openers.size(); ++i) {
        // cmark would take the rest of the line for HTML, in which no code span shields the next opener.
        const bool shares_line =
            i + 1 < openers.size() && !contains(source.substr(openers[i], openers[i + 1] - openers[i]), "\n");
        edits.push_back({openers[i], opener.size(), cat(shares_line ? "" : opener, marker(openers[i]))});
    }
    std::set<std::size_t> in_code;
    Parse(EditedText(source, {}, std::move(edits)), false).each_node(true, [&](cmark_node* node) {
        const cmark_node_type type = cmark_node_get_type(node);
        if (type != CMARK_NODE_CODE && type != CMARK_NODE_CODE_BLOCK && verbatim_tag(node).empty()) return;
        const std::string_view code = literal(node);
        for (std::size_t at = code.find(probe_marker); at != npos;) {
            const std::size_t digits = at + probe_marker.size();
            const std::size_t end = code.find(probe_marker, digits);
            in_code.insert(static_cast<std::size_t>(parse_integer(code.substr(digits, end - digits)).value_or(-1)));
            at = end == npos ? npos : code.find(probe_marker, end + 1);
        }
    });
    return in_code;
}

/// Whether what a comment holds could have changed how the text after it was read.
bool could_mislead(std::string_view comment) { return comment.find_first_of("`\n") != npos; }

} // namespace

Comments find_comments(std::string_view source, const Patches& edits) {
    constexpr int most_rounds = 6;
    const std::vector<std::size_t> openers = unescaped_openers(source);
    Comments comments;
    for (int round = 0; round < most_rounds && !openers.empty(); ++round) {
        const std::set<std::size_t> in_code = openers_in_code(source, openers, comments, edits);
        Comments found;
        std::size_t end = 0;
        for (const std::size_t at : openers) {
            if (at < end || in_code.contains(at)) continue;
            end = end_of_comment(source, at);
            found.push_back(source.substr(at, end - at));
        }
        const auto same = [](std::string_view a, std::string_view b) { return a.data() == b.data(); };
        const bool settled = std::ranges::equal(found, comments, same) || std::ranges::none_of(found, could_mislead);
        comments = std::move(found);
        if (settled) break;
    }
    return comments;
}

void cut_comments(std::string_view source, const Comments& comments, Patches& edits) {
    std::size_t cut_to = 0;
    bool first_on_line = false;
    for (const std::string_view comment : comments) {
        const std::size_t open = offset_within(source, comment);
        std::string_view before = source.substr(cut_to, open - cut_to);
        if (cut_to == 0 || contains(before, "\n")) {
            before.remove_prefix(before.rfind('\n') + 1);
            first_on_line = Line(before).content.empty();
        } else {
            first_on_line = first_on_line && trim(before).empty();
        }
        const std::size_t close = open + comment.size();
        const std::size_t next = std::min(source.find_first_not_of(" \t", close), source.size());
        const bool last = next == source.size() || source[next] == '\n';
        // The spaces on both sides must not add up to a hard break, or to indentation.
        const std::size_t from =
            last && !first_on_line ? offset_within(source, before) + before.find_last_not_of(" \t") + 1 : open;
        cut_to = last || first_on_line || before.ends_with(' ') ? next : close;
        edits.push_back({from, cut_to - from, std::string(first_on_line && last ? comment_marker : "")});
    }
}

} // namespace tabook::draft
