// Amounts and steps as JSON: that part of `GameData`.
#include "filter/base/text.hpp"
#include "formats/site/game_data.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace tabook {

GameData::Json GameData::json_of(const rules::Amount& amount) const {
    constexpr std::array signs{"",    "",    "dice", "dice!", "table", "places", "things", "best", "total",
                               "neg", "not", "+",    "-",     "*",     "/",      "min",    "max",  "=",
                               "!=",  "lt",  "le",   "gt",    "ge",    "in",     "and",    "or"};
    if (amount.op == rules::Op::number) return amount.value;
    if (amount.op == rules::Op::variable) return id(amount.value);
    Json json = Json::array({signs.at(static_cast<std::size_t>(amount.op)), amount.value});
    if (amount.op == rules::Op::table) json[1] = table_mark(amount.value);
    for (const rules::Amount& part : amount.parts) json.push_back(json_of(part));
    return json;
}

GameData::Json GameData::json_of(const rules::Step& step, bool hides_target) const {
    Json json;
    // The script takes a missing amount for 0.
    const auto write = [&](const char* verb, const Json& subject, const rules::Amount& amount, int to) {
        json["do"] = verb;
        if (step.rule != rules::none) json["rule"] = step.rule;
        if (!subject.is_null()) json.update(subject);
        if (amount != rules::number(0)) json["amount"] = json_of(amount);
        if (to != rules::none) json["to"] = to;
    };
    step.visit(
        [&](const rules::Set& set) {
            write("set", {{"id", id(set.variable)}}, set.amount, rules::none);
            if (set.quiet) json["quiet"] = true;
        },
        [&](const rules::Unless& unless) { write("unless", {}, unless.condition, unless.to); },
        [&](const rules::Jump& jump) { write("jump", {}, {}, jump.to); },
        [&](const rules::Leave& leave) {
            write("leave", {}, {}, rules::none);
            if (!hides_target) json["page"] = href_(static_cast<std::size_t>(leave.section));
        },
        [&](const rules::Stand& stand) {
            constexpr std::array kinds{"choice", "offer", "answer", "secret", "target"};
            write("stand", {}, {}, stand.onward);
            json["again"] = stand.again;
            if (stand.usable) json["usable"] = true;
            json["options"] = Json::array();
            for (const rules::Option& option : stand.options) {
                if (option.kind == rules::Option::Kind::secret) continue;
                json["options"].push_back({{"kind", kinds.at(static_cast<std::size_t>(option.kind))},
                                           {"rule", option.rule},
                                           {"to", option.to},
                                           {"open", json_of(option.open)}});
                if (option.foe != rules::none) json["options"].back()["foe"] = option.foe;
            }
        },
        [&](const rules::Ask& ask) {
            write("ask", {{"label", rules::item(program_.labels, ask.label)}}, ask.open, ask.declined);
        },
        [&](const rules::Drop& drop) {
            write("drop", drop.kind == rules::none ? Json() : Json{{"kind", drop.kind}}, {}, rules::none);
        },
        [&](const rules::Face& foe) { write("face", {}, {}, foe.index); },
        [&](const rules::Pause&) { write("pause", {}, {}, rules::none); },
        [&](const rules::Show& show) { write("show", {}, show.condition, rules::none); },
        [&](const rules::NextFoe& foe) {
            write("foe", foe.together ? Json{{"together", true}} : Json(), {}, foe.index);
        },
        [&](const rules::EndFight&) { write("foe", {}, {}, rules::none); });
    return json;
}

GameData::Json GameData::content_of(const rules::Step& step) const {
    Json json = json_of(step, false);
    json.erase("rule");
    json.erase("to");
    return json;
}

std::string GameData::mark_of(const rules::Step& step, const std::set<int>& causes) const {
    std::string text = content_of(step).dump();
    for (const int cause : causes) append(text, ' ', id(cause));
    return names_.mark("step", text);
}

GameData::Json GameData::steps_of(const rules::Code& code) const {
    int length = rules::count(code); // secret ways come last
    std::set<int> answers;
    for (const rules::Option& option : rules::options_in(code)) {
        if (option.kind == rules::Option::Kind::secret) length = std::min(length, option.to);
        if (option.kind == rules::Option::Kind::answer) answers.insert(option.to);
    }
    Json steps = Json::array();
    for (int at = 0; at < length; ++at) steps.push_back(json_of(rules::item(code, at), answers.contains(at)));
    for (const auto& [at, mark] : disclosure_.withheld_in(code)) {
        if (at >= length) break;
        Json& step = rules::item(steps, at);
        const Json content = content_of(rules::item(code, at));
        for (const auto& part : content.items()) step.erase(part.key());
        step["do"] = mark;
    }
    return steps;
}

GameData::Json GameData::json_of(const rules::Use& use) const {
    return {{"id", id(use.variable)}, {"code", steps_of(use.code)}, {"open", json_of(use.open)}};
}

} // namespace tabook
