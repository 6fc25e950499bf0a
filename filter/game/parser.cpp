#include "filter/game/parser.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/game/amount_parser.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace tabook::draft {
namespace {

using Verb = Clause::Verb;

constexpr std::array<std::pair<std::string_view, Verb>, 12> verb_words{{{"gain", Verb::gain},
                                                                        {"lose", Verb::lose},
                                                                        {"pay", Verb::pay},
                                                                        {"set", Verb::set},
                                                                        {"roll", Verb::roll},
                                                                        {"let", Verb::let},
                                                                        {"if", Verb::when},
                                                                        {"else", Verb::otherwise},
                                                                        {"may", Verb::may},
                                                                        {"must", Verb::must},
                                                                        {"go", Verb::go},
                                                                        {"say", Verb::say}}};

Place span_of(Tokens tokens) {
    // An argument's tokens may stand in several places.
    const Place first = tokens.front().place;
    return first < tokens.back().place && first.file == tokens.back().place.file ? first.through(tokens.back().place)
                                                                                 : first;
}

/// Whether the step gives a new value to what this token of it names.
bool is_changed(Tokens step, const Token& token) {
    if (step[0].is("set")) return &token == &step[1];
    return (step[0].is("gain") || step[0].is("lose") || step[0].is("pay")) && &token == &step.back();
}

/// One step, with the arguments in the places of their parameters.
std::vector<Token> bound(Tokens step, const Bindings& bindings) {
    std::vector<Token> tokens;
    for (const Token& token : step) {
        const std::string_view suffix = token.text.ends_with(".start") ? ".start" : "";
        const auto found = token.kind == Token::Kind::word && !tokens.empty()
                               ? bindings.find(token.text.substr(0, token.text.size() - suffix.size()))
                               : bindings.end();
        if (found == bindings.end()) {
            tokens.push_back(token);
            continue;
        }
        const std::vector<Token>& argument = found->second;
        if (argument.size() == 1 && argument[0].kind != Token::Kind::number) {
            tokens.push_back(argument[0]);
            if (argument[0].kind == Token::Kind::word) tokens.back().text += suffix;
        } else if (tokens.size() == 1 && (tokens[0].is("go") || tokens[0].is("note"))) {
            tokens.push_back({Token::Kind::word, spelling_of(argument), 0, span_of(argument)});
        } else if (is_changed(step, token)) {
            throw BadRule{span_of(argument), cat("the rule changes ", token.text, ", so this must be a name"),
                          "give the name of a score, an item or a codeword"};
        } else if (suffix.empty()) {
            tokens.push_back({Token::Kind::sign, "(", 0, argument.front().place});
            tokens.insert(tokens.end(), argument.begin(), argument.end());
            tokens.push_back({Token::Kind::sign, ")", 0, argument.back().place});
        } else {
            throw BadRule{argument[0].place, cat("the rule reads ", token.text, ", so this must be a score"),
                          "give a score's name"};
        }
    }
    return tokens;
}

class ClauseParser {
  public:
    ClauseParser(Tokens tokens, Place place, GameNames& names, const Instantiate& instantiate)
        : verb_(tokens[0]), rest_(tokens.subspan(1)), names_(names),
          instantiate_(instantiate), clause_{.place = place} {}

    Clause run() && {
        const auto verb = verb_.kind == Token::Kind::word ? own_verb() : std::nullopt;
        clause_.verb = verb.value_or(Verb::call);
        if (verb == Verb::gain || verb == Verb::lose || verb == Verb::pay)
            read_change();
        else if (verb == Verb::set || verb == Verb::let)
            read_assignment();
        else if (verb == Verb::roll || verb == Verb::when || verb == Verb::choose)
            read_amount(rest_);
        else
            read_word();
        if (clause_.verb == Verb::roll) clause_.variable = Game::roll;
        return std::move(clause_);
    }

  private:
    /// The sheet's rules may have the names of the later steps.
    [[nodiscard]] std::optional<Verb> own_verb() const {
        const bool calls = names_.rule(verb_.text) && (rest_.empty() || rest_[0].is("("));
        if (verb_.is("note") && !calls) return Verb::note;
        if (verb_.is("return") && !calls) return Verb::go_back;
        if (verb_.is("choose") && !calls) return Verb::choose;
        return verb_named(verb_.text);
    }

    [[noreturn]] void refuse(Place place, const std::string& example) const {
        throw BadRule{place, cat("this `", verb_.text, "` cannot be read"), "write it as in " + example};
    }

    void read_amount(Tokens tokens) {
        clause_.amount =
            parse_amount(tokens, tokens.empty() && !rest_.empty() ? rest_.back().place : verb_.place, names_);
        const auto die = std::ranges::find(tokens, Token::Kind::dice, &Token::kind);
        if (die != tokens.end() &&
            (clause_.verb == Verb::when || clause_.verb == Verb::pay || clause_.verb == Verb::choose))
            throw BadRule{die->place, cat("`", verb_.text, "` can hold no dice, as a reader must see whether it holds"),
                          "roll first, as in {roll 2d6}, and then use `roll`"};
    }

    int target(const Token& name, const std::string& example) {
        if (name.kind == Token::Kind::parameter) return Game::roll;
        if (name.kind != Token::Kind::word) refuse(name.place, example);
        if (names_.kind(name))
            throw BadRule{name.place, cat(quote(name.text), " is a kind, so a rule cannot ", verb_.text, " it"),
                          "name one of its things; a kind can only be lost or paid"};
        const int variable = names_.variable(name);
        if (name.is("first") || name.is("round") ||
            names_.game().variable(variable).kind == rules::Variable::Kind::veteran)
            throw BadRule{name.place, cat("no rule can change ", quote(name.text)), "use a name of your own"};
        return variable;
    }

    void read_change() {
        const std::string example = cat(verb_.text, " 2 gold, or ", verb_.text, " key; the name comes last");
        if (rest_.empty()) refuse(verb_.place, example);
        const Tokens amount = rest_.first(rest_.size() - 1);
        const bool all = verb_.is("lose") && amount.size() == 1 && amount[0].is("all");
        if (const auto kind = verb_.is("gain") ? std::nullopt : names_.kind(rest_.back()))
            clause_.kind = *kind;
        else if (!all || !rest_.back().is("items"))
            clause_.variable = target(rest_.back(), example);
        if (all) clause_.verb = Verb::lose_all;
        if (!all && !amount.empty()) read_amount(amount);
    }

    void read_assignment() {
        const std::string example = verb_.is("let") ? "let bonus = 2" : "set luck = 9";
        const bool named = is_at(Token::Kind::word);
        if (rest_.size() < 2 || !(named || is_at(Token::Kind::parameter)) || !rest_[1].is("="))
            refuse(clause_.place, example);
        clause_.variable = verb_.is("let") && named ? names_.scratch(rest_[0]) : target(rest_[0], example);
        read_amount(rest_.subspan(2));
    }

    [[nodiscard]] bool is_at(Token::Kind kind) const { return !rest_.empty() && rest_[0].kind == kind; }

    std::string take() { return std::exchange(rest_, rest_.subspan(1))[0].text; }

    std::vector<Tokens> take_arguments() {
        std::vector<Tokens> arguments;
        if (rest_.empty() || !rest_[0].is("(")) return arguments;
        int depth = 0;
        for (std::size_t at = 0, first = 1; at < rest_.size(); ++at) {
            const Token& token = rest_[at];
            if (token.is("(") || token.is("[")) ++depth;
            if (token.is(")") || token.is("]")) --depth;
            if (depth > 1 || (depth == 1 && !token.is(","))) continue;
            if (at > first || !arguments.empty() || depth == 1) arguments.push_back(rest_.subspan(first, at - first));
            first = at + 1;
            if (depth > 0) continue;
            rest_ = rest_.subspan(first);
            return arguments;
        }
        throw BadRule{rest_[0].place, "this ( has no )", cat("write it as in ", verb_.text, "(skill, 7)")};
    }

    void read_word() {
        if (clause_.verb == Verb::may) {
            if (!rest_.empty() && rest_[0].is("often")) {
                take();
                clause_.verb = Verb::may_often;
            }
            if (is_at(Token::Kind::text)) clause_.text = take();
        } else if (clause_.names_section()) {
            if (!is_at(Token::Kind::word) && !is_at(Token::Kind::parameter))
                refuse(clause_.place, verb_.text + " cave");
            clause_.text = take();
        } else if (clause_.verb == Verb::say) {
            if (!is_at(Token::Kind::text)) refuse(clause_.place, "say \"if you are lucky\"");
            clause_.text = take();
        } else if (const auto rule = names_.rule(verb_.text); rule && clause_.verb == Verb::call) {
            names_.note(Mention::Kind::rule, verb_.text, verb_.place);
            clause_.target = instantiate_(*rule, take_arguments(), clause_.place);
        } else if (clause_.verb == Verb::call) {
            std::vector<std::string> known;
            for (const auto& [word, verb] : verb_words)
                if (verb != Verb::say) known.emplace_back(word);
            known.insert(known.end(), {"note", "return"});
            for (const NamedRule& each : names_.game().named)
                if (!each.is_instance) known.push_back(each.key);
            throw BadRule{verb_.place,
                          verb_.text.empty() ? "a step cannot begin with this"
                                             : cat("there is no step ", quote(verb_.text)),
                          Suggester(known).hint(
                              verb_.text,
                              "a step begins with a word such as gain, lose, roll or if; write \\{ for a plain brace"),
                          respelling(names_.sources().find_word(verb_.place, verb_.text), verb_.text,
                                     Suggester(known).nearest(verb_.text))};
        }
        if (!rest_.empty())
            throw BadRule{rest_[0].place, cat("this cannot follow `", verb_.text, "`"),
                          "put a ; between the steps of a rule"};
    }

    const Token& verb_;
    Tokens rest_;
    GameNames& names_;
    const Instantiate& instantiate_;
    Clause clause_;
};

} // namespace

std::string spelling_of(Tokens argument) {
    std::string text;
    for (const Token& token : argument) text += token.kind == Token::Kind::number ? cat(token.value) : token.text;
    return text;
}

std::optional<Verb> verb_named(std::string_view word) {
    for (const auto& [own, verb] : verb_words)
        if (own == word) return verb;
    return std::nullopt;
}

WrittenRule parse_rule(std::string_view text, Place place, GameNames& names, const Instantiate& instantiate,
                       const Bindings& bindings, std::string_view implied) {
    std::vector<Token> tokens = tokens_of(text, place, names.sources());
    auto words = split_words(text);
    if (!implied.empty()) {
        tokens.insert(tokens.begin(), {Token::Kind::word, std::string(implied), 0, place.part(0, 0)});
        words.insert(words.begin(), implied);
    }
    WrittenRule rule{.source = join({words.begin(), words.end()}, " "), .place = place};
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto end = std::find_if(first, tokens.end(), [](const Token& token) { return token.is(";"); });
        if (end != first)
            rule.clauses.push_back(
                ClauseParser(bound({first, end}, bindings), span_of({first, end}), names, instantiate).run());
        first = end == tokens.end() ? end : end + 1;
    }
    if (rule.clauses.empty())
        throw BadRule{place, "this rule is empty", "write a step such as lose 2 stamina, or \\{ for a plain brace"};
    return rule;
}

} // namespace tabook::draft
