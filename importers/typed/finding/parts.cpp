#include "importers/typed/finding/parts.hpp"

#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "importers/typed/finding/lines.hpp"
#include "importers/typed/finding/looks.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>

namespace tabook {
namespace {

class Divider {
  public:
    Divider(TypedBlocks blocks, const std::vector<Opening>& openings, bool loose_pages)
        : blocks_(std::move(blocks)), openings_(openings), loose_pages_(loose_pages), owned_(openings.size() + 2),
          owner_(blocks_.size()) {}

    ManuscriptParts run() && {
        find_owners();
        for (std::size_t i = 0; i < blocks_.size(); ++i) owned_[owner_[i]].push_back(i);
        parts_.all.resize(owned_.size());
        for (std::size_t part = 1; part <= openings_.size(); ++part) open(part);
        for (std::size_t part = 0; part < owned_.size(); ++part) fill(part);
        for (const auto& [name, part] : titles_) parts_.bookmarks.emplace(name, Bookmark{part, true});
        parts_.bookmarks.erase("");
        return std::move(parts_);
    }

  private:
    /// The back matter begins with a new file, or with a heading that is as high as the sections' own.
    [[nodiscard]] std::size_t end_of_story() const {
        const std::size_t last = openings_.back().block;
        const auto* own = blocks_[last].node.as<Heading>();
        for (std::size_t i = last + 2; i < blocks_.size(); ++i)
            if (const auto* heading = blocks_[i].node.as<Heading>();
                !blocks_[i].page.empty() || (heading != nullptr && heading->level <= (own != nullptr ? own->level : 2)))
                return i;
        return blocks_.size();
    }

    void find_owners() {
        const std::size_t end = end_of_story();
        for (std::size_t i = 0, begun = 0; i < blocks_.size(); ++i) {
            if (begun < openings_.size() && openings_[begun].block == i) ++begun;
            owner_[i] = i < end ? begun : begun + 1;
        }
        for (std::size_t top = 0, next = 1; top < blocks_.size(); top = next++) {
            while (next < blocks_.size() && blocks_[next].page.empty()) ++next;
            if (!blocks_[top].page.empty()) assign_page(top, next);
        }
    }

    /// A link to a page leads to its first section. Among loose pages, none goes on with the page before.
    void assign_page(std::size_t top, std::size_t end) {
        const auto first = std::ranges::lower_bound(openings_, top, {}, &Opening::block);
        const bool has_section = first != openings_.end() && first->block < end;
        const std::size_t part = has_section ? static_cast<std::size_t>(first - openings_.begin()) + 1
                                 : loose_pages_ && owner_[top] != 0 ? openings_.size() + 1
                                                                    : owner_[top];
        parts_.bookmarks.emplace(blocks_[top].page, Bookmark{part, has_section});
        if (loose_pages_ && (owner_[top] != 0 || (top > 0 && has_section)))
            for (std::size_t i = top; i < (has_section ? first->block : end); ++i) owner_[i] = part;
    }

    void note_top_bookmarks(std::size_t part) {
        const std::size_t opening = openings_[part - 1].block;
        std::vector<std::string> names;
        walk(blocks_[opening].node.children, [&](const Node& node) {
            if (node.is<Anchor>() && openings_[part - 1].alone) names.push_back(node.as<Anchor>()->name);
        });
        gather_outer_bookmarks(blocks_[opening].node.children, true, names);
        // Those of the section before are noted already, if it has no text.
        const std::size_t floor = part > 1 ? openings_[part - 2].block : 0;
        for (std::size_t i = opening; i > floor && !gather_outer_bookmarks(blocks_[i - 1].node.children, false, names);)
            --i;
        if (const auto* heading = blocks_[opening].node.as<Heading>()) names.push_back(heading->attributes.id);
        for (const std::string& name : names) parts_.bookmarks.emplace(name, Bookmark{part, true});
    }

    /// Takes the number, and the title if there is one, off the section's first block.
    void open(std::size_t index) {
        const Opening& opening = openings_[index - 1];
        note_top_bookmarks(index);
        ManuscriptPart& part = parts_.all[index] = {true, opening.number, opening.counted};
        if (part.number != 0) part.doubled = !parts_.numbered.emplace(part.number, index).second;
        TypedBlock& first = blocks_[opening.block];
        first.continues = false;
        if (part.number != 0) first.mark.reset();
        const auto* heading = first.node.as<Heading>();
        if (const std::string words = plain_text(first.node.children); heading != nullptr)
            for (const std::string& name : {github_anchor(words), words}) titles_.emplace_back(name, index);
        if (opening.length > 0) replace_text(first.node.children, {{0, opening.length}});
        if (heading == nullptr) return;
        part.attributes.classes = heading->attributes.classes;
        if (is_visible(first.node)) part.title = std::exchange(first.node.children, {});
        first.node.kind = Paragraph{};
    }

    void fill(std::size_t index) {
        ManuscriptPart& part = parts_.all[index];
        TypedBlocks own;
        for (const std::size_t i : owned_[index]) own.push_back(std::move(blocks_[i]));
        own = with_lines_together(std::move(own));
        find_scene_breaks(own);
        part.body = with_lists(std::move(own));
        // A rule between two sections belongs to neither.
        for (auto each = part.body.rbegin(); each != part.body.rend() && !is_visible(*each); ++each)
            if (each->is<SceneBreak>()) each->kind = Paragraph{};
        walk(part.body, [&](const Node& node) {
            if (const auto* anchor = node.as<Anchor>()) parts_.bookmarks.emplace(anchor->name, Bookmark{index});
            if (const auto* heading = node.as<Heading>()) {
                parts_.bookmarks.emplace(heading->attributes.id, Bookmark{index});
                titles_.emplace_back(github_anchor(plain_text(node.children)), index);
            }
        });
    }

    TypedBlocks blocks_;
    const std::vector<Opening>& openings_;
    bool loose_pages_;
    std::vector<std::vector<std::size_t>> owned_;             // each part's blocks
    std::vector<std::size_t> owner_;                          // each block's part
    std::vector<std::pair<std::string, std::size_t>> titles_; // by which links may name parts, where no bookmark does
    ManuscriptParts parts_;
};

} // namespace

std::string ManuscriptPart::called() const {
    return !is_section ? "the matter" : number == 0 ? name : cat(number, " (", name, ')');
}

ManuscriptParts divide_manuscript(TypedBlocks blocks, const std::vector<Opening>& openings, bool loose_pages) {
    return Divider(std::move(blocks), openings, loose_pages).run();
}

void report_list(Problem problem, const std::string& what, const std::vector<std::string>& items,
                 const std::string& hint, Diagnostics& diagnostics) {
    constexpr std::ptrdiff_t most = 20;
    if (items.empty()) return;
    const std::ptrdiff_t shown =
        problem == Problem::import_loss ? std::ssize(items) : std::min(std::ssize(items), most);
    diagnostics.add(problem, {},
                    cat(what, ": ", join({items.begin(), items.begin() + shown}, "; "),
                        shown < std::ssize(items) ? cat("; and ", std::ssize(items) - shown, " more") : ""),
                    hint);
}

} // namespace tabook
