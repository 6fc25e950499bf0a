// E-books: `read_epub` of web.hpp.
#include "filter/base/text.hpp"
#include "importers/typed/web/web.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr const char* epub_container = "META-INF/container.xml";

/// Fonts may be scrambled in a book that is free to read.
void refuse_drm(Package& package) {
    const auto is_locked = [](Xml entry) {
        const std::string method = entry.child("EncryptionMethod")["Algorithm"];
        return entry.name() == "EncryptedData" && !method.ends_with("/2008/embedding") &&
               !method.ends_with("/pdf/enc#RC");
    };
    if (package.has("META-INF/sinf.xml") || package.has("META-INF/license.lcpl") ||
        std::ranges::any_of(package.xml("META-INF/encryption.xml").children(), is_locked))
        refuse_import({}, package.name() + " is locked with DRM, so that only its seller's programs can read it",
                      "import the file that it was made from, or a copy without DRM");
}

void take_metadata(Xml metadata, Typescript& script) {
    std::vector<std::string> authors;
    for (const Xml each : metadata.children()) {
        if (each.name() == "creator" && (!each.has("role") || each["role"] == "aut"))
            authors.push_back(single_spaced(each.text()));
        if (each.name() == "title" &&
            !among(replace_all(ascii_lower(each.text()), " ", "-"), "untitled unknown unknown-title"))
            script.about.set("title", single_spaced(each.text()));
        if (each.name() == "title" || each.name() == "language")
            script.properties.emplace_back(each.name(), single_spaced(each.text()));
    }
    std::erase(authors, "Unknown");
    script.properties.emplace_back("author", join(authors, ", "));
}

/// The picture becomes a setting, and goes from the page at the front that shows it.
void take_cover(Node cover, Typescript& script) {
    constexpr std::size_t front = 5; // blocks
    if (!cover.is<Image>()) return;
    const std::string& url = cover.as<Image>()->url;
    script.about.set("cover", url);
    for (std::size_t i = 0; i < std::min(front, script.blocks.size()); ++i)
        std::erase_if(script.blocks[i].node.children,
                      [&](const Node& node) { return node.is<Image>() && node.as<Image>()->url == url; });
}

} // namespace

bool is_epub(const Package& package) { return package.has(epub_container); }

Typescript read_epub(Package& package, Losses& losses, PictureFolder& pictures, Diagnostics& diagnostics) {
    refuse_drm(package);
    const std::string root = path_from("", package.xml(epub_container).find("rootfile")["full-path"]);
    const Xml contents = package.xml(root);
    if (!contents.child("spine")) package.refuse_damaged();
    std::string cover_id;
    for (const Xml each : contents.child("metadata").children())
        if (each["name"] == "cover") cover_id = each["content"];
    std::map<std::string, Xml> items;
    for (const Xml item : contents.child("manifest").children()) {
        if (item.has("id")) items.emplace(item["id"], item);
        if (among("cover-image", item["properties"])) cover_id = item["id"];
    }

    WebPages pages([&](const std::string& path) { return package.bytes(path); }, "", losses, diagnostics);
    std::set<std::string> read;
    Nodes left_out;
    for (const Xml entry : contents.child("spine").children()) {
        if (entry.name() != "itemref") continue;
        const Xml item = items[entry["idref"]];
        const std::string path = path_from(root, item["href"]);
        if (!read.insert(path).second) continue;
        if (const auto bytes = item && contains(item["media-type"], "html") ? package.bytes(path) : std::nullopt)
            pages.add(path, *bytes);
        else
            left_out.push_back(
                losses.leave_out("a page that is missing or is no text, " + quote(item ? path : entry["idref"])));
    }
    Typescript script = read_web_pages(pages, losses, pictures);
    if (!left_out.empty()) script.blocks.push_back({{Paragraph{}, std::move(left_out)}});
    take_metadata(contents.child("metadata"), script);
    if (const Xml cover = items[cover_id]; cover["media-type"].starts_with("image/"))
        take_cover(pictures.add({path_from(root, cover["href"])}), script);
    return script;
}

} // namespace tabook
