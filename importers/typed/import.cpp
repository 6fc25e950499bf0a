#include "importers/typed/import.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/flat.hpp"
#include "importers/typed/looks.hpp"
#include "importers/typed/openings.hpp"
#include "importers/typed/references.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// A section, or what comes before the first or after the last.
struct Part {
    int number = 0;
    std::string name{};
    Nodes title{};
    Attributes attributes{};
    Nodes body{};
    bool doubled = false;
};

/// The first few words that say something.
std::string opening_words(const Nodes& blocks) {
    constexpr std::size_t enough = 3;
    constexpr std::size_t longest = 14;
    const auto first =
        std::ranges::find_if(blocks, [](const Node& block) { return !plain_text(block.children).empty(); });
    const std::string text = first == blocks.end() ? "" : plain_text(first->children);
    std::vector<std::string> words;
    for (const std::string_view word : split_words(text))
        if (const std::u32string letters = letters_of(word);
            letters.size() > 3 && is_letter(letters[0]) && words.size() < enough)
            words.push_back(utf8(letters.substr(0, longest)));
    return words.empty() ? "untitled" : join(words, " ");
}

bool has_only_anchors(const Node& block) {
    return block.is<Paragraph>() &&
           std::ranges::all_of(block.children, [](const Node& node) { return node.is<Anchor>() || is_blank(node); });
}

class Importer {
  public:
    Importer(Typescript script, bool pinned, Diagnostics& diagnostics)
        : blocks_(std::move(script.blocks)), made_(std::move(script.about)), pinned_(pinned),
          diagnostics_(diagnostics) {}

    Imported run() && {
        divide(find_openings(blocks_));
        take_title();
        take_author();
        for (std::size_t i = 0; i < parts_.size(); ++i) name(i);
        std::vector<Nodes*> bodies;
        for (Part& part : parts_) follow_links(*bodies.emplace_back(&part.body));
        std::map<int, std::string> names;
        for (const auto& [number, index] : numbered_) names.emplace(number, parts_[index].name);
        const References references = link_references(bodies, names, std::move(linked_));
        if (references.language != "en") made_.set("lang", references.language);
        made_.set("start", names.begin()->second);
        for (Part& part : parts_) write(part);
        report(references);
        return std::move(made_);
    }

  private:
    TypedBlocks take(std::size_t start, std::size_t end) {
        return {std::make_move_iterator(blocks_.begin() + static_cast<std::ptrdiff_t>(start)),
                std::make_move_iterator(blocks_.begin() + static_cast<std::ptrdiff_t>(end))};
    }

    /// The back matter begins with a heading that is as high as the sections' own, or as those of the front matter.
    [[nodiscard]] std::size_t end_of_story(std::size_t last) const {
        const auto* own = blocks_[last].node.as<Heading>();
        for (std::size_t i = last + 1; i < blocks_.size(); ++i)
            if (const auto* heading = blocks_[i].node.as<Heading>();
                heading != nullptr && i > last + 1 && heading->level <= (own != nullptr ? own->level : 2))
                return i;
        return blocks_.size();
    }

    void divide(const std::vector<Opening>& openings) {
        if (openings.empty())
            refuse_import({}, "no numbered sections were found in this text",
                          "each must begin with its number, such as 12 on a line of its own; a Twee passage begins "
                          "with `:: Name`");
        if (openings.size() > limits::sections)
            refuse_size({}, cat("the manuscript has more than ", count_of(limits::sections, "section")), "split it");
        const std::span all(blocks_);
        const std::size_t front = openings[0].block;
        const std::size_t title = front > 0 && !made_.has("title") ? 1 : 0;
        find_headings(all.subspan(title, front - title));
        find_headings(all.subspan(std::min(openings.back().block + 2, all.size())));
        find_scene_breaks(all);
        const std::size_t end = end_of_story(openings.back().block);
        parts_.push_back({.body = with_lists(take(0, openings[0].block))});
        for (const Opening& opening : openings) {
            TypedBlocks own = take(opening.block, &opening == &openings.back() ? end : (&opening)[1].block);
            Node& first = own[0].node;
            own[0].mark.reset();
            Part part{opening.number};
            // A bookmark may stand just before its heading.
            for (Nodes& before = parts_.back().body; !before.empty() && has_only_anchors(before.back());
                 before.pop_back())
                note_bookmarks(before.back().children, parts_.size());
            if (const auto* heading = first.as<Heading>()) {
                bookmarks_.emplace(heading->attributes.id, parts_.size());
                bookmarks_.emplace(github_anchor(plain_text(first.children)), parts_.size());
            }
            note_bookmarks(first.children, parts_.size());
            if (opening.length > 0) replace_text(first.children, {{0, opening.length}});
            if (const auto* heading = first.as<Heading>()) {
                part.attributes.classes = heading->attributes.classes;
                if (!plain_text(first.children).empty()) part.title = std::exchange(first.children, {});
            }
            first.kind = Paragraph{};
            part.body = with_lists(std::move(own));
            parts_.push_back(std::move(part));
        }
        parts_.push_back({.body = with_lists(take(end, blocks_.size()))});
    }

    /// A short first line, if no title is known.
    void take_title() {
        constexpr std::size_t longest = 80;
        Nodes& front = parts_[0].body;
        std::erase_if(front, [](const Node& block) { return block.is<Paragraph>() && block.children.empty(); });
        if (front.empty() || made_.has("title") || !front[0].is_one_of<Heading, Paragraph>()) return;
        const std::string line = plain_text(front[0].children);
        if (line.empty() || line.size() > longest || line.ends_with('.') ||
            contains(flat_text(front[0].children), {&object_mark, 1}))
            return;
        const bool opens_text = front[0].is<Heading>() && front.size() > 1 && !plain_text(front[1].children).empty() &&
                                front[1].is<Paragraph>();
        if (opens_text) return; // such as "How to play"
        made_.set("title", line);
        front.erase(front.begin());
    }

    /// From a line such as "by Anonymous", at the very top.
    void take_author() {
        constexpr std::size_t longest = 60;
        Nodes& front = parts_[0].body;
        if (front.empty() || made_.has("author")) return;
        const std::string line = flat_text(front[0].children);
        if (!ascii_lower(line).starts_with("by ") || line.size() > longest || line.find_first_of(",:\n\1") != npos ||
            line.ends_with('.'))
            return;
        made_.set("author", line.substr(3));
        front.erase(front.begin());
    }

    void note_bookmarks(const Nodes& nodes, std::size_t part) {
        walk(nodes, [&](const Node& node) {
            if (const auto* anchor = node.as<Anchor>()) bookmarks_.emplace(anchor->name, part);
        });
    }

    void name(std::size_t index) {
        Part& part = parts_[index];
        note_bookmarks(part.body, index);
        if (part.number == 0) return;
        part.name = giver_.like(part.title.empty() ? opening_words(part.body) : plain_text(part.title));
        part.doubled = !numbered_.emplace(part.number, index).second;
    }

    /// The section that a link within the manuscript leads to, or null.
    [[nodiscard]] const Part* section_for(const Node& link) const {
        const std::string url = percent_decode(link.as<Link>()->url);
        const std::string bookmark = url.substr(1, url.find('|') - 1);
        if (const auto marked = bookmarks_.find(bookmark); marked != bookmarks_.end())
            return parts_[marked->second].number == 0 ? nullptr : &parts_[marked->second];
        for (const std::string& number : {bookmark, plain_text(link.children)})
            if (const auto found = numbered_.find(number_in_heading(number)); found != numbered_.end())
                return &parts_[found->second];
        return nullptr;
    }

    /// A number in a link's label may be out of date, or that of a page. It gives way to the section's own.
    Nodes link_to(const Part& section, Nodes label) {
        linked_.insert(section.number);
        const std::string text = flat_text(label);
        const std::size_t end = text.find_last_of("0123456789") + 1;
        const std::size_t start = end == 0 ? 0 : text.find_last_not_of("0123456789", end - 1) + 1;
        const std::string_view before = trim(std::string_view(text).substr(0, start));
        if (trim(text).empty()) return only(bare_link(section.name));
        if (end == 0 || !(letters_of(before).empty() || is_word_for_section(before) || turn_before(before) ||
                          text.substr(start, end - start) == cat(section.number)))
            return only({Link{'#' + section.name}, std::move(label)});
        replace_text(label, {{start, end, only(bare_link(section.name))}});
        return label;
    }

    /// Bookmarks go, and a link to one in the matter leaves its label.
    void follow_links(Nodes& nodes) {
        for (Node& node : std::exchange(nodes, {})) {
            follow_links(node.children);
            if (node.is<Link>() && node.as<Link>()->url.starts_with('#')) {
                const Part* section = section_for(node);
                push_all(nodes,
                         section != nullptr ? link_to(*section, std::move(node.children)) : std::move(node.children));
            } else if (node.is<Styled>() && node.children.size() == 1 && node.children[0].is<Link>() &&
                       node.children[0].children.empty()) {
                push_all(nodes, std::move(node.children));
            } else if (!node.is<Anchor>()) {
                push(nodes, std::move(node));
            }
        }
    }

    void write(Part& part) {
        int top = deepest_heading;
        for (const Node& block : part.body) top = std::min(top, block.is<Heading>() ? block.as<Heading>()->level : top);
        if (part.number != 0) {
            const bool fixed = std::erase(part.attributes.classes, "fixed") > 0;
            if ((pinned_ || fixed) && !part.doubled) part.attributes.pairs.emplace_back("number", cat(part.number));
            if (!part.doubled) made_.numbers.emplace_back(part.name, part.number);
            follow_links(part.title);
            made_.blocks.push_back(section_heading(part.name, std::move(part.title), std::move(part.attributes)));
            ++made_.sections;
        }
        for (Node& block : part.body) {
            if (block.is<SceneBreak>() && !block.children.empty())
                made_.blocks.push_back({Paragraph{}, std::exchange(block.children, {})});
            auto* heading = block.as<Heading>();
            if (heading != nullptr && block.children.empty()) continue;
            if (heading != nullptr)
                *heading = {std::min(heading->level - top + (part.number != 0 ? 2 : 1), deepest_heading)};
            made_.blocks.push_back(heading != nullptr && heading->level == 1 ? matter_heading(std::move(block.children))
                                                                             : std::move(block));
        }
    }

    [[nodiscard]] std::string called(const Part& part) const {
        return part.number == 0 ? "the matter" : cat(part.number, " (", part.name, ')');
    }

    void list(Problem problem, const std::string& what, std::vector<std::string> items, const char* hint) {
        constexpr std::size_t most = 20;
        if (items.empty()) return;
        const std::string more = items.size() > most ? cat("; and ", items.size() - most, " more") : "";
        items.resize(std::min(items.size(), most));
        diagnostics_.add(problem, {}, cat(what, ": ", join(items, "; "), more), hint);
    }

    void report(const References& references) {
        const auto described = [&](const std::vector<Doubt>& doubts) {
            std::vector<std::string> items;
            for (const Doubt& doubt : doubts)
                items.push_back(
                    cat(doubt.number, " in ", called(parts_[doubt.passage]), ", “…", trim(doubt.words), "…”"));
            return items;
        };
        std::vector<std::string> gaps;
        std::vector<std::string> doubled;
        std::vector<std::string> unreached;
        for (auto each = numbered_.begin(), next = std::next(each); next != numbered_.end(); each = next++)
            if (const int first = each->first + 1, last = next->first - 1; first <= last)
                gaps.push_back(first == last ? cat(first) : cat(first, " to ", last));
        for (const Part& part : parts_) {
            if (part.doubled) doubled.push_back(called(part));
            if (part.number > numbered_.begin()->first && !references.reached.contains(part.number))
                unreached.push_back(called(part));
        }
        list(Problem::import_doubt, "these lead to no section, and stay text", described(references.missing),
             "write the name of the section that is meant, as in [cave]");
        list(Problem::import_doubt, "these may be references, but stay text", described(references.doubtful),
             "for each that is one, write its section's name in brackets");
        list(Problem::import_doubt, "these were taken for references, but may count something",
             described(references.guessed), "for each that does, write the number in the place of the link");
        list(Problem::import_doubt, "these sections have the number of an earlier one", doubled,
             "links lead to the earlier; each of these gets a free number");
        list(Problem::import_doubt, "no section was found for", gaps,
             "if one is there, it has become part of the section before it; give it a heading");
        list(Problem::import_secret, "nothing leads to these sections, which are probably secret", unreached,
             "say where each is reached from, as in # vault {from=door}");
    }

    TypedBlocks blocks_;
    Imported made_;
    bool pinned_;
    Diagnostics& diagnostics_;
    std::vector<Part> parts_;
    SectionNames giver_;
    std::map<int, std::size_t> numbered_;          // the first part that has each number
    std::map<std::string, std::size_t> bookmarks_; // the part that has each
    std::set<int> linked_;
};

} // namespace

Imported import_typescript(Typescript script, bool pinned, Diagnostics& diagnostics) {
    return Importer(std::move(script), pinned, diagnostics).run();
}

} // namespace tabook
