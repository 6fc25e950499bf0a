#include "formats/site/hero_data.hpp"

#include "formats/compose/adventure_sheet.hpp"
#include "formats/compose/game_text.hpp"

#include <nlohmann/json.hpp>

namespace tabook {

using nlohmann::ordered_json;

ordered_json talents_of(const Job& job, const std::vector<std::string>& ids) {
    ordered_json groups = ordered_json::array();
    if (!job.book.game) return groups;
    const Game& game = *job.book.game;
    const RuleWords words = unlinked_words(job);
    for (std::size_t i = 0; i < game.group_names.size(); ++i) {
        const rules::TalentGroup& group = game.program.talent_groups[i];
        ordered_json from = ordered_json::array();
        for (const int talent : group.talents) {
            from.push_back({{"id", rules::item(ids, talent)},
                            {"gives", plain_text(words.gift(game.entry(talent)).value_or(Nodes{}))}});
            if (const int owed = game.variable(talent).owed; owed != rules::none)
                from.back()["owed"] = rules::item(ids, owed);
        }
        groups.push_back({{"name", game.group_names[i]},
                          {"heading", talents_heading(job, i)},
                          {"choose", group.choose},
                          {"from", std::move(from)}});
    }
    return groups;
}

ordered_json points_of(const rules::Program& program, const std::vector<std::string>& ids) {
    ordered_json among = ordered_json::array();
    for (const int score : program.points.among) among.push_back(rules::item(ids, score));
    return {{"share", program.points.share}, {"among", std::move(among)}};
}

ordered_json predecessors_of(const Book& book, const std::vector<std::string>& ids) {
    ordered_json list = ordered_json::array();
    if (!book.game) return list;
    for (const Predecessor& each : book.predecessors) {
        ordered_json carried = ordered_json::object();
        for (const auto& [theirs, own] : each.carried) carried[theirs] = rules::item(ids, own);
        list.push_back({{"mark", each.book->mark}, {"title", each.book->title}, {"carried", std::move(carried)}});
    }
    return list;
}

} // namespace tabook
