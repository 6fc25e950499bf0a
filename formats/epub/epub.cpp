#include "formats/epub/epub.hpp"

#include "filter/base/text.hpp"
#include "filter/settings/isbn.hpp"
#include "formats/bytes/zip.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/epub/cover.hpp"
#include "formats/html/look.hpp"
#include "formats/html/render.hpp"
#include "formats/images/convert.hpp"

#include <algorithm>
#include <array>

namespace tabook {
namespace {

constexpr std::size_t kindle_files = 280; // Kindle takes fewer than 300, and cover, title and contents count too

class EpubMaker {
  public:
    explicit EpubMaker(const Job& job)
        : job_(job), settings_(job.book.settings), kindle_(settings_.epub_profile == "kindle"),
          chapters_(compose(job, Edition::epub)), render_(job.theme, book_values(job)) {
        per_file_ = kindle_ ? (chapters_.size() + kindle_files - 1) / kindle_files : 1;
        for (std::size_t i = 0; i < chapters_.size(); ++i)
            file_of_[id(chapters_[i].self)] = id(chapters_[i - i % per_file_].self) + ".xhtml";
        style_.epub = true;
        style_.href = [this](const Target& target) { return href(target); };
        style_.image = [this](std::size_t asset) { return image(asset); };
    }

    std::string run() && {
        files_ = {{"mimetype", "application/epub+zip"}, {"META-INF/container.xml", render_("epub/container.xml")}};
        const Values navigation{{"contents", contents()},
                                {"start", href({Target::Kind::section, job_.book.start})},
                                {"identifier", identifier_of(settings_)},
                                {"cover-page", has_cover_page()}};
        const Asset cover = job_.book.cover ? job_.book.assets[*job_.book.cover] : default_cover(settings_, render_);
        const std::string cover_image = add_image("cover-image", cover, "cover-image");
        if (has_cover_page())
            add_page("cover.xhtml", job_.wording.text("cover"), render_("epub/cover.xhtml", {{"cover", cover_image}}));
        add_page("title.xhtml", settings_.title,
                 render_("epub/title.xhtml", {{"imprint", html_of(imprint_of(job_, Edition::epub),
                                                                  {Target::Kind::matter}, job_, style_)}}));
        add_page("contents.xhtml", job_.wording.text("contents"), render_("epub/contents.xhtml", navigation), "nav");
        for (std::size_t first = 0; first < chapters_.size(); first += per_file_) add_chapters(first);
        add("toc.ncx", render_("epub/toc.ncx", navigation));
        add("style.css", job_.theme.style_sheet(
                             cat(job_.game_style(), job_.theme.file("epub/style.css"), look_style(job_, Edition::epub)),
                             style_.image, true));

        std::vector<Values> authors;
        for (const std::string& author : settings_.authors) authors.push_back({{"name", author}});
        Values package = navigation;
        package.insert(package.end(), {{"authors", authors},
                                       {"isbn", settings_.epub_isbn.empty() ? "" : ean_of(settings_.epub_isbn)},
                                       {"iso-date", iso_date(settings_)},
                                       {"modified", timestamp(job_)},
                                       {"manifest", manifest_},
                                       {"spine", spine_},
                                       {"illustrated", !images_.empty()},
                                       {"described", described_}});
        files_.push_back({"EPUB/package.opf", render_("epub/package.opf", package)});
        return zip_files(files_);
    }

  private:
    [[nodiscard]] std::string id(const Target& target) const { return id_of(target, job_.numbers); }

    /// Kindle makes its own from the image. A theme that links to the page without asking for it gets it all the same.
    [[nodiscard]] bool has_cover_page() const {
        return !kindle_ || std::ranges::any_of(std::array{"epub/contents.xhtml", "epub/toc.ncx", "epub/package.opf"},
                                               [&](const char* name) {
                                                   return contains(job_.theme.file(name), "cover.xhtml") &&
                                                          !contains(job_.theme.file(name), "cover-page");
                                               });
    }

    /// Kobo shows a link with a fragment as a pop-up, and Kindle one whose target links back; both spare an empty
    /// anchor.
    [[nodiscard]] std::string href(const Target& target) const {
        const std::string& file = file_of_.at(id(target));
        return target.anchor != 0 ? cat(file, '#', anchor_id(target.anchor))
               : kindle_          ? cat(file, '#', id(target))
                                  : file;
    }

    void add(const std::string& name, std::string bytes, const std::string& properties = "") {
        const std::string item = name.substr(0, name.find('.'));
        const std::string extension = name.substr(item.size() + 1);
        manifest_.push_back({{"id", item},
                             {"href", name},
                             {"properties", properties},
                             {"type", extension == "ncx" ? "application/x-dtbncx+xml" : media_type_for(extension)}});
        if (extension == "xhtml") spine_.push_back({{"id", item}});
        files_.push_back({"EPUB/" + name, std::move(bytes)});
    }

    void add_page(const std::string& name, const std::string& title, std::string content,
                  const std::string& properties = "") {
        add(name, render_("epub/page.xhtml", {{"page-title", title}, {"content", std::move(content)}}), properties);
    }

    /// Few e-readers show WebP or heed EXIF, and Kindle's handling of SVG is partial.
    std::string add_image(const std::string& stem, const Asset& given, const std::string& properties = "") {
        const Asset asset = for_screens(given, job_.diagnostics);
        const std::optional<ImageInfo>& info = asset.image; // a style sheet's font has none
        const bool convert = info && (info->format == ImageFormat::webp || info->orientation != 1 ||
                                      (kindle_ && info->format == ImageFormat::svg));
        File file = convert ? common_bitmap(asset) : File{asset.extension, asset.bytes};
        std::string name = cat(stem, '.', file.name);
        add(name, std::move(file.bytes), properties);
        return name;
    }

    std::string image(std::size_t asset) {
        const auto [entry, fresh] = images_.try_emplace(asset);
        if (fresh) entry->second = add_image(cat("image-", images_.size()), job_.book.assets[asset]);
        return entry->second;
    }

    void add_chapters(std::size_t first) {
        const Chapter& opening = chapters_[first];
        const std::string name = file_of_.at(id(opening.self));
        const std::string title = opening.listed_name();
        std::string content;
        for (std::size_t i = first; i < std::min(first + per_file_, chapters_.size()); ++i) {
            walk(chapters_[i].body,
                 [&](const Node& node) { described_ = described_ && !(node.is<Image>() && node.children.empty()); });
            content += render_("epub/chapter.xhtml", chapter_values(std::move(chapters_[i]), job_, style_));
        }
        add_page(name, trim(title).empty() ? settings_.title : title, std::move(content));
    }

    [[nodiscard]] std::vector<Values> contents() const {
        std::vector<Listed> all;
        all.reserve(chapters_.size());
        for (const Chapter& chapter : chapters_) all.push_back({chapter.self, chapter.listed_name()});
        std::vector<Values> entries;
        for (const Listed& entry : table_of_contents(all, job_))
            entries.push_back({{"href", href(entry.target)}, {"text", entry.text}, {"order", cat(entries.size() + 1)}});
        return entries;
    }

    const Job& job_;
    const Settings& settings_;
    bool kindle_;
    std::vector<Chapter> chapters_;
    Renderer render_;
    HtmlStyle style_;
    std::size_t per_file_ = 1;
    std::map<std::string, std::string> file_of_;
    std::map<std::size_t, std::string> images_;
    std::vector<Values> manifest_;
    std::vector<Values> spine_;
    Files files_;
    bool described_ = true; // whether every image has a description
};

} // namespace

std::string make_epub(const Job& job) { return EpubMaker(job).run(); }

} // namespace tabook
