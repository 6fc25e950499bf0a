#include "formats/pdf/write/catalog.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"

namespace tabook {
namespace {

bool has_metadata(const Job& job, const Document& document) {
    return document.use != Document::Use::press || printer_of(job.book.settings).metadata;
}

std::string outline_entry(const Pairs& outline, PdfFile& file) {
    if (outline.empty()) return {};
    const ObjectId root = file.reserve();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const ObjectId id = file.reserve();
        file.put(id, cat("<</Title", pdf_text(outline[i].first), "/Dest", pdf_text(outline[i].second), "/Parent ",
                         reference(root), i > 0 ? "/Prev " + reference(id - 1) : "",
                         i + 1 < outline.size() ? "/Next " + reference(id + 1) : "", ">>"));
    }
    return "/Outlines " +
           reference(file.put(root, cat("<</Type/Outlines/First ", reference(root + 1), "/Last ",
                                        reference(root + outline.size()), "/Count ", outline.size(), ">>")));
}

std::string destinations_entry(const Document& document, const std::vector<ObjectId>& pages) {
    std::map<std::string, std::string> sorted;
    for (std::size_t i = 0; i < pages.size(); ++i)
        for (const auto& [name, at] : document.sheets[i].destinations)
            sorted.emplace(name, cat('[', reference(pages[i]), "/XYZ ",
                                     pdf_numbers({at.x, document.sheets[i].height - at.y}), "0]\n"));
    std::string names;
    for (const auto& [name, place] : sorted) append(names, pdf_text(name), place);
    return cat("/Names<</Dests<</Names[", names, "]>>>>");
}

/// From the first page on, a page's label is its number.
std::string labels_entry(const Document& document) {
    std::string labels;
    std::size_t i = 0;
    for (; document.sheets[i].label != "1"; ++i) append(labels, i, "<</P", pdf_text(document.sheets[i].label), ">>");
    return cat("/PageLabels<</Nums[", labels, i, "<</S/D>>]>>");
}

} // namespace

bool is_pdf_x(const Job& job, const Document& document) {
    return document.use == Document::Use::press && printer_of(job.book.settings).pdf_x;
}

std::string catalog_entries(const Job& job, const Document& document, const std::vector<ObjectId>& pages,
                            PdfFile& file) {
    if (is_pdf_x(job, document))
        return "/OutputIntents[<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier(CGATS TR "
               "001)/OutputCondition(SWOP)/Info(SWOP)/RegistryName(http://www.color.org)>>]";
    if (document.use == Document::Use::press) return {};
    if (document.use == Document::Use::home) return "/ViewerPreferences<</Duplex/DuplexFlipShortEdge>>";
    return cat("/Lang", pdf_text(job.book.settings.lang), "/ViewerPreferences<</DisplayDocTitle true",
               job.wording.right_to_left() ? "/Direction/R2L" : "", ">>", outline_entry(document.outline, file),
               destinations_entry(document, pages), labels_entry(document));
}

std::string pdf_ua_entry(const Job& job, PdfFile& file) {
    const std::string xmp = Renderer(job.theme, book_values(job))("print/metadata.xmp", {{"made", timestamp(job)}});
    return "/Metadata " + reference(file.put_stream(file.reserve(), "/Type/Metadata/Subtype/XML", xmp));
}

std::string info_entry(const Job& job, const Document& document, PdfFile& file) {
    if (!has_metadata(job, document)) return {};
    const Settings& settings = job.book.settings;
    std::string date = timestamp(job);
    std::erase_if(date, [](char c) { return !is_digit(c); });
    std::string info = "<<";
    for (const auto& [key, value] : Pairs{{"Title", settings.title},
                                          {"Author", join(settings.authors, ", ")},
                                          {"Subject", settings.description},
                                          {"Creator", "tabook"},
                                          {"Producer", "tabook"},
                                          {"CreationDate", cat("D:", date, 'Z')},
                                          {"ModDate", cat("D:", date, 'Z')}})
        if (!value.empty()) append(info, '/', key, pdf_text(value));
    if (is_pdf_x(job, document))
        info += "/GTS_PDFXVersion(PDF/X-1:2001)/GTS_PDFXConformance(PDF/X-1a:2001)/Trapped/False";
    return "/Info " + reference(file.add(info + ">>"));
}

} // namespace tabook
