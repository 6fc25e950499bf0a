#include "filter/game/reading.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/game/amount_parser.hpp"
#include "filter/game/sheet_values.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

void check_arguments(const NamedRule& rule, const std::vector<Tokens>& arguments, Place call) {
    const std::size_t wanted = rule.parameters.size();
    if (arguments.size() != wanted)
        throw BadRule{call,
                      cat(quote(rule.key), " takes ", wanted == 0 ? "no arguments" : count_of(wanted, "argument"),
                          ", not ", arguments.size()),
                      wanted == 0 ? "remove them, or name its parameters in `with`"
                                  : cat("write it as in ", rule.key, '(', join(rule.parameters, ", "), ')')};
    for (const Tokens argument : arguments) {
        if (argument.empty()) throw BadRule{call, "one of these arguments is empty", "give a name or an amount"};
        if (argument.size() > limits::rule_bytes)
            refuse_size(call, cat("an argument here comes to more than ", count_of(limits::rule_bytes, "word")),
                        "work part of it out first, with `let`");
        for (const Token& token : argument)
            if (token.kind == Token::Kind::dice || token.kind == Token::Kind::text)
                throw BadRule{token.place, "an argument is a name, or an amount without dice",
                              "roll first, as in {roll 2d6}, and give `roll`"};
    }
}

} // namespace

bool GameReading::attempt(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const BadRule& fault) {
        diagnostics.add(Problem::bad_rule, fault.place, fault.message, fault.hint).fix = fault.fix;
        return false;
    }
}

WrittenRule GameReading::rule(std::string_view text, Place place, std::string_view implied) {
    return bound_rule(text, place, {}, implied);
}

WrittenRule GameReading::bound_rule(std::string_view text, Place place, const Bindings& bindings,
                                    std::string_view implied) {
    WrittenRule read =
        parse_rule(text, place, names, std::bind_front(&GameReading::instantiate, this), bindings, implied);
    for (Clause& clause : read.clauses) {
        if (!clause.names_section() || clause.text.empty()) continue;
        const std::size_t verb = clause.verb == Clause::Verb::go ? 2 : 4;
        Place written = clause.place.part(verb, clause.place.length - verb);
        Place shown = clause.place;
        for (const auto& [parameter, argument] : bindings)
            if (spelling_of(argument) == clause.text) shown = written = argument[0].place.part(0, clause.text.size());
        const std::string_view name = std::string_view(clause.text).substr(clause.text.starts_with('#') ? 1 : 0);
        clause.target = targets.section(name, shown, Problem::dead_link, diagnostics, written).value_or(0);
        if (clause.verb == Clause::Verb::note) clause.variable = noted_variable(clause.target, clause.place);
    }
    return read;
}

int GameReading::noted_variable(std::size_t section, Place place) {
    if (const auto known = std::ranges::find(game.notables, section, &Notable::section); known != game.notables.end())
        return known->variable;
    if (game.notables.size() == limits::noted_sections)
        refuse_size(place, cat("more than ", count_of(limits::noted_sections, "section"), " can be noted"),
                    "let several ways come back to one section");
    game.notables.push_back(
        {section, names.add_own({rules::Variable::Kind::noted, book_.sections[section].first_name(), 0, 1})});
    return game.notables.back().variable;
}

void GameReading::add_rule(const YamlEntry& entry, const Bindings& bindings, WrittenRules& list) {
    list.push_back(bound_rule(text_of(entry), entry.place, bindings));
    check_else(list.back(), list.size() > 1 && list[list.size() - 2].has(Clause::Verb::when));
    forbid(list.back(), Clause::Verb::must, "`must` belongs on a choice",
           "remove it; the sheet's rules are compulsory anyway");
    forbid_choose(list.back());
}

WrittenRules GameReading::rules(const YamlEntry& entry) {
    WrittenRules list;
    for (const YamlEntry& each : items_of(entry)) attempt([&] { add_rule(each, {}, list); });
    return list;
}

WrittenRules GameReading::read_pattern(std::size_t rule, const Bindings& bindings, Place call) {
    if (std::ranges::count(open_patterns_, rule) > 0) throw calls_itself(game.named[rule], call);
    if (open_patterns_.size() == limits::rule_nesting)
        refuse_size(call, cat("rules with arguments call one another more than ", limits::rule_nesting, " deep"),
                    "join some of them");
    WrittenRules list;
    open_patterns_.push_back(rule);
    try {
        for (const YamlEntry& each : items_of(patterns_.at(rule))) add_rule(each, bindings, list);
    } catch (const BadRule&) {
        open_patterns_.pop_back();
        throw;
    }
    open_patterns_.pop_back();
    return list;
}

void GameReading::check_pattern(std::size_t rule) {
    Bindings any;
    for (const std::string& parameter : game.named[rule].parameters)
        any[parameter] = {{Token::Kind::parameter, "", 0, game.named[rule].place}};
    WrittenRules steps = read_pattern(rule, any, {});
    game.named[rule].steps = std::move(steps);
}

std::size_t GameReading::instantiate(std::size_t rule, const std::vector<Tokens>& arguments, Place call) {
    check_arguments(game.named[rule], arguments, call);
    if (!patterns_.contains(rule)) return rule;
    if (game.named.size() > limits::rule_calls)
        refuse_size(call, cat("the rules come to more than ", count_of(limits::rule_calls, "call"), " with arguments"),
                    "have the sheet's rules call one another less often");
    NamedRule instance{.key = game.named[rule].key, .say = game.named[rule].say, .place = call, .is_instance = true};
    Bindings bindings;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        bindings[game.named[rule].parameters[i]].assign(arguments[i].begin(), arguments[i].end());
    instance.steps = read_pattern(rule, bindings, call);
    for (const auto& [parameter, tokens] : bindings)
        if (contains(instance.say, cat('{', parameter, '}')))
            instance.arguments.push_back(argument_for(parameter, tokens, instance.steps));
    game.named.push_back(std::move(instance));
    return game.named.size() - 1;
}

Argument GameReading::argument_for(const std::string& parameter, Tokens tokens, const WrittenRules& steps) {
    Argument argument{parameter};
    for (const WrittenRule& step : steps)
        game.each_clause(step, [&](const Clause& clause) {
            if (clause.names_section() && clause.text == spelling_of(tokens)) argument.section = clause.target;
        });
    if (tokens.size() == 1 && names.table(tokens[0]))
        argument.table = tokens[0].text;
    else if (!argument.section)
        argument.amount = parse_amount(tokens, tokens[0].place, names);
    return argument;
}

BadRule calls_itself(const NamedRule& rule, Place call) {
    return {call, cat("the rule ", quote(rule.key), " calls itself"),
            "a rule cannot loop; for what a reader may repeat, use `may often`"};
}

void forbid_choose(const WrittenRule& rule) {
    forbid(rule, Clause::Verb::choose, "`choose` belongs on a div", "put the offers between ::: {choose 2} and :::");
}

void check_else(const WrittenRule& rule, bool after_if) {
    for (const Clause& clause : rule.clauses) {
        if (clause.verb == Clause::Verb::otherwise && !after_if)
            throw BadRule{clause.place, "this `else` has no `if` before it",
                          "the rule just before it must have one, and stand in the same div"};
        after_if = clause.verb == Clause::Verb::when ||
                   (after_if && clause.verb != Clause::Verb::otherwise && &clause != rule.clauses.data());
    }
}

void forbid(const WrittenRule& rule, Clause::Verb verb, const std::string& message, const std::string& hint) {
    for (const Clause& clause : rule.clauses)
        if (clause.verb == verb) throw BadRule{clause.place, message, hint};
}

} // namespace tabook::draft
