// Where links lead: to a section, to one of several by chance, back, or to what only the running story knows.
#include "filter/base/text.hpp"
#include "importers/twine/constants.hpp"
#include "importers/twine/scan.hpp"
#include "importers/twine/visits.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

constexpr std::size_t most_offered = 20;

bool leads_back(const Piece& piece) { return piece.kind == Kind::go && piece.value.op == Op::previous; }

/// Twine shows nothing of a passage, a branch or a click that sends the reader on at once.
void silence_departures(Pieces& pieces, bool goes_last, bool clicked = false) {
    // SugarCube finishes what it is doing before it goes.
    if (goes_last)
        std::stable_partition(pieces.begin(), pieces.end(), [](const Piece& piece) { return piece.kind != Kind::go; });
    if (always_leaves(pieces)) {
        const bool loses_words = !clicked && has_words(pieces);
        silence(pieces);
        if (loses_words)
            pieces.push_back({.kind = Kind::comment, .loss = "has text that Twine never shows, as it goes on at once"});
    }
    for (Piece& piece : pieces) silence_departures(piece.body, goes_last, clicked || piece.kind == Kind::click);
}

class WayFinder {
  public:
    explicit WayFinder(Plot& plot) : plot_(plot), visits_(plot) {}

    void run() {
        for (std::size_t i = 0; i < plot_.scenes.size(); ++i)
            if (i == 0 || !plot_.scenes[i].included) visit(i);
        for (std::size_t i = 0; i < waiting_.size(); ++i) {
            Scene& scene = plot_.scenes[here_ = waiting_[i]];
            visits_.rewrite(scene);
            fold_constants(scene.pieces);
            each_piece(scene.pieces, [&](Piece& piece) {
                if (piece.kind == Kind::go) resolve(piece);
            });
        }
        visits_.add_marks();
        resolve_ways_back();
        for (Scene& scene : plot_.scenes) silence_departures(scene.pieces, plot_.format == StoryFormat::sugarcube);
        plot_.start_recurs = !plot_.scenes[0].referrers.empty() || plot_.has_computed_links;
    }

  private:
    void visit(std::size_t scene) {
        if (!std::exchange(plot_.scenes[scene].visited, true)) waiting_.push_back(scene);
    }

    [[nodiscard]] bool is_section(std::string_view passage) const {
        const auto found = plot_.by_name.find(passage);
        return found != plot_.by_name.end() && !plot_.scenes[found->second].section.empty();
    }

    /// The passages that a target such as `$colour door` could come to, or that its code names.
    [[nodiscard]] std::vector<std::string> candidates_for(const Piece& go) const {
        constexpr std::size_t most_searched = 200;
        const std::string_view target = go.value.name;
        std::vector<std::string> names = strings_in(target);
        for (const Expression& each : go.value.parts)
            if (each.op == Op::text) names.push_back(each.name);
        if (const std::size_t sign = target.find_first_of("$("); sign != npos && names.empty()) {
            const std::size_t end = target[sign] == '(' ? std::min(target.rfind(')'), target.size() - 1)
                                                        : sign + name_at(target.substr(sign + 1)).size();
            const std::string_view head = target.substr(0, sign);
            const std::string_view tail = target.substr(end + 1);
            auto each = head.empty() && tail.empty() ? plot_.by_name.end() : plot_.by_name.lower_bound(head);
            for (std::size_t i = 0; each != plot_.by_name.end() && i < most_searched; ++i, ++each)
                if (each->first.starts_with(head) && each->first.ends_with(tail)) names.push_back(each->first);
        }
        std::erase_if(names, [&](const std::string& name) { return !is_section(name); });
        names.resize(std::min(names.size(), most_offered));
        return names;
    }

    /// A `go` becomes unknown, and shows links to these passages.
    void offer(Piece& go, const std::vector<std::string>& passages, std::string loss) const {
        go.kind = Kind::unknown;
        go.stops = plot_.format == StoryFormat::harlowe;
        go.loss = std::move(loss);
        for (const std::string& name : passages) {
            go.body.push_back({.text = go.body.empty() ? " (" : ", "});
            go.body.push_back(click_on(just({.text = name}), just(go_to(name))));
        }
        if (!passages.empty()) go.body.push_back({.text = ")"});
    }

    static void throw_for(Piece& go) {
        const std::vector<Expression> names = std::exchange(go.value, {}).parts;
        go.kind = Kind::branches;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Expression die{.op = i == 0 ? Op::die : Op::roll, .value = std::ssize(names)};
            const Expression shows = combined(Op::comparison, "=", die, number(static_cast<long long>(i) + 1));
            go.body.push_back(arm_of(i + 1 < names.size() ? shows : truth(true), just(go_to(names[i].name))));
        }
    }

    void resolve(Piece& go) {
        Expression& target = go.value;
        const std::string written = target.op == Op::text || target.op == Op::unknown ? target.name : go.text;
        // SugarCube takes a target that is no passage's name for code.
        if (target.op == Op::text && !is_section(target.name) && plot_.format == StoryFormat::sugarcube)
            if (Expression code = expression_of(target.name, plot_.format);
                code.op != Op::unknown || contains(written, "$"))
                target = std::move(code);
        const auto names_section = [&](const Expression& each) { return each.op == Op::text && is_section(each.name); };
        if (names_section(target)) {
            const std::size_t scene = plot_.by_name.at(target.name);
            visit(scene);
            if (!plot_.scenes[here_].section.empty()) plot_.scenes[scene].referrers.insert(here_);
        } else if (target.op == Op::either && std::ranges::all_of(target.parts, names_section)) {
            throw_for(go);
        } else if (target.op != Op::previous) {
            const bool computed = target.op != Op::text || written.find_first_of("$(") != npos;
            const std::vector<std::string> candidates = computed ? candidates_for(go) : std::vector<std::string>();
            plot_.has_computed_links = plot_.has_computed_links || computed;
            offer(go, candidates,
                  cat("links to ", quote(written),
                      !computed            ? ", which is no passage"
                      : candidates.empty() ? ", which only the running story can work out"
                                           : ", so every passage that this could mean is offered"));
        }
    }

    /// Whether a visit leaves no trace, and would go just so again.
    static bool is_still(const Scene& scene) {
        bool still = true;
        each_piece(scene.pieces, [&](const Piece& piece) {
            const bool varies =
                piece.name != opening_arm && piece.value.count(Op::first) + piece.value.count(Op::die) > 0;
            still = still && !varies && piece.kind != Kind::set && piece.kind != Kind::unknown;
        });
        return still && most_departures(scene.pieces) == 0;
    }

    void resolve_ways_back() {
        std::set<std::size_t> returning;
        std::vector<bool> still;
        for (const Scene& scene : plot_.scenes) still.push_back(is_still(scene));
        for (const std::size_t scene : waiting_)
            each_piece(plot_.scenes[scene].pieces, [&](const Piece& piece) {
                if (leads_back(piece)) returning.insert(scene);
            });
        // To come back from a passage is to come from it.
        std::vector<std::pair<std::size_t, std::size_t>> returns;
        for (const std::size_t scene : returning)
            for (const std::size_t from : plot_.scenes[scene].referrers) returns.emplace_back(scene, from);
        for (const auto& [scene, from] : returns) plot_.scenes[from].referrers.insert(scene);
        for (const std::size_t scene : returning) {
            const std::set<std::size_t>& referrers = plot_.scenes[scene].referrers;
            const bool known =
                referrers.size() == 1 && *referrers.begin() != scene && scene != 0 && !plot_.has_computed_links;
            std::vector<std::string> names;
            for (auto from = referrers.begin(); from != referrers.end() && names.size() < most_offered; ++from)
                if (!plot_.scenes[*from].section.empty()) names.push_back(plot_.scenes[*from].passage->name);
            std::erase_if(names, [&](const std::string& name) { return !is_section(name); });
            each_piece(plot_.scenes[scene].pieces, [&](Piece& go) {
                if (!leads_back(go)) return;
                if (!known || names.empty())
                    return offer(go, names,
                                 "leads back to wherever the reader came from, so each such passage is offered");
                go.value = {Op::text, names[0]};
                if (go.undoes && !(still[scene] && still[*referrers.begin()]))
                    go.loss = "takes back the reader's last move, but in a book what has happened stays so";
            });
        }
    }

    Plot& plot_;
    Visits visits_;
    std::vector<std::size_t> waiting_; // the scenes that are visited, in the order in which that was found
    std::size_t here_ = 0;
};

} // namespace

void find_ways(Plot& plot) { WayFinder(plot).run(); }

} // namespace tabook::twine
