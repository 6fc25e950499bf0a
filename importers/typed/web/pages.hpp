// The pages of a site or an EPUB, parsed, with their styles and their notes.
#pragma once

#include "importers/typed/reading/pictures.hpp"
#include "importers/typed/web/css.hpp"

#include <deque>

namespace tabook {

struct WebPage {
    std::string path;
    xml::Document document;
    std::vector<const StyleSheet*> sheets{};

    [[nodiscard]] Xml root() const { return Xml(xmlDocGetRootElement(document.get())); }
    /// The name of a place in this page or another, as an Anchor has it: the page's path, "#" and an id.
    [[nodiscard]] std::string bookmark_for(std::string_view address) const;
};

class WebPages {
  public:
    /// `encoding` is the author's word for pages that are not UTF-8, which comes before the page's own.
    WebPages(FetchFile fetch, std::string encoding, Losses& losses, Diagnostics& diagnostics)
        : fetch_(std::move(fetch)), encoding_(std::move(encoding)), losses_(losses), diagnostics_(diagnostics) {}

    void add(const std::string& path, std::string_view bytes);
    [[nodiscard]] const std::deque<WebPage>& all() const { return pages_; }

  private:
    std::string text_of(const std::string& path, std::string_view bytes);
    void find_sheets(Xml node, WebPage& page);
    void link_sheet(const std::string& from, const std::string& address, WebPage& page);
    void use_sheet(const std::string& key, const std::string& path, std::string_view css, WebPage& page);

    FetchFile fetch_;
    std::string encoding_;
    Losses& losses_;
    Diagnostics& diagnostics_;
    std::deque<WebPage> pages_;
    std::map<std::string, StyleSheet> sheets_; // by path, or by their text if they stand in a page
    std::set<std::string> used_;               // by the page in hand
};

/// Whether one of the `words` is among an element's classes, its roles, or its types in an EPUB.
bool has_role(Xml element, std::string_view words);

} // namespace tabook
