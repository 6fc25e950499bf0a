#include "filter/markdown/parse.hpp"

#include "filter/base/text.hpp"
#include "filter/markdown/line.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

/// A node's user data points at one of these.
std::array kinds{Extended::no,      Extended::fence,     Extended::page_break,
                 Extended::comment, Extended::open_task, Extended::done_task};

void extend(cmark_node* node, Extended kind) {
    cmark_node_set_user_data(node, &kinds.at(static_cast<std::size_t>(kind)));
}

/// cmark calls this where a block could begin, once it has found none of its own there.
cmark_node* open_block(cmark_syntax_extension* /*self*/, int /*indented*/, cmark_parser* parser, cmark_node* parent,
                       unsigned char* input, int length) {
    const char* line = reinterpret_cast<const char*>(input);
    const int start = cmark_parser_get_first_nonspace(parser);
    const std::string_view rest(line + start, static_cast<std::size_t>(length - start));
    const auto advance = [&](int to) {
        cmark_parser_advance_offset(parser, line, to - cmark_parser_get_offset(parser), 0);
    };

    const bool opens_item = cmark_node_get_type(parent) == CMARK_NODE_ITEM && extended(parent) == Extended::no &&
                            cmark_node_get_start_line(parent) == cmark_parser_get_line_number(parser);
    if (opens_item && rest.size() > 3 && rest[0] == '[' && contains(" xX", rest.substr(1, 1)) && rest[2] == ']' &&
        is_space(rest[3])) {
        extend(parent, rest[1] == ' ' ? Extended::open_task : Extended::done_task);
        advance(start + 3);
        return nullptr;
    }

    const std::string_view content = trim(rest);
    const Extended kind = content == comment_marker ? Extended::comment
                          : is_page_break(content)  ? Extended::page_break
                          : read_fence(content)     ? Extended::fence
                                                    : Extended::no;
    if (kind == Extended::no) return nullptr;
    cmark_node* block = cmark_parser_add_child(parser, parent, CMARK_NODE_THEMATIC_BREAK, start + 1);
    extend(block, kind);
    advance(length - 1);
    return block;
}

cmark_syntax_extension* own_blocks() {
    static cmark_syntax_extension* const extension = [] {
        cmark_gfm_core_extensions_ensure_registered();
        cmark_syntax_extension* made = cmark_syntax_extension_new("tabook");
        cmark_syntax_extension_set_open_block_func(made, open_block);
        return made;
    }();
    return extension;
}

} // namespace

Extended extended(cmark_node* node) {
    const auto* kind = static_cast<const Extended*>(cmark_node_get_user_data(node));
    return kind == nullptr ? Extended::no : *kind;
}

std::optional<Fence> read_fence(std::string_view content) {
    if (!content.starts_with(":::")) return std::nullopt;
    const std::size_t first = content.find_first_not_of(':');
    if (first == npos) return Fence{};
    const std::string words = unmarked(trim(content.substr(first, content.find_last_not_of(':') + 1 - first)));
    if (words.starts_with('{')) {
        auto attributes = parse_attributes(words);
        return attributes ? std::optional(Fence{std::move(attributes)}) : std::nullopt;
    }
    const auto classes = split_words(words);
    return Fence{Attributes{.classes = {classes.begin(), classes.end()}}};
}

bool is_page_break(std::string_view content) {
    return content.starts_with('\\') && among(content, "\\newpage \\pagebreak \\clearpage");
}

std::string verbatim_tag(cmark_node* block) {
    if (cmark_node_get_type(block) != CMARK_NODE_HTML_BLOCK) return {};
    const Line first(literal(block).substr(0, literal(block).find('\n')));
    return among(first.tag(), "script style pre") && !first.content.starts_with("</") ? first.tag() : "";
}

Parse::Parse(EditedText text) : text_(std::move(text)) {
    const Handle<cmark_parser, cmark_parser_free> parser(cmark_parser_new(CMARK_OPT_SMART | CMARK_OPT_FOOTNOTES));
    cmark_parser_attach_syntax_extension(parser.get(), own_blocks()); // first, or a table would take its lines for rows
    for (const char* name : {"table", "strikethrough"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser.get(), text_.text().data(), text_.text().size());
    document_.reset(cmark_parser_finish(parser.get()));
}

int Parse::first_line(cmark_node* block) const {
    const int start = cmark_node_get_start_line(block);
    const cmark_node_type type = cmark_node_get_type(block);
    if ((type != CMARK_NODE_PARAGRAPH && type != CMARK_NODE_HEADING) || !contains(text_.line(start), "]:"))
        return start;
    const std::string_view content = view(cmark_node_get_string_content(block));
    const std::string_view opening = trim(content.substr(0, content.find('\n')));
    // Its own lines are its last ones, which are followed at most by a heading's underline.
    const int end = cmark_node_get_end_line(block);
    const auto more = static_cast<int>(std::ranges::count(trim(content), '\n'));
    for (int line = end - more; line >= std::max(start, end - more - 2); --line)
        if (trim(text_.line(line)).ends_with(opening)) return line;
    return start;
}

} // namespace tabook::draft
