#include "filter/game/sheet_hero.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/resolve/setting_names.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

using Kind = rules::Variable::Kind;

void read_gift(int talent, const YamlEntry& steps, GameReading& reading) {
    WrittenRules gift = reading.rules(steps);
    const int owed = reading.names.add_own({Kind::owed, reading.game.variable(talent).first_key(), 0, 1});
    rules::item(reading.game.entries, talent).gift = std::move(gift);
    rules::item(reading.game.program.variables, talent).owed = owed;
}

void read_group(const YamlEntry& entry, const Declared& declared, GameReading& reading) {
    check_keys(entry, "name choose from");
    const YamlEntry* choose = find(entry, "choose");
    const YamlEntry* name = find(entry, "name");
    rules::TalentGroup group{choose != nullptr ? number_of(*choose) : 1};
    for (const YamlEntry& member : members_of(find(entry, "from")))
        for (const auto& [variable, own] : declared) {
            if (own.key != member.key || reading.game.variable(variable).kind != Kind::talent) continue;
            group.talents.push_back(variable);
            if (const YamlEntry* steps = find(own, "do")) read_gift(variable, *steps, reading);
        }
    if (group.choose < 0 || group.choose > rules::count(group.talents))
        throw BadRule{choose != nullptr         ? choose->place
                      : entry.key_place.known() ? entry.key_place
                                                : entry.place,
                      cat("this offers ", count_of(group.talents.size(), "talent"), " to choose from"),
                      "write them as in talents: {choose: 1, from: [climbing, haggling]}"};
    reading.game.group_names.push_back(name != nullptr ? text_of(*name) : "");
    reading.game.program.talent_groups.push_back(std::move(group));
}

/// Whether a word of `carry` takes in a thing, which has these kinds.
bool covers(const std::string& word, const rules::Variable& thing, const std::vector<std::string>& kinds) {
    return word == thing.key || word == cat(rules::traits_of(thing.kind).word, 's') ||
           std::ranges::count(kinds, word) > 0;
}

bool is_namesake(const rules::Variable& one, const rules::Variable& other) {
    return one.kind == other.kind && (among(one.key, cat(other.key, ' ', other.first_key())) ||
                                      among(one.first_key(), cat(other.key, ' ', other.first_key())));
}

class CarryReader {
  public:
    CarryReader(Book& book, GameReading& reading)
        : book_(book), game_(reading.game), reading_(reading), words_(book.settings.carry),
          place_(book.settings.place_of(words_.empty() ? "follows" : "carry")) {
        for (int i = 0; i < rules::count(game_.entries); ++i)
            if (const auto& traits = rules::traits_of(game_.variable(i).kind); !traits.keys.empty() && !traits.passing)
                own_.push_back(i);
    }

    void run() {
        const std::vector<Place> places = places_of(words_, place_, reading_.names.sources());
        if (words_.empty()) words_ = groups();
        for (Predecessor& predecessor : book_.predecessors) match(predecessor);
        for (std::size_t i = 0; i < places.size(); ++i) check(words_[i], places[i].known() ? places[i] : place_);
    }

  private:
    static std::vector<std::string> groups() { return {"scores", "talents", "items", "codewords"}; }

    [[nodiscard]] bool is_carried(int variable) const {
        std::vector<std::string> kinds;
        for (const int kind : game_.entry(variable).kinds) kinds.push_back(rules::item(game_.program.kinds, kind).key);
        return std::ranges::any_of(
            words_, [&](const std::string& word) { return covers(word, game_.variable(variable), kinds); });
    }

    void match(Predecessor& predecessor) {
        std::vector<std::string> lacking;
        for (const OtherBook::Holding& holding : predecessor.book->holdings) {
            const auto own = std::ranges::find_if(
                own_, [&](int each) { return is_namesake(game_.variable(each), holding.variable); });
            const auto names_it = [&](const std::string& word) {
                return covers(word, holding.variable, holding.kinds);
            };
            const bool is_named = std::ranges::count(words_, holding.variable.key) > 0; // then `check` reports it
            if (own == own_.end() && !is_named && std::ranges::any_of(words_, names_it))
                lacking.push_back(holding.variable.key);
            if (own == own_.end() || !is_carried(*own)) continue;
            predecessor.carried[holding.id] = *own;
            if (std::ranges::count(game_.program.carried, *own) == 0) game_.program.carried.push_back(*own);
        }
        if (!lacking.empty())
            reading_.diagnostics.add(Problem::ignored, place_,
                                     cat("a hero from ", quote(predecessor.book->title),
                                         " must leave behind what this sheet lacks: ", join(lacking, ", ")),
                                     "add it to this sheet, under the same name; or name less in `carry`");
    }

    void check(const std::string& word, Place place) {
        const Token name{Token::Kind::word, word, 0, place};
        const auto own = std::ranges::find(own_, word, [&](int each) { return game_.variable(each).key; });
        std::vector<std::string> known = groups();
        if (own == own_.end() && (reading_.names.kind(name) || std::ranges::count(known, word) > 0)) return;
        if (own == own_.end()) {
            for (const int each : own_) known.push_back(game_.variable(each).key);
            for (const rules::ItemKind& kind : game_.program.kinds) known.push_back(kind.key);
            reading_.diagnostics
                .add(Problem::bad_rule, place, cat("the sheet has no ", quote(word), " to carry"),
                     Suggester(known).hint(word, "add it to this book's sheet"))
                .fix = respelling(place, word, Suggester(known).nearest(word));
            return;
        }
        reading_.names.variable(name);
        if (std::ranges::count(game_.program.carried, *own) == 0 && book_.predecessors[0].book->is_read)
            reading_.diagnostics.add(Problem::bad_rule, place,
                                     cat("no book that this one follows has the ",
                                         rules::traits_of(game_.variable(*own).kind).word, ' ', quote(word)),
                                     "give it the same name in both books, or take it out of `carry`");
    }

    Book& book_;
    Game& game_;
    GameReading& reading_;
    std::vector<std::string> words_;
    Place place_;
    std::vector<int> own_; // all that could be carried
};

} // namespace

void read_talents(const YamlEntry& talents, const Declared& declared, GameReading& reading) {
    for (const YamlEntry& group : items_of(talents)) reading.attempt([&] { read_group(group, declared, reading); });
}

void read_points(const YamlEntry& points, GameReading& reading) {
    check_keys(points, "share among");
    const YamlEntry* share = find(points, "share");
    const YamlEntry* among = find(points, "among");
    if (share == nullptr || among == nullptr || items_of(*among).empty() || number_of(*share) < 1)
        throw BadRule{points.key_place, "points need `share`, of at least 1, and `among`",
                      "write them as in points: {share: 6, among: [might, wits]}"};
    if (number_of(*share) > limits::shared_points)
        refuse_size(share->place, cat("a reader may share out at most ", limits::shared_points, " points"),
                    "use fewer");
    rules::Points read{number_of(*share)};
    for (const YamlEntry& name : items_of(*among)) {
        const int score = reading.names.variable({Token::Kind::word, text_of(name), 0, name.place});
        if (!reading.names.is_known(score)) return;
        if (reading.game.variable(score).kind != Kind::score || !reading.game.entry(score).listed ||
            std::ranges::count(read.among, score) > 0)
            throw BadRule{name.place, cat(quote(name.text), " cannot take points here"),
                          "name scores that are listed, each once"};
        read.among.push_back(score);
    }
    reading.game.program.points = std::move(read);
}

void read_carry(Book& book, GameReading& reading) {
    if (!book.predecessors.empty()) CarryReader(book, reading).run();
}

} // namespace tabook::draft
