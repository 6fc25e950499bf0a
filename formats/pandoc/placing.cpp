#include "formats/pandoc/placing.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

using draft::element;
using draft::Json;
using draft::type_of;

/// An image, with what its attributes ask taken out of them.
struct PlacedImage {
    Json image;
    std::string side{}; // "left", "right" or "page"
    Extent width{};
    Json caption = Json::array(); // inlines
};

/// Empty for what is no placed image.
std::string side_of(const Json& value) {
    if (type_of(value) != "Image") return {};
    for (const auto& [key, side] : value.at("c").at(0).at(2).get<Pairs>())
        if (among(key, "span wrap") && among(side, "left right page")) return side;
    return {};
}

PlacedImage take_apart(const Json& image, bool captioned) {
    PlacedImage placed{image, side_of(image)};
    Json& content = placed.image["c"];
    Pairs pairs = content[0][2].get<Pairs>();
    const std::string* width = find_value(pairs, "width");
    const Extent usual{placed.side == "page" ? 100.0 : 40.0, true};
    placed.width = width != nullptr ? parse_extent(*width).value_or(usual) : usual;
    std::erase_if(pairs, [](const auto& pair) { return among(pair.first, "span wrap width height"); });
    pairs.emplace_back("width", "100%");
    content[0][2] = pairs;
    // Before version 3, Pandoc marks a figure in its image's title.
    const std::string title = content.at(2).at(1);
    if (title.starts_with("fig:")) content[2][1] = title.substr(4);
    if (captioned || title.starts_with("fig:")) placed.caption = content.at(1);
    return placed;
}

Json styled_div(const std::string& name, const std::string& style, Json blocks) {
    const Json attributes = Json::array({"", Json::array({name}), Pairs{{"style", style}}});
    return element("Div", Json::array({attributes, std::move(blocks)}));
}

Json as_html(const PlacedImage& placed) {
    const std::string style = placed.side == "page" ? "column-span:all;margin:1em auto"
                                                    : cat("float:", placed.side, ";margin:0.3em 0;margin-",
                                                          placed.side == "left" ? "right" : "left", ":1em");
    Json blocks = Json::array({element("Plain", Json::array({placed.image}))});
    if (!placed.caption.empty())
        blocks.push_back(styled_div("caption", "text-align:center", Json::array({element("Plain", placed.caption)})));
    return styled_div(placed.side == "page" ? "span-page" : "wrap-" + placed.side,
                      cat(style, ";width:", decimal(placed.width.value), placed.width.percent ? "%" : "pt"),
                      std::move(blocks));
}

Json as_latex(const PlacedImage& placed) {
    const auto raw = [](const std::string& text) { return element("RawInline", Json::array({"latex", text})); };
    const std::string width =
        placed.width.percent ? decimal(placed.width.value / 100) + "\\linewidth" : decimal(placed.width.value) + "bp";
    const bool spans = placed.side == "page";
    // Pandoc measures a share by \textwidth, which a minipage sets.
    Json inlines = Json::array(
        {raw(cat(spans ? "\\begin{figure*}\\centering" : cat("\\begin{wrapfigure}{", placed.side[0], "}{", width, '}'),
                 "\\begin{minipage}{", spans ? width : "\\linewidth", "}\\centering")),
         placed.image});
    if (!placed.caption.empty()) inlines.insert(inlines.end(), {raw("\\par{}"), element("Emph", placed.caption)});
    inlines.push_back(raw(cat("\\end{minipage}\\end{", spans ? "figure*" : "wrapfigure", '}')));
    return element("Plain", std::move(inlines));
}

/// Takes the placed images out of a paragraph, or out of a figure of Pandoc 3.
std::vector<PlacedImage> take_images(Json& block) {
    std::vector<PlacedImage> images;
    if (const Json::json_pointer inner("/c/2/0/c/0");
        type_of(block) == "Figure" && block.contains(inner) && !side_of(block[inner]).empty()) {
        images.push_back(take_apart(block[inner], true));
        images[0].image["c"][0][0] = block["c"][0][0];
        block = element("Plain", Json::array());
    } else if (among(type_of(block), "Para Plain")) {
        Json rest = Json::array();
        for (Json& each : block.at("c"))
            if (side_of(each).empty())
                rest.push_back(std::move(each));
            else
                images.push_back(take_apart(each, false));
        block["c"] = std::move(rest);
    }
    return images;
}

} // namespace

bool place_pictures_for(std::string_view format, Json& blocks) {
    if (!blocks.is_structured() || type_of(blocks) == "Str") return false;
    const bool latex = among(format, "latex pdf");
    const bool rewrites = latex || format.starts_with("html") || format.starts_with("epub");
    bool wraps = among(side_of(blocks), "left right");
    for (Json& part : blocks) wraps = place_pictures_for(format, part) || wraps;
    if (!rewrites || !blocks.is_array()) return wraps;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const std::vector<PlacedImage> images = take_images(blocks[i]);
        for (const PlacedImage& image : images)
            blocks.insert(blocks.begin() + static_cast<std::ptrdiff_t>(i++), latex ? as_latex(image) : as_html(image));
        if (!images.empty() && blocks[i]["c"].empty()) blocks.erase(i--);
    }
    return wraps;
}

void load_wrapfig(Json& meta) {
    const Json raw = element("RawBlock", Json::array({"latex", "\\usepackage{wrapfig}"}));
    Json all = Json::array({element("MetaBlocks", Json::array({raw}))});
    if (const auto own = meta.find("header-includes"); own != meta.end()) {
        const Json items = type_of(*own) == "MetaList" ? own->at("c") : Json::array({*own});
        all.insert(all.begin(), items.begin(), items.end());
    }
    meta["header-includes"] = element("MetaList", std::move(all));
}

} // namespace tabook
