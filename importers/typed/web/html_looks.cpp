#include "importers/typed/web/html_looks.hpp"

#include "filter/base/text.hpp"

#include <tuple>

namespace tabook {
namespace {

Emphasis emphasis_within(std::string_view tag, const CssStyle& style, Emphasis emphasis) {
    for (const auto& [tags, kind] : {std::pair("em i cite dfn var", Style::emphasis),
                                     {"strong b dt", Style::strong},
                                     {"del s strike", Style::strike},
                                     {"u", Style::underline},
                                     {"sup", Style::superscript},
                                     {"sub", Style::subscript}})
        if (among(tag, tags)) emphasis |= bit_of(kind);
    for (const auto& [property, values, kind] : {std::tuple("font-style", "italic oblique", Style::emphasis),
                                                 {"font-weight", "bold bolder 600 700 800 900", Style::strong},
                                                 {"font-variant", "small-caps", Style::small_caps},
                                                 {"text-decoration", "underline", Style::underline},
                                                 {"text-decoration", "line-through", Style::strike},
                                                 {"vertical-align", "super", Style::superscript},
                                                 {"vertical-align", "sub", Style::subscript}}) {
        const std::string own = css_value(style, property);
        const std::string all =
            cat(own, ' ', std::string_view(property).starts_with("font") ? css_value(style, "font") : "");
        if (among(own, "normal 400")) emphasis &= ~bit_of(kind);
        for (const std::string_view word : split_words(all))
            if (among(word, values)) emphasis |= bit_of(kind);
    }
    return emphasis;
}

} // namespace

HtmlLook look_within(Xml element, const CssStyle& style, HtmlLook outer) {
    const std::string_view tag = element.name();
    if (among(tag, "h1 h2 h3 h4 h5 h6"))
        outer.heading = tag[1] - '0';
    else
        outer.text.emphasis = emphasis_within(tag, style, outer.text.emphasis);
    if (const std::string fonts = element.has("face") ? element["face"] : css_value(style, "font-family");
        !fonts.empty())
        outer.text.font = trim(fonts.substr(0, fonts.find(',')));
    outer.keeps_lines =
        outer.keeps_lines || among(tag, "pre xmp listing") || css_value(style, "white-space").starts_with("pre");
    return outer;
}

bool is_hidden_element(Xml element, const CssStyle& style) {
    const bool by_tag = element.has("hidden") || (element.name() == "dialog" && !element.has("open"));
    return is_hidden_by(style) || (by_tag && !style.contains("display")) ||
           among(element.name(), "template datalist") ||
           (element.name() == "input" && ascii_lower(element["type"]) == "hidden");
}

bool is_block_element(Xml element, const CssStyle& style) {
    return among(css_value(style, "display"), "block list-item flex") ||
           among(element.name(),
                 "html body p div center section article aside header footer main nav address figure "
                 "figcaption h1 h2 h3 h4 h5 h6 hgroup blockquote pre xmp listing ul ol menu dir li dl dt "
                 "dd table caption thead tbody tfoot tr td th details summary dialog form fieldset "
                 "legend option hr noframes");
}

char digits_of_list(Xml list, const CssStyle& style) {
    const std::string named = cat(css_value(style, "list-style-type"), ' ', css_value(style, "list-style"));
    if (among("none", named)) return ' ';
    if (list.name() != "ol") return 0;
    const bool capitals = contains(named, "upper-");
    if (contains(named, "-roman")) return capitals ? 'I' : 'i';
    if (contains(named, "-alpha") || contains(named, "-latin")) return capitals ? 'A' : 'a';
    return among(list["type"], "a A i I") ? list["type"][0] : '1';
}

} // namespace tabook
