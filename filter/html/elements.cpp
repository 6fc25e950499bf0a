#include "filter/html/elements.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/draft/pairing.hpp"
#include "filter/html/nesting.hpp"
#include "filter/model/harmless.hpp"

#include <algorithm>
#include <array>

namespace tabook::draft {
namespace {

constexpr std::array<std::pair<std::string_view, Style>, 7> styles{{{"em i cite dfn var", Style::emphasis},
                                                                    {"strong b", Style::strong},
                                                                    {"del s strike", Style::strike},
                                                                    {"u ins", Style::underline},
                                                                    {"sup", Style::superscript},
                                                                    {"sub", Style::subscript},
                                                                    {"small", Style::small}}};
constexpr std::string_view inline_tags = "span font big kbd abbr mark q bdi ruby rt rp";
constexpr std::string_view div_tags =
    "div center section article aside header footer main nav address figure figcaption dl dt dd caption";
constexpr std::string_view other_tags =
    "a img br wbr hr p h1 h2 h3 h4 h5 h6 blockquote pre code tt samp ul ol li table thead tbody tfoot "
    "colgroup col tr td th details summary nobr time";

std::string attribute(const HtmlTag& tag, std::string_view key) {
    const std::string* value = find_value(tag.attributes, key);
    return value == nullptr ? "" : std::string(trim(*value));
}

/// The value of an attribute, or of the style's property that does the same.
std::string looks(const HtmlTag& tag, std::string_view key, std::string_view property) {
    const Pairs style = harmless_style(attribute(tag, "style"));
    const std::string* value = find_value(style, property);
    return value != nullptr ? *value : ascii_lower(attribute(tag, key));
}

std::size_t span_of(const HtmlTag& tag, std::string_view key) {
    return static_cast<std::size_t>(
        std::clamp<long long>(parse_integer(attribute(tag, key)).value_or(1), 1, limits::table_columns));
}

/// The attributes that `convert` gives a meaning to.
std::string_view own_attributes(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> table{{{"a", "href name title"},
                                                                                  {"img", "src alt title width height"},
                                                                                  {"td th", "colspan rowspan"},
                                                                                  {"ol", "start"},
                                                                                  {"font", "color"},
                                                                                  {"p", "align"}}};
    for (const auto& [names, keys] : table)
        if (among(name, names)) return keys;
    return among(name, div_tags) ? "align" : "";
}

void note_lost_attributes(const HtmlTag& tag, Diagnostics& diagnostics) {
    const bool carries = among(tag.name, div_tags) || among(tag.name, "p a img span kbd abbr mark q bdi ruby");
    Pairs others = tag.attributes;
    std::erase_if(others, [&](const auto& pair) {
        const bool just_editions =
            pair.first == "class" && std::ranges::all_of(split_words(pair.second), is_edition_class);
        return pair.first == "id" || just_editions || among(pair.first, own_attributes(tag.name));
    });
    if (carries)
        harmless_or_noted(others, tag.place, diagnostics);
    else
        for (const auto& [key, value] : others)
            note_ignored(cat("the attribute ", quote(key), " of <", tag.name, ">"), tag.place, diagnostics);
}

/// For a link or an image, which have a title of their own.
Pairs passed_on(const HtmlTag& tag) {
    Pairs kept = harmless_attributes(tag.attributes);
    std::erase_if(kept, [&](const auto& pair) { return pair.first == "title"; });
    return kept;
}

/// Sets the text among inlines as code, and leaves notes and the like as they are.
void make_code(Nodes& nodes, bool keep_lines) {
    flatten_brackets(nodes);
    for (Node& node : std::exchange(nodes, {})) {
        if (!node.is_one_of<Note, Image>()) make_code(node.children, keep_lines);
        const auto* text = node.as<Text>();
        if (text == nullptr) {
            nodes.push_back(std::move(node));
            continue;
        }
        for (const std::string_view line :
             keep_lines ? split(text->text, '\n') : std::vector<std::string_view>{text->text}) {
            if (line.data() != text->text.data()) nodes.push_back({LineBreak{}, {}, node.place, node.editions});
            nodes.push_back({Code{std::string(line)}, {}, node.place, node.editions});
        }
    }
}

Node preformatted(const HtmlTag& tag, Nodes children) {
    bool just_text = true;
    walk(children, [&](const Node& node) {
        just_text = just_text && !node.is_one_of<Note, Image, Link>() && node.editions == Editions{};
    });
    if (just_text) {
        const std::string text = verbatim_text(settle(std::move(children)));
        return {CodeBlock{"", text.substr(text.starts_with('\n') ? 1 : 0)}, {}, tag.place};
    }
    children = as_inlines(std::move(children));
    trim_ends(children);
    make_code(children, true);
    return {Paragraph{}, std::move(children), tag.place};
}

Node div_of(const HtmlTag& tag, Nodes children) {
    Attributes attributes = attributes_from(harmless_attributes(tag.attributes));
    const std::string align = tag.name == "center" ? "center" : looks(tag, "align", "text-align");
    if (among(align, "center right")) attributes.classes.push_back(align);
    if (among(tag.name, "figcaption caption")) attributes.classes.emplace_back("center");
    if (tag.name == "dd") attributes.classes.emplace_back("indent");
    if (tag.name == "dt") children = only({Styled{Style::strong}, std::move(children)});
    return {Div{std::move(attributes)}, as_blocks(std::move(children), false), tag.place};
}

/// Sorts children into those of the wanted kind and those that have no place among them.
template <class Kind> std::pair<Nodes, Nodes> sort_out(Nodes children) {
    std::pair<Nodes, Nodes> sorted;
    for (Node& child : children)
        if (!is_blank(child) && !child.is<Unsafe>())
            (child.is<Kind>() ? sorted.first : sorted.second).push_back(std::move(child));
    return sorted;
}

Nodes list_of(const HtmlTag& tag, Nodes children) {
    Nodes items;
    for (Node& child : children) {
        if (is_blank(child) || child.is<Unsafe>()) continue;
        if (child.is<Item>()) {
            items.push_back(std::move(child));
            continue;
        }
        if (items.empty()) items.push_back({Item{}, {}, tag.place});
        push_all(items.back().children, as_blocks(only(std::move(child)), true));
    }
    const auto start =
        std::clamp<long long>(parse_integer(attribute(tag, "start")).value_or(1), 0, limits::section_number);
    return items.empty() ? Nodes{}
                         : only({List{tag.name == "ol", static_cast<int>(start)}, std::move(items), tag.place});
}

Nodes row_of(const HtmlTag& tag, Nodes children) {
    auto [cells, strays] = sort_out<Cell>(std::move(children));
    if (!strays.empty()) cells.push_back({Cell{}, as_blocks(std::move(strays), true), tag.place});
    const bool header = std::ranges::all_of(cells, [](const Node& cell) { return cell.as<Cell>()->heading; });
    return cells.empty() ? Nodes{} : only({Row{header}, std::move(cells), tag.place});
}

Nodes table_of(const HtmlTag& tag, Nodes children) {
    auto [rows, strays] = sort_out<Row>(std::move(children));
    std::size_t columns = 0;
    std::vector<std::size_t> reach; // for each column in use, the rows that its cell still covers
    bool heading = true;            // only the first rows can be a header
    for (Node& row : rows) {
        heading = heading && row.as<Row>()->header;
        row.as<Row>()->header = heading;
        for (const Node& cell : row.children)
            reach.insert(reach.end(), cell.as<Cell>()->columns, cell.as<Cell>()->rows);
        columns = std::max(columns, reach.size());
        if (columns > limits::table_columns) refuse_wide_table(tag.place);
        for (std::size_t& rows_left : reach) --rows_left;
        std::erase(reach, 0);
    }
    Nodes made = as_blocks(std::move(strays), false);
    if (!rows.empty()) made.push_back({Table{std::vector(columns, Align::none)}, std::move(rows), tag.place});
    return made;
}

Nodes details_of(const HtmlTag& tag, Nodes children) {
    const auto found = std::ranges::find_if(children, [](const Node& child) { return is_tag(child, "summary"); });
    if (found == children.end()) return only(div_of(tag, std::move(children)));
    Nodes blocks = only(std::move(*found));
    children.erase(found);
    push_all(blocks, as_blocks(std::move(children), false));
    return only({Element{"details", {}, true}, std::move(blocks), tag.place});
}

Nodes inline_of(const HtmlTag& tag, Nodes children) {
    Element element{among(tag.name, "font big") ? "span" : tag.name, tag.attributes};
    if (tag.name == "font") element.attributes = {{"style", "color:" + attribute(tag, "color")}};
    if (tag.name == "big") element.attributes = {{"style", "font-size:larger"}};
    element.attributes = harmless_attributes(element.attributes);
    // Annotations are valid only within ruby, after the text that they annotate.
    const bool sound_ruby = tag.name == "ruby" && children.size() >= 2 && is_tag(children.back(), "span") &&
                            find_value(children.back().as<Element>()->attributes, "class") != nullptr;
    if (among(tag.name, "rt rp")) element = {"span", {{"class", tag.name}}};
    if (tag.name == "ruby" && !sound_ruby) element.tag = "span";
    if (sound_ruby) {
        const auto has_class = [](const Node& node, const char* name) {
            return is_tag(node, "span") && node.as<Element>()->attributes == Pairs{{"class", name}};
        };
        std::erase_if(children, [&](const Node& child) { return has_class(child, "rp"); });
        for (Node& child : children)
            if (has_class(child, "rt")) child.kind = Element{"rt"};
        if (children.empty() || !is_tag(children.back(), "rt")) children.push_back({Element{"rt"}});
    }
    return only({std::move(element), std::move(children), tag.place});
}

Nodes convert(const HtmlTag& tag, Nodes children) {
    const std::string& name = tag.name;
    const auto made = [&](auto kind, Nodes inside = {}) {
        return only({std::move(kind), std::move(inside), tag.place});
    };
    for (const auto& [names, style] : styles)
        if (among(name, names)) return made(Styled{style}, std::move(children));
    if (among(name, inline_tags)) return inline_of(tag, std::move(children));
    if (among(name, div_tags) || (name == "p" && !tag.attributes.empty()))
        return only(div_of(tag, std::move(children)));
    if (name == "p") return made(Paragraph{}, std::move(children));
    if (name == "br") return made(LineBreak{});
    if (name == "hr") return made(SceneBreak{});
    if (name == "a" && find_value(tag.attributes, "href") != nullptr)
        return made(Link{.url = attribute(tag, "href"), .title = attribute(tag, "title"), .attributes = passed_on(tag)},
                    std::move(children));
    if (name == "img")
        return made(Image{attribute(tag, "src"), attribute(tag, "title"),
                          parse_extent(looks(tag, "width", "width")).value_or(Extent{}),
                          parse_extent(attribute(tag, "height")).value_or(Extent{}), 0, false, passed_on(tag)},
                    only(draft_text(attribute(tag, "alt"))));
    if (among(name, "h1 h2 h3 h4 h5 h6")) return made(Heading{name[1] - '0'}, as_inlines(std::move(children)));
    if (name == "blockquote") return made(Quote{}, as_blocks(std::move(children), false));
    if (among(name, "code tt samp")) make_code(children, false);
    if (name == "pre") return only(preformatted(tag, std::move(children)));
    if (name == "ul" || name == "ol") return list_of(tag, std::move(children));
    if (name == "li") return made(Item{}, as_blocks(std::move(children), true));
    if (name == "table") return table_of(tag, std::move(children));
    if (name == "tr") return row_of(tag, std::move(children));
    if (name == "td" || name == "th")
        return made(Cell{span_of(tag, "colspan"), span_of(tag, "rowspan"), name == "th"},
                    as_blocks(std::move(children), true));
    if (name == "details") return details_of(tag, std::move(children));
    if (name == "summary")
        return made(Element{"summary", {}, true}, made(Paragraph{true}, as_inlines(std::move(children))));
    return children;
}

} // namespace

bool is_known_tag(std::string_view name) {
    return among(name, inline_tags) || among(name, div_tags) || among(name, other_tags) ||
           std::ranges::any_of(styles, [&](const auto& style) { return among(name, style.first); });
}

Editions editions_of(const HtmlTag& tag, Diagnostics& diagnostics) {
    return editions_of(attributes_from(tag.attributes), tag.place, diagnostics);
}

Nodes convert_element(const HtmlTag& tag, Nodes children, Diagnostics& diagnostics) {
    if (is_known_tag(tag.name)) note_lost_attributes(tag, diagnostics);
    const std::string id =
        tag.name == "a" && attribute(tag, "id").empty() ? attribute(tag, "name") : attribute(tag, "id");
    const bool cell_or_item = among(tag.name, "li td th");
    if (!id.empty() && cell_or_item) children.insert(children.begin(), {Anchor{id}, {}, tag.place});
    Nodes made = convert(tag, std::move(children));
    if (tag.address.known() && made.size() == 1) {
        if (auto* link = made[0].as<Link>(); link != nullptr && tag.name == "a") link->address = tag.address;
        if (auto* image = made[0].as<Image>(); image != nullptr && tag.name == "img") image->address = tag.address;
    }
    if (!id.empty() && !cell_or_item && !among(tag.name, "tr thead tbody tfoot"))
        made.insert(made.begin(), {Anchor{id}, {}, tag.place});
    // A cell stays, empty, so that the others keep their columns.
    restrict_to(editions_of(tag, diagnostics), among(tag.name, "td th") ? made[0].children : made);
    return made;
}

} // namespace tabook::draft
