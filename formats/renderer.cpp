// The Renderer of theme.hpp. No Mustache type leaves this file.
#include "formats/theme.hpp"

#include "filter/raw_html.hpp"
#include "filter/suggest.hpp"
#include "filter/svg.hpp"
#include "filter/text.hpp"
#include "templates/embedded.hpp"

#include <kainjow/mustache.hpp>

#include <map>
#include <set>

namespace tabook {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const Values& values) {
    mustache::data object;
    for (const auto& [key, value] : values) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            object.set(key, text->empty() ? mustache::data(false) : mustache::data(*text));
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            object.set(key, *flag);
        } else if (const auto* inner = std::get_if<Values>(&value)) {
            object.set(key, to_data(*inner));
        } else {
            mustache::data list(mustache::data::type::list);
            for (const Values& item : std::get<std::vector<Values>>(value)) list.push_back(to_data(item));
            object.set(key, list);
        }
    }
    return object;
}

/// Mustache would render a variable that does not exist as nothing.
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
        if (!names.contains(std::string(name)) && name != ".")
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
    const mustache::mustache parsed(own.text);
    if (parsed.is_valid()) return;
    // Its messages end "at OFFSET".
    const std::string& message = parsed.error_message();
    const std::size_t at = message.rfind(" at ");
    const auto offset = static_cast<std::size_t>(parse_integer(message.substr(at + 4)).value_or(0));
    refuse_template(own.place.part(offset, 2),
                    cat("this template is broken: ", ascii_lower(message.substr(0, 1)), message.substr(1, at - 1)),
                    "each {{ needs its }}, and each {{#name}} its {{/name}}");
}

struct Renderer::State {
    const Theme& theme;
    Values values;
    mustache::data shared;
    std::map<std::string, mustache::mustache> parsed{};
};

Renderer::Renderer(const Theme& theme, const Values& shared) : state_(new State{theme, shared, to_data(shared)}) {}

Renderer::~Renderer() = default;

std::string Renderer::operator()(const std::string& name, const Values& values) {
    const Theme::Own* authors = state_->theme.own(name);
    auto found = state_->parsed.find(name);
    if (found == state_->parsed.end()) {
        if (authors != nullptr) {
            std::set<std::string> names;
            add_names(state_->values, "", names);
            add_names(values, "", names);
            check_names(*authors, embedded_file(name).value(), std::move(names));
        }
        found = state_->parsed.emplace(name, std::string(state_->theme.file(name))).first;
        found->second.set_custom_escape([](const std::string& text) { return escape_html(text); });
    }
    const mustache::data own = to_data(values);
    StrictContext context;
    context.push(&state_->shared);
    context.push(&own);
    std::string text = found->second.render(context);
    const Place place = authors != nullptr ? authors->place : Place{};
    for (const auto& [tag, offset] :
         context.missing.empty() ? decltype(tags_in("")){} : tags_in(state_->theme.file(name)))
        if (tag == context.missing)
            refuse_template(place.part(offset, tag.size()), cat("there is no variable ", quote(tag), " at this place"),
                            "it exists only inside another section");
    if (authors != nullptr && name.starts_with("epub/"))
        if (const auto fault = xml_fault(text.starts_with("<?xml") ? text : cat("<x>", text, "</x>")))
            refuse_template(place.part(0, 1), cat("this template does not make well-formed XML (", *fault, ')'),
                            "in an EPUB every tag must be closed, as in <br/>");
    return text;
}

} // namespace tabook
