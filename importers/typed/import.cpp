#include "importers/typed/import.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/finding/hidden_numbers.hpp"
#include "importers/typed/finding/lines.hpp"
#include "importers/typed/finding/links.hpp"
#include "importers/typed/finding/looks.hpp"
#include "importers/typed/finding/named_sections.hpp"
#include "importers/typed/finding/names.hpp"
#include "importers/typed/finding/references.hpp"
#include "importers/typed/finding/title_page.hpp"
#include "importers/typed/reading/flat.hpp"
#include "importers/typed/reading/losses.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// A picture's description becomes its caption, so a paragraph below it that says the same would be printed twice.
bool is_caption(const Node& block, const Node& above) {
    const Node* figure = figure_of(above);
    if (figure == nullptr || !block.is<Paragraph>()) return false;
    bool only_words = true;
    walk(block.children, [&](const Node& node) { only_words = only_words && node.is_one_of<Text, Styled>(); });
    return only_words && single_spaced(plain_text(block.children)) == single_spaced(plain_text(figure->children));
}

class Importer {
  public:
    Importer(Typescript script, bool pinned, Diagnostics& diagnostics)
        : script_(std::move(script)), made_(std::move(script_.about)), pinned_(pinned), diagnostics_(diagnostics) {}

    Imported run() && {
        const std::vector<Opening> openings = find_sections();
        find_matter_headings(openings);
        parts_ = divide_manuscript(std::move(script_.blocks), openings, script_.loose_pages);
        take_title_and_author(parts_.all[0].body, script_.properties, made_, diagnostics_);
        name_sections(parts_.all);
        const References references = link_numbers(follow_links(parts_, diagnostics_));
        keep_hidden_numbers(parts_, references.reached, diagnostics_);
        take_language(references.language, script_.properties, made_);
        made_.set("start", parts_.all[parts_.numbered.empty() ? 1 : parts_.numbered.begin()->second].name);
        report(references);
        for (ManuscriptPart& part : parts_.all) write(part);
        return std::move(made_);
    }

  private:
    std::vector<Opening> find_sections() {
        TypedBlocks& blocks = script_.blocks;
        blocks = with_lines_apart(unboxed(std::move(blocks), false));
        Openings openings = find_openings(blocks);
        if (openings.all.empty()) {
            // Each section may be a row of a table.
            TypedBlocks loose = unboxed(blocks, true);
            openings = find_openings(loose);
            if (!openings.all.empty()) blocks = std::move(loose);
        }
        add_named_openings(blocks, openings.all);
        if (openings.all.empty())
            refuse_import({}, "no numbered sections were found in this text",
                          "each must begin with its number, such as 12 on a line of its own; a Twee passage begins "
                          "with `:: Name`");
        if (openings.all.size() > limits::sections)
            refuse_size({}, cat("the manuscript has more than ", count_of(limits::sections, "section")), "split it");
        doubt("these headings have one number typed, and another from their numbering or their id",
              openings.disagreeing, "see that the references to them are right");
        doubt("these have numbers, but are taken for a title or for steps of the rules", openings.passed_over,
              "for each that is a section, write a heading with a name, as in # cave");
        return std::move(openings.all);
    }

    void find_matter_headings(const std::vector<Opening>& openings) {
        const std::span all(script_.blocks);
        std::span front = all.first(openings[0].block);
        while (!front.empty() && !is_visible(front[0].node)) front = front.subspan(1);
        find_headings(front.subspan(front.empty() || made_.has("title") ? 0 : 1)); // its first line may be the title
        find_headings(all.subspan(std::min(openings.back().block + 2, all.size())));
    }

    References link_numbers(std::set<int> linked) {
        std::vector<Nodes*> bodies;
        for (ManuscriptPart& part : parts_.all) bodies.push_back(&part.body);
        std::map<int, std::string> names;
        for (const auto& [number, index] : parts_.numbered) names.emplace(number, parts_.all[index].name);
        return link_references(bodies, names, std::move(linked));
    }

    void write(ManuscriptPart& part) {
        int top = deepest_heading;
        for (const Node& block : part.body) top = std::min(top, block.is<Heading>() ? block.as<Heading>()->level : top);
        if (part.is_section) {
            const bool fixed = std::erase(part.attributes.classes, "fixed") > 0;
            const bool keeps_number = part.number != 0 && !part.doubled;
            if ((pinned_ || fixed || part.pinned) && keeps_number)
                part.attributes.pairs.emplace_back("number", cat(part.number));
            if (keeps_number) made_.numbers.emplace_back(part.name, part.number);
            made_.blocks.push_back(
                section_heading(part.name, trimmed(std::move(part.title)), std::move(part.attributes)));
            ++made_.sections;
        }
        for (Node& block : part.body) {
            if (!made_.blocks.empty() && is_caption(block, made_.blocks.back())) continue;
            if (block.is<SceneBreak>() && !block.children.empty())
                made_.blocks.push_back({Paragraph{}, std::exchange(block.children, {})});
            if (block.is<Heading>() && !is_visible(block)) block.kind = Paragraph{};
            auto* heading = block.as<Heading>();
            if (heading != nullptr)
                *heading = {std::min(heading->level - top + (part.is_section ? 2 : 1), deepest_heading)};
            made_.blocks.push_back(heading != nullptr && heading->level == 1 ? matter_heading(std::move(block.children))
                                                                             : std::move(block));
        }
    }

    void doubt(const std::string& what, const std::vector<std::string>& items, const char* hint) {
        report_list(Problem::import_doubt, what, items, hint, diagnostics_);
    }

    void report_furniture() {
        std::set<std::string> lines;
        for (const std::string& each : script_.furniture)
            if (std::ranges::any_of(code_points(each), is_letter)) lines.insert(cat("“", single_spaced(each), "”"));
        report_list(Problem::import_loss, "the pages' heads and feet and the table of contents are left out",
                    {lines.begin(), lines.end()}, "each edition makes its own", diagnostics_);
    }

    void report(const References& references) {
        const auto described = [&](const std::vector<Doubt>& doubts) {
            std::vector<std::string> items;
            for (const Doubt& each : doubts)
                items.push_back(
                    cat(each.number, " in ", parts_.all[each.passage].called(), ", “…", trim(each.words), "…”"));
            return items;
        };
        std::vector<std::string> gaps;
        std::vector<std::string> doubled;
        int previous = 0;
        for (const auto& [number, index] : parts_.numbered)
            if (const int first = std::exchange(previous, number) + 1; first > 1 && first < number)
                gaps.push_back(first == number - 1 ? cat(first) : cat(first, " to ", number - 1));
        for (const ManuscriptPart& part : parts_.all)
            if (part.doubled) doubled.push_back(part.called());
        doubt("these lead to no section, and stay text", described(references.missing),
              "write the name of the section that is meant, as in [cave]");
        doubt("these may be references, but stay text", described(references.doubtful),
              "for each that is one, write its section's name in brackets");
        doubt("these were taken for references, but may count something", described(references.guessed),
              "for each that does, write the number in the place of the link");
        doubt("these sections have the number of an earlier one", doubled,
              "links lead to the earlier; each of these gets a free number");
        doubt("no section was found for", gaps,
              "if one is there, it has become part of the section before it; give it a heading");
        report_furniture();
    }

    Typescript script_;
    Imported made_;
    bool pinned_;
    Diagnostics& diagnostics_;
    ManuscriptParts parts_;
};

} // namespace

Imported import_typescript(Typescript script, bool pinned, Diagnostics& diagnostics) {
    return Importer(std::move(script), pinned, diagnostics).run();
}

} // namespace tabook
