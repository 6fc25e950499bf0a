// Included passages and widgets, written out in place.
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "importers/twine/plot.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

/// Roughly the bytes that they come to in a book.
std::size_t weight_of(const Pieces& pieces) {
    constexpr std::size_t markup = 20;
    std::size_t weight = 0;
    each_piece(pieces, [&](const Piece& piece) { weight += markup + piece.text.size(); });
    return weight;
}

void fill_in(Expression& expression, const std::vector<Expression>& arguments) {
    if (expression.op == Op::argument) {
        const auto index = static_cast<std::size_t>(expression.value);
        expression = index < arguments.size() ? arguments[index] : Expression();
        return;
    }
    for (Expression& part : expression.parts) fill_in(part, arguments);
}

class Includer {
  public:
    explicit Includer(Plot& plot) : plot_(plot) {
        std::size_t weight = weight_of(plot.opening);
        for (const Scene& scene : plot.scenes) weight += weight_of(scene.pieces);
        for (const auto& [name, body] : plot.widgets) weight += weight_of(body);
        budget_ = std::min(4 * weight + limits::megabyte / 4, limits::source_bytes / 2);
    }

    void run() {
        expand(plot_.opening, 0);
        for (Scene& scene : plot_.scenes) expand(scene.pieces, 0);
        expand(plot_.backstage, 0);
        if (has_computed_includes_) loosen_unlinked();
        for (std::size_t i = 0; i < loose_.size(); ++i) {
            expand(*loose_[i], 0);
            append_pieces(plot_.backstage, *loose_[i]);
        }
        if (plot_.opening.empty()) return;
        Piece arm = arm_of({Op::first}, std::move(plot_.opening));
        arm.name = opening_arm;
        Pieces& start = plot_.scenes[0].pieces;
        start.insert(start.begin(), branches_of(std::move(arm)));
    }

  private:
    /// A passage or a widget.
    struct Unit {
        bool done = false;
        std::size_t borrowed = 0; // the weight of what it includes
        std::size_t weight = 0;
        std::size_t height = 0;
    };
    struct Site {
        Unit* owner;
        std::size_t chain; // of includes that have led here
        std::size_t depth = 0;
        bool clicked = false;
    };

    /// It is not done if it is being expanded already, and so includes itself.
    Unit& expand(Pieces& pieces, std::size_t chain) {
        const auto [entry, fresh] = units_.try_emplace(&pieces);
        Unit& unit = entry->second;
        if (!fresh) return unit;
        expand_within(pieces, {&unit, chain});
        std::tie(unit.done, unit.weight, unit.height) = std::tuple(true, weight_of(pieces), height_of(pieces));
        return unit;
    }

    void expand_within(Pieces& pieces, Site site) {
        for (Piece& piece : std::exchange(pieces, {})) {
            expand_within(piece.body, {site.owner, site.chain, site.depth + (piece.kind == Kind::arm ? 0 : 1),
                                       site.clicked || piece.kind == Kind::click || piece.elsewhere});
            if (piece.kind == Kind::include) {
                append_pieces(pieces, included(std::move(piece), site));
            } else if (piece.kind == Kind::silent) {
                silence(piece.body);
                append_pieces(pieces, std::move(piece.body));
            } else {
                if (!piece.is_prose() && (contains(piece.text, "(display:") || contains(piece.text, "<<include")))
                    loosen_named(piece.text);
                pieces.push_back(std::move(piece));
            }
        }
    }

    /// What it changes may change without the book's knowing.
    void loosen(Pieces& pieces) {
        if (loosened_.insert(&pieces).second) loose_.push_back(&pieces);
    }

    void loosen_named(std::string_view code) {
        for (const std::string& name : strings_in(code))
            if (const auto found = plot_.by_name.find(name); found != plot_.by_name.end())
                loosen(plot_.scenes[found->second].pieces);
    }

    /// A name that is worked out may be of any passage that is kept for that, or that some code names.
    void loosen_unlinked() {
        std::set<std::string> linked{plot_.scenes[0].passage->name};
        const auto look = [&](const Piece& piece) {
            if (piece.kind == Kind::go) linked.insert(piece.value.name);
            if (piece.kind == Kind::set) loosen_named(piece.text);
        };
        each_piece(plot_.opening, look);
        for (const Scene& scene : plot_.scenes) each_piece(scene.pieces, look);
        for (Scene& scene : plot_.scenes)
            if (!linked.contains(scene.passage->name)) loosen(scene.pieces);
    }

    bool fits(Pieces& source, Site site) {
        constexpr std::size_t longest_chain = 20;
        constexpr std::size_t most_borrowed = 20'000;
        if (site.chain >= longest_chain) return false;
        const Unit& unit = expand(source, site.chain + 1);
        // Clicks that include passages with such clicks are a story within the story, and its ways multiply.
        if (!unit.done || unit.borrowed > (site.clicked ? 0 : most_borrowed) || unit.weight > budget_ ||
            site.depth + unit.height > deepest_nesting)
            return false;
        budget_ -= unit.weight;
        site.owner->borrowed += unit.weight;
        return true;
    }

    Pieces included(Piece include, Site site) {
        const bool widget = !include.name.empty();
        const auto found = include.value.op == Op::text ? plot_.by_name.find(include.value.name) : plot_.by_name.end();
        Pieces* source = widget                         ? &plot_.widgets[include.name]
                         : found != plot_.by_name.end() ? &plot_.scenes[found->second].pieces
                                                        : nullptr;
        if (source != nullptr && fits(*source, site)) {
            if (!widget) plot_.scenes[found->second].included = true;
            Pieces copy = *source;
            each_piece(copy, [&](Piece& piece) {
                piece.emphasis |= include.emphasis;
                if (widget) fill_in(piece.value, include.value.parts);
            });
            copy.insert(copy.begin(), std::move(include));
            return copy;
        }
        include.kind = Kind::unknown;
        if (source != nullptr) {
            loosen(*source);
            ++site.owner->borrowed;
            include.loss = cat("includes ", quote(widget ? include.name : include.value.name),
                               ", which includes itself or too much", widget ? "" : ", so it links there instead");
            if (!widget) include.body = just(click_on(just({.text = "Read on"}), just(go_to(include.value.name))));
        } else if (include.value.op == Op::text) {
            include.loss = cat("includes ", quote(include.value.name), ", which is no passage");
        } else {
            has_computed_includes_ = true;
            loosen_named(include.text);
        }
        return just(std::move(include));
    }

    Plot& plot_;
    std::map<const Pieces*, Unit> units_;
    std::set<const Pieces*> loosened_;
    std::vector<Pieces*> loose_;
    std::size_t budget_;
    bool has_computed_includes_ = false;
};

} // namespace

void write_out_includes(Plot& plot) { Includer(plot).run(); }

} // namespace tabook::twine
