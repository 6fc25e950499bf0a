#include "filter/collate/corrections.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/collate/align.hpp"

#include <algorithm>

namespace tabook::collate {
namespace {

using Obstacle = Correction::Obstacle;
using Span = std::span<const Letter>;

/// Where an item of one list is in the other. One within a difference counts as being at its end.
std::size_t across(const Differences& changes, std::size_t at) {
    const auto next =
        std::ranges::partition_point(changes, [&](const Difference& each) { return each.from < at || each.to == at; });
    return next == changes.begin() ? at : next[-1].other_to + (at - std::min(at, next[-1].to));
}

Differences turned(Differences changes) {
    for (Difference& each : changes) each = {each.other_from, each.other_to, each.from, each.to};
    return changes;
}

/// As a comment quotes it.
std::string quoted(Span letters) {
    std::string text;
    Emphasis open = 0;
    const auto stars = [](Emphasis emphasis) {
        std::string signs;
        for (const auto& [style, sign] :
             {std::pair(Style::strong, "**"), std::pair(Style::emphasis, "*"), std::pair(Style::superscript, "^"),
              std::pair(Style::subscript, "~"), std::pair(Style::underline, "_"), std::pair(Style::strike, "~~"),
              std::pair(Style::small_caps, "(small capitals)")})
            if ((emphasis & bit_for(style)) != 0) signs += sign;
        return signs;
    };
    for (const Letter& letter : letters) {
        if (letter.emphasis != open) text += stars(std::exchange(open, letter.emphasis) ^ letter.emphasis);
        text += letter.code == picture ? "(picture)"
                : letter.code == note  ? "(note)"
                : letter.is_mark()     ? " ¶ "
                                       : utf8(letter.code);
    }
    return cat(trim(text + stars(open)));
}

std::string with_neighbours(const Words& words, std::size_t from, std::size_t to) {
    for (int i = 0; i < 2 && from > 0 && !words.first(from - 1).is_end(); ++i) --from;
    for (int i = 0; i < 2 && to < words.size() && !words.are_paragraphs(from, to) && !words.first(to).is_end(); ++i)
        ++to;
    return quoted(words.span(from, to));
}

bool is_worded(const Letter& letter) { return !letter.place.known() && !letter.is_mark(); }
bool is_linked_digit(const Letter& letter) { return letter.linked && letter.code >= '0' && letter.code <= '9'; }

/// Without the letters that stay, which so keep their spelling in the source.
Piece trimmed(Span now, std::size_t start, Span wanted) {
    const auto same = [](const Letter& a, const Letter& b) {
        return a.code == b.code && (a.emphasis == b.emphasis || a.code <= ' ');
    };
    for (; !now.empty() && !wanted.empty() && same(now[0], wanted[0]); ++start) {
        now = now.subspan(1);
        wanted = wanted.subspan(1);
    }
    while (!now.empty() && !wanted.empty() && same(now.back(), wanted.back())) {
        now = now.first(now.size() - 1);
        wanted = wanted.first(wanted.size() - 1);
    }
    return {start, start + now.size(), {wanted.begin(), wanted.end()}};
}

/// The three texts of one region, word by word.
class Collation {
  public:
    Collation(Letters sent, Letters returned, Letters today, std::size_t first_sent)
        : sent_(std::move(sent)), returned_(std::move(returned)), today_(std::move(today)),
          edits_(changed_words(sent_, returned_, Likeness::exact)),
          own_(changed_words(sent_, today_, Likeness::any_numbers)), first_sent_(first_sent) {}

    std::vector<Correction> changes() {
        std::vector<Correction> all;
        for (auto first = edits_.begin(), last = first; first != edits_.end(); first = ++last) {
            while (last + 1 != edits_.end() && stand_together(*last, last[1])) ++last;
            Correction made{.end = today_.start(across(own_, last->to)),
                            .before = with_neighbours(sent_, first->from, last->to),
                            .after = with_neighbours(returned_, first->other_from, last->other_to)};
            made.key = cat(position(first->from), key_of(sent_.span(first->from, last->to), Likeness::exact), '\n',
                           key_of(returned_.span(first->other_from, last->other_to), Likeness::exact));
            std::for_each(first, last + 1, [&](const Difference& edit) { add_piece(edit, made); });
            if (!made.pieces.empty()) all.push_back(std::move(made));
        }
        return all;
    }

    /// Of one that follows so many letters of the returned text.
    [[nodiscard]] Correction comment(std::size_t letters, const std::string& text) const {
        const std::size_t word = across(undone_, returned_.before(letters));
        return {.end = today_.start(last_across(word)), .after = text, .key = cat(position(word), text)};
    }

  private:
    /// Not beyond what the author has added after it.
    [[nodiscard]] std::size_t last_across(std::size_t word) const {
        return word == 0 ? 0 : std::min(across(own_, word - 1) + 1, across(own_, word));
    }

    [[nodiscard]] std::string position(std::size_t word) const {
        const Span before = sent_.span(0, word);
        const auto start = std::find_if(before.rbegin(), before.rend(), std::mem_fn(&Letter::is_end));
        return cat(start == before.rend() ? first_sent_ : start->paragraph + 1, ':', start - before.rbegin(), ':');
    }

    [[nodiscard]] bool stand_together(const Difference& a, const Difference& b) const {
        return b.from == a.to + 1 && sent_.first(a.to).is_space();
    }

    /// The author's change that an edit runs into, or null.
    [[nodiscard]] const Difference* rival_of(const Difference& edit) const {
        for (auto each = std::ranges::lower_bound(own_, edit.from, {}, &Difference::to);
             each != own_.end() && each->from <= edit.to; ++each)
            if ((each->from < edit.to && edit.from < each->to) || (each->from == edit.from && each->to == edit.to))
                return &*each;
        return nullptr;
    }

    void add_piece(const Difference& edit, Correction& made) const {
        const Span was = sent_.span(edit.from, edit.to);
        const Span wanted = returned_.span(edit.other_from, edit.other_to);
        const Difference* rival = rival_of(edit);
        const bool same_words = rival != nullptr && rival->from == edit.from && rival->to == edit.to;
        if (same_words && key_of(today_.span(rival->other_from, rival->other_to), Likeness::as_typed) ==
                              key_of(wanted, Likeness::as_typed))
            return;
        // Both may add a paragraph at one place.
        if (rival != nullptr &&
            !(same_words && was.empty() && returned_.are_paragraphs(edit.other_from, edit.other_to))) {
            made.obstacle = Obstacle::conflict;
            made.pieces.emplace_back();
            return;
        }
        const std::size_t from = across(own_, edit.from);
        const Span now = today_.span(from, from + edit.to - edit.from);
        if (key_of(now, Likeness::exact) == key_of(wanted, Likeness::exact)) return;
        if (key_of(now, Likeness::exact) != key_of(was, Likeness::exact)) made.obstacle = Obstacle::conflict;
        // A section's number that was moved or copied would be mere text at its new place.
        if (std::ranges::any_of(now, is_worded) || std::ranges::any_of(wanted, is_linked_digit))
            made.obstacle = Obstacle::worded;
        made.pieces.push_back(trimmed(now, today_.start(from), wanted));
    }

    Words sent_;
    Words returned_;
    Words today_;
    Differences edits_;
    Differences own_;
    Differences undone_ = turned(edits_);
    std::size_t first_sent_;
};

Keys keys_of(const Copy& copy, Likeness likeness) {
    Keys keys;
    keys.reserve(copy.size());
    for (const CopyParagraph& paragraph : copy)
        keys.push_back(likeness == Likeness::any_numbers ? paragraph.bookmark + key_of(paragraph, likeness)
                                                         : key_of(paragraph, likeness));
    return keys;
}

/// Runs of the sent paragraphs that hold an edit or a comment, widened until no change of either side crosses an end.
std::vector<std::pair<std::size_t, std::size_t>> edited_runs(const Differences& edits, const Differences& own,
                                                             const Copy& returned) {
    struct Touched {
        std::size_t from, to;
        bool by_editor;
    };
    std::vector<Touched> all;
    for (const Difference& each : edits) all.push_back({each.from, each.to, true});
    for (const Difference& each : own) all.push_back({each.from, each.to, false});
    const Differences undone = turned(edits);
    for (std::size_t i = 0; i < returned.size(); ++i)
        if (!returned[i].comments.empty()) {
            const std::size_t at = across(undone, i);
            all.push_back({at, std::min(at + 1, across(undone, i + 1)), true});
        }
    std::ranges::sort(all, {}, &Touched::from);
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    for (auto each = all.begin(); each != all.end();) {
        Touched run = *each;
        for (; each != all.end() && each->from <= run.to; ++each)
            run = {run.from, std::max(run.to, each->to), run.by_editor || each->by_editor};
        if (run.by_editor) runs.emplace_back(run.from, run.to);
    }
    return runs;
}

/// Where a run begins in the other list: before what was inserted there.
std::size_t start_across(const Differences& changes, std::size_t at) {
    return at == 0 ? 0 : across(changes, at - 1) + 1;
}

} // namespace

std::string Correction::description() const {
    if (after.empty()) return cat('"', before, "\" was deleted");
    return before.empty() ? cat('"', after, "\" was added") : cat('"', before, "\" was changed to \"", after, '"');
}

Regions corrections_to(const Copy& sent, const Copy& returned, const Copy& today) {
    const Differences edits = aligned(keys_of(sent, Likeness::exact), keys_of(returned, Likeness::exact));
    const Differences own = aligned(keys_of(sent, Likeness::any_numbers), keys_of(today, Likeness::any_numbers));
    Regions regions;
    for (const auto& [from, to] : edited_runs(edits, own, returned)) {
        Region region{start_across(own, from), across(own, to)};
        region.letters = letters_in(today, region.from, region.to);
        const std::size_t first = start_across(edits, from);
        const Letters edited = letters_in(returned, first, across(edits, to));
        Collation collation(letters_in(sent, from, to), edited, region.letters, from);
        region.corrections = collation.changes();
        for (std::size_t start = 0, at = 0; at < edited.size(); ++at) {
            if (!edited[at].is_end()) continue;
            for (const CopyParagraph::Comment& comment : returned[edited[at].paragraph].comments)
                region.corrections.push_back(
                    collation.comment(std::min(start + std::max<std::size_t>(comment.after, 1), at), comment.text));
            start = at + 1;
        }
        if (!region.corrections.empty()) regions.push_back(std::move(region));
    }
    return regions;
}

} // namespace tabook::collate
