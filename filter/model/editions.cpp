#include "filter/model/editions.hpp"

#include "filter/base/text.hpp"

namespace tabook {

std::string_view name_of(Edition edition) {
    constexpr std::array names{"site", "epub", "print"};
    return names.at(static_cast<std::size_t>(edition));
}

bool is_edition_class(std::string_view name) { return among(name, edition_classes); }

std::string in_editions(Editions editions) {
    constexpr std::array phrases{" on the site", " in the EPUB", " in print"};
    std::vector<std::string> parts;
    for (const Edition edition : all_editions)
        if (editions.has(edition)) parts.emplace_back(phrases.at(static_cast<std::size_t>(edition)));
    return editions == Editions{} ? "" : join(parts, " and");
}

} // namespace tabook
