#include "formats/pdf/layout/interior.hpp"

#include "filter/base/text.hpp"
#include "formats/pdf/layout/whole_page.hpp"

namespace tabook {
namespace {

class Interior {
  public:
    Interior(const Job& job, std::size_t pages)
        : job_(job), settings_(job.book.settings), page_(measure_page(settings_)), bleed_(bleed_of(job.book)),
          inside_(settings_.press ? press_inside_margin(page_, static_cast<int>(pages), settings_, job.diagnostics)
                                  : page_.inside),
          document_{settings_.press              ? Document::Use::press
                    : settings_.printing.booklet ? Document::Use::home
                                                 : Document::Use::screen,
                    inks_of(settings_, false)} {}

    Document run(const Layout& layout, const std::vector<Page>& pages, const Tag* cover_tag) && {
        if (settings_.printing.booklet) {
            fold(pages);
            return std::move(document_);
        }
        if (job_.book.cover && !settings_.press && !settings_.proof) add_cover(cover_tag, pages[0].furniture);
        const double spine_bleed = printer_of(settings_).bleeds_at_spine ? bleed_ : 0;
        for (const Page& page : pages) {
            const Box trim{has_spine_on_left(page) ? spine_bleed : bleed_, bleed_, page_.width, page_.height};
            Sheet& sheet = document_.sheets.emplace_back(
                Sheet{page_.width + bleed_ + spine_bleed, page_.height + 2 * bleed_, trim, cat(page.number)});
            put(page, trim, {0, 0, sheet.width, sheet.height}, sheet);
        }
        add_outline(layout);
        return std::move(document_);
    }

  private:
    [[nodiscard]] bool has_spine_on_left(const Page& page) const {
        return (page.number % 2 == 1) != job_.wording.right_to_left();
    }

    /// `whole` is the page with its bleed.
    void put(const Page& page, const Box& trim, const Box& whole, Sheet& sheet) {
        const Box text{trim.x + (has_spine_on_left(page) ? inside_ : page_.width - inside_ - page_.text_width()),
                       trim.y + page_.top, page_.text_width(), page_.text_height()};
        // Printers refuse a picture that reaches the edge of a page without bleed.
        if (page.plate != nullptr)
            sheet.strips.push_back({document_.keep(
                {.fixtures = {settings_.press && bleed_ == 0 ? within(*page.plate, text, job_.book)
                                                             : filling(*page.plate, whole, text, job_)}})});
        for (const PlacedStrip& placed : page.strips) {
            const Box at{text.x + placed.x, text.y + placed.y};
            if (placed.opens_chapter() && placed.chapter->self.kind != Target::Kind::outside)
                sheet.destinations.emplace_back(id_of(placed.chapter->self, job_.numbers), at);
            for (const Fixture& fixture : placed.strip->fixtures)
                if (const auto* anchor = std::get_if<Anchor>(&fixture.kind); anchor != nullptr && !placed.repeated)
                    sheet.destinations.emplace_back(anchor_id(anchor->number),
                                                    Box{at.x + fixture.box.x, at.y + fixture.box.y});
            if (page.plate == nullptr) sheet.strips.push_back({placed.strip, at.x, at.y, placed.repeated});
        }
        sheet.strips.push_back({&page.furniture, text.x, text.y});
    }

    /// With its blank back, so that the spreads stay as they are in print. `foot` is a draft's mark, or nothing.
    void add_cover(const Tag* tag, const Strip& foot) {
        const Box page{0, 0, page_.width, page_.height};
        const Impression mark{&foot, inside_, page_.top};
        const Strip* picture =
            document_.keep({.fixtures = {within({Fixture::Picture{*job_.book.cover, {}}, {}, tag}, page, job_.book)}});
        document_.sheets.push_back({page.width, page.height, page, job_.wording.text("cover"), {{picture}, mark}});
        document_.sheets.push_back({page.width, page.height, page, "ii", {mark}});
    }

    /// Matter by its titles, and sections by ranges of numbers, which give nothing away.
    void add_outline(const Layout& layout) {
        std::vector<Listed> chapters;
        for (const SetChapter& chapter : layout.chapters)
            if (chapter.self.kind != Target::Kind::outside) chapters.push_back({chapter.self, chapter.label});
        for (const Listed& entry : table_of_contents(chapters, job_))
            document_.outline.emplace_back(entry.text, id_of(entry.target, job_.numbers));
    }

    /// Each side of a leaf has a page from the front of the book and one from the back.
    void fold(const std::vector<Page>& pages) {
        const Box paper{0, 0, 2 * page_.width, page_.height};
        for (std::size_t side = 0; side < pages.size() / 2; ++side) {
            Sheet& sheet = document_.sheets.emplace_back(Sheet{paper.width, paper.height, paper});
            for (const Page* page : {&pages[side], &pages[pages.size() - 1 - side]}) {
                const Box half{has_spine_on_left(*page) ? page_.width : 0, 0, page_.width, page_.height};
                put(*page, half, half, sheet);
            }
        }
    }

    const Job& job_;
    const Settings& settings_;
    PageMeasures page_;
    double bleed_;
    double inside_;
    Document document_;
};

} // namespace

Document interior_of(const Job& job, const Layout& layout, const std::vector<Page>& pages, const Tag* cover_tag) {
    return Interior(job, pages.size()).run(layout, pages, cover_tag);
}

} // namespace tabook
