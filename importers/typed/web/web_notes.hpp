// The footnotes of web pages, which stand apart from their marks, often in another page.
#pragma once

#include "filter/model/tree.hpp"
#include "importers/typed/web/pages.hpp"

namespace tabook {

class WebNotes {
  public:
    struct Found {
        Xml element = Xml();
        const WebPage* page = nullptr;
    };

    explicit WebNotes(const WebPages& pages);

    /// The note that a link is the mark of. Each is given once, so that none can hold itself.
    Found take(Xml link, const WebPage& page);
    [[nodiscard]] bool is_note(Xml element) const { return elements_.contains(element.identity()); }
    /// Whether a link leads from a note back to its mark.
    [[nodiscard]] bool leads_back(Xml link, const WebPage& page) const;
    /// A note may begin "1. ", of which only the number is its link back. This takes off what is left of that.
    void trim_label(Nodes& blocks, const Found& note) const;

  private:
    void find_marks(Xml node, const WebPage& page);
    void find_notes(Xml node, const WebPage& page);

    std::set<std::string> marks_;        // their own bookmarks
    std::map<std::string, Found> notes_; // by bookmark
    std::set<const void*> elements_;
};

} // namespace tabook
