#include "filter/resolve/relations.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"

namespace tabook::draft {
namespace {

std::vector<std::size_t> named_sections(const Section& section, std::string_view key, LinkTargets& targets,
                                        Diagnostics& diagnostics) {
    std::vector<std::size_t> sections;
    const std::string* names = find_value(section.attributes.pairs, key);
    const std::string list = names == nullptr ? "" : replace_all(replace_all(*names, ",", " "), "#", " ");
    for (const std::string_view name : split_words(list)) {
        const Place written = section.attributes.place_of(key).value.part(offset_within(list, name), name.size());
        if (const auto other = targets.section(name, section.place, Problem::bad_attribute, diagnostics, written))
            sections.push_back(*other);
    }
    return sections;
}

void read_tie(Section& section, const std::string& pin, LinkTargets& targets, Diagnostics& diagnostics) {
    // `hall-10` may be the name of a section, whose number no other can share.
    if (targets.has_section_named(pin)) {
        diagnostics.add(Problem::bad_pin, section.place,
                        cat(quote(pin), " is a section's name, and two sections cannot have one number"),
                        cat("add a distance, as in number=", pin, "+1"));
        return;
    }
    const std::size_t sign = pin.find_last_of("+-");
    const auto distance = std::min<long long>(parse_integer(pin.substr(sign + 1)).value_or(limits::section_number),
                                              limits::section_number);
    if (const auto other = targets.section(pin.substr(0, sign), section.place, Problem::bad_pin, diagnostics,
                                           section.attributes.place_of("number").value.part(0, sign)))
        section.tie = {*other, static_cast<int>(pin[sign] == '-' ? -distance : distance)};
}

} // namespace

void read_relations(Book& book, std::size_t index, LinkTargets& targets, Diagnostics& diagnostics) {
    Section& section = book.sections[index];
    section.apart = named_sections(section, "apart", targets, diagnostics);
    for (const std::size_t from : named_sections(section, "from", targets, diagnostics))
        book.sections[from].choices.push_back({index, {}, Choice::Way::secret, section.place});
    if (const std::string* pin = find_value(section.attributes.pairs, "number");
        pin != nullptr && is_relative_pin(*pin))
        read_tie(section, *pin, targets, diagnostics);
}

} // namespace tabook::draft
