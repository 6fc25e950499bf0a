// The Renderer of theme.hpp.
#include "formats/theme/theme.hpp"

#include "filter/assets/svg.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "templates/embedded.hpp"

#include <algorithm>
#include <set>

namespace tabook {
namespace {

/// Each variable that a template names, with its offset.
std::vector<std::pair<std::string_view, std::size_t>> tags_in(std::string_view text) {
    std::vector<std::pair<std::string_view, std::size_t>> tags;
    for (std::size_t open = text.find("{{"); open != npos; open = text.find("{{", text.find("}}", open))) {
        std::string_view name = trim(text.substr(open + 2, text.find("}}", open) - open - 2));
        if (name.empty() || contains("!/=", name.substr(0, 1))) continue;
        name = trim(name.substr(std::min(name.find_first_not_of("{#^&>"), name.size())));
        tags.emplace_back(name, static_cast<std::size_t>(name.data() - text.data()));
    }
    return tags;
}

void add_names(const Values& values, const std::string& prefix, std::set<std::string>& names) {
    for (const auto& [key, value] : values) {
        names.insert({key, prefix + key});
        if (const auto* inner = std::get_if<Values>(&value)) add_names(*inner, key + '.', names);
        if (const auto* list = std::get_if<std::vector<Values>>(&value); list != nullptr && !list->empty())
            add_names(list->front(), "", names);
    }
}

[[noreturn]] void refuse_template(Place place, std::string message, std::string hint) {
    throw Refusal{{Problem::bad_template, place, std::move(message), std::move(hint)}};
}

/// Finds a wrong name also where this book's values would never reach it.
void check_names(const Theme::Own& own, std::string_view built_in, std::set<std::string> names) {
    for (const auto& [name, offset] : tags_in(built_in)) names.emplace(name);
    for (const auto& [name, offset] : tags_in(own.text))
        if (!names.contains(std::string(name)))
            refuse_template(
                own.place.part(offset, name.size()), cat("there is no variable ", quote(name)),
                Suggester({names.begin(), names.end()}).hint(name, "the manual's page on themes lists them"));
    if (contains(built_in, "{{{owner}}}") && !contains(own.text, "{{{owner}}}"))
        refuse_template(own.place.part(0, 1), "this template must hold {{{owner}}}",
                        "put it near the top of <head>: by it a build knows its own pages from others'");
}

} // namespace

void check_template(const Theme::Own& own) {
    const auto sections = std::ranges::count_if(
        split(own.text, '{'), [](std::string_view rest) { return rest.starts_with('#') || rest.starts_with('^'); });
    if (sections > 1000) refuse_size(own.place.part(0, 1), "this template has more than 1,000 sections", "simplify it");
    const std::string message = Template(own.text).fault();
    if (message.empty()) return;
    const std::size_t at = message.rfind(" at ");
    const auto offset = static_cast<std::size_t>(parse_integer(message.substr(at + 4)).value_or(0));
    refuse_template(own.place.part(offset, 2),
                    cat("this template is broken: ", ascii_lower(message.substr(0, 1)), message.substr(1, at - 1)),
                    "each {{ needs its }}, and each {{#name}} its {{/name}}");
}

std::string Renderer::operator()(const std::string& name, const Values& values) {
    const Theme::Own* authors = theme_.own(name);
    auto found = parsed_.find(name);
    if (found == parsed_.end()) {
        if (authors != nullptr) {
            std::set<std::string> names;
            add_names(shared_, "", names);
            add_names(values, "", names);
            check_names(*authors, embedded_file(name).value(), std::move(names));
        }
        found = parsed_.try_emplace(name, theme_.file(name)).first;
    }
    Template::Filled filled = found->second.fill(shared_, values);
    const auto& [text, missing] = filled;
    const Place place = authors != nullptr ? authors->place : Place{};
    for (const auto& [tag, offset] : missing.empty() ? decltype(tags_in("")){} : tags_in(theme_.file(name)))
        if (tag == missing)
            refuse_template(place.part(offset, tag.size()), cat("there is no variable ", quote(tag), " at this place"),
                            "it exists only inside another section");
    if (authors != nullptr && name.starts_with("epub/"))
        if (const auto fault = xml_fault(text.starts_with("<?xml") ? text : cat("<x>", text, "</x>")))
            refuse_template(place.part(0, 1), cat("this template does not make well-formed XML (", *fault, ')'),
                            "in an EPUB every tag must be closed, as in <br/>");
    return std::move(filled.text);
}

} // namespace tabook
