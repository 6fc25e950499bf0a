#include "formats/pdf/write/structure.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

bool is_cell(const Tag& tag) { return tag.role == "TD" || tag.role == "TH"; }

std::string cell_attributes(const Tag& tag) {
    if (tag.role != "TH" && tag.columns == 1 && tag.rows == 1) return {};
    return cat("/A<</O/Table/ColSpan ", tag.columns, "/RowSpan ", tag.rows,
               tag.role != "TH" ? ""
               : tag.heads_row  ? "/Scope/Row"
                                : "/Scope/Column",
               ">>");
}

} // namespace

std::size_t Structure::begin_page(ObjectId page) {
    page_ = page;
    contents_ = 0;
    owners_.emplace_back("[");
    return page_key_ = owners_.size() - 1;
}

Structure::Element& Structure::element_of(const Tag& tag) {
    Element& element = elements_[tag.index];
    if (element.id != 0) return element;
    element = {file_.reserve(), page_};
    if (tag.parent != nullptr) element_of(*tag.parent).kids.push_back({reference(element.id), &tag});
    return element;
}

std::string Structure::open(const Tag& tag) {
    Element& element = element_of(tag);
    element.kids.push_back(
        {element.page == page_ ? cat(contents_) : cat("<</Type/MCR/Pg ", reference(page_), "/MCID ", contents_, ">>")});
    append(owners_[page_key_], reference(element.id), ' ');
    return cat('/', tag.role, "<</MCID ", contents_++, ">>BDC\n");
}

std::size_t Structure::add_link(const Tag& tag, ObjectId annotation) {
    Element& element = element_of(tag);
    element.kids.push_back({cat("<</Type/OBJR/Pg ", reference(page_), "/Obj ", reference(annotation), ">>")});
    owners_.push_back(reference(element.id));
    return owners_.size() - 1;
}

/// Headings must not skip a level, although an author's may.
std::string Structure::role_of(const Tag& tag) {
    constexpr int deepest = 6;
    if (tag.role != "H") return std::string(tag.role);
    level_ = std::min({tag.level, level_ + 1, deepest});
    return cat('H', level_);
}

void Structure::write(const Tag& tag, ObjectId parent) {
    Element& element = elements_[tag.index];
    // Pages may show the parts of a table or a section in another order than they are read in.
    if (std::ranges::all_of(element.kids, &Kid::element))
        std::ranges::sort(element.kids, {}, [](const Kid& kid) { return kid.element->index; });
    std::string object = cat("<</S/", role_of(tag), "/P ", reference(parent), "/Pg ", reference(element.page), "/K[");
    for (const Kid& kid : element.kids) append(object, kid.text, ' ');
    object += ']';
    if (tag.role == "Figure") append(object, "/Alt", pdf_text(tag.description));
    if (!tag.language.empty()) append(object, "/Lang", pdf_text(tag.language));
    if (is_cell(tag)) object += cell_attributes(tag);
    if (!tag.numbering.empty()) append(object, "/A<</O/List/ListNumbering/", tag.numbering, ">>");
    if (tag.role == "Note")
        append(object, "/ID", notes_.emplace(cat("(note-", element.id, ')'), element.id).first->first);
    file_.put(element.id, object + ">>");
    for (const Kid& kid : element.kids)
        if (kid.element != nullptr) write(*kid.element, element.id);
}

ObjectId Structure::write() {
    // An empty cell shows nothing, but holds its place in its table.
    for (const Tag& tag : tags_.all())
        if (is_cell(tag) && elements_[tag.parent->parent->index].id != 0) element_of(tag);
    const Tag& document = tags_.all().front();
    const ObjectId top = element_of(document).id;
    const ObjectId root = file_.reserve();
    write(document, root);
    std::string owners;
    for (std::size_t key = 0; key < owners_.size(); ++key)
        append(owners, key, ' ', owners_[key], owners_[key].starts_with('[') ? "]\n" : "\n");
    std::string notes;
    for (const auto& [name, id] : notes_) append(notes, name, reference(id));
    return file_.put(root, cat("<</Type/StructTreeRoot/K ", reference(top), "/ParentTree<</Nums[", owners,
                               "]>>/ParentTreeNextKey ", owners_.size(),
                               notes.empty() ? "" : cat("/IDTree<</Names[", notes, "]>>"), ">>"));
}

} // namespace tabook
