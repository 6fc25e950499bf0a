// Hash consing: lists of words, each kept once and known by a number.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace tabook::rules {

/// The solver spends much of its time here, and the library hashes only bytes.
template <class Word> std::uint32_t hash_of(std::span<const Word> words) {
    using Bits = std::conditional_t<sizeof(Word) == 8, std::uint64_t, std::uint32_t>;
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;
    std::uint64_t hash = words.size();
    for (const Word word : words) hash = std::rotl(hash, 23) + std::bit_cast<Bits>(word) * golden;
    return static_cast<std::uint32_t>(((hash ^ (hash >> 32U)) * golden) >> 32U);
}

/// With a predicate of its own it is inlined, which for a few words is quicker than a call of memcmp.
template <class Word> bool are_equal(std::span<const Word> a, std::span<const Word> b) {
    return std::ranges::equal(a, b, std::equal_to<>());
}

template <class Word> class Pool {
  public:
    using List = std::span<const Word>;

    /// Numbers count up from 0, so a list is new if its number is the size that the pool had.
    std::uint32_t add(List list) {
        if (2 * lists_.size() >= slots_.size()) grow();
        const std::uint32_t hash = hash_of(list);
        Slot& slot = slots_[place_of(list, hash)];
        if (slot.number == vacant) {
            slot = {static_cast<std::uint32_t>(lists_.size()), hash};
            lists_.push_back(store(list));
        }
        return slot.number;
    }

    [[nodiscard]] std::optional<std::uint32_t> find(List list) const {
        const std::uint32_t number = slots_[place_of(list, hash_of(list))].number;
        return number == vacant ? std::nullopt : std::optional(number);
    }

    /// It stays where it is for as long as the pool lasts.
    [[nodiscard]] List operator[](std::uint32_t number) const { return lists_[number]; }
    [[nodiscard]] std::size_t size() const { return lists_.size(); }
    [[nodiscard]] std::size_t bytes() const {
        return sizeof(Word) * words_ + sizeof(List) * lists_.capacity() + sizeof(Slot) * slots_.size();
    }

  private:
    static constexpr std::uint32_t vacant = ~0U;
    static constexpr std::size_t block_words = 8192;

    struct Slot {
        std::uint32_t number = vacant;
        std::uint32_t hash = 0;
    };

    /// Of the slot that has the list, or else of the one that would.
    [[nodiscard]] std::size_t place_of(List list, std::uint32_t hash) const {
        for (std::size_t place = hash;; ++place) {
            place &= slots_.size() - 1;
            const Slot slot = slots_[place];
            if (slot.number == vacant || (slot.hash == hash && are_equal(lists_[slot.number], list))) return place;
        }
    }

    List store(List list) {
        if (blocks_.empty() || blocks_.back().size() + list.size() > blocks_.back().capacity())
            blocks_.emplace_back().reserve(std::max(block_words, list.size()));
        std::vector<Word>& block = blocks_.back();
        block.insert(block.end(), list.begin(), list.end());
        words_ += list.size();
        return List(block).last(list.size());
    }

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        for (const Slot slot : slots_) {
            if (slot.number == vacant) continue;
            std::size_t place = slot.hash;
            while (larger[place & (larger.size() - 1)].number != vacant) ++place;
            larger[place & (larger.size() - 1)] = slot;
        }
        slots_ = std::move(larger);
    }

    std::vector<std::vector<Word>> blocks_;
    std::vector<List> lists_;
    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::size_t words_ = 0;
};

} // namespace tabook::rules
