#include "formats/theme.hpp"

#include "filter/raw_html.hpp"
#include "filter/text.hpp"
#include "templates/embedded.hpp"

#include <kainjow/mustache.hpp>

#include <map>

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

} // namespace

std::string_view Theme::file(std::string_view name) const { return embedded_file(name).value(); }

struct Renderer::State {
    const Theme& theme;
    mustache::data shared;
    std::map<std::string, mustache::mustache> parsed{};
};

Renderer::Renderer(const Theme& theme, const Values& shared) : state_(new State{theme, to_data(shared)}) {}

Renderer::~Renderer() = default;

std::string Renderer::operator()(const std::string& name, const Values& values) {
    auto found = state_->parsed.find(name);
    if (found == state_->parsed.end()) {
        found = state_->parsed.emplace(name, std::string(state_->theme.file(name))).first;
        found->second.set_custom_escape([](const std::string& text) { return escape_html(text); });
    }
    const mustache::data own = to_data(values);
    StrictContext context;
    context.push(&state_->shared);
    context.push(&own);
    std::string text = found->second.render(context);
    if (!found->second.is_valid() || !context.missing.empty())
        throw Refusal{{Problem::bad_template, {}, cat(name, ": ", found->second.error_message(), context.missing), ""}};
    return text;
}

} // namespace tabook
