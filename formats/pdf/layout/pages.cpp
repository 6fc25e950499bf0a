#include "formats/pdf/layout/pages.hpp"

#include "filter/base/text.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/page/printers.hpp"
#include "formats/pdf/layout/foot_dice.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Opens a column's gaps a little, if that makes its last line meet the foot of the page. Where a chapter runs
/// on they open further, as a gap would look like its end.
void level_foot(std::span<PlacedStrip> column, const PageMeasures& page) {
    const double spare = page.text_height() - column.back().y - column.back().strip->height;
    double gaps = 0;
    for (const PlacedStrip& placed : column.subspan(1)) gaps += placed.strip->gap;
    const double most =
        column.back().closes_chapter ? std::min(0.7 * gaps, 3 * page.leading) : std::min(1.2 * gaps, 5 * page.leading);
    if (spare <= 0 || spare > most) return;
    double shift = 0;
    for (PlacedStrip& placed : column.subspan(1)) {
        shift += spare * placed.strip->gap / gaps;
        placed.y += shift;
    }
}

/// The first and last section with a line on the pages, as "12–17".
std::string range_of(std::span<const Page> spread) {
    const SetChapter* first = nullptr;
    const SetChapter* last = nullptr;
    for (const Page& page : spread)
        for (const PlacedStrip& placed : page.strips)
            if (placed.chapter->self.kind == Target::Kind::section) {
                if (first == nullptr) first = placed.chapter;
                last = placed.chapter;
            }
    return first == nullptr ? "" : first == last ? first->label : cat(first->label, "–", last->label);
}

bool has_section(const Page& page) { return !range_of({&page, 1}).empty(); }

class PageMaker {
  public:
    PageMaker(const Job& job, Compositor& compositor)
        : job_(job), settings_(job.book.settings), compositor_(compositor), measures_(measure_page(settings_)),
          body_(body_column(measures_, true)), running_head_(set_running_head()) {}

    std::vector<Page> run(const Layout& layout) && {
        const std::vector<PlacedChapter> placed = paginate(layout, job_.book);
        for (std::size_t i = 0; i < placed.size(); ++i) add(layout.chapters[i], layout.galleys[i], placed[i]);
        for (Page& each : pages_) fill_feet(each);
        if (settings_.press) page(press_page_count(static_cast<int>(pages_.size()), settings_));
        if (settings_.printing.booklet) page((static_cast<int>(pages_.size()) + 3) / 4 * 4);
        for (Page& each : pages_) {
            // Page 1 and the last may lack their partners.
            const Page* left = &each - (each.number % 2 == 1 && each.number > 1 ? 1 : 0);
            const Page* right = &each + (each.number % 2 == 0 && &each != &pages_.back() ? 1 : 0);
            add_foot(each);
            if (each.numbered) add_head(each, range_of({left, right + 1}));
        }
        if (settings_.foot_dice) add_dice(*settings_.foot_dice);
        return std::move(pages_);
    }

  private:
    /// A long one is set smaller, and one that is still too long for a line is left out.
    Strips set_running_head() {
        const Nodes words = only_text(running_head_of(settings_));
        const Place place = settings_.place_of("running-head", "title");
        const bool italic = settings_.look.number_style == "flanked";
        Column type = body_.scaled(0.85).aligned(Alignment::centre).in({.italic = italic, .small_caps = !italic});
        const auto digits = static_cast<double>(cat(std::ranges::max(job_.numbers)).size());
        type.x = std::min((1.1 * digits + 1.3) * body_.em(), body_.width / 3); // room for the range of sections
        type.width -= 2 * type.x;
        const double length = measure_paragraph(compositor_, words, type, place).most;
        return set_paragraph(compositor_, words, type.scaled(std::clamp(type.width / (length + 1), 0.75, 1.0)), place);
    }

    Page& page(int number) {
        while (std::ssize(pages_) < number) pages_.push_back({static_cast<int>(pages_.size()) + 1});
        return pages_.begin()[number - 1];
    }

    void add(const SetChapter& chapter, const Galley& galley, const PlacedChapter& placed) {
        const std::vector<Spot>& tops = placed.tops;
        if (chapter.plate) page(placed.plate).plate = &*chapter.plate;
        int last_page = 0;
        for (std::size_t s = 0; s < tops.size(); ++s) {
            const std::size_t end = s + 1 < tops.size() ? chapter.slab_starts[s + 1] : chapter.strips.size();
            const Strip& first = chapter.strips[chapter.slab_starts[s]];
            if (first.height == 0 && first.fixtures.empty() && end == chapter.slab_starts[s] + 1)
                continue; // a bare page break
            last_page = tops[s].page;
            Page& on = page(last_page);
            if (const Fixture* plate = first.plate()) on.plate = plate;
            on.numbered = !chapter.quiet && on.plate == nullptr;
            const int column =
                compositor_.right_to_left() && !galley.wide ? measures_.columns - 1 - tops[s].column : tops[s].column;
            const double x = column * (measures_.column_width() + measures_.gutter);
            double y = tops[s].y / units_per_point;
            if (first.header && tops[s].y == tops[s].top + galley.slabs[s].repeat)
                on.strips.push_back({first.header.get(), x, tops[s].top / units_per_point, &chapter, true});
            for (const Strip& strip : std::span(&first, end - chapter.slab_starts[s])) {
                if (&strip != &first) y += strip.gap;
                on.strips.push_back({&strip, strip.spans ? 0 : x, y, &chapter});
                y += strip.height;
            }
        }
        if (last_page > 0) page(last_page).strips.back().closes_chapter = true;
    }

    /// A filler says that a chapter has ended, so none stands where one runs on.
    void fill_feet(Page& page) {
        if (page.strips.empty() && page.plate == nullptr && page.number > 1 && has_section((&page)[-1]) &&
            (&page)[-1].strips.back().closes_chapter)
            add_filler(page, {0, 0, body_.width, body_.height});
        if (!page.numbered) return;
        // Only the columns below a page's last spanning picture reach its foot.
        auto first = std::find_if(page.strips.rbegin(), page.strips.rend(), [](const PlacedStrip& placed) {
                         return placed.strip->spans;
                     }).base();
        if (first == page.strips.end()) fill_below(page, page.strips.back());
        while (first != page.strips.end()) {
            const auto end =
                std::find_if(first, page.strips.end(), [&](const PlacedStrip& placed) { return placed.x != first->x; });
            level_foot({first, end}, measures_);
            first = end;
            fill_below(page, end[-1]);
        }
    }

    void fill_below(Page& page, const PlacedStrip& last) {
        const double top = last.y + last.strip->height + body_.leading;
        const bool in_column = last.chapter->self.kind == Target::Kind::section && !last.strip->spans;
        if (last.closes_chapter)
            add_filler(page, {last.x, top, in_column ? measures_.column_width() : body_.width, body_.height - top});
    }

    void add_filler(Page& page, const Box& gap) {
        constexpr double fewest_lines = 3;
        constexpr double points_per_pixel = inch / press_dpi;
        const std::vector<std::size_t>& fillers = job_.book.design_assets.fillers;
        if (fillers.empty() || gap.height < fewest_lines * body_.leading) return;
        const std::size_t asset = fillers[fillers_used_++ % fillers.size()];
        const ImageInfo& info = *job_.book.assets[asset].image;
        const double sharp = info.format == ImageFormat::svg ? gap.width : info.width * points_per_pixel;
        const Room size = image_size({.width = {sharp}, .asset = asset}, job_.book,
                                     {0.6 * gap.width, std::min(gap.height - body_.leading / 2, body_.height / 5)});
        page.furniture.fixtures.push_back(
            {Fixture::Picture{.asset = asset, .place = settings_.place_of("fillers"), .ornament = true},
             gap.centred(size.width, size.height)});
    }

    Strip line(const std::string& words, const Column& column) {
        return set_paragraph(compositor_, only_text(words), column, {}).front();
    }

    void add_foot(Page& page) {
        const double em = body_.em();
        std::vector<std::string> foot;
        if (settings_.proof) foot.push_back(job_.wording.text("proof"));
        if (!settings_.draft.empty()) foot.push_back(settings_.draft);
        if (page.numbered && measures_.bottom >= (foot_room + 0.5) * em)
            foot.push_back(job_.wording.fill("page-number", {{"number", cat(page.number)}}));
        if (foot.empty()) return;
        const Strip words =
            line(join(foot, " · "), body_.scaled(0.75).aligned(Alignment::centre).in({.italic = true, .lining = true}));
        const double y =
            body_.height + std::min((foot_room - 0.25) * em, measures_.bottom - 0.25 * em) - words.baseline;
        if (!page.numbered) page.furniture.fixtures.push_back({Fixture::Ink{white}, {0, y, body_.width, words.height}});
        page.furniture.overlay(words, 0, y);
    }

    void add_head(Page& page, const std::string& range) {
        if (measures_.top < (head_room + 0.5) * body_.em()) return;
        const auto put = [&](const Strip& words) {
            page.furniture.overlay(words, 0, (0.8 - head_room) * body_.em() - words.baseline);
        };
        if (running_head_.size() == 1 && (has_section(page) || !page.strips.front().opens_chapter()))
            put(running_head_[0]);
        if (has_section(page)) put(line(range, outer_corner(page).in({.bold = true, .role = FontRole::number})));
    }

    [[nodiscard]] Column outer_corner(const Page& page) const {
        return body_.aligned((page.number % 2 == 0) != compositor_.right_to_left() ? Alignment::left
                                                                                   : Alignment::right);
    }

    void add_dice(Dice dice) {
        if (measures_.bottom < (foot_room + 0.5) * body_.em()) {
            job_.diagnostics.add(Problem::ignored, settings_.place_of("foot-dice"),
                                 "the bottom margin has no room for dice", "make it wider");
            return;
        }
        const auto is_story = [](const Page& page) { return page.numbered && has_section(page); };
        std::vector<Throw> throws =
            fair_throws(dice, static_cast<std::size_t>(std::ranges::count_if(pages_, is_story)));
        for (Page& page : pages_) {
            if (!is_story(page)) continue;
            const Strip drawn = draw_throw(compositor_, throws.back(), dice.sides, outer_corner(page));
            page.furniture.overlay(drawn, 0, body_.height + foot_room * body_.em() - drawn.height);
            throws.pop_back();
        }
    }

    const Job& job_;
    const Settings& settings_;
    Compositor& compositor_;
    PageMeasures measures_;
    Column body_;
    Strips running_head_;
    std::size_t fillers_used_ = 0;
    std::vector<Page> pages_;
};

} // namespace

std::vector<Page> make_pages(const Job& job, Compositor& compositor, const Layout& layout) {
    return PageMaker(job, compositor).run(layout);
}

} // namespace tabook
