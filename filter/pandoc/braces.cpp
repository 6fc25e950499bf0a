#include "filter/pandoc/braces.hpp"

#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/braces.hpp"

namespace tabook::draft {
namespace {

std::string source_of(const Json& value) { return text_in(value, Markup::as_typed); }

/// `[Rat]{skill=5}` is a span to Pandoc; or a link, if a section has that name.
std::string scores_in(const Json& node) {
    if (!among(type_of(node), "Span Link")) return {};
    const Json& attributes = node["c"].at(0);
    if (attributes.at(0) != "" || !attributes.at(1).empty() || attributes.at(2).empty()) return {};
    std::string text;
    for (const Json& pair : attributes[2])
        append(text, text.empty() ? "" : " ", source_of(pair.at(0)), '=', source_of(pair.at(1)));
    return are_rule_braces(cat('{', text, '}'), true) ? text : "";
}

void restore_inlines(Json& inlines) {
    Json out = Json::array();
    for (std::size_t i = 0; i < inlines.size(); ++i) {
        Json& node = inlines[i];
        if (const std::string scores = scores_in(node); !scores.empty()) {
            out.push_back(element("Str", cat('[', source_of(node["c"].at(1)), ']')));
            out.push_back(element("Braces", scores));
            continue;
        }
        const std::string text = type_of(node) == "Str" ? source_of(node) : "";
        const std::size_t open = text.find('{');
        std::string rest = open == npos ? "" : text.substr(open);
        std::size_t last = i;
        while (open != npos && !contains(rest, "}") && last + 1 < inlines.size()) rest += source_of(inlines[++last]);
        const std::size_t close = rest.find('}');
        if (close == npos || !are_rule_braces(rest.substr(0, close + 1), false)) {
            out.push_back(std::move(node));
            continue;
        }
        if (open > 0) out.push_back(element("Str", text.substr(0, open)));
        out.push_back(element("Braces", rest.substr(1, close - 1)));
        inlines[last] = element("Str", rest.substr(close + 1));
        i = last - 1; // what follows the brace is looked at next
    }
    inlines = std::move(out);
}

/// A paragraph's lines that begin with ::: are fences.
void push_paragraph(Json block, Json& out) {
    std::vector<Json> lines(1, Json::array());
    for (const Json& part : block["c"])
        if (type_of(part) == "SoftBreak")
            lines.push_back(Json::array());
        else
            lines.back().push_back(part);
    Json text = Json::array();
    const auto end_text = [&] {
        if (!text.empty()) out.push_back(element(type_of(block), std::exchange(text, Json::array())));
    };
    for (const Json& line : lines) {
        if (const std::string source = source_of(line); read_fence(source, true)) {
            end_text();
            out.push_back(element("Fence", source));
            continue;
        }
        if (!text.empty()) text.push_back(element("SoftBreak"));
        text.insert(text.end(), line.begin(), line.end());
    }
    end_text();
}

/// Pandoc's divs are undone, as it may have closed them at the fence of one that it did not see open.
void push_block(Json block, Json& out) {
    const std::string_view type = type_of(block);
    if (among(type, "Para Plain")) return push_paragraph(std::move(block), out);
    if (type != "Div") return out.push_back(std::move(block));
    const Json& attributes = block["c"].at(0);
    const std::string first_class = attributes.at(1).empty() ? "" : source_of(attributes[1][0]);
    out.push_back(first_class.starts_with('{') ? element("Fence", "::: " + first_class) : element("Fence", attributes));
    for (Json& inner : block["c"].at(1)) push_block(std::move(inner), out);
    out.push_back(element("Fence", ":::"));
}

} // namespace

void restore_braces(Json& blocks) {
    if (!blocks.is_structured() || type_of(blocks) == "Header" || type_of(blocks) == "Fence") return;
    const auto holds = [&](std::string_view types) {
        return blocks.is_array() &&
               std::any_of(blocks.begin(), blocks.end(), [&](const Json& each) { return among(type_of(each), types); });
    };
    if (holds("Para Plain Div"))
        for (Json& block : std::exchange(blocks, Json::array())) push_block(std::move(block), blocks);
    else if (holds("Str Span"))
        restore_inlines(blocks);
    for (Json& part : blocks) restore_braces(part);
}

YamlEntry sheet_entry(const Json& meta, Place place) {
    const std::string_view type = type_of(meta);
    YamlEntry entry{.key_place = place, .place = place};
    if (!among(type, "MetaMap MetaList")) {
        entry.text = printable(source_of(meta));
        return entry;
    }
    entry.shape = type == "MetaMap" ? YamlEntry::Shape::map : YamlEntry::Shape::list;
    for (const auto& [key, value] : meta.at("c").items())
        entry.entries.emplace_back(sheet_entry(value, place)).key = type == "MetaMap" ? key : "";
    return entry;
}

} // namespace tabook::draft
