// cmark's reading of a text, with tabook's own blocks. No cmark type leaves this folder.
#pragma once

#include "filter/base/handle.hpp"
#include "filter/draft/braces.hpp"
#include "filter/draft/tree.hpp"
#include "filter/markdown/edits.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <mutex>

namespace tabook::draft {

/// What tabook's extension has made of a line or a list's item. To cmark, those lines are thematic breaks, and braces
/// are HTML.
enum class Extended { no, fence, page_break, comment, open_task, done_task, braces };
Extended extended(cmark_node* node);

/// Held while cmark parses. It keeps the marks of the extensions in one table for all parsers, so a parser that ends
/// would make another thread's take braces for text.
[[nodiscard]] std::unique_lock<std::mutex> lock_cmark();

bool is_page_break(std::string_view content);

inline std::string_view view(const char* text) { return text == nullptr ? "" : text; }
inline std::string_view literal(cmark_node* node) { return view(cmark_node_get_literal(node)); }
inline bool is_table(cmark_node* node) { return node != nullptr && view(cmark_node_get_type_string(node)) == "table"; }
/// The tag of an HTML block whose text is not Markdown and may have blank lines, such as `pre`; or nothing.
std::string verbatim_tag(cmark_node* block);

class Parse {
  public:
    /// `with_rules` says that the book has a sheet.
    Parse(EditedText text, bool with_rules);

    [[nodiscard]] bool with_rules() const { return with_rules_; }

    [[nodiscard]] const EditedText& text() const { return text_; }
    [[nodiscard]] cmark_node* document() const { return document_.get(); }
    /// The definitions of footnotes, which cmark has gathered at the top level.
    [[nodiscard]] std::vector<cmark_node*> footnotes() const;
    /// The line on which a block's text begins. Link definitions are taken off the top of a paragraph, but cmark lets
    /// it keep their first line.
    [[nodiscard]] int first_line(cmark_node* block) const;

    /// Calls `visit` on each block, parents first; with `inlines`, on all nodes.
    template <class Visit> void each_node(bool inlines, Visit visit) const {
        const Handle<cmark_iter, cmark_iter_free> nodes(cmark_iter_new(document()));
        for (cmark_event_type event{}; (event = cmark_iter_next(nodes.get())) != CMARK_EVENT_DONE;) {
            if (event != CMARK_EVENT_ENTER) continue;
            cmark_node* node = cmark_iter_get_node(nodes.get());
            visit(node);
            const cmark_node_type type = cmark_node_get_type(node);
            if (!inlines && (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING || is_table(node)))
                cmark_iter_reset(nodes.get(), node, CMARK_EVENT_EXIT);
        }
    }

  private:
    EditedText text_;
    bool with_rules_;
    Handle<cmark_node, cmark_node_free> document_;
};

} // namespace tabook::draft
