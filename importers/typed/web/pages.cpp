#include "importers/typed/web/pages.hpp"

#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/model/address.hpp"
#include "importers/typed/reading/package.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>

namespace tabook {
namespace {

/// The encoding that a page names at its top, if that is known and could be true of bytes that are not UTF-8.
std::string declared_encoding(std::string_view bytes) {
    const std::string head = replace_all(ascii_lower(bytes.substr(0, 4096)), " ", "");
    const std::size_t key = std::min(head.find("charset="), head.find("encoding="));
    if (key == npos) return {};
    const std::size_t start = std::min(head.find_first_not_of("\"'", head.find('=', key) + 1), head.size());
    const std::string name = head.substr(start, head.find_first_of("\"'>/;?\n", start) - start);
    UErrorCode status = U_ZERO_ERROR;
    if (name.starts_with("utf") || ucnv_countAliases(name.c_str(), &status) == 0) return {};
    return among(name, "iso-8859-1 latin1 us-ascii ascii") ? "windows-1252" : name; // as browsers take them
}

/// What stands in the place of the markup at the start of `html`, and how long that is; 0 if it stays. `dropped` says
/// of each open `<font>` whether it has gone.
std::pair<std::string, std::size_t> tidied(std::string_view html, std::vector<bool>& dropped) {
    constexpr std::size_t longest_tag = 300;
    if (html.starts_with("]]>")) return {"", 3};
    if (html.starts_with("<![CDATA[")) return {"", 9};
    // Browsers take these for the signs of Windows-1252, such as its dashes.
    if (const auto code = html.starts_with("&#1") && html.substr(std::min<std::size_t>(5, html.size())).starts_with(';')
                              ? parse_integer(html.substr(2, 3))
                              : std::nullopt;
        code && *code >= 128 && *code < 160)
        return {decoded(std::string(1, static_cast<char>(*code)), "windows-1252"), 6};
    const std::string start = ascii_lower(html.substr(0, 6));
    if (!start.starts_with("<![") && start != "<font " && start != "<font>" && start != "</font") return {};
    const std::string tag = ascii_lower(html.substr(0, html.substr(0, longest_tag).find('>') + 1));
    if (start.starts_with("<![")) return {"", tag.size()};
    if (start == "</font") {
        const bool goes = !dropped.empty() && dropped.back();
        if (!dropped.empty()) dropped.pop_back();
        return {"", goes ? tag.size() : 0};
    }
    // Old pages leave thousands of these open, and most say nothing that a book keeps.
    const auto tells = [&](const char* word) { return contains(tag, word); };
    dropped.push_back(!tag.empty() &&
                      std::ranges::none_of(std::array{"ding", "symbol", "style", "class", "id=", "hidden"}, tells));
    return {"", dropped.back() ? tag.size() : 0};
}

/// Without what browsers pass over but libxml2 would take for text, or nest too deep.
std::string tidy_html(std::string_view html) {
    std::string out;
    std::vector<bool> dropped;
    for (std::size_t at = html.find_first_of("<&]"); at != npos; at = html.find_first_of("<&]")) {
        const auto [text, length] = tidied(html.substr(at), dropped);
        append(out, html.substr(0, length == 0 ? at + 1 : at), text);
        html.remove_prefix(at + std::max<std::size_t>(length, 1));
    }
    return out += html;
}

} // namespace

std::string WebPage::bookmark_for(std::string_view address) const {
    const std::size_t hash = address.find('#');
    return cat(path_from(path, address), '#', hash == npos ? "" : percent_decode(address.substr(hash + 1)));
}

std::string WebPages::text_of(const std::string& path, std::string_view bytes) {
    Workspace own; // no place in a page is pointed at, so its text need not be kept
    const auto named = [&](const Diagnostic& said) {
        return Diagnostic{said.problem, {}, cat(path, ": ", said.message), said.hint};
    };
    try {
        add_source(own.sources, path, bytes, own.diagnostics, encoding_.empty() ? declared_encoding(bytes) : encoding_);
    } catch (const Refusal& refusal) {
        throw Refusal{named(refusal.diagnostic)};
    }
    for (const Diagnostic& said : own.diagnostics.sorted()) diagnostics_.add(named(said));
    return std::string(own.sources[0].text());
}

void WebPages::add(const std::string& path, std::string_view bytes) {
    xml::Document document = parse_html(tidy_html(text_of(path, bytes)), path);
    if (!document) return; // it is empty
    WebPage& page = pages_.emplace_back(WebPage{path, std::move(document)});
    used_.clear();
    find_sheets(page.root(), page);
}

void WebPages::find_sheets(Xml node, WebPage& page) {
    const std::string media = ascii_lower(node["media"]);
    if (!media.empty() && !contains(media, "screen") && !contains(media, "all")) return;
    if (node.name() == "style") use_sheet('{' + node.text(), page.path, node.text(), page);
    if (node.name() == "link" && ascii_lower(node["rel"]) == "stylesheet") link_sheet(page.path, node["href"], page);
    for (const Xml each : node.children())
        if (!each.name().empty()) find_sheets(each, page);
}

void WebPages::link_sheet(const std::string& from, const std::string& address, WebPage& page) {
    const std::string path = path_from(from, address);
    const auto bytes = sheets_.contains(path) ? "" : scheme_of(address).empty() ? fetch_(path) : std::nullopt;
    if (bytes) return use_sheet(path, path, clean_text(*bytes), page);
    losses_.doubt(cat("a style sheet, ", quote(address), ", that is not at hand"),
                  "any text that it hides is in the book; put it beside the pages, and import them again");
}

void WebPages::use_sheet(const std::string& key, const std::string& path, std::string_view css, WebPage& page) {
    if (!used_.insert(key).second) return;
    if (used_.size() > limits::nesting)
        refuse_size({}, cat(page.path, " has more than ", count_of(limits::nesting, "style sheet")), "join them");
    const StyleSheet& sheet = sheets_.try_emplace(key, css, losses_).first->second;
    for (const std::string& address : sheet.imports()) link_sheet(path, address, page);
    page.sheets.push_back(&sheet);
}

bool has_role(Xml element, std::string_view words) {
    const std::string own = cat(element["class"], ' ', element["role"], ' ', element["epub:type"]);
    return std::ranges::any_of(split_words(own), [&](std::string_view word) { return among(word, words); });
}

} // namespace tabook
