#include "filter/game/dead_steps.hpp"

#include <map>

namespace tabook {
namespace {

class DeadSteps {
  public:
    DeadSteps(Game& game, Diagnostics& diagnostics) : game_(game), diagnostics_(diagnostics) {}

    // Each returns whether every reader has left by its end.

    bool trim(WrittenRules& list) {
        for (auto rule = list.begin(); rule != list.end(); ++rule) {
            const bool leaves = trim(*rule);
            if (!leaves) continue;
            if (rule + 1 != list.end()) report(rule[1].place);
            list.erase(rule + 1, list.end());
            return true;
        }
        return false;
    }

    bool trim_named(std::size_t index) {
        if (!leaves_.contains(index)) {
            const bool leaves = trim(game_.named[index].steps);
            leaves_[index] = leaves;
        }
        return leaves_[index];
    }

    bool trim(const Nodes& nodes, Section& section, bool gone) {
        for (const Node& node : nodes) {
            SectionRule* rule = node.is<Rule>() ? &section.rules[node.as<Rule>()->index] : nullptr;
            if (rule == nullptr || rule->form == SectionRule::Form::block || rule->form == SectionRule::Form::fight) {
                // What only some readers or editions have says nothing of what follows it.
                const bool left = trim(node.children, section, gone);
                gone = gone || (left && rule == nullptr && node.editions == Editions{});
            } else if (gone && rule->form != SectionRule::Form::choice) {
                report(rule->place);
                rule->form = SectionRule::Form::words; // so only the author's own are printed
            } else {
                const bool left = trim(*rule);
                gone = gone || (left && node.editions == Editions{});
            }
        }
        return gone;
    }

  private:
    using Verb = Clause::Verb;

    bool trim(WrittenRule& rule) {
        bool always = true;
        bool asked = false; // since the last `else`
        bool gone = false;
        bool reported = false;
        std::vector<Clause> kept;
        for (Clause& clause : rule.clauses) {
            // An `else` lives if its `if` does.
            if (clause.verb == Verb::otherwise && (asked || !gone)) gone = asked = reported = false;
            if (gone && clause.verb != Verb::say && clause.verb != Verb::must) {
                if (!reported) report(clause.place);
                reported = true;
                continue;
            }
            asked = asked || clause.verb == Verb::when;
            always = always && !asked && clause.verb != Verb::otherwise && !clause.is_offer();
            gone = gone || clause.verb == Verb::go || (clause.verb == Verb::call && trim_named(clause.target));
            kept.push_back(std::move(clause));
        }
        rule.clauses = std::move(kept);
        return always && gone;
    }

    void report(Place place) {
        diagnostics_.add(Problem::near_miss, place, "this is never done, as a `go` has sent the reader on by then",
                         "put it before the `go`");
    }

    Game& game_;
    Diagnostics& diagnostics_;
    std::map<std::size_t, bool> leaves_; // of the sheet's rules that have been trimmed
};

} // namespace

void drop_dead_steps(Book& book, Diagnostics& diagnostics) {
    Game& game = book.game.value();
    DeadSteps dead(game, diagnostics);
    for (std::size_t index = 0; index < game.named.size(); ++index) dead.trim_named(index);
    each_list(game, [&](WrittenRules& list) { dead.trim(list); });
    for (Section& section : book.sections) dead.trim(section.body, section, false);
}

} // namespace tabook
