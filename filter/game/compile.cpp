#include "filter/game/compile.hpp"

#include "filter/game/scene.hpp"
#include "filter/model/graph.hpp"
#include "rules/machine.hpp"

#include <set>

namespace tabook {
namespace {

/// Returns whether any of them may leave a kind over its limit.
bool compile_uses(const Game& game, StepWriter& steps, rules::Program& program) {
    bool crowd = false;
    for (std::size_t i = 0; i < game.entries.size(); ++i) {
        const WrittenRules& use = game.entries[i].use;
        if (use.empty()) continue;
        Clauses opening = use[0].clauses;
        rules::Amount open =
            rules::combine(rules::Op::at_least, rules::variable(static_cast<int>(i)), rules::number(1));
        if (use.size() == 1 && !use[0].has(Clause::Verb::otherwise))
            open = rules::all_of(std::move(open), StepWriter::take_conditions(opening));
        steps.begin(use[0].place);
        crowd = steps.write_use(use) || crowd;
        open = rules::all_of(std::move(open), steps.affordable(opening));
        // Whether a use gives anything depends on all its rules.
        std::vector<Clause> all(opening.begin(), opening.end());
        for (const WrittenRule& rule : std::span(use).subspan(1))
            all.insert(all.end(), rule.clauses.begin(), rule.clauses.end());
        program.uses.push_back(
            {static_cast<int>(i), rules::all_of(std::move(open), gives_something(game, all)), steps.finish()});
    }
    steps.keep_hidden();
    return crowd;
}

/// What the talents of a hero who sets out here still owe them.
void write_gifts(const Game& game, StepWriter& steps) {
    for (const int talent : game.program.variables_of(rules::Variable::Kind::talent))
        if (const int owed = game.variable(talent).owed; owed != rules::none)
            steps.guarded(rules::variable(owed), [&] {
                steps.set_quietly(owed, rules::number(0));
                steps.write_gift(game.entry(talent).gift);
            });
}

void note_starts(const Book& book, rules::Program& program) {
    program.start = static_cast<int>(book.start);
    for (const Matter& matter : book.matter)
        for (const Choice& choice : matter.choices)
            if (choice.target != book.start) program.other_starts.push_back(static_cast<int>(choice.target));
    for (const std::size_t start : starts_of(book))
        if (start != book.start) program.entries.push_back(static_cast<int>(start));
}

} // namespace

bool counts_visits(const Book& book, const Section& section) {
    bool asks = false;
    for (const SectionRule& rule : section.rules)
        book.game->each_clause(rule, [&](const Clause& clause) { asks |= rules::reads(clause.amount, Game::first); });
    return asks;
}

rules::Program compile_game(const Book& book) {
    Diagnostics told_already;
    return compile_game(book, told_already);
}

rules::Program compile_game(const Book& book, Diagnostics& diagnostics) {
    using End = rules::Scene::End;
    const Game plain;
    const Game& game = book.game ? *book.game : plain;
    rules::Program program = game.program;
    note_starts(book, program);
    StepWriter steps(game, program);
    const bool uses_crowd = compile_uses(game, steps, program);

    std::set<std::size_t> starts(program.other_starts.begin(), program.other_starts.end());
    for (const std::size_t start : starts_of(book)) starts.insert(start);
    // A hero may set out with too much, and the sheet may send them off in the middle of a rule.
    std::set<std::size_t> unfitted = starts;
    for (const std::size_t target : sheet_targets(book)) unfitted.insert(target);
    if (rules::kinds_of(program, {}).empty()) unfitted.clear();

    for (const Section& section : book.sections) {
        const bool ending = is_ending(book, section, Edition::site);
        steps.begin(section.place);
        if (starts.contains(program.scenes.size())) write_gifts(game, steps);
        if (unfitted.contains(program.scenes.size()) && !ending) steps.note_crowded();
        steps.fit();
        if (counts_visits(book, section)) {
            const auto seen = static_cast<int>(program.variables.size());
            program.variables.push_back({rules::Variable::Kind::seen, section.first_name(), 0, 1});
            steps.set(Game::first, rules::inverted(rules::variable(seen)));
            steps.set(seen, rules::number(1));
        }
        if (game.fight != rules::none && section.has_fight()) steps.set_quietly(game.fight, rules::number(1));
        if (!ending) steps.write_each(game.each_section);
        write_scene(book, section, uses_crowd, steps, diagnostics);
        program.scenes.push_back({steps.finish(), !ending                                ? End::no
                                                  : section.fate == Section::Fate::death ? End::death
                                                                                         : End::plain});
    }
    program.scenes.insert(program.scenes.end(), book.crossings.size(), {{rules::Step{rules::Stand{}}}, End::plain});
    for (const std::size_t section : winning_sections(book)) program.scenes[section].end = End::victory;
    return program;
}

} // namespace tabook
