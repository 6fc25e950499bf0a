#include "filter/markdown/edits.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::draft {

std::string unmarked(std::string_view text) {
    return replace_all(replace_all(replace_all(text, bar_marker, "|"), letter_marker, ""), comment_marker, "");
}

EditedText::EditedText(std::string_view source, Place place, Patches edits) : place_(place) {
    // At one offset, what is inserted comes first, and then the longest replacement.
    const auto order = [](const Patch& edit) { return std::tuple(edit.offset, edit.length > 0, npos - edit.length); };
    std::ranges::stable_sort(edits, {}, order);
    std::size_t copied = 0;
    for (const Patch& edit : edits) {
        if (edit.offset < copied) continue;
        append(text_, source.substr(copied, edit.offset - copied), edit.text);
        copied = edit.offset + edit.length;
        shifts_.emplace_back(text_.size(), copied);
    }
    text_ += source.substr(copied);
    for (std::size_t at = text_.find('\n'); at != npos; at = text_.find('\n', at + 1)) line_starts_.push_back(at + 1);
}

std::size_t EditedText::line_start(int number) const {
    return number <= line_count() ? line_starts_[static_cast<std::size_t>(std::max(number, 1) - 1)] : text_.size();
}

std::string_view EditedText::line(int number) const {
    const std::string_view rest = text().substr(line_start(number));
    return rest.substr(0, rest.find('\n'));
}

std::size_t EditedText::offset_of(std::string_view part) const { return offset_within(text_, part); }

std::size_t EditedText::source_offset(std::size_t offset) const {
    const auto shift = std::prev(std::ranges::upper_bound(shifts_, std::pair(offset, npos)));
    const std::size_t found = shift->second + offset - shift->first;
    // What an edit has put in stands where the edit does.
    return std::next(shift) == shifts_.end() ? found : std::min(found, std::next(shift)->second);
}

Place EditedText::place(std::size_t from, std::size_t to) const {
    const std::size_t start = source_offset(from);
    return place_.part(start, to > from ? std::max(source_offset(to - 1) + 1, start) - start : 0);
}

Place EditedText::place_of(std::string_view part) const {
    return place(offset_of(part), offset_of(part) + part.size());
}

Text EditedText::in_source(Text text) const {
    const std::vector<Origin> origins = std::exchange(text.origins, {});
    if (!place_.known()) return text;
    for (const Origin& origin : origins) {
        const Place whole = place(origin.place.offset, origin.place.end());
        if (!origin.verbatim || whole.length == origin.size) {
            text.origins.emplace_back(origin).place = whole;
            continue;
        }
        // A patch lies within, such as a comment that was cut out, so each character is placed by itself.
        for (std::size_t at = origin.place.offset, end = at; at < origin.place.end(); at = end) {
            next_code_point(text_, end);
            const auto size = static_cast<std::uint32_t>(end - at);
            const Place own = place(at, end);
            text.origins.push_back(
                {origin.at + static_cast<std::uint32_t>(at - origin.place.offset), size, own, own.length == size});
        }
    }
    return text;
}

} // namespace tabook::draft
