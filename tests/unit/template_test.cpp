#include "filter/base/text.hpp"
#include "formats/theme/template.hpp"
#include "shuffler/random.hpp"
#include "tests/unit/catch.hpp"

#include <kainjow/mustache.hpp>

namespace tabook {
namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const Values& values) {
    mustache::data object;
    for (const auto& [key, value] : values) {
        if (const auto* flag = std::get_if<bool>(&value)) object.set(key, *flag);
        if (const auto* text = std::get_if<std::string>(&value))
            object.set(key, text->empty() ? mustache::data(false) : mustache::data(*text));
        if (const auto* inner = std::get_if<Values>(&value)) object.set(key, data_of(*inner));
        if (const auto* items = std::get_if<std::vector<Values>>(&value)) {
            mustache::list list;
            for (const Values& item : *items) list.push_back(data_of(item));
            object.set(key, list);
        }
    }
    return object;
}

std::string random_template(Random& random, int depth) {
    const auto any = [&](std::string_view choices) {
        const auto all = split(choices, '|');
        return all[random.below(all.size())];
    };
    std::string text;
    for (std::size_t parts = random.below(7); parts > 0; --parts) {
        const std::string_view name = any("word|blank|empty|yes|no|say|say.hello|items|none|item|unknown");
        const std::size_t kind = random.below(depth < 3 ? 5 : 3);
        if (kind < 2)
            text += any("\n|\n|\r\n| |\t|<p>|a b|{{! a remark }}");
        else if (kind == 2)
            text += replace_all(any("{{N}}|{{{N}}}|{{& N }}"), "N", name);
        else
            append(text, "{{", any("#|#|^"), name, "}}", random_template(random, depth + 1), "{{/", name, "}}");
    }
    return text;
}

} // namespace

TEST_CASE("a template is filled as Kainjow's Mustache fills it") {
    using namespace std::string_literals;
    const Values values{{"word", "<a> & \"b\"\n"s},
                        {"blank", " "s},
                        {"empty", ""s},
                        {"yes", true},
                        {"no", false},
                        {"say", Values{{"hello", "hi"s}}},
                        {"items", std::vector<Values>{{{"item", "1"s}}, {{"item", "2"s}, {"word", "inner"s}}}},
                        {"none", std::vector<Values>{}}};
    const mustache::data data = data_of(values);
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        Random random(seed);
        const std::string text = random_template(random, 0);
        CAPTURE(text);
        mustache::mustache peer(text);
        peer.set_custom_escape([](const std::string& raw) { return escape_html(raw); });
        REQUIRE(Template(text).fill({}, values).text == peer.render(data));
    }
}

} // namespace tabook
