// The HTML in a passage: that part of `PassageReader`.
#include "filter/base/attributes.hpp"
#include "filter/base/text.hpp"
#include "filter/html/elements.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"
#include "importers/twine/tags.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

bool is_tag_at(std::string_view text, std::string_view opening, std::string_view name) {
    return text.starts_with(opening) && ascii_lower(name_at(text.substr(opening.size()), "-")) == name;
}

bool has_no_content(std::string_view name) { return among(name, "img br hr input wbr meta link source embed col"); }

} // namespace

/// `rest_` begins after the element's opening tag, and loses all up to and with its closing one.
Pieces PassageReader::read_element(std::string_view tag, const std::string& name) {
    if (has_no_content(name) || tag.ends_with("/>")) return {};
    std::size_t inner = 0;
    Pieces content = read_until([&] {
        inner += is_tag_at(rest_, "<", name) ? 1 : 0;
        return is_tag_at(rest_, "</", name) && inner-- == 0;
    });
    take(span("<", ">").size());
    return content;
}

/// Those that are read whole. `rest_` begins after the opening tag.
bool PassageReader::take_element(std::string_view tag, const std::string& name) {
    const std::string label = cat('<', name, '>');
    if (among(name, "script style svg textarea")) {
        std::size_t end = 0;
        while ((end = rest_.find("</", end)) != npos && !is_tag_at(rest_.substr(end), "</", name)) ++end;
        take(std::min(end, rest_.size()));
        take(span("<", ">").size());
        add_hidden(label, tag.data());
        return true;
    }
    const Pairs attributes = attributes_of_tag(tag);
    const std::string classes = value_in(attributes, "class");
    if (among(name, "template noscript title audio video iframe object canvas datalist") ||
        find_value(attributes, "hidden") != nullptr || style_hides(value_in(attributes, "style")) ||
        hides('#' + value_in(attributes, "id")) ||
        std::ranges::any_of(split_words(classes), [&](std::string_view each) { return hides(cat('.', each)); })) {
        add_hidden(label, tag.data(), read_element(tag, name));
        return true;
    }
    // Twine reads markup there too, and then it is no code block.
    if (const std::string_view whole = name == "pre" && !in_label_ ? span("", "</pre>") : "";
        !whole.empty() && whole.substr(whole.find_first_of("<[($")) == "</pre>") {
        const std::string_view content = whole.substr(0, whole.rfind('<'));
        add({Kind::code_block, without_entities(content.substr(content.starts_with('\n') ? 1 : 0))});
        return take(whole.size());
    }
    for (const auto& [key, code] : attributes)
        if (key.starts_with("on") || key.starts_with('@') || key.starts_with("sc-eval:"))
            add_unknown({.text = cat(key, "=\"", code, '"'), .label = cat(key, '=')}, unknown_code(code, format_));
    const std::string passage = harlowe_ ? "" : value_in(attributes, "data-passage");
    const std::string address = name == "a" ? value_in(attributes, "href") : "";
    Pieces picture =
        name == "img" ? just(image_of(tag, value_in(attributes, "src"), value_in(attributes, "alt"))) : Pieces();
    if (in_label_ || (passage.empty() && address.empty())) {
        add_all(std::move(picture));
        return name == "img";
    }
    in_label_ = true;
    append_pieces(picture, read_element(tag, name));
    in_label_ = false;
    const std::string setter = value_in(attributes, "data-setter");
    add(link_to(std::move(picture), {Op::text, passage.empty() ? address : passage}, tag,
                setter.empty() ? Pieces() : read_apart(cat("<<set ", setter, ">>"), false)));
    return true;
}

void PassageReader::add_layout(const std::string& name, bool opens) {
    using Marker = Draft::Marker;
    const bool heading = among(name, "h1 h2 h3 h4 h5 h6");
    const bool block = heading || among(name, "p div center blockquote ul ol section article aside header footer main "
                                              "nav address figure figcaption dl dt dd caption details summary pre");
    if (name == "table") tables_ = std::max(tables_ + (opens ? 1 : -1), 0);
    if (in_label_ || (tables_ > 0 && !among(name, "table tr td th"))) {
        if (block || among(name, "br li hr td th")) add_text(" ");
    } else if (opens && (name == "li" || name == "tr")) {
        add_marker(name == "li" ? Marker::bullet : Marker::row);
    } else if (opens && (name == "td" || name == "th")) {
        add({Kind::cell});
    } else if (opens && (name == "br" || name == "hr")) {
        add({name == "br" ? Kind::line_break : Kind::scene_break});
    } else if (block || name == "table") {
        end_paragraph();
        if (opens && heading) add_marker(Marker::heading, 1);
    }
}

bool PassageReader::take_tag() {
    if (rest_.starts_with("<?xml")) return take(span("<", ">").size());
    const bool opens = !rest_.starts_with("</");
    const std::string_view inside = rest_.substr(opens ? 1 : 2);
    if (rest_[0] != '<' || inside.empty() || !is_alpha(inside[0]) || span("<", ">").empty()) return false;
    const std::string name = ascii_lower(name_at(inside, "-"));
    if (!contains(" \t\n/>", inside.substr(name.size(), 1))) return false;
    const std::string_view tag = rest_.substr(0, tag_length(rest_));
    if (!take(tag.size())) {
        note_unclosed();
        return false;
    }
    if (opens && take_element(tag, name)) return true;
    static const std::map<std::string_view, Style> styles{
        {"i", Style::emphasis},    {"em", Style::emphasis},   {"b", Style::strong},
        {"strong", Style::strong}, {"u", Style::underline},   {"s", Style::strike},
        {"del", Style::strike},    {"sub", Style::subscript}, {"sup", Style::superscript}};
    if (const auto style = styles.find(name); style != styles.end())
        emphasis_ = opens ? emphasis_ | bit_of(style->second) : emphasis_ & ~bit_of(style->second);
    else if (opens && name != "html" && (!draft::is_known_tag(name) || name == "details"))
        add_unknown({.text = tag, .label = cat('<', name, '>')}, unknown_code(tag, format_));
    add_layout(name, opens);
    return true;
}

bool PassageReader::take_entity() {
    const std::string_view entity = rest_[0] == '&' ? rest_.substr(0, name_at(rest_.substr(1), "#").size() + 2) : "";
    if (!entity.ends_with(';')) return false;
    add_text(without_entities(entity));
    return take(entity.size());
}

/// SugarCube's `@@.warning;color:red;Look out!@@`. A book has no use for the styles, unless they hide the text.
bool PassageReader::take_styled() {
    if (!wiki_ || !rest_.starts_with("@@")) return false;
    const char* start = rest_.data();
    take(2);
    bool hidden = false;
    for (std::size_t end = 0; (end = rest_.find_first_of(";@\n[<")) != npos && rest_[end] == ';'; take(end + 1)) {
        const std::string_view style = trim(rest_.substr(0, end));
        const bool selects = style.starts_with('.') || style.starts_with('#');
        if (!selects && !trim(style.substr(name_at(style, "-").size())).starts_with(':')) break;
        for (std::size_t at = 0; selects && (at = style.find_first_of(".#", at)) != npos; ++at)
            hidden = hidden || hides(cat(style[at], name_at(style.substr(at + 1), "-")));
        hidden = hidden || style_hides(style);
    }
    Pieces body = read_until([&] { return rest_.starts_with("@@"); });
    take(std::min<std::size_t>(2, rest_.size()));
    hidden ? add_hidden("@@", start, std::move(body)) : add_all(std::move(body));
    return true;
}

} // namespace tabook::twine
