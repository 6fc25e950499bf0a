#include "rules/iteration/iteration.hpp"

#include <cmath>

namespace tabook::rules {
namespace {

constexpr std::size_t least_collected = 24'000'000; // bytes
// A loop without dice settles by itself, in a few turns. One with dice does so once its chances are rounded.
constexpr int unrounded_updates = 20;
constexpr int fewest_updates = 50; // before a loop may be given up
constexpr int exact_digits = 46;
constexpr int coarse_digits = 20;

/// Whether a score that runs out, or a use, leads to a section from which the story goes on.
bool has_ways_back(const Program& program) {
    const auto goes_on = [&](int section) { return section != none && program.scene(section).end == Scene::End::no; };
    const auto leaves = [&](const Step& step) { return step.is<Leave>() && goes_on(step.as<Leave>()->section); };
    return std::ranges::any_of(program.variables, goes_on, &Variable::zero) ||
           std::ranges::any_of(program.uses, [&](const Use& use) { return std::ranges::any_of(use.code, leaves); });
}

} // namespace

Iteration::Iteration(Pass& pass, Fights& fights, bool keeps_all)
    : pass_(pass), model_(pass.model), backups_(
                                           pass, fights, [this](int point) { return read(point); },
                                           [this](int section) { return read(entry_of(section)); },
                                           [this](Node chances) { return coarsened(reader_, chances, 2); }),
      keeps_all_(keeps_all), slots_(static_cast<std::size_t>(entry_of(count(model_.program.scenes)))) {
    for (const int section : model_.flow.order) add_section(section, fights);
}

void Iteration::add_section(int section, const Fights& fights) {
    const Scene& scene = model_.program.scene(section);
    const int first = model_.flow.point(section, 0);
    item(slots_, entry_of(section)) = {section, none,
                                       scene.end == Scene::End::victory ? Diagrams::one : Diagrams::zero};
    if (scene.end != Scene::End::no) return;
    if (pass_.domains.is_reached(first)) due_.insert(turn_of(entry_of(section)));
    for (int step = 0; step < count(scene.code); ++step) {
        Slot& slot = item(slots_, first + step);
        std::tie(slot.section, slot.step) = std::pair(section, step);
        const Fight* fight = fights.around({{}, section, step});
        if (fight != nullptr) slot.is_passed_over = fight->top != step;
        if (!slot.is_passed_over && pass_.domains.is_reached(first + step)) due_.insert(turn_of(first + step));
        const auto* stand = item(scene.code, step).as<Stand>();
        if (stand == nullptr || fight != nullptr) continue;
        for (const Option& option : stand->options)
            if (option.kind == Option::Kind::offer)
                for (int own = end_of_offer(scene.code, *stand, option); own >= option.to; --own)
                    item(slots_, first + own).is_passed_over = true;
    }
}

Iteration::Turn Iteration::turn_of(int slot) const {
    return {item(model_.flow.rank, item(slots_, slot).section), item(slots_, slot).step, slot};
}

Node Iteration::read(int slot) {
    Slot& own = item(slots_, slot);
    if (std::ranges::find(own.readers, reader_) == own.readers.end()) own.readers.push_back(reader_);
    own.is_loop_head = own.is_loop_head || turn_of(slot) <= turn_of(reader_);
    return own.chances;
}

// A section settles within itself, but its component is swept to the beginning before it has another turn.
int Iteration::take_due() {
    auto next = due_.end();
    if (reader_ != none) {
        const auto later = due_.lower_bound({std::get<0>(turn_of(reader_)) + 1, none, 0});
        if (later != due_.begin() && std::get<0>(*std::prev(later)) >= component_of(reader_)) next = later;
    }
    return std::get<2>(due_.extract(std::prev(next)).value());
}

void Iteration::run() {
    pass_.budget.spend(count(slots_) * (1 + count(model_.program.variables) / 8LL)); // for finding the domains
    for (std::size_t kept = 0; !due_.empty();) {
        const int slot = take_due();
        update(slot);
        const int component = component_of(slot);
        if (stale_.contains(component) && due_.lower_bound({component, none, 0}) == due_.end()) begin_again(component);
        if (pass_.diagrams.bytes() < std::min(2 * kept + least_collected, (kept + pass_.budget.memory) / 2)) continue;
        collect_garbage();
        kept = pass_.diagrams.bytes();
    }
    if (keeps_all_) collect_garbage();
}

Node Iteration::backup(const Slot& slot) {
    if (slot.step != none) return backups_.of(slot.section, slot.step);
    const int first = model_.flow.point(slot.section, 0);
    Ranges held = pass_.domains.held(first);
    for (int variable = 0; variable < count(held); ++variable)
        if (model_.program.variable(variable).is_passing()) item(held, variable) = exactly(0);
    const Node chances = confine(pass_.diagrams, read(first), held, entry_of(slot.section));
    if (pass_.restriction == nullptr) return chances;
    const Ranges& allowed = item(pass_.restriction->held, slot.section);
    return allowed.empty() ? Diagrams::zero : pruned(pass_.diagrams, chances, allowed, slot.section);
}

void Iteration::update(int slot) {
    Slot& own = item(slots_, slot);
    reader_ = slot;
    pass_.budget.spend(2);
    Node chances = own.chances;
    if (own.is_loop_head && own.updates > fewest_updates && 2 * pass_.budget.spent > pass_.budget.work) {
        // From below, every turn gives a lower bound; but only what has settled gives an upper one.
        pass_.is_exact = false;
        if (pass_.side == Side::upper) chances = Diagrams::one;
    } else {
        chances = backup(own);
        if (own.is_loop_head && own.step != none)
            chances = confine(pass_.diagrams, chances, pass_.domains.held(slot), slot);
        if (own.is_loop_head || own.step == none) chances = coarsened(slot, chances);
        if (own.is_loop_head && own.updates > unrounded_updates) {
            const int digits = pass_.merged.empty() ? exact_digits : coarse_digits;
            chances = rounded(pass_.diagrams, pass_.side, chances, digits);
            slack_ += std::ldexp(2, -digits);
        }
    }
    if (chances == own.chances) return;
    own.chances = chances;
    ++own.updates;
    for (const int reader : own.readers) due_.insert(turn_of(reader));
}

Node Iteration::coarsened(int slot, Node chances, int times) {
    const int component = component_of(slot);
    const bool loops = item(slots_, slot).is_loop_head || model_.flow.is_in_loop(item(slots_, slot).section);
    Coarsening& coarsening = coarsenings_[loops ? component : -1 - slot];
    const int version = coarsening.version();
    chances = coarsening.of(pass_, chances, std::min(pass_.precision.size, largest_value / 8) * times);
    if (loops && coarsening.version() != version && keeps_all_ && pass_.side == Side::lower) stale_.insert(component);
    return chances;
}

// Stale chances are true bounds, but they send a strategy round in search of a way that it can no longer see.
void Iteration::begin_again(int component) {
    stale_.erase(component);
    for (int slot = 0; slot < count(slots_); ++slot) {
        if (item(slots_, slot).updates == 0 || component_of(slot) != component) continue;
        item(slots_, slot).chances = Diagrams::zero;
        due_.insert(turn_of(slot));
    }
    reader_ = none;
}

void Iteration::collect_garbage() {
    const int open = due_.empty() ? none : component_of(std::get<2>(*due_.rbegin()));
    const auto is_open = [&](int section) {
        const int rank = item(model_.flow.rank, section);
        return rank != none && item(model_.flow.component, rank) <= open;
    };
    const bool frees = !keeps_all_ && !has_ways_back(model_.program);
    std::vector<Node*> roots;
    for (Slot& slot : slots_) {
        const bool is_read =
            slot.step == none && (slot.section == model_.program.start || slot.chances == Diagrams::one ||
                                  std::ranges::any_of(item(model_.flow.backward, slot.section), is_open));
        if (frees && !is_read && !is_open(slot.section)) slot.chances = Diagrams::zero;
        roots.push_back(&slot.chances);
    }
    pass_.diagrams.keep_only(roots);
    backups_.forget();
}

} // namespace tabook::rules
