// The Renderer of theme.hpp. No Mustache type leaves this file.
#include "formats/theme/theme.hpp"

#include "filter/assets/svg.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "templates/embedded.hpp"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <set>

namespace tabook {
namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const Values& values);
mustache::data data_of(bool flag) { return flag; }
mustache::data data_of(const std::string& text) { return text.empty() ? mustache::data(false) : mustache::data(text); }

mustache::data data_of(const std::vector<Values>& items) {
    mustache::data list(mustache::data::type::list);
    for (const Values& item : items) list.push_back(data_of(item));
    return list;
}

mustache::data data_of(const Values& values) {
    mustache::data object;
    for (const auto& [key, value] : values)
        if (object.get(key) == nullptr)
            object.set(key, std::visit([](const auto& kind) { return data_of(kind); }, value));
    return object;
}

/// Notes the first name that has no value, which Mustache would render as nothing. There are no partials.
class StrictContext : public mustache::context<std::string> {
  public:
    mutable std::string missing;

    const mustache::data* get(const std::string& name) const override {
        const mustache::data* found = context::get(name);
        if (found == nullptr && missing.empty()) missing = name;
        return found;
    }
    const mustache::data* get_partial(const std::string& name) const override {
        if (missing.empty()) missing = name;
        return nullptr;
    }
};

/// Each variable that a template names, with its offset.
std::vector<std::pair<std::string_view, std::size_t>> tags_in(std::string_view text) {
    std::vector<std::pair<std::string_view, std::size_t>> tags;
    for (std::size_t open = text.find("{{"); open != npos; open = text.find("{{", text.find("}}", open))) {
        std::string_view name = trim(text.substr(open + 2, text.find("}}", open) - open - 2));
        if (name.empty() || contains("!/=", name.substr(0, 1))) continue;
        name = trim(name.substr(std::min(name.find_first_not_of("{#^&>"), name.size())));
        tags.emplace_back(name, offset_within(text, name));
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
    const std::string message = mustache::mustache(own.text).error_message(); // it ends "at OFFSET"
    if (message.empty()) return;
    const std::size_t at = message.rfind(" at ");
    const auto offset = static_cast<std::size_t>(parse_integer(message.substr(at + 4)).value_or(0));
    refuse_template(own.place.part(offset, 2),
                    cat("this template is broken: ", ascii_lower(message.substr(0, 1)), message.substr(1, at - 1)),
                    "each {{ needs its }}, and each {{#name}} its {{/name}}");
}

struct Renderer::State {
    const Theme& theme;
    Values shared;
    mustache::data shared_data = data_of(shared);
    std::map<std::string, mustache::mustache> parsed{};
};

Renderer::Renderer(const Theme& theme, Values shared) : state_(new State{theme, std::move(shared)}) {}

Renderer::~Renderer() = default;

std::string Renderer::operator()(const std::string& name, const Values& values) {
    auto& [theme, shared, shared_data, parsed] = *state_;
    const Theme::Own* authors = theme.own(name);
    if (!parsed.contains(name)) {
        if (authors != nullptr) {
            std::set<std::string> names;
            add_names(shared, "", names);
            add_names(values, "", names);
            check_names(*authors, embedded_file(name).value(), std::move(names));
        }
        parsed.emplace(name, std::string(theme.file(name)));
        parsed.at(name).set_custom_escape([](const std::string& text) { return escape_html(text); });
    }
    const mustache::data own_data = data_of(values);
    StrictContext context;
    context.push(&shared_data);
    context.push(&own_data);
    std::string text = parsed.at(name).render(context);

    const Place place = authors != nullptr ? authors->place : Place{};
    if (!context.missing.empty())
        for (const auto& [tag, offset] : tags_in(theme.file(name)))
            if (tag == context.missing)
                refuse_template(place.part(offset, tag.size()),
                                cat("there is no variable ", quote(tag), " at this place"),
                                "it exists only inside another section");
    if (authors != nullptr && name.starts_with("epub/"))
        if (const auto fault = xml_fault(text.starts_with("<?xml") ? text : cat("<x>", text, "</x>")))
            refuse_template(place.part(0, 1), cat("this template does not make well-formed XML (", *fault, ')'),
                            "in an EPUB every tag must be closed, as in <br/>");
    return text;
}

} // namespace tabook
