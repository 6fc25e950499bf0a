#include "importers/typed/office/docx_styles.hpp"

#include "filter/base/text.hpp"
#include "importers/typed/office/docx_parts.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr int word_levels = 9;

Xml at_level(Xml parent, std::string_view name, int level) {
    for (const Xml each : parent.children())
        if (each.name() == name && each.number("ilvl", 0) == level) return each;
    return Xml();
}

Xml level_format(Xml list, Xml pattern, int level) {
    const Xml changed = at_level(list, "lvlOverride", level).child("lvl");
    return changed ? changed : at_level(pattern, "lvl", level);
}

CountFormat count_format(Xml format) {
    const std::string kind = format.child("numFmt")["val"];
    const char digits = kind == "lowerLetter"   ? 'a'
                        : kind == "upperLetter" ? 'A'
                        : kind == "lowerRoman"  ? 'i'
                        : kind == "upperRoman"  ? 'I'
                                                : '1';
    return {digits, format.child("lvlText")["val"], format.child("start").number("val", 1),
            format.child("lvlRestart").number("val", -1)};
}

Xml found_in(const std::map<std::string, Xml>& all, const std::string& id) {
    return all.contains(id) ? all.at(id) : Xml();
}

} // namespace

DocxStyles::DocxStyles(Xml styles, Xml numbering) {
    for (const Xml style : styles.children()) {
        styles_.emplace(style["styleId"], style);
        if (style["type"] == "paragraph" && among(style["default"], "1 true on")) default_style_ = style["styleId"];
    }
    styles_.erase("");
    for (const Xml each : numbering.children()) {
        if (each.name() == "num") lists_.emplace(each["numId"], each);
        if (each.name() == "abstractNum") patterns_.emplace(each["abstractNumId"], each);
    }
}

std::string DocxStyles::style_of(Xml paragraph) const {
    return paragraph.child("pStyle") ? paragraph.child("pStyle")["val"] : default_style_;
}

Xml DocxStyles::inherited(std::string style, std::string_view group, std::string_view property) const {
    constexpr int deepest = 20; // styles may be based on one another
    for (int depth = 0; depth < deepest; ++depth) {
        const auto own = styles_.find(style);
        if (own == styles_.end()) break;
        if (const Xml found = own->second.child(group).child(property)) return found;
        style = own->second.child("basedOn")["val"];
    }
    return Xml();
}

Xml DocxStyles::paragraph_property(Xml paragraph, std::string_view property) const {
    const Xml own = paragraph.child(property);
    return own ? own : inherited(style_of(paragraph), "pPr", property);
}

Xml DocxStyles::run_property(Xml run, Xml paragraph, std::string_view property) const {
    Xml found = run.child(property);
    if (!found) found = inherited(run.child("rStyle")["val"], "rPr", property);
    return found ? found : inherited(style_of(paragraph), "rPr", property);
}

std::string DocxStyles::name_of(Xml paragraph) const {
    const std::string style = style_of(paragraph);
    return ascii_lower(styles_.contains(style) ? styles_.at(style).child("name")["val"] : style);
}

int DocxStyles::heading_level(Xml paragraph) const {
    if (const std::string name = name_of(paragraph); name.starts_with("heading") && is_digit(name.back()))
        return std::max(name.back() - '0', 1);
    const int level = paragraph_property(paragraph, "outlineLvl").number("val", word_levels);
    return level >= 0 && level < word_levels ? level + 1 : 0;
}

TextLook DocxStyles::look(Xml run, Xml paragraph) const {
    const std::string run_style = run.child("rStyle")["val"];
    const std::string paragraph_style = style_of(paragraph);
    const bool heading = heading_level(paragraph) > 0;
    const auto by_style = [&](const std::string& style, const char* property) {
        return is_on(inherited(style, "rPr", property));
    };
    TextLook look;
    for (const auto& [property, style] : {std::pair("i", Style::emphasis),
                                          {"b", Style::strong},
                                          {"strike", Style::strike},
                                          {"dstrike", Style::strike},
                                          {"u", Style::underline},
                                          {"smallCaps", Style::small_caps}}) {
        const bool of_run = by_style(run_style, property);
        const bool of_paragraph = !heading && by_style(paragraph_style, property);
        // Two styles undo each other: what is stressed within italics is upright.
        const bool styled = style == Style::underline ? of_run || of_paragraph : of_run != of_paragraph;
        if (run.child(property) ? is_on(run.child(property)) : styled) look.emphasis |= bit_of(style);
    }
    const std::string height = run_property(run, paragraph, "vertAlign")["val"];
    if (height == "superscript" || height == "subscript")
        look.emphasis |= bit_of(height == "superscript" ? Style::superscript : Style::subscript);
    look.font = run_property(run, paragraph, "rFonts")["ascii"];
    look.hidden = run.child("vanish") ? is_on(run.child("vanish"))
                                      : by_style(run_style, "vanish") || by_style(paragraph_style, "vanish");
    return look;
}

bool DocxStyles::is_white(Xml run, Xml paragraph) const {
    const auto shades = [](Xml shade) { return shade && !among(ascii_lower(shade["fill"]), "auto ffffff"); };
    return ascii_lower(run_property(run, paragraph, "color")["val"]) == "ffffff" && !is_on(run.child("highlight")) &&
           !shades(run_property(run, paragraph, "shd")) && !shades(paragraph_property(paragraph, "shd"));
}

bool DocxStyles::hides_table(Xml table) const {
    return is_on(inherited(table.child("tblPr").child("tblStyle")["val"], "rPr", "vanish"));
}

Xml DocxStyles::list_of(Xml paragraph) const {
    const Xml own = paragraph.child("numPr").child("numId");
    return found_in(lists_, (own ? own : inherited(style_of(paragraph), "pPr", "numPr").child("numId"))["val"]);
}

bool DocxStyles::is_numbered(Xml paragraph) const { return static_cast<bool>(list_of(paragraph)); }

Xml DocxStyles::pattern_of(Xml list) const {
    const auto own_pattern = [&](Xml each) { return found_in(patterns_, each.child("abstractNumId")["val"]); };
    const Xml pattern = own_pattern(list);
    const Xml of_style = inherited(pattern.child("numStyleLink")["val"], "pPr", "numPr").child("numId");
    return of_style ? own_pattern(found_in(lists_, of_style["val"])) : pattern;
}

int DocxStyles::level_of(Xml paragraph, Xml pattern) const {
    const std::string style = style_of(paragraph);
    int level = inherited(style, "pPr", "numPr").child("ilvl").number("val", 0);
    for (const Xml each : pattern.children())
        if (each.child("pStyle") && each.child("pStyle")["val"] == style) level = each.number("ilvl", level);
    return std::clamp(paragraph.child("numPr").child("ilvl").number("val", level), 0, word_levels - 1);
}

std::optional<ListMark> DocxStyles::next_mark(Xml paragraph) {
    const Xml list = list_of(paragraph);
    if (!list) return std::nullopt;
    const Xml pattern = pattern_of(list);
    const int level = level_of(paragraph, pattern);
    ListCounter::Formats formats;
    for (int each = 0; each < word_levels; ++each)
        formats.at(static_cast<std::size_t>(each)) = count_format(level_format(list, pattern, each));

    // Lists of one pattern count on from one another, unless one says where it starts.
    const Xml start = at_level(list, "lvlOverride", level).child("startOverride");
    const bool restarts = begun_.insert(cat(list["numId"], ' ', level)).second && start;
    const ListMark mark = counters_[pattern["abstractNumId"]].next(
        level, formats, restarts ? std::optional(start.number("val", 1)) : std::nullopt);
    const Xml format = level_format(list, pattern, level);
    const std::string kind = format.child("numFmt")["val"];
    if (kind == "none" || (format.child("lvlText") && trim(format.child("lvlText")["val"]).empty()) ||
        is_on(format.child("rPr").child("vanish")))
        return std::nullopt;
    return kind == "bullet" ? ListMark{level} : mark;
}

} // namespace tabook
