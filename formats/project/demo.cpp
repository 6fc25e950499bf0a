#include "formats/project/demo.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/checks/reach.hpp"
#include "filter/game/cut.hpp"
#include "filter/model/graph.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/metadata.hpp"

#include <algorithm>

namespace tabook {
namespace {

std::vector<std::size_t> sections_named(const Book& book, Diagnostics& diagnostics) {
    const Place place = book.settings.place_of("demo-until");
    std::vector<std::string> names;
    names.reserve(book.sections.size());
    for (const Section& section : book.sections) names.push_back(section.name);
    std::vector<std::size_t> found;
    for (const std::string& given : book.settings.demo_until) {
        const std::string name = given.substr(given.starts_with('#') ? 1 : 0);
        const auto index =
            static_cast<std::size_t>(std::ranges::find(names, lower_case(name), lower_case) - names.begin());
        if (index == names.size())
            diagnostics.add(Problem::bad_setting, place,
                            cat("there is no section ", quote(name), " to end the sample at"),
                            Suggester(names).hint(name, "name the first section that the sample leaves out"));
        else if (index == book.start)
            diagnostics.add(Problem::bad_setting, place,
                            cat("a sample that ends before ", quote(name), " would be empty"), "name a later section");
        else
            found.push_back(index);
    }
    return found;
}

/// A victory in the sample shows a way round the cut. So does most of the book, if some of that lies beyond the cut.
void check_ways_round(const Book& book, const std::vector<std::size_t>& cuts, const std::vector<bool>& kept,
                      Diagnostics& diagnostics) {
    const std::string hint = "a way leads round the cut; give demo-until a section of that way too";
    bool winnable = false;
    for (const std::size_t i : winning_sections(book))
        if (const Section& ending = book.sections[i];
            kept[i] && (ending.fate == Section::Fate::victory || ending.last || ending.pin != 0)) {
            diagnostics.add(Problem::open_demo, ending.place, cat("the sample holds the victory ", quote(ending.name)),
                            hint);
            winnable = true;
        }
    const auto leads_into_sample = [&](std::size_t cut) {
        return std::ranges::any_of(book.sections[cut].choices,
                                   [&](const Choice& choice) { return kept[choice.target]; });
    };
    const auto held = static_cast<std::size_t>(std::ranges::count(kept, true));
    if (!winnable && 4 * held > 3 * kept.size() && std::ranges::any_of(cuts, leads_into_sample))
        diagnostics.add(Problem::open_demo, book.settings.place_of("demo-until"),
                        cat("the sample holds ", held, " of the book's ", count_of(kept.size(), "section")), hint);
}

/// All that a reader can come to without passing a cut.
std::vector<bool> sections_before(const Book& book, const std::vector<std::size_t>& cuts) {
    Graph by_text(book.sections.size());
    for (std::size_t from = 0; from < by_text.size(); ++from)
        for (const Choice& choice : book.sections[from].choices)
            if (is_own_way(book.sections[from], choice)) by_text[from].push_back(choice.target);
    std::vector<bool> kept(book.sections.size());
    for (std::vector<std::size_t> roots{book.start};;) {
        for (const std::size_t cut : cuts) kept[cut] = true; // so that no way passes them
        const bool grew = !explore(by_text, roots, kept).empty();
        for (const std::size_t cut : cuts) kept[cut] = false;
        if (!grew) return kept;
        const Reach reach(book, kept);
        roots = reach.secret_targets();
        roots.insert(roots.end(), reach.targets().begin(), reach.targets().end());
    }
}

/// Ways on stay, as those that are cut will lead to the closing section.
void blank(rules::Code& code, const BarredSteps& barred) {
    for (const auto& [at, causes] : barred)
        if (rules::Step& step = rules::item(code, at); !step.is<rules::Leave>() && !step.is<rules::Jump>())
            step.kind = rules::Jump{at + 1};
}

/// Takes from the sheet what cannot happen in these sections.
void cut_rules(Book& book, Game& game, const std::vector<bool>& kept) {
    const Reach reach(book, kept);
    rules::Program& program = game.program;
    for (std::size_t i = 0; i < kept.size(); ++i)
        if (kept[i]) blank(program.scenes[i].code, reach.barred_in(i));
    for (rules::Use& use : program.uses) {
        blank(use.code, reach.barred_in(use));
        if (!reach.can_hold(use.variable)) rules::item(game.entries, use.variable).use.clear();
    }
    std::erase_if(program.uses, [&](const rules::Use& use) { return !reach.can_hold(use.variable); });
    for (const int score : program.variables_of(rules::Variable::Kind::score))
        if (!reach.can_run_out(score)) rules::item(program.variables, score).zero = rules::none;
    if (!reach.meets_foes()) game.round.clear();
}

} // namespace

void cut_to_demo(Project& project, Diagnostics& diagnostics) {
    Book& book = project.book;
    const std::vector<std::size_t> cuts = sections_named(book, diagnostics);
    if (diagnostics.has_errors()) return project.numbers.clear();
    const std::vector<bool> kept = sections_before(book, cuts);
    check_ways_round(book, cuts, kept, diagnostics);
    if (book.game) cut_rules(book, *book.game, kept);

    // A number that the text gives away must be the same in the whole book.
    for (Section& section : book.sections)
        walk(section.body, [&](Node& node) {
            const auto* link = node.as<Link>();
            if (link == nullptr || link->form != Link::Form::number || kept[link->target.index] ||
                link->target.index == cuts[0])
                return;
            node.kind = Text{cat(project.numbers[link->target.index])};
        });
    project.stem += "-sample";
    Numbers numbers;
    for (const std::size_t old :
         cut_sections(book, kept, cuts[0], only({Paragraph{}, project.wording.nodes("demo-end")})))
        numbers.push_back(project.numbers[old]);
    project.numbers = std::move(numbers);
    // A store or an e-reader must not take it for the whole book.
    book.settings.identifier = "urn:uuid:" + uuid(sha256(identifier_of(book.settings) + " sample"));
    book.settings.print_isbn = book.settings.epub_isbn = "";
}

} // namespace tabook
