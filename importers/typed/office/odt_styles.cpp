#include "importers/typed/office/odt_styles.hpp"

#include "filter/base/text.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace tabook {
namespace {

Xml level_in(Xml list_style, int level) {
    for (const Xml each : list_style.children())
        if (each.number("level", 0) == level + 1) return each;
    return Xml();
}

CountFormat odt_count_format(Xml format, int level) {
    const std::string digits = format["num-format"];
    std::vector<std::string> slots;
    for (int each = std::max(level + 1 - format.number("display-levels", 1), 0); each < level; ++each)
        slots.push_back(cat('%', each + 1));
    slots.push_back(cat('%', level + 1));
    return {among(digits, "a A i I") ? digits[0] : '1',
            cat(format["num-prefix"], join(slots, "."), format["num-suffix"]), format.number("start-value", 1)};
}

/// What stands between the brackets after a function's name, as in "rotate (1.57)".
std::vector<std::string> arguments_of(const std::string& text, std::string_view function) {
    const std::size_t open = text.find('(', text.find(function));
    if (open == npos) return {};
    const std::string within = replace_all(text.substr(open + 1, text.find(')', open) - open - 1), ",", " ");
    const auto words = split_words(within);
    return {words.begin(), words.end()};
}

void apply_properties(Xml properties, TextLook& look) {
    const auto set = [&](Style style, const char* property, bool on) {
        if (properties.has(property))
            look.emphasis = on ? look.emphasis | bit_of(style) : look.emphasis & ~bit_of(style);
    };
    for (const auto& [property, style] : {std::pair("font-style", Style::emphasis),
                                          {"font-weight", Style::strong},
                                          {"font-variant", Style::small_caps},
                                          {"text-underline-style", Style::underline},
                                          {"text-line-through-style", Style::strike}})
        set(style, property, !among(properties[property], "normal none 100 200 300 400 500"));
    const std::string height = properties["text-position"];
    const bool lowered = height.starts_with("sub") || height.starts_with('-');
    set(Style::subscript, "text-position", lowered);
    set(Style::superscript, "text-position", !lowered && !height.starts_with('0'));
}

} // namespace

double odt_points(const std::string& length) { return parse_length(length).value_or(0); }

OdtStyles::OdtStyles(Xml content, Xml styles) : outline_(styles.child("styles").child("outline-style")) {
    for (const Xml group : {content.child("automatic-styles"), styles.child("styles")})
        for (const Xml style : group.children())
            if (style.has("name"))
                styles_.emplace(cat(style.name() == "list-style" ? "list" : style["family"], ' ', style["name"]),
                                style);
    for (const Xml part : {content, styles})
        for (const Xml font : part.child("font-face-decls").children())
            fonts_.emplace(font["name"], replace_all(font["font-family"], "'", ""));
}

std::vector<Xml> OdtStyles::lineage(Xml element, std::string_view family) const {
    constexpr std::size_t deepest = 20; // styles may be based on one another
    std::vector<Xml> all;
    for (std::string key = cat(family, ' ', element["style-name"]); all.size() < deepest && styles_.contains(key);)
        key = cat(family, ' ', all.emplace_back(styles_.at(key))["parent-style-name"]);
    return all;
}

std::string OdtStyles::role_of(Xml paragraph) const {
    std::vector<std::string> names{paragraph["style-name"]}; // which need not be defined
    for (const Xml each : lineage(paragraph, "paragraph")) names.push_back(each["name"]);
    for (const std::string& name : names)
        if (among(ascii_lower(name), "title subtitle author quotations")) return ascii_lower(name);
    return {};
}

TextLook OdtStyles::look(Xml element, TextLook outer) const {
    const std::vector<Xml> styles = lineage(element, among(element.name(), "p h") ? "paragraph" : "text");
    for (auto each = styles.rbegin(); each != styles.rend(); ++each) {
        const Xml properties = each->child("text-properties");
        if (element.name() != "h") apply_properties(properties, outer);
        if (properties.has("display")) outer.hidden = properties["display"] != "true";
        if (const std::string font = properties["font-name"]; !font.empty())
            outer.font = fonts_.contains(font) ? fonts_.at(font) : font;
    }
    return outer;
}

Framing OdtStyles::framing(Xml frame) const {
    Framing framing;
    const std::vector<Xml> styles = lineage(frame, "graphic");
    for (auto each = styles.rbegin(); each != styles.rend(); ++each) {
        const Xml properties = each->child("graphic-properties");
        if (const auto sides = arguments_of(properties["clip"], "rect"); sides.size() == 4)
            std::tie(framing.top, framing.right, framing.bottom, framing.left) =
                std::tuple(odt_points(sides[0]), odt_points(sides[1]), odt_points(sides[2]), odt_points(sides[3]));
        if (!properties.has("mirror")) continue;
        framing.mirrored = among("horizontal", properties["mirror"]);
        framing.upended = among("vertical", properties["mirror"]);
    }
    if (const auto radians = arguments_of(frame["transform"], "rotate"); radians.size() == 1)
        framing.degrees = -parse_decimal(radians[0]).value_or(0) * 180 / std::numbers::pi;
    return framing;
}

std::optional<std::string> OdtStyles::list_style_of(Xml paragraph) const {
    for (const Xml each : lineage(paragraph, "paragraph"))
        if (each.has("list-style-name")) return each["list-style-name"];
    return std::nullopt;
}

std::optional<ListMark> OdtStyles::next_mark(const std::string& list_style, ListCounter& counter, int level,
                                             std::optional<int> given) const {
    const auto found = styles_.find("list " + list_style);
    const Xml style = found != styles_.end() ? found->second : outline_;
    level = std::clamp(level, 0, ListCounter::levels - 1);
    ListCounter::Formats formats;
    for (int each = 0; each < ListCounter::levels; ++each)
        formats.at(static_cast<std::size_t>(each)) = odt_count_format(level_in(style, each), each);
    const ListMark mark = counter.next(level, formats, given);
    const Xml format = level_in(style, level);
    if (!format["num-format"].empty()) return mark;
    if (format.name() == "list-level-style-number" || format.name() == "outline-level-style") return std::nullopt;
    return ListMark{level};
}

} // namespace tabook
