#include "filter/draft/attributes.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/model/harmless.hpp"

namespace tabook::draft {
namespace {

void size_image(Image& image, Attributes& attributes, Place place, Diagnostics& diagnostics) {
    for (const auto& [key, value] : attributes.pairs) {
        if (key != "width" && key != "height") continue;
        if (const auto extent = parse_extent(value))
            (key == "width" ? image.width : image.height) = *extent;
        else
            diagnostics.add(Problem::unknown_attribute, place, cat(quote(value), " is no ", key, ", and is ignored"),
                            "write a length such as 80%, 6cm or 2in");
    }
    std::erase_if(attributes.pairs, [](const auto& pair) { return among(pair.first, "width height"); });
}

/// On a choice, an attribute that does nothing is likely to be a condition that the author relies on.
void check_choice(Attributes& attributes, Place place, Diagnostics& diagnostics) {
    const auto is_idle = [](const auto& pair) { return !among(pair.first, "title lang dir style"); };
    for (const auto& pair : attributes.pairs)
        if (is_idle(pair))
            diagnostics.add(Problem::unknown_attribute, place,
                            cat("the attribute ", quote(pair.first), " means nothing on a link"),
                            "every reader can take this choice; remove the attribute");
    std::erase_if(attributes.pairs, is_idle);
}

/// The built-in class that this is, but for capitals or a last letter. Looser likeness would catch authors' own
/// classes.
std::string_view class_meant_by(std::string_view name) {
    const std::string lower = ascii_lower(name);
    const auto extends = [](std::string_view word, std::string_view stem) {
        return word.starts_with(stem) && word.size() <= stem.size() + 1;
    };
    for (const std::string_view known : {"box", "stats", "verse", "letter", "sheet", "fight", "plate"})
        if (extends(lower, known) || extends(known, lower)) return known;
    return {};
}

} // namespace

Editions editions_of(const Attributes& attributes, Place place, Diagnostics& diagnostics) {
    Editions only = Editions::none();
    Editions without = Editions::none();
    for (const std::string& name : attributes.classes) {
        for (const Edition edition : all_editions) {
            if (name == cat("only-", name_of(edition))) only = only | edition;
            if (name == cat("not-", name_of(edition))) without = without | edition;
        }
        if (is_edition_class(name)) continue;
        if (const std::string_view built_in = class_meant_by(name); !built_in.empty() && built_in != name)
            diagnostics.add(Problem::ignored, place, cat("the class ", quote(name), " has no look of its own"),
                            cat("did you mean ", built_in, "?"));
        const auto meant = suggest_among(edition_classes).nearest(name);
        if (meant || name.starts_with("only-") || name.starts_with("not-") || name.ends_with("-only") ||
            among(name, "only not"))
            diagnostics.add(Problem::unknown_attribute, place,
                            cat(quote(name), " names no edition, so this text is in all of them"),
                            meant ? cat("did you mean ", *meant, "?") : "the editions are site, epub and print");
    }
    return (only.empty() ? Editions{} : only) - without;
}

void note_ignored(const std::string& what, Place place, Diagnostics& diagnostics) {
    diagnostics.add(
        Problem::ignored, place, cat(what, " has no effect"),
        "remove it, or keep it in a <!-- comment -->; for looks, give a div or a span a class, and style that");
}

Pairs harmless_or_noted(const Pairs& attributes, Place place, Diagnostics& diagnostics) {
    Pairs kept = harmless_attributes(attributes);
    for (const auto& [key, value] : attributes) {
        if (key == rule_key || among(key, "row-height money table")) continue; // a div's own
        if (key == "style") {
            for (const std::string_view declaration : split(value, ';'))
                if (!trim(declaration).empty() && harmless_style(declaration).empty())
                    note_ignored("the style " + quote(trim(declaration)), place, diagnostics);
        } else if ((key != "class" || !value.empty()) && find_value(kept, key) == nullptr) {
            note_ignored("the attribute " + quote(key), place, diagnostics);
        }
    }
    return kept;
}

Image::Placing take_placing(Attributes& attributes, Place place, Diagnostics& diagnostics) {
    using enum Image::Placing;
    Image::Placing placing = in_turn;
    for (const auto& [key, value] : attributes.pairs) {
        if (!among(key, "span wrap") || value == (key == "span" ? "column" : "none")) continue;
        if (!among(value, key == "span" ? "page" : "left right"))
            diagnostics.add(Problem::bad_attribute, place, cat("a picture's ", key, " cannot be ", quote(value)),
                            key == "span" ? "write span=page, for a picture across both columns"
                                          : "write wrap=left or wrap=right, for the side at which the picture stands");
        else if (placing != in_turn || attributes.has_class("plate"))
            diagnostics.add(Problem::bad_attribute, place, "this picture is placed in two ways at once",
                            "keep one of .plate, span=page, wrap=left and wrap=right");
        else
            placing = key == "span" ? across : value == "left" ? left : right;
    }
    std::erase_if(attributes.pairs, [](const auto& pair) { return among(pair.first, "span wrap"); });
    return placing;
}

Nodes with_attributes(Node node, Attributes attributes, Diagnostics& diagnostics) {
    auto* link = node.as<Link>();
    auto* image = node.as<Image>();
    node.editions = node.editions & editions_of(attributes, node.place, diagnostics);
    if (image != nullptr) size_image(*image, attributes, node.place, diagnostics);
    if (image != nullptr) image->placing = take_placing(attributes, node.place, diagnostics);
    if (link != nullptr && link->url.starts_with('#')) check_choice(attributes, node.place, diagnostics);
    attributes.pairs.emplace(attributes.pairs.begin(), "class", join(attributes.classes, " "));
    Pairs kept = harmless_or_noted(attributes.pairs, node.place, diagnostics);
    if (const std::string* title = find_value(kept, "title"); title != nullptr && !node.is<Element>()) {
        (link != nullptr ? link->title : image->title) = *title;
        std::erase_if(kept, [](const auto& pair) { return pair.first == "title"; });
    }
    (link != nullptr    ? link->attributes
     : image != nullptr ? image->attributes
                        : node.as<Element>()->attributes) = std::move(kept);

    Nodes nodes;
    if (!attributes.id.empty()) nodes.push_back({Anchor{attributes.id}, {}, node.place, node.editions});
    nodes.push_back(std::move(node));
    restrict_to(nodes.back().editions, nodes);
    return nodes;
}

} // namespace tabook::draft
