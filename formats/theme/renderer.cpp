// The Renderer of theme.hpp. No Mustache type leaves this file.
#include "formats/theme/theme.hpp"

#include "filter/assets/svg.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "templates/embedded.hpp"

#include <kainjow/mustache.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace tabook {
namespace {

namespace mustache = kainjow::mustache;

/// Mustache's own objects copy whatever is put in them, again at each level. This looks names up in our Values, and
/// makes data only of what a template uses. It also notes a name that does not exist, which would render as nothing.
class Context : public mustache::basic_context<std::string> {
  public:
    mutable std::string missing;

    Context(const Values& shared, const Values& own) : scopes_{&shared, &own} {}

    void push(const mustache::data* data) override {
        const auto found = objects_.find(data);
        scopes_.push_back(found == objects_.end() ? nullptr : found->second);
    }
    void pop() override { scopes_.pop_back(); }

    const mustache::data* get(const std::string& name) const override {
        const std::size_t dot = name.find('.');
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            const Value* value = find(*scope, std::string_view(name).substr(0, dot));
            if (value != nullptr && dot != npos)
                value = find(std::get_if<Values>(value), std::string_view(name).substr(dot + 1));
            if (value != nullptr) return data_of(*value);
        }
        return get_partial(name);
    }
    const mustache::data* get_partial(const std::string& name) const override {
        if (missing.empty()) missing = name;
        return nullptr;
    }

  private:
    static const Value* find(const Values* values, std::string_view key) {
        if (values == nullptr) return nullptr;
        const auto found = std::ranges::find(*values, key, &Values::value_type::first);
        return found == values->end() ? nullptr : &found->second;
    }

    /// An object is only `true`, which stands for its Values.
    const mustache::data* data_of(const Value& value) const {
        static const mustache::data yes(true);
        static const mustache::data no(false);
        if (const auto* text = std::get_if<std::string>(&value))
            return text->empty() ? &no : &made_.emplace_back(*text);
        if (const auto* flag = std::get_if<bool>(&value)) return *flag ? &yes : &no;
        if (const auto* inner = std::get_if<Values>(&value))
            return objects_.emplace(&made_.emplace_back(true), inner).first->first;
        const auto& items = std::get<std::vector<Values>>(value);
        const mustache::data& list = made_.emplace_back(mustache::list(items.size(), true));
        for (std::size_t i = 0; i < items.size(); ++i) objects_.emplace(&list.list_value()[i], &items[i]);
        return &list;
    }

    std::vector<const Values*> scopes_;
    mutable std::deque<mustache::data> made_;
    mutable std::map<const mustache::data*, const Values*> objects_;
};

struct Output {
    std::string text;
    void operator<<(const std::string& piece) { text += piece; }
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
    std::map<std::string, mustache::mustache> parsed{};
};

Renderer::Renderer(const Theme& theme, const Values& shared) : state_(new State{theme, shared}) {}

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
    Context context(state_->values, values);
    Output output;
    std::string text = std::move(found->second.render(context, output).text);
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
