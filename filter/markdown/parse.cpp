#include "filter/markdown/parse.hpp"

#include "filter/base/text.hpp"
#include "filter/markdown/line.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

/// A node's user data points at one of these.
std::array kinds{Extended::no,        Extended::fence,     Extended::page_break, Extended::comment,
                 Extended::open_task, Extended::done_task, Extended::braces};

/// cmark ends a block's content with a zero only once it has put something there, so an empty heading's has no end.
void* grow_or_zero(void* old, std::size_t size) {
    const cmark_mem& usual = *cmark_get_default_mem_allocator();
    return old == nullptr ? usual.calloc(size, 1) : usual.realloc(old, size);
}
cmark_mem zeroing_memory{cmark_get_default_mem_allocator()->calloc, grow_or_zero,
                         cmark_get_default_mem_allocator()->free};

void extend(cmark_node* node, Extended kind) {
    cmark_node_set_user_data(node, &kinds.at(static_cast<std::size_t>(kind)));
}

cmark_syntax_extension* own_syntax(bool with_rules);

/// cmark calls this where a block could begin, once it has found none of its own there.
cmark_node* open_block(cmark_syntax_extension* self, int /*indented*/, cmark_parser* parser, cmark_node* parent,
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
    const Extended kind = content == comment_marker                       ? Extended::comment
                          : is_page_break(content)                        ? Extended::page_break
                          : read_fence(content, self == own_syntax(true)) ? Extended::fence
                                                                          : Extended::no;
    if (kind == Extended::no) return nullptr;
    cmark_node* block = cmark_parser_add_child(parser, parent, CMARK_NODE_THEMATIC_BREAK, start + 1);
    extend(block, kind);
    advance(length - 1);
    return block;
}

/// cmark calls this at each `{` that is neither escaped nor in code, so that no mark within a rule is Markdown's.
cmark_node* match_braces(cmark_syntax_extension* /*self*/, cmark_parser* /*parser*/, cmark_node* parent,
                         unsigned char mark, cmark_inline_parser* inlines) {
    if (mark != '{') return nullptr;
    const int start = cmark_inline_parser_get_offset(inlines);
    std::string text = "{";
    for (char next = 0; !text.ends_with('}'); text += next) {
        next = static_cast<char>(cmark_inline_parser_peek_at(inlines, start + static_cast<int>(text.size())));
        if (next == 0 || next == '{') return nullptr;
    }
    const bool after_bracket = start > 0 && cmark_inline_parser_peek_at(inlines, start - 1) == ']';
    if (cmark_node_get_type(parent) == CMARK_NODE_HEADING || !are_rule_braces(text, after_bracket)) return nullptr;
    cmark_inline_parser_set_offset(inlines, start + static_cast<int>(text.size()));
    cmark_node* node = cmark_node_new_with_mem(CMARK_NODE_HTML_INLINE, &zeroing_memory);
    cmark_node_set_literal(node, text.c_str());
    extend(node, Extended::braces);
    return node;
}

cmark_syntax_extension* own_syntax(bool with_rules) {
    static const std::array<cmark_syntax_extension*, 2> extensions = [] {
        cmark_gfm_core_extensions_ensure_registered();
        const std::array made{cmark_syntax_extension_new("tabook"), cmark_syntax_extension_new("tabook-rules")};
        for (cmark_syntax_extension* each : made) cmark_syntax_extension_set_open_block_func(each, open_block);
        cmark_syntax_extension_set_match_inline_func(made[1], match_braces);
        cmark_syntax_extension_set_special_inline_chars(
            made[1], cmark_llist_append(cmark_get_default_mem_allocator(), nullptr, reinterpret_cast<void*>('{')));
        return made;
    }();
    return extensions.at(with_rules ? 1 : 0);
}

} // namespace

Extended extended(cmark_node* node) {
    const auto* kind = static_cast<const Extended*>(cmark_node_get_user_data(node));
    return kind == nullptr ? Extended::no : *kind;
}

std::unique_lock<std::mutex> lock_cmark() {
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

bool is_page_break(std::string_view content) { return among(content, "\\newpage \\pagebreak \\clearpage"); }

std::string verbatim_tag(cmark_node* block) {
    if (cmark_node_get_type(block) != CMARK_NODE_HTML_BLOCK) return {};
    const Line first(literal(block).substr(0, literal(block).find('\n')));
    return among(first.tag(), "script style pre") && !first.content.starts_with("</") ? first.tag() : "";
}

Parse::Parse(EditedText text, bool with_rules) : text_(std::move(text)), with_rules_(with_rules) {
    const auto lock = lock_cmark();
    const Handle<cmark_parser, cmark_parser_free> parser(
        cmark_parser_new_with_mem(CMARK_OPT_SMART | CMARK_OPT_FOOTNOTES, &zeroing_memory));
    // Ours comes first, or a table would take its lines for rows.
    cmark_parser_attach_syntax_extension(parser.get(), own_syntax(with_rules));
    for (const char* name : {"table", "strikethrough"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser.get(), text_.text().data(), text_.text().size());
    document_.reset(cmark_parser_finish(parser.get()));
}

std::vector<cmark_node*> Parse::footnotes() const {
    std::vector<cmark_node*> notes;
    for (cmark_node* node = cmark_node_first_child(document()); node != nullptr; node = cmark_node_next(node))
        if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION) notes.push_back(node);
    return notes;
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
