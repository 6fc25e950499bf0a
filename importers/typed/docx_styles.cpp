#include "importers/typed/docx_styles.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr int levels = 9;

Xml of_level(Xml parent, std::string_view name, int level) {
    for (const Xml each : parent.children())
        if (each.name() == name && each.number("ilvl", 0) == level) return each;
    return Xml();
}

} // namespace

DocxStyles::DocxStyles(Package& package) {
    for (const Xml style : package.xml("word/styles.xml").children()) styles_.emplace(style["styleId"], style);
    styles_.erase("");
    for (const Xml each : package.xml("word/numbering.xml").children()) {
        if (each.name() == "num") lists_.emplace(each["numId"], each);
        if (each.name() == "abstractNum") patterns_.emplace(each["abstractNumId"], each);
    }
}

Xml DocxStyles::inherited(std::string style, std::string_view group, std::string_view property) const {
    constexpr int deepest = 20; // styles may be based on one another
    for (int depth = 0; depth < deepest && styles_.contains(style); ++depth) {
        if (const Xml found = styles_.at(style).child(group).child(property)) return found;
        style = styles_.at(style).child("basedOn")["val"];
    }
    return Xml();
}

std::string DocxStyles::name_of(const std::string& style) const {
    return ascii_lower(styles_.contains(style) ? styles_.at(style).child("name")["val"] : style);
}

int DocxStyles::heading_level(Xml properties) const {
    const std::string style = properties.child("pStyle")["val"];
    if (const std::string name = name_of(style); name.starts_with("heading") && is_digit(name.back()))
        return std::max(name.back() - '0', 1);
    const Xml own = properties.child("outlineLvl");
    const int level = (own ? own : inherited(style, "pPr", "outlineLvl")).number("val", levels);
    return level < levels ? level + 1 : 0;
}

Emphasis DocxStyles::emphasis(Xml run, Xml paragraph) const {
    const bool heading = heading_level(paragraph) > 0;
    const auto value = [&](std::string_view property) {
        Xml found = run.child(property);
        if (!found) found = inherited(run.child("rStyle")["val"], "rPr", property);
        if (!found && !heading) found = inherited(paragraph.child("pStyle")["val"], "rPr", property);
        return found ? found["val"] : "none";
    };
    Emphasis all = 0;
    for (const auto& [property, style] : {std::pair("i", Style::emphasis),
                                          {"b", Style::strong},
                                          {"strike", Style::strike},
                                          {"u", Style::underline},
                                          {"smallCaps", Style::small_caps}})
        if (const std::string given = value(property); given.empty() || !among(given, "none 0 false off"))
            all |= bit_of(style);
    const std::string height = value("vertAlign");
    return all | (height == "superscript" ? bit_of(Style::superscript)
                  : height == "subscript" ? bit_of(Style::subscript)
                                          : 0);
}

std::optional<ListMark> DocxStyles::next_mark(Xml properties) {
    const Xml own = properties.child("numPr");
    const Xml styled = inherited(properties.child("pStyle")["val"], "pPr", "numPr");
    const auto list = lists_.find((own.child("numId") ? own : styled).child("numId")["val"]);
    if (list == lists_.end()) return std::nullopt;
    const int level = std::clamp((own.child("ilvl") ? own : styled).child("ilvl").number("val", 0), 0, levels - 1);
    const std::string pattern = list->second.child("abstractNumId")["val"];
    const Xml changed = of_level(list->second, "lvlOverride", level);
    const Xml format = changed.child("lvl") ? changed.child("lvl") : of_level(patterns_[pattern], "lvl", level);
    const std::string kind = format.child("numFmt")["val"];
    if (kind == "none" || (format.child("lvlText") && trim(format.child("lvlText")["val"]).empty()))
        return std::nullopt;
    if (kind == "bullet") return ListMark{level};

    // Lists of one pattern count on from one another, unless one says where it starts.
    std::vector<int>& counts = counts_[pattern];
    counts.resize(static_cast<std::size_t>(level) + 1, -1);
    const bool restarts = begun_.insert(cat(list->first, ' ', level)).second && changed.child("startOverride");
    counts.back() = restarts            ? changed.child("startOverride").number("val", 1)
                    : counts.back() < 0 ? format.child("start").number("val", 1)
                                        : counts.back() + 1;
    return ListMark{level, counts.back()};
}

} // namespace tabook
