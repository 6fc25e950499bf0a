#include "filter/game/sheet_kinds.hpp"

#include "filter/base/text.hpp"
#include "filter/game/amount_parser.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

int kind_named(const YamlEntry& name, GameReading& reading) {
    if (const auto kind = reading.names.kind({Token::Kind::word, text_of(name), 0, name.place})) return *kind;
    throw reading.names.no_such_kind(name.text, name.place, "add it to the sheet's `kinds`");
}

void read_membership(int variable, const YamlEntry& entry, GameReading& reading) {
    SheetEntry& own = rules::item(reading.game.entries, variable);
    const YamlEntry* kinds = find(entry, "kind");
    const YamlEntry* size = find(entry, "size");
    const YamlEntry* bonus = find(entry, "bonus");
    if (kinds == nullptr) {
        if (const YamlEntry* idle = size != nullptr ? size : bonus)
            throw BadRule{idle->key_place, cat("a ", idle->key, " counts only for a thing that has a kind"),
                          "add one, as in kind: weapon"};
        return;
    }
    if (reading.game.variable(variable).min != 0)
        throw BadRule{kinds->key_place, "a score with a kind counts things, so its min is 0", "remove the `min`"};
    if (size != nullptr && number_of(*size) < 0)
        throw BadRule{size->place, "a size cannot be below 0", "write size: 0 for a thing that takes no place"};
    if (size != nullptr) own.size = number_of(*size);
    if (bonus != nullptr) own.bonus = number_of(*bonus);
    for (const YamlEntry& name : items_of(*kinds))
        if (const int kind = kind_named(name, reading); std::ranges::count(own.kinds, kind) == 0)
            own.kinds.push_back(kind);
}

} // namespace

void declare_kind(const YamlEntry& entry, GameReading& reading) {
    KindEntry kind{.name = replace_all(entry.key, "_", " "), .place = entry.key_place};
    const YamlEntry* name = entry.shape == YamlEntry::Shape::map ? find(entry, "name") : &entry;
    const bool is_number = name == &entry && parse_integer(entry.text);
    if (name != nullptr && !text_of(*name).empty()) kind.name = name->text;
    if (const YamlEntry* say = find(entry, "say")) kind.say = text_of(*say);
    reading.names.declare_kind(entry.key, std::move(kind));
    check_keys(entry, "name limit say");
    if (is_number)
        throw BadRule{entry.place, "this would be the kind's name",
                      cat("write ", entry.key, ": {limit: ", entry.text, "}")};
}

void gather_kinds(const Declared& declared, GameReading& reading) {
    Game& game = reading.game;
    std::vector<std::vector<rules::Member>> members(game.kinds.size());
    for (const auto& each : declared) {
        reading.attempt([&] { read_membership(each.first, each.second, reading); });
        const SheetEntry& own = game.entry(each.first);
        for (const int kind : own.kinds) rules::item(members, kind).push_back({each.first, own.size, own.bonus});
    }
    for (std::size_t kind = 0; kind < members.size(); ++kind) {
        std::vector<rules::Member> telling = members[kind];
        // A thing with no bonus is better than one with a penalty.
        if (std::ranges::none_of(telling, [](const rules::Member& member) { return member.bonus < 0; }))
            std::erase_if(telling, [](const rules::Member& member) { return member.bonus == 0; });
        game.program.kinds[kind].members = std::make_shared<std::vector<rules::Member>>(std::move(members[kind]));
        game.program.kinds[kind].with_bonus = std::make_shared<std::vector<rules::Member>>(std::move(telling));
    }
}

void read_limit(const YamlEntry& kind, GameReading& reading) {
    auto& kinds = reading.game.program.kinds;
    const auto own = std::ranges::find(kinds, kind.key, &rules::ItemKind::key);
    const YamlEntry* limit = find(kind, "limit");
    if (limit == nullptr || own == kinds.end()) return;
    rules::Amount amount = parse_amount(text_of(*limit), limit->place, reading.names);
    if (rules::has_dice(amount))
        throw BadRule{limit->place, "a limit can hold no dice", "roll a score, and let the limit name that"};
    if (amount.op == rules::Op::number && amount.value < 0)
        throw BadRule{limit->place, "a limit cannot be below 0", "write one such as 8"};
    rules::each_variable(amount, [&](int variable) {
        if (const rules::Variable& read = reading.game.variable(variable);
            read.is_passing() && reading.names.is_known(variable))
            throw BadRule{limit->place, cat("a limit cannot read ", quote(read.key), ", which lasts for one section"),
                          "use the sheet's scores, items and talents"};
    });
    own->limit = std::move(amount);
}

} // namespace tabook::draft
