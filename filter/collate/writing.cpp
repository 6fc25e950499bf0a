#include "filter/collate/writing.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>
#include <array>

namespace tabook::collate {
namespace {

struct Markup {
    Style style;
    std::string_view sign;
    std::string_view tag;
};
constexpr std::array markups{Markup{Style::underline, "", "u"},     Markup{Style::superscript, "", "sup"},
                             Markup{Style::subscript, "", "sub"},   Markup{Style::strike, "~~", "del"},
                             Markup{Style::strong, "**", "strong"}, Markup{Style::emphasis, "*", "em"}};

class SlotWriter {
  public:
    SlotWriter(const std::vector<Slot>& slots, const Sources& sources) : slots_(slots), sources_(sources) {}

    void run(Edit& edit) {
        mark_emphasis();
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const Slot& slot = slots_[i];
            const auto& [opening, closing] = marks_[i];
            if (!opening.empty()) edit.push_back({slot.place.part(0, 0), opening});
            if (slot.fresh || must_respell(i)) edit.push_back({slot.place, spelling(i)});
            if (!closing.empty()) edit.push_back({slot.place.after(), closing});
        }
    }

  private:
    [[nodiscard]] char32_t code_at(std::size_t i) const { return i < slots_.size() ? slots_[i].code : U' '; }

    [[nodiscard]] bool begins_line(std::size_t i) const {
        if (i == 0) return true;
        const Slot& last = slots_[i - 1];
        return last.is_end() || last.code == line_break || contains(sources_.text_at(last.place), "\n");
    }

    /// Where the digits before a letter begin.
    [[nodiscard]] std::size_t number_before(std::size_t i) const {
        while (i > 0 && slots_[i - 1].code >= '0' && slots_[i - 1].code <= '9') --i;
        return i;
    }

    [[nodiscard]] bool opens_block(std::size_t i) const {
        if (is_one_of(slots_[i].code, U"-+#>=:")) return begins_line(i);
        return is_one_of(slots_[i].code, U".)") && number_before(i) < i && begins_line(number_before(i)) &&
               code_at(i + 1) <= ' ';
    }

    [[nodiscard]] bool is_markup(std::size_t i) const {
        const Slot& slot = slots_[i];
        const char32_t before = code_at(i - 1);
        const char32_t after = code_at(i + 1);
        const std::string_view source = sources_.at(slot.place.file).text();
        switch (slot.code) {
        case '_':
        case '\'': return !is_letter(before) || !is_letter(after);
        case '&': return after != ' ';
        case '-': return is_one_of(before, U"-–—") || is_one_of(after, U"-–—>") || opens_block(i);
        case '.': return before == '.' || after == '.' || opens_block(i);
        case '#': return after <= ' ' || opens_block(i);
        case '!': return source.substr(slot.place.end()).starts_with('[');
        case '(':
        case ':': return (before != ' ' && source.substr(0, slot.place.offset).ends_with(']')) || opens_block(i);
        default: return is_one_of(slot.code, U"\\`*[]<{}|~^$\"") || opens_block(i);
        }
    }

    /// Of a letter that the source has already.
    [[nodiscard]] bool must_respell(std::size_t i) const {
        const Slot& slot = slots_[i];
        if (slot.place.length != 1 || slot.in_html || slot.code <= ' ') return false;
        // A straight quotation mark may have lost the partner by which it was curled.
        if (slot.cautious) return slot.code > 0x7F || is_markup(i);
        return opens_block(i) && std::any_of(&slots_[number_before(i)], &slot + 1, std::mem_fn(&Slot::after_change));
    }

    [[nodiscard]] std::string spelling(std::size_t i) const {
        const Slot& slot = slots_[i];
        if (slot.is_mark()) return slot.breaks;
        if (slot.in_html && is_one_of(slot.code, U"[]{}")) return cat("&#", static_cast<unsigned>(slot.code), ';');
        if (slot.in_html) return escape_html(utf8(slot.code));
        return cat(is_markup(i) ? "\\" : "", utf8(slot.code));
    }

    /// Emphasis cannot reach into or out of square brackets.
    [[nodiscard]] bool bracket_between(const Slot& a, const Slot& b) const {
        if (a.place.file != b.place.file || b.place.offset < a.place.end()) return false;
        return sources_.text_at(a.place.part(a.place.length, b.place.offset - a.place.end())).find_first_of("[]") !=
               npos;
    }

    void mark_emphasis() {
        std::vector<std::pair<Emphasis, std::string>> open; // with what closes each
        Emphasis opened = 0;
        std::size_t last = 0;
        const auto close_all_but = [&](Emphasis kept) {
            for (; (opened & ~kept) != 0; open.pop_back()) {
                opened &= ~open.back().first;
                marks_[last].second += open.back().second;
            }
        };
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const Slot& slot = slots_[i];
            if (slot.is_space() || slot.code == U'\u00a0') continue;
            const Emphasis wanted = slot.restyled && slot.place.known() && !slot.is_mark() ? slot.emphasis : 0;
            close_all_but(opened != 0 && bracket_between(slots_[last], slot) ? 0 : wanted);
            for (const auto& [style, sign, tag] : markups) {
                if ((wanted & ~opened & bit_for(style)) == 0) continue;
                const bool as_tag = sign.empty() || slot.cautious || slot.in_html;
                marks_[i].first += as_tag ? cat('<', tag, '>') : cat(sign);
                open.emplace_back(bit_for(style), as_tag ? cat("</", tag, '>') : cat(sign));
                opened |= bit_for(style);
            }
            last = i;
        }
        close_all_but(0);
    }

    const std::vector<Slot>& slots_;
    const Sources& sources_;
    Pairs marks_ = Pairs(slots_.size()); // before and after each
};

/// The size of the mark of emphasis that markup begins or ends with, or 0.
std::size_t emphasis_mark(std::string_view markup, bool at_end) {
    if (markup.empty()) return 0;
    if (contains("*_~", markup.substr(at_end ? markup.size() - 1 : 0, 1))) return 1;
    const std::size_t other = at_end ? markup.rfind('<') : markup.find('>');
    if (other == npos) return 0;
    const std::string_view tag = at_end ? markup.substr(other) : markup.substr(0, other + 1);
    if (tag.size() < 3 || !tag.starts_with('<') || !tag.ends_with('>')) return 0;
    return among(replace_all(tag.substr(1, tag.size() - 2), "/", ""), "em i strong b del s u sup sub") ? tag.size() : 0;
}

} // namespace

void write_slots(const std::vector<Slot>& slots, const Sources& sources, Edit& edit) {
    SlotWriter(slots, sources).run(edit);
}

void strip_emphasis(Place gap, const Sources& sources, Edit& edit) {
    for (const bool at_end : {false, true})
        while (const std::size_t size = emphasis_mark(sources.text_at(gap), at_end)) {
            edit.push_back({gap.part(at_end ? gap.length - size : 0, size), ""});
            gap = gap.part(at_end ? 0 : size, gap.length - size);
        }
}

Edit joined(Edit edit) {
    std::ranges::stable_sort(edit, {}, [](const Replacement& each) {
        return std::tuple(each.place.file, each.place.offset, each.place.length > 0);
    });
    Edit out;
    for (Replacement& each : edit) {
        Replacement* last = out.empty() ? nullptr : &out.back();
        if (last == nullptr || last->place.file != each.place.file || last->place.end() < each.place.offset) {
            out.push_back(std::move(each));
            continue;
        }
        if (each.place.end() > last->place.end()) last->place = last->place.through(each.place);
        last->text += each.text;
    }
    return out;
}

} // namespace tabook::collate
