#include "formats/docx/docx.hpp"

#include "filter/base/text.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/bytes/zip.hpp"
#include "formats/docx/body.hpp"
#include "formats/docx/editors_copy.hpp"
#include "formats/images/convert.hpp"

namespace tabook {
namespace {

/// Word has a dictionary for "de-DE", but none for "de".
std::string with_region(const std::string& tag) {
    if (contains(tag, "-")) return tag;
    const std::string region = region_of(tag);
    return region.empty() ? tag : cat(tag, '-', region);
}

/// As every word processor shows it.
File word_picture(const Asset& asset) {
    const ImageInfo& info = asset.image.value();
    if (info.format == ImageFormat::png && info.orientation == 1) return {"png", asset.bytes};
    if (info.format == ImageFormat::jpeg && info.orientation == 1 && info.channels < 4) return {"jpg", asset.bytes};
    return common_bitmap(asset);
}

std::vector<Values> numbering_of(const std::vector<List>& lists) {
    constexpr int levels = 9;
    constexpr int step = 480; // twips
    std::vector<Values> all;
    for (const List& list : lists) {
        std::vector<Values> own;
        for (int level = 0; level < levels; ++level)
            own.push_back({{"level", cat(level)}, {"count", cat(level + 1)}, {"indent", cat((level + 1) * step)}});
        all.push_back({{"id", cat(all.size() + 1)},
                       {"ordered", list.ordered},
                       {"start", cat(list.start)},
                       {"levels", std::move(own)}});
    }
    return all;
}

} // namespace

File make_docx(const Job& job) {
    const Settings& settings = job.book.settings;
    Renderer render(job.theme, {{"title", settings.title},
                                {"author", join(settings.authors, ", ")},
                                {"lang", with_region(settings.lang)},
                                {"rtl", job.wording.right_to_left()},
                                {"mark", cat(copy_mark)}});
    WordBody body = word_body(editors_copy(job), job, render);
    const std::string id = hex(sha256(body.text + body.notes).substr(0, 8));

    Files media;
    std::vector<Values> pictures;
    for (const std::size_t asset : body.pictures) {
        File picture = word_picture(job.book.assets[asset]);
        const std::string name = cat("media/", pictures.size() + 1, '.', picture.name);
        pictures.push_back({{"asset", cat(asset)}, {"file", name}});
        media.push_back({"word/" + name, std::move(picture.bytes)});
    }
    Files files{
        {"[Content_Types].xml", render("docx/content-types.xml")},
        {"_rels/.rels", render("docx/package.rels")},
        {"docProps/core.xml", render("docx/core.xml")},
        {"docProps/custom.xml", render("docx/custom.xml", {{"id", id}})},
        {"word/document.xml", render("docx/document.xml", {{"id", id}, {"text", std::move(body.text)}})},
        {"word/footer.xml", render("docx/footer.xml")},
        {"word/footnotes.xml", render("docx/footnotes.xml", {{"notes", std::move(body.notes)}})},
        {"word/numbering.xml", render("docx/numbering.xml", {{"lists", numbering_of(body.lists)}})},
        {"word/settings.xml", render("docx/settings.xml")},
        {"word/styles.xml", render("docx/styles.xml")},
        {"word/_rels/document.xml.rels", render("docx/text.rels", {{"main", true}, {"pictures", pictures}})},
        {"word/_rels/footnotes.xml.rels", render("docx/text.rels", {{"main", false}, {"pictures", pictures}})},
    };
    std::ranges::move(media, std::back_inserter(files));
    return {id, zip_files(files)};
}

} // namespace tabook
