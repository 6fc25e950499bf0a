#include "importers/typed/web/web_notes.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

bool is_note_mark(Xml link) {
    const std::string address = link["href"];
    return link.name() == "a" && contains(address, "#") &&
           (has_role(link, "noteref doc-noteref footnote-ref footnoteRef sdfootnoteanc sdendnoteanc fnanchor") ||
            contains(address, "#_ftn") != contains(address, "#_ftnref"));
}

std::string own_bookmark(Xml element, const WebPage& page) {
    return cat(page.path, '#', element[element.has("id") ? "id" : "name"]);
}

} // namespace

WebNotes::WebNotes(const WebPages& pages) {
    for (const WebPage& page : pages.all()) find_marks(page.root(), page);
    if (notes_.empty()) return;
    for (const WebPage& page : pages.all()) find_notes(page.root(), page);
}

void WebNotes::find_marks(Xml node, const WebPage& page) {
    if (is_note_mark(node)) {
        notes_.try_emplace(page.bookmark_for(node["href"]));
        if (node.has("id") || node.has("name")) marks_.insert(own_bookmark(node, page));
    }
    for (const Xml each : node.children()) find_marks(each, page);
}

void WebNotes::find_notes(Xml node, const WebPage& page) {
    if (const auto note = notes_.find(own_bookmark(node, page));
        (node.has("id") || node.has("name")) && note != notes_.end()) {
        Xml whole = node;
        while (among(whole.name(), "a span sup")) whole = whole.parent();
        if (among(whole.name(), "p div li aside section dd") && !note->second.element) {
            note->second = {whole, &page};
            elements_.insert(whole.identity());
        }
    }
    for (const Xml each : node.children()) find_notes(each, page);
}

WebNotes::Found WebNotes::take(Xml link, const WebPage& page) {
    const auto note = is_note_mark(link) ? notes_.find(page.bookmark_for(link["href"])) : notes_.end();
    return note == notes_.end() ? Found{} : std::exchange(note->second, {});
}

bool WebNotes::leads_back(Xml link, const WebPage& page) const {
    return has_role(link, "backlink doc-backlink footnote-back") || marks_.contains(page.bookmark_for(link["href"]));
}

void WebNotes::trim_label(Nodes& blocks, const Found& note) const {
    const Xml link = note.element.find("a");
    if (!link || !leads_back(link, *note.page) || blocks.empty() || blocks[0].children.empty()) return;
    const std::string number(trim(link.text()));
    if (number.empty() || !trim(note.element.text()).starts_with(number)) return;
    Text* first = blocks[0].children[0].as<Text>();
    if (first != nullptr &&
        (first->text.starts_with(". ") || first->text.starts_with(") ") || first->text.starts_with(": ")))
        *first = first->part(2);
}

} // namespace tabook
