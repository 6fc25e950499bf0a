// A passage's links and pictures: that part of `PassageReader`.
#include "filter/base/text.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/scan.hpp"

#include <algorithm>

namespace tabook::twine {
namespace {

/// The label and target of what stands between `[[` and `]]`. Each format has its own idea of which sign parts them.
std::pair<std::string_view, std::string_view> split_link(std::string_view inside, StoryFormat format) {
    const bool harlowe = format == StoryFormat::harlowe;
    const std::size_t right = harlowe ? inside.rfind("->") : inside.find("->");
    const std::size_t left = inside.find("<-");
    const std::size_t bar = harlowe ? inside.rfind('|') : inside.find('|');
    const std::size_t sign = format == StoryFormat::sugarcube                 ? std::min({right, left, bar})
                             : format == StoryFormat::chapbook && bar != npos ? bar
                             : right != npos                                  ? right
                             : left != npos                                   ? left
                                                                              : bar;
    if (sign == npos) return {inside, trim(inside)};
    if (sign == left) return {inside.substr(left + 2), trim(inside.substr(0, left))};
    return {inside.substr(0, sign), trim(inside.substr(sign + (sign == bar ? 1 : 2)))};
}

/// Of the `[[...]]` that the text begins with, in which other brackets pair; 0 if there is none.
std::size_t link_length(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 2; (at = text.find_first_of("[]\n", at)) != npos && text[at] != '\n'; ++at) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("[[")) return 0;
        if (depth == 0 && rest.starts_with("]]")) return at > 2 ? at + 2 : 0;
        if (depth == 0 && rest.starts_with("]["))
            ++at;
        else if (text[at] == '[')
            ++depth;
        else if (depth-- == 0)
            return 0;
    }
    return 0;
}

} // namespace

bool PassageReader::take_markdown_link() {
    const std::size_t marks = rest_.starts_with("![") ? 2 : 1;
    if (rest_[marks - 1] != '[' || (in_label_ && marks == 1)) return false;
    const std::size_t middle = rest_.find_first_of("[]", marks);
    if (middle == npos || !rest_.substr(middle).starts_with("](")) return false;
    const std::string_view whole = span(rest_.substr(0, middle + 2), ")");
    if (whole.empty()) return false;
    const std::string_view label = whole.substr(marks, middle - marks);
    const std::string target(whole.substr(middle + 2, whole.find_first_of(" )", middle) - middle - 2));
    add(marks == 2 ? image_of(whole, target, label) : link_to(read_apart(label, true), {Op::text, target}, whole));
    return take(whole.size());
}

bool PassageReader::take_link() {
    if (markdown_ && take_markdown_link()) return true;
    if (const std::string_view image = wiki_ ? span("[img[", "]]") : ""; !image.empty()) {
        const std::string_view inside = image.substr(5, image.size() - 7);
        const std::size_t link = inside.find("][");
        const auto [title, path] = split_link(inside.substr(0, link), format_);
        add(image_of(image, path, title == path ? "" : title));
        if (link != npos && link + 2 < inside.size() && !in_label_)
            add(written_link(cat("[[", inside.substr(link + 2), "]]")));
        return take(image.size());
    }
    if (in_label_ || !rest_.starts_with("[[") || rest_.starts_with("[[[")) return false;
    const std::string_view link = rest_.substr(0, link_length(rest_));
    if (!link.empty()) add(written_link(link));
    return take(link.size());
}

Piece PassageReader::image_of(std::string_view source, std::string_view path, std::string_view description) {
    return {.kind = Kind::image,
            .text = std::string(source),
            .name = std::string(path),
            .label = just({.text = std::string(description)})};
}

Piece PassageReader::written_link(std::string_view link, Pieces body) {
    const std::string_view inside = link.substr(2, link.size() - 4);
    const std::size_t setter = wiki_ ? inside.find("][") : npos;
    const auto [label, target] = split_link(inside.substr(0, setter), format_);
    if (setter != npos) append_pieces(body, read_apart(cat("<<set ", inside.substr(setter + 2), ">>"), false));
    const std::string shown(trim(label).empty() ? target : label);
    return link_to(read_apart(wiki_ ? unquoted(shown) : shown, true), {Op::text, std::string(target)}, link,
                   std::move(body));
}

Piece PassageReader::link_to(Pieces label, Expression target, std::string_view source, Pieces body) {
    if (target.op == Op::text && (contains(target.name, "://") || target.name.starts_with("mailto:")) && body.empty())
        return {.kind = Kind::web_link, .name = unquoted(target.name), .label = std::move(label)};
    body.push_back({.kind = Kind::go, .text = std::string(source), .value = std::move(target)});
    Piece link = click_on(std::move(label), std::move(body));
    link.text = source;
    return link;
}

Piece PassageReader::link_back(const Macro& macro, Pieces label, bool undoes) {
    Piece link = link_to(std::move(label), {Op::previous}, macro.text);
    link.body[0].undoes = undoes;
    link.body[0].serial = ++dialect_.macros;
    link.body[0].macro = macro.label;
    return link;
}

Pieces PassageReader::label_of(std::string_view code) {
    if (const auto words = string_in(code)) return read_apart(*words, true);
    const bool bare_word = wiki_ && !code.starts_with('$') && !code.starts_with('_') && !code.starts_with('`');
    if (bare_word) return read_apart(code, true);
    return just(piece_of(Kind::print, {.text = code, .label = "a computed label"}, expression_of(code, format_)));
}

Pieces PassageReader::shown_by(const Macro& macro, const Arguments& arguments) {
    Pieces shown;
    const bool links = contains(macro.word, "link") || among(macro.word, "button dropdownmenu dropdownmenufor");
    const bool leads = contains(macro.word, "goto");
    if (links || among(macro.word, "either nth cond alert dialog confirm dropdown option checkbox"))
        for (const std::string& words : strings_in(macro.arguments)) {
            if (!shown.empty()) shown.push_back({.text = " / "});
            append_pieces(shown, read_apart(words, in_label_));
        }
    for (const std::string_view each : arguments)
        if (is_written_link(each) && !in_label_) shown.push_back(written_link(each));
    if (leads && !arguments.empty() && !in_label_)
        shown.push_back({.kind = Kind::go,
                         .text = std::string(arguments.back()),
                         .value = expression_of(arguments.back(), format_)});
    return shown;
}

} // namespace tabook::twine
