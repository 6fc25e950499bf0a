#include "rules/solver/states.hpp"

#include <bit>

namespace tabook::rules {
namespace {

constexpr int word_bits = 32;

} // namespace

States::States(const Flow& flow, const Liveness& liveness)
    : flow_(flow), liveness_(liveness), layouts_(static_cast<std::size_t>(flow.points())) {
    clear();
}

void States::clear() {
    words_.clear();
    starts_.assign(2, 0);
    slots_ = std::vector<Slot>(1024);
}

const States::Layout& States::layout_at(const State& state, int point) {
    Layout& layout = item(layouts_, point);
    if (layout.section != none) return layout;
    layout = {state.section, state.step, {}, liveness_.stand_ins()};
    const Ranges& live = liveness_.at(state.section, state.step);
    for (int variable = 0, used = word_bits; variable < count(live); ++variable) {
        const Range range = item(live, variable);
        if (range.low == range.high) item(layout.rest, variable) = range.low;
        if (range.low >= range.high) continue;
        const auto bits = static_cast<int>(std::bit_width(static_cast<unsigned>(range.high - range.low)));
        if (used + bits > word_bits) {
            ++layout.words;
            used = 0;
        }
        layout.fields.push_back({variable, range, layout.words - 1, used, ~0U >> (word_bits - bits)});
        used += bits;
    }
    return layout;
}

States::Slot& States::slot_for(const State& state) {
    const int point = flow_.point(state.section, state.step);
    const Layout& layout = layout_at(state, point);
    key_.assign(static_cast<std::size_t>(layout.words), 0);
    key_[0] = static_cast<std::uint32_t>(point);
    for (const Field& field : layout.fields)
        item(key_, field.word) |=
            static_cast<std::uint32_t>(field.range.nearest(item(state.values, field.variable)) - field.range.low)
            << field.shift;

    const auto hash = static_cast<std::uint32_t>(std::hash<std::u32string>()(key_));
    for (std::size_t at = hash;; ++at) {
        Slot& slot = slots_[at & (slots_.size() - 1)];
        if (slot.start == 0) slot.hash = hash;
        if (slot.start == 0 || (slot.hash == hash && std::equal(key_.begin(), key_.end(), words_.begin() + slot.start)))
            return slot;
    }
}

void States::grow() {
    std::vector<Slot> larger(2 * slots_.size());
    for (const Slot slot : slots_) {
        if (slot.start == 0) continue;
        std::size_t at = slot.hash;
        while (larger[at & (larger.size() - 1)].start != 0) ++at;
        larger[at & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
}

StateId States::add(const State& state) {
    if (4 * size() > 3 * slots_.size()) grow();
    Slot& slot = slot_for(state);
    if (slot.start == 0) {
        words_.push_back(static_cast<StateId>(size()));
        slot.start = starts_.emplace_back(static_cast<std::uint32_t>(words_.size()));
        for (const std::uint32_t word : key_) words_.push_back(word);
    }
    return words_[slot.start - 1];
}

StateId States::find(const State& state) {
    const Slot slot = slot_for(state);
    return slot.start == 0 ? lost : words_[slot.start - 1];
}

State States::operator[](StateId id) const {
    const std::uint32_t* key = &words_[starts_[id]];
    const Layout& layout = layouts_[key[0]];
    State state{layout.rest, layout.section, layout.step};
    for (const Field& field : layout.fields)
        item(state.values, field.variable) =
            field.range.low + static_cast<int>((key[field.word] >> field.shift) & field.mask);
    return state;
}

} // namespace tabook::rules
