// The tree of a tagged PDF, which ties each tag to what the pages show of it.
#pragma once

#include "formats/pdf/text/tags.hpp"
#include "formats/pdf/write/objects.hpp"

#include <map>

namespace tabook {

class Structure {
  public:
    Structure(const Tags& tags, PdfFile& file) : tags_(tags), file_(file), elements_(tags.all().size()) {}

    /// Returns the page's key in the tree.
    std::size_t begin_page(ObjectId page);
    /// The command that opens some content of a tag on this page.
    std::string open(const Tag& tag);
    /// Returns the key in the tree of a link on this page.
    std::size_t add_link(const Tag& tag, ObjectId annotation);
    /// Returns the root.
    ObjectId write();

  private:
    /// Some content, or another element.
    struct Kid {
        std::string text;
        const Tag* element = nullptr;
    };
    struct Element {
        ObjectId id = 0; // once it is known to be wanted
        ObjectId page = 0;
        std::vector<Kid> kids{};
    };

    Element& element_of(const Tag& tag);
    void write(const Tag& tag, ObjectId parent);
    [[nodiscard]] std::string role_of(const Tag& tag);

    const Tags& tags_;
    PdfFile& file_;
    std::vector<Element> elements_;   // by tag
    std::vector<std::string> owners_; // by key: of a link, or of each content of a page
    ObjectId page_ = 0;
    std::size_t page_key_ = 0;
    std::size_t contents_ = 0; // on this page
    int level_ = 0;            // of the last heading
    std::map<std::string, ObjectId> notes_;
};

} // namespace tabook
