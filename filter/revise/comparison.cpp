#include "filter/revise/comparison.hpp"

#include "filter/base/difference.hpp"
#include "filter/base/text.hpp"
#include "filter/game/tokens.hpp"

namespace tabook {
namespace {

std::string meaning_of(const rules::Amount& amount, const Game& game) {
    std::string text = amount.op == rules::Op::variable ? game.variable(amount.value).first_key()
                       : amount.members
                           ? cat(static_cast<int>(amount.op), rules::item(game.program.kinds, amount.value).key)
                       : amount.op == rules::Op::table ? rules::item(game.table_keys, amount.value)
                                                       : cat(static_cast<int>(amount.op), ':', amount.value);
    for (const rules::Amount& part : amount.parts) append(text, '(', meaning_of(part, game), ')');
    return text;
}

std::string meaning_of(const WrittenRule& rule, const Book& book) {
    std::string text;
    for (const Clause& clause : rule.clauses) {
        if (clause.verb == Clause::Verb::say) continue;
        append(text, ';', static_cast<int>(clause.verb), ' ', meaning_of(clause.amount, *book.game), ' ');
        if (clause.variable != rules::none) text += book.game->variable(clause.variable).first_key();
        if (clause.verb == Clause::Verb::go) text += book.sections[clause.target].first_name();
        if (clause.kind != rules::none) text += rules::item(book.game->program.kinds, clause.kind).key;
        if (clause.verb != Clause::Verb::call) continue;
        const NamedRule& called = book.game->named[clause.target];
        text += called.key;
        if (called.is_instance)
            for (const WrittenRule& step : called.steps) append(text, '(', meaning_of(step, book), ')');
    }
    return text;
}

class PlayFinder {
  public:
    PlayFinder(const Book& book, const Section& section) : book_(book), section_(section) {}

    std::vector<Play> run() && {
        add_within(section_.body, nullptr, "");
        for (const Choice& choice : section_.choices)
            if (choice.way == Choice::Way::riddle || choice.way == Choice::Way::secret)
                add_way(choice.way == Choice::Way::riddle ? "answer that leads" : "secret way", choice.target,
                        choice.rule == rules::none ? nullptr : &rules::item(section_.rules, choice.rule), choice.place,
                        "");
        return std::move(found_);
    }

  private:
    /// `depth` has a sign for each conditional div or fight around the nodes.
    void add_within(const Nodes& nodes, const SectionRule* around, const std::string& depth) {
        for (const Node& node : nodes) {
            const SectionRule* rule = node.is<Rule>() ? &section_.rules[node.as<Rule>()->index] : nullptr;
            if (const auto* link = node.as<Link>();
                link != nullptr && (link->is_choice() || link->form == Link::Form::number))
                add_way(link->is_choice() ? "link" : "number that points", link->target.index, around, node.place,
                        depth);
            if (const auto* link = node.as<Link>(); link != nullptr && link->crossing)
                found_.push_back({Play::Kind::rule,
                                  depth + "crossing" + (around != nullptr ? meaning_of(*around, book_) : ""),
                                  "the link into another book", node.place});
            if (rule != nullptr && rule->form != SectionRule::Form::choice) add_rule(*rule, depth);
            add_within(node.children, rule != nullptr && rule->form == SectionRule::Form::choice ? rule : nullptr,
                       rule != nullptr && is_block(node) ? depth + '>' : depth);
        }
    }

    void add_way(std::string_view what, std::size_t to, const SectionRule* rule, Place place,
                 const std::string& depth) {
        const Section& target = book_.sections[to];
        const bool ruled = rule != nullptr && !rule->clauses.empty();
        Play play{Play::Kind::link, cat(depth, what, ' ', target.first_name(), ruled ? meaning_of(*rule, book_) : ""),
                  cat("the ", what, " to ", quote(target.name), ruled ? cat(" with {", rule->source, '}') : "",
                      inside(depth)),
                  place};
        if (ways_.insert(play.meaning).second) found_.push_back(std::move(play));
    }

    void add_rule(const SectionRule& rule, const std::string& depth) {
        if (!rule.clauses.empty())
            found_.push_back({Play::Kind::rule, depth + meaning_of(rule, book_),
                              cat("the rule {", rule.source, '}', inside(depth)), rule.place});
        const std::vector<int> variables =
            rule.foes.empty() ? std::vector<int>{} : book_.game->program.variables_of(rules::Variable::Kind::foe);
        for (const Foe& foe : rule.foes) {
            std::string meaning = depth;
            std::vector<std::string> scores;
            for (std::size_t i = 0; i < foe.scores.size(); ++i) {
                const rules::Variable& score = book_.game->variable(variables[i]);
                append(meaning, score.first_key(), foe.scores[i]);
                scores.push_back(cat(draft::without_foe_prefix(score.key), '=', foe.scores[i]));
            }
            for (std::size_t i = 0; i < foe.terms.size(); ++i) {
                const rules::Beginning& term = book_.game->terms[i];
                const std::string shown = cat(book_.game->entry(term.variable).name, '=', foe.terms[i]);
                if (rules::number(foe.terms[i]) != term.amount) meaning += scores.emplace_back(shown);
            }
            if (rule.together) meaning += " together";
            found_.push_back(
                {Play::Kind::foe, meaning,
                 cat("the foe [", foe.name, "]{", join(scores, " "), '}', rule.together ? ", fighting together" : ""),
                 foe.place});
        }
    }

    static std::string_view inside(const std::string& depth) { return depth.empty() ? "" : " within a div"; }

    const Book& book_;
    const Section& section_;
    std::vector<Play> found_;
    std::set<std::string> ways_;
};

std::vector<std::string_view> meanings_of(const std::vector<Play>& plays) {
    std::vector<std::string_view> meanings;
    meanings.reserve(plays.size());
    for (const Play& play : plays) meanings.emplace_back(play.meaning);
    return meanings;
}

/// Those of one kind; for links, without the ones that `others` has too.
std::vector<Play> of_kind(std::vector<Play> plays, Play::Kind kind, const std::vector<Play>& others) {
    const std::vector<std::string_view> list = meanings_of(others);
    const std::set<std::string_view> shared(list.begin(), list.end());
    std::erase_if(plays, [&](const Play& play) {
        return play.kind != kind || (kind == Play::Kind::link && shared.contains(play.meaning));
    });
    return plays;
}

} // namespace

std::vector<Play> play_of(const Book& book, const Section& section) { return PlayFinder(book, section).run(); }

/// What a reader decides about a new hero.
std::vector<Play> play_of_making(const Book& book) {
    const Game& game = *book.game;
    const auto meaning = [&](std::string_view what, int count, const std::vector<int>& variables) {
        std::vector<std::string> keys;
        for (const int each : variables) keys.push_back(game.variable(each).first_key());
        std::ranges::sort(keys);
        return cat(what, ' ', count, ' ', join(keys, " "));
    };
    const Place sheet = book.settings.place_of("sheet");
    std::vector<Play> found;
    for (const auto& [choose, talents] : game.program.talent_groups)
        found.push_back(
            {Play::Kind::rule, meaning("choose", choose, talents),
             cat("the choice of ", count_of(static_cast<std::size_t>(choose), "talent"), " among ", talents.size()),
             sheet});
    if (const auto& [share, scores] = game.program.points; share > 0)
        found.push_back({Play::Kind::rule, meaning("share", share, scores),
                         cat("the sharing out of ", count_of(static_cast<std::size_t>(share), "point")), sheet});
    return found;
}

std::vector<Play> play_of_sheet(const Book& book) {
    if (!book.game) return {};
    const Game& game = *book.game;
    std::vector<Play> found = play_of_making(book);
    const auto add = [&](const WrittenRules& list, const std::string& owner, const std::string& where) {
        for (const WrittenRule& rule : list)
            found.push_back({Play::Kind::rule, owner + meaning_of(rule, book),
                             cat("the rule {", rule.source, "} in ", where), rule.place});
    };
    for (int i = Game::first + 1; i < rules::count(game.entries); ++i) {
        const rules::Variable& variable = game.variable(i);
        add(game.entry(i).use, variable.first_key(), cat("the use of ", quote(variable.key)));
        add(game.entry(i).gift, variable.first_key(), cat("the talent ", quote(variable.key)));
        if (const SheetEntry& entry = game.entry(i); !entry.kinds.empty()) {
            std::string meaning = cat(variable.first_key(), ' ', entry.size, ' ', entry.bonus);
            for (const int kind : entry.kinds) append(meaning, ' ', rules::item(game.program.kinds, kind).key);
            found.push_back(
                {Play::Kind::rule, meaning, cat("the kind, size and bonus of ", quote(variable.key)), entry.place});
        }
        if (variable.kind != rules::Variable::Kind::score) continue;
        found.push_back(
            {Play::Kind::rule,
             cat(variable.first_key(), ' ', variable.min, ' ', variable.capped ? -1 : variable.max, ' ',
                 variable.zero == rules::none ? "" : rules::item(book.sections, variable.zero).first_name()),
             cat("the min, max and zero of ", quote(variable.key)), game.entry(i).place});
    }
    for (const auto& [variable, amount] : game.program.beginnings)
        found.push_back({Play::Kind::rule, cat(game.variable(variable).first_key(), '=', meaning_of(amount, game)),
                         cat("the start of ", quote(game.variable(variable).key)), game.entry(variable).place});
    for (const auto& [term, amount] : game.terms)
        found.push_back({Play::Kind::rule, cat(game.variable(term).first_key(), '=', meaning_of(amount, game)),
                         cat("the fight's term ", quote(game.variable(term).key)), game.entry(term).place});
    for (std::size_t i = 0; i < game.kinds.size(); ++i)
        if (const rules::ItemKind& kind = game.program.kinds[i]; kind.limit)
            found.push_back({Play::Kind::rule, kind.key + meaning_of(*kind.limit, game),
                             cat("the limit of ", quote(kind.key)), game.kinds[i].place});
    for (const NamedRule& rule : game.named)
        if (!rule.is_instance) add(rule.steps, rule.key, quote(rule.key));
    add(game.flee, "flee", "a fight's flee");
    add(game.each_section, "each-section", "each-section");
    add(game.round, "round", "a fight's round");
    for (std::size_t i = 0; i < game.table_keys.size(); ++i) {
        Play& table =
            found.emplace_back(Play{Play::Kind::rule, game.table_keys[i], cat("the table ", quote(game.table_keys[i])),
                                    book.settings.place_of("sheet")});
        for (const std::vector<int>& row : game.program.tables[i])
            for (const int number : row) append(table.meaning, ' ', number);
    }
    return found;
}

std::vector<Contrast> contrasts(const std::vector<Play>& one, const std::vector<Play>& other) {
    std::vector<Contrast> found;
    for (const Play::Kind kind : {Play::Kind::link, Play::Kind::rule, Play::Kind::foe}) {
        const std::vector<Play> ones = of_kind(one, kind, other);
        const std::vector<Play> others = of_kind(other, kind, one);
        for (Difference each : differences(meanings_of(ones), meanings_of(others)))
            while (each.from < each.to || each.other_from < each.other_to) {
                Contrast& contrast = found.emplace_back();
                if (each.from < each.to) contrast.one = ones[each.from++];
                if (each.other_from < each.other_to) contrast.other = others[each.other_from++];
            }
    }
    return found;
}

} // namespace tabook
