#include "filter/collate/patching.hpp"

#include "filter/base/text.hpp"
#include "filter/collate/writing.hpp"
#include "filter/revise/annotate.hpp"

#include <algorithm>

namespace tabook::collate {
namespace {

Place start_of(Place place) { return place.part(0, 0); }
/// Nowhere unless they are in one file, and in order.
Place between(Place a, Place b) {
    return a.known() && a.file == b.file && a.end() <= b.offset ? a.after().through(start_of(b)) : Place{};
}

bool is_running_text(const CopyParagraph& paragraph) { return paragraph.place.known() && paragraph.end < heading_end; }

/// Where new letters go, and what the text is like there.
struct Host {
    Letter like{};
    bool after_paragraph = false; // they are whole paragraphs, and follow that one
};

class Patcher {
  public:
    Patcher(Region& region, const Copy& today, const Sources& sources)
        : region_(region), letters_(region.letters), today_(today), sources_(sources) {}

    void find_obstacles() {
        for (std::size_t i = 0; i < letters_.size(); ++i)
            if (letters_[i].is_mark()) letters_[i].place = place_of_mark(i);
        for (Correction& correction : region_.corrections)
            for (Piece& piece : correction.pieces) {
                if (correction.obstacle != Correction::Obstacle::none) break;
                keep_wrapping(piece);
                if (!keeps_shape(piece))
                    correction.obstacle = Correction::Obstacle::shape;
                else if (!piece.letters.empty() && !host_of(piece))
                    correction.obstacle = Correction::Obstacle::worded;
            }
    }

    void add_changes(Edit& edit) {
        std::vector<Slot> old(letters_.size());
        for (std::size_t i = 0; i < old.size(); ++i) static_cast<Letter&>(old[i]) = letters_[i];
        each_piece([&](const Correction& correction, const Piece& piece) { prepare(correction, piece, old); });
        strip_old_emphasis(old, edit);

        std::vector<Slot> slots;
        std::size_t copied = 0;
        Edit closing;
        each_piece([&](Correction& correction, const Piece& piece) {
            slots.insert(slots.end(), old.data() + copied, old.data() + piece.from);
            copied = only_restyles(piece) ? piece.from : piece.to;
            if (only_restyles(piece)) return;
            remove(piece, edit);
            const bool restyled = correction.cautious || !keeps_emphasis(piece) ||
                                  (piece.from < old.size() && old[piece.from].restyled) ||
                                  (piece.from > 0 && old[piece.from - 1].restyled);
            if (!piece.letters.empty()) insert(correction, piece, restyled, slots, closing);
            if (piece.to < old.size()) old[piece.to].after_change = true;
        });
        slots.insert(slots.end(), old.data() + copied, old.data() + old.size());
        write_slots(slots, sources_, edit);
        edit.insert(edit.end(), closing.begin(), closing.end());
    }

    void add_comments(Edit& edit) {
        for (Correction& each : region_.corrections) {
            const std::string text = each.is_comment() ? each.after : "not merged: " + each.description();
            const Replacement comment = comment_at(each.end, text, each.cautious && !each.is_made());
            each.place = comment.place;
            if (!each.is_made()) edit.push_back(comment);
        }
    }

  private:
    void each_piece(const std::function<void(Correction&, const Piece&)>& visit) {
        for (Correction& correction : region_.corrections)
            if (correction.is_made())
                for (const Piece& piece : correction.pieces) visit(correction, piece);
    }

    [[nodiscard]] std::span<const Letter> removed_by(const Piece& piece) const {
        return std::span(letters_).subspan(piece.from, piece.to - piece.from);
    }
    [[nodiscard]] std::size_t paragraph_at(std::size_t i) const {
        return i < letters_.size() ? letters_[i].paragraph : region_.to;
    }
    [[nodiscard]] bool begins_paragraph(std::size_t i) const { return i == 0 || letters_[i - 1].is_end(); }
    [[nodiscard]] bool adds_paragraphs(const Piece& piece) const {
        return piece.from == piece.to && begins_paragraph(piece.from) && piece.letters.back().is_end();
    }
    [[nodiscard]] bool removes_paragraphs(const Piece& piece) const {
        return piece.letters.empty() && begins_paragraph(piece.from) && begins_paragraph(piece.to);
    }
    [[nodiscard]] bool only_restyles(const Piece& piece) const {
        return std::ranges::equal(removed_by(piece), piece.letters, {}, &Letter::code, &Letter::code);
    }
    /// The source's line, up to a place.
    [[nodiscard]] std::string_view line_before(Place place) const {
        const std::string_view text = sources_.at(place.file).text().substr(0, place.offset);
        return text.substr(text.rfind('\n') + 1);
    }

    /// A break or a paragraph's end is written as all that lies between two texts, if that holds nothing of its own.
    [[nodiscard]] Place place_of_mark(std::size_t i) const {
        const auto if_only = [&](Place gap, const char* signs) {
            return sources_.text_at(gap).find_first_not_of(signs) == npos ? gap : Place{};
        };
        const std::size_t own = letters_[i].paragraph;
        if (letters_[i].code == line_break && i > 0)
            return if_only(between(letters_[i - 1].place, letters_[i + 1].place), " \t\n>\\");
        if (!letters_[i].is_end() || own + 1 == today_.size() || today_[own].end != today_[own + 1].end ||
            !is_running_text(today_[own]))
            return {};
        return if_only(between(today_[own].place, today_[own + 1].place),
                       today_[own].end == item_end ? " \t\n>-+*.)0123456789" : " \t\n>");
    }

    /// Words that begin a line of the source go with the space after them, not with the line's end before them.
    void keep_wrapping(Piece& piece) const {
        const auto is_wrap = [&](std::size_t i) { return contains(sources_.text_at(letters_[i].place), "\n"); };
        if (!piece.letters.empty() || piece.to == letters_.size() || !letters_[piece.from].is_space()) return;
        if (is_wrap(piece.from) && letters_[piece.to].is_space() && letters_[piece.to].place.known() &&
            !is_wrap(piece.to) && !letters_[piece.to - 1].linked && letters_[piece.to].emphasis == 0 &&
            std::ranges::none_of(region_.corrections, [&](const Correction& each) {
                return !each.pieces.empty() && each.pieces[0].from == piece.to && &each.pieces[0] != &piece;
            }))
            piece = {piece.from + 1, piece.to + 1};
    }

    [[nodiscard]] bool keeps_shape(const Piece& piece) const {
        const auto can_go = [&](const Letter& letter) {
            return letter.place.known() || (removes_paragraphs(piece) && letter.is_end() && letter.code < heading_end);
        };
        if (!std::ranges::all_of(removed_by(piece), can_go)) return false;
        if (piece.letters.empty() || only_restyles(piece)) return true;
        const std::optional<Host> host = host_of(piece);
        if (!host) return !adds_paragraphs(piece);
        const CopyParagraph& paragraph = today_[host->like.paragraph];
        const char32_t end = adds_paragraphs(piece) ? piece.letters.back().code : char32_t{paragraph.end};
        return std::ranges::all_of(piece.letters, [&](const Letter& letter) {
            return !letter.is_mark() || letter.code == line_break ||
                   (letter.code == end && end < heading_end && paragraph.place.known());
        });
    }

    /// Beside a paragraph of their own kind; or else beside a heading.
    [[nodiscard]] std::optional<Host> host_of_paragraphs(std::size_t next, char32_t end) const {
        for (const char32_t kind : {end, end == plain_end ? char32_t{heading_end} : end})
            for (const std::size_t beside : {next - 1, next})
                if (beside < today_.size() && today_[beside].end == kind && today_[beside].place.known()) {
                    const Place place = today_[beside].place;
                    return Host{{.place = beside < next ? place.after() : start_of(place), .paragraph = beside},
                                beside < next};
                }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Host> host_of(const Piece& piece) const {
        if (adds_paragraphs(piece)) return host_of_paragraphs(paragraph_at(piece.from), piece.letters.back().code);
        Letters choices;
        const auto offer = [&](Letter like, Place place) {
            like.place = place;
            if (place.known()) choices.push_back(like);
        };
        for (const Letter& letter : removed_by(piece)) offer(letter, start_of(letter.place));
        if (piece.from == piece.to && piece.from < letters_.size()) {
            const Letter& next = letters_[piece.from];
            const CopyParagraph& paragraph = today_[next.paragraph];
            if (!begins_paragraph(piece.from)) offer(letters_[piece.from - 1], letters_[piece.from - 1].place.after());
            if (!next.is_end()) offer(next, start_of(next.place));
            if (is_running_text(paragraph) && (next.is_end() || begins_paragraph(piece.from)))
                offer({.paragraph = next.paragraph},
                      next.is_end() ? paragraph.place.after() : start_of(paragraph.place));
        }
        const auto solid = std::ranges::find_if(piece.letters, [](const Letter& each) { return each.code > ' '; });
        const Letter model = solid != piece.letters.end() ? *solid : Letter{};
        const auto best = std::ranges::min_element(choices, {}, [&](const Letter& each) {
            return std::pair(each.linked != model.linked, each.emphasis != model.emphasis);
        });
        return best == choices.end() ? std::nullopt : std::optional(Host{*best});
    }

    /// Whether the marks of emphasis round a piece can stay where they are.
    [[nodiscard]] bool keeps_emphasis(const Piece& piece) const {
        const Emphasis around = piece.letters.empty() ? letters_[piece.from].emphasis : host_of(piece)->like.emphasis;
        const auto fits = [&](const Letter& letter) { return letter.emphasis == around; };
        if (!std::ranges::all_of(removed_by(piece), fits) ||
            !std::ranges::all_of(piece.letters, [&](const Letter& each) { return each.is_space() || fits(each); }))
            return false;
        const auto holds = [&](std::size_t neighbour, bool front) {
            return (neighbour < letters_.size() && fits(letters_[neighbour])) ||
                   (!piece.letters.empty() && !(front ? piece.letters.front() : piece.letters.back()).is_space());
        };
        return around == 0 || (holds(piece.from - 1, true) && holds(piece.to, false));
    }

    /// Marks the old letters that a piece bears on.
    void prepare(const Correction& correction, const Piece& piece, std::vector<Slot>& old) const {
        const auto widen = [&](const auto& within, bool Slot::*flag) {
            std::size_t from = piece.from;
            std::size_t to = piece.to;
            while (from > 0 && within(letters_[from - 1])) --from;
            while (to < old.size() && within(letters_[to])) ++to;
            for (; from < to; ++from) old[from].*flag = true;
        };
        if (!piece.letters.empty() && adds_paragraphs(piece)) return;
        if (correction.cautious) widen([](const Letter& letter) { return !letter.is_end(); }, &Slot::cautious);
        if (correction.cautious || !keeps_emphasis(piece))
            widen([](const Letter& letter) { return letter.emphasis != 0; }, &Slot::restyled);
        if (only_restyles(piece))
            for (std::size_t i = piece.from; i < piece.to; ++i)
                old[i].emphasis = piece.letters[i - piece.from].emphasis;
    }

    void strip_old_emphasis(const std::vector<Slot>& old, Edit& edit) const {
        const auto loses = [&](std::size_t i) { return i != npos && old[i].restyled && letters_[i].emphasis != 0; };
        std::size_t last = npos; // that has a place, in the paragraph in hand
        for (std::size_t i = 0; i < letters_.size(); ++i) {
            const Letter& letter = letters_[i];
            if (!letter.is_end() && !letter.place.known()) continue;
            if (loses(last) || loses(i)) {
                const Place whole = bounds_of(letters_[loses(i) ? i : last]);
                const Place gap = between(last == npos ? start_of(whole) : letters_[last].place,
                                          letter.is_end() ? whole.after() : letter.place);
                strip_emphasis(gap, sources_, edit);
            }
            last = letter.is_end() ? npos : i;
        }
    }

    /// Its paragraph, or else its line.
    [[nodiscard]] Place bounds_of(const Letter& letter) const {
        if (is_running_text(today_[letter.paragraph])) return today_[letter.paragraph].place;
        const std::string_view text = sources_.at(letter.place.file).text();
        const std::size_t start = letter.place.offset - line_before(letter.place).size();
        return Place{letter.place.file}.part(start, std::min(text.find('\n', letter.place.end()), text.size()) - start);
    }

    void remove(const Piece& piece, Edit& edit) const {
        for (const Letter& letter : removed_by(piece))
            if (letter.place.known()) edit.push_back({letter.place, ""});
        if (!removes_paragraphs(piece) || letters_[piece.to - 1].place.known()) return;
        // With no paragraph of its kind to follow, the space and the list's marker before it go instead.
        const CopyParagraph& first = today_[paragraph_at(piece.from)];
        if (!is_running_text(first) || line_before(first.place).starts_with("[^")) return;
        const std::string_view above =
            sources_.at(first.place.file).text().substr(0, first.place.offset - line_before(first.place).size());
        const std::size_t from = above.find_last_not_of(" \t\n") + 1;
        edit.push_back({Place{first.place.file}.part(from, first.place.offset - from), ""});
    }

    /// What the lines of a paragraph begin with, after its first.
    [[nodiscard]] std::string indent_of(const CopyParagraph& paragraph) const {
        std::string indent(is_running_text(paragraph) ? line_before(paragraph.place) : "");
        if (indent.starts_with("[^")) return "    ";
        std::ranges::replace_if(
            indent, [](char c) { return c != '>' && c != '\t'; }, ' ');
        return indent;
    }

    [[nodiscard]] std::string spelling_of_mark(char32_t mark, const Letter& host) const {
        const CopyParagraph& paragraph = today_[host.paragraph];
        const std::string indent = indent_of(paragraph);
        if (mark == line_break) return host.in_html || !is_running_text(paragraph) ? "<br>" : "\\\n" + indent;
        if (mark == item_end) return cat('\n', line_before(paragraph.place));
        return cat('\n', indent.substr(0, indent.rfind('>') + 1), '\n', indent);
    }

    void insert(const Correction& correction, const Piece& piece, bool restyled, std::vector<Slot>& slots,
                Edit& closing) const {
        const Host host = *host_of(piece);
        Letters letters = piece.letters;
        if (host.after_paragraph) std::rotate(letters.begin(), letters.end() - 1, letters.end());
        for (const Letter& letter : letters) {
            Slot slot{host.like, true, true, restyled, correction.cautious};
            slot.code = letter.code;
            slot.emphasis = letter.emphasis;
            if (letter.is_mark()) slot.breaks = spelling_of_mark(letter.code, host.like);
            slots.push_back(std::move(slot));
        }
        if (!host.after_paragraph) return;
        slots.push_back({{plain_end}});
        // Text may follow a heading on the very next line.
        const std::string_view below = sources_.text_at(host.like.place.part(0, 2));
        if (today_[host.like.paragraph].end == heading_end && below.size() == 2 && below != "\n\n")
            closing.push_back({host.like.place, "\n"});
    }

    /// After the word before `end`; or, if tabook has worded that, as near as there is a place.
    [[nodiscard]] Replacement comment_at(std::size_t end, const std::string& text, bool at_heading) const {
        std::size_t paragraph = end > 0 ? letters_[end - 1].paragraph : std::max<std::size_t>(region_.from, 1) - 1;
        if (!at_heading && !begins_paragraph(end) && today_[paragraph].end != heading_end) {
            const std::size_t last = letters_[end - 1].is_space() ? end - 2 : end - 1;
            if (letters_[last].place.known() && !letters_[last].is_mark())
                return comment_after(letters_[last].place, text, sources_);
            for (std::size_t i = last + 1; !letters_[i].is_end(); ++i)
                if (letters_[i].place.known() && !letters_[i].is_mark())
                    return comment_after(start_of(letters_[i].place), text, sources_);
        }
        for (const std::size_t step : {npos, std::size_t{1}}) // back, and then on
            for (std::size_t i = paragraph; i < today_.size(); i += step) {
                const CopyParagraph& each = today_[i];
                if (each.end == heading_end && each.place.known())
                    return {each.place.after(), "\n\n" + as_comment(text)};
                Place place = each.place;
                for (const auto& stretch : each.stretches)
                    if (!each.place.known() && !stretch.text.origins.empty()) place = stretch.text.origins.back().place;
                if (place.known() && !at_heading) return comment_after(place, text, sources_);
            }
        return {Place{0}.part(sources_.at(0).text().size(), 0), cat('\n', as_comment(text), '\n')};
    }

    Region& region_;
    Letters& letters_;
    const Copy& today_;
    const Sources& sources_;
};

/// The words that a correction only adds, or only takes away.
std::string moved_text(const Correction& correction, const Region& region) {
    if (correction.pieces.size() != 1) return {};
    const Piece& piece = correction.pieces[0];
    const auto removed = std::span(region.letters).subspan(piece.from, piece.to - piece.from);
    if (!removed.empty() && !piece.letters.empty()) return {};
    std::string text = key_of(removed.empty() ? std::span(piece.letters) : removed, Likeness::any_numbers);
    const bool several_words = contains(trim(text), " ");
    std::erase_if(text, [](char c) { return c >= 0 && c <= ' '; });
    return several_words ? text : "";
}

} // namespace

void find_obstacles(Regions& regions, const Copy& today, const Sources& sources) {
    for (Region& region : regions) Patcher(region, today, sources).find_obstacles();
    // Text that was moved must not be lost, or stand twice, for want of one half of the move.
    std::map<std::string, Correction::Obstacle> stuck;
    for (const Region& region : regions)
        for (const Correction& each : region.corrections)
            if (const std::string text = moved_text(each, region); !text.empty() && !each.is_made())
                stuck.emplace(text, each.obstacle);
    for (Region& region : regions)
        for (Correction& each : region.corrections)
            if (const std::string text = moved_text(each, region); each.is_made() && stuck.contains(text))
                each.obstacle = stuck[text];
}

Edit edit_of(Regions& regions, const Copy& today, const Sources& sources) {
    Edit edit;
    for (Region& region : regions) Patcher(region, today, sources).add_changes(edit);
    for (Region& region : regions) Patcher(region, today, sources).add_comments(edit);
    return joined(std::move(edit));
}

} // namespace tabook::collate
