#include "filter/model/prose.hpp"

#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook {
namespace {

std::uint32_t narrow(std::size_t count) { return static_cast<std::uint32_t>(count); }

} // namespace

Text Text::part(std::size_t from, std::size_t size) const {
    Text made{text.substr(from, size)};
    const std::size_t to = from + made.text.size();
    auto origin = std::ranges::upper_bound(origins, from, {}, [](const Origin& each) { return each.at + each.size; });
    for (; origin != origins.end() && origin->at < to && from < to; ++origin) {
        const std::size_t start = std::max<std::size_t>(origin->at, from);
        Origin& cut = made.origins.emplace_back(*origin);
        cut.at = narrow(start - from);
        cut.size = narrow(std::min<std::size_t>(origin->at + origin->size, to) - start);
        if (cut.verbatim) cut.place = cut.place.part(start - origin->at, cut.size);
    }
    return made;
}

void Text::append(const Text& more) {
    for (Origin origin : more.origins) {
        origin.at += narrow(text.size());
        origins.push_back(origin);
    }
    text += more.text;
}

Place Text::place() const { return origins.empty() ? Place{} : origins.front().place.through(origins.back().place); }

Text Text::changed(const std::function<std::string(std::string_view, std::string_view)>& change) const {
    const std::string_view all = text;
    Text made;
    std::size_t copied = 0;
    for (std::size_t at = 0, end = 0; at < all.size(); at = end) {
        next_code_point(all, end);
        const std::string_view character = all.substr(at, end - at);
        Text other{change(character, all.substr(end))};
        if (other.text == character) continue;
        if (const Text old = part(at, end - at); !old.origins.empty() && !other.text.empty())
            other.origins.push_back({0, narrow(other.text.size()), old.place(), false, old.origins[0].in_html});
        made.append(part(copied, at - copied));
        made.append(other);
        copied = end;
    }
    made.append(part(copied));
    return made;
}

Text written_text(std::string text, Place place) {
    Text made{std::move(text)};
    if (place.known() && place.length == made.text.size()) made.origins.push_back({0, place.length, place});
    return made;
}

} // namespace tabook
