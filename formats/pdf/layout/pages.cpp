#include "formats/pdf/layout/pages.hpp"

#include "filter/base/text.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Opens a column's gaps a little, if that makes its last line meet the foot of the page.
void level_foot(std::span<PlacedStrip> column, const PageMeasures& page) {
    const double spare = page.text_height() - column.back().y - column.back().strip->height;
    double gaps = 0;
    for (const PlacedStrip& placed : column.subspan(1)) gaps += placed.strip->gap;
    if (spare <= 0 || spare > 0.7 * gaps || spare > 3 * page.leading) return;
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

bool has_section(const Page& page) {
    return std::ranges::any_of(
        page.strips, [](const PlacedStrip& placed) { return placed.chapter->self.kind == Target::Kind::section; });
}

} // namespace

PageMaker::PageMaker(const Job& job, Compositor& compositor)
    : job_(job), compositor_(compositor), measures_(measure_page(job.book.settings)),
      body_(body_column(measures_, true)) {
    const Settings& settings = job.book.settings;
    const Nodes words = only(text_node(settings.title));
    Column title = body_.scaled(0.85).aligned(Alignment::centre);
    title.look.font.small_caps = true;
    const auto digits = static_cast<double>(cat(std::ranges::max(job.numbers)).size());
    title.x = std::min((1.1 * digits + 1.3) * body_.em(), body_.width / 3); // room for the range of sections
    title.width -= 2 * title.x;
    // A long title is set smaller, and one that is still too long for a line is left out.
    const double length = measure_paragraph(compositor, words, title, settings.place_of("title")).most;
    title = title.scaled(std::clamp(title.width / (length + 1), 0.75, 1.0));
    running_title_ = set_paragraph(compositor, words, title, settings.place_of("title"));
}

Page& PageMaker::page(int number) {
    while (count_ < number) pages_.push_back({++count_});
    return pages_.back();
}

void PageMaker::add(const SetChapter& chapter, const Galley& galley, const Frame& frame) {
    std::vector<Spot> tops;
    place(galley, frame, at_, &tops);
    for (std::size_t s = 0; s < tops.size(); ++s) {
        const std::size_t end = s + 1 < tops.size() ? chapter.slab_starts[s + 1] : chapter.strips.size();
        const Strip& first = chapter.strips[chapter.slab_starts[s]];
        if (first.height == 0 && first.fixtures.empty() && end == chapter.slab_starts[s] + 1)
            continue; // a bare page break
        Page& on = page(tops[s].page);
        on.numbered = chapter.self.kind != Target::Kind::outside;
        const int column =
            compositor_.right_to_left() && !galley.wide ? measures_.columns - 1 - tops[s].column : tops[s].column;
        const double x = column * (measures_.column_width() + measures_.gutter);
        double y = tops[s].y / units_per_point;
        if (first.header && tops[s].y == galley.slabs[s].repeat)
            on.strips.push_back({first.header.get(), x, 0, &chapter});
        for (const Strip& strip : std::span(&first, end - chapter.slab_starts[s])) {
            if (&strip != &first) y += strip.gap;
            on.strips.push_back({&strip, x, y, &chapter});
            y += strip.height;
        }
    }
}

std::vector<Page> PageMaker::take(bool all) {
    if (all && job_.book.settings.press) page(press_page_count(count_));
    const auto open = std::ranges::find_if(
        pages_, [&](const Page& each) { return !all && spread_of(each.number) == spread_of(count_); });
    std::vector<Page> whole(std::make_move_iterator(pages_.begin()), std::make_move_iterator(open));
    pages_.erase(pages_.begin(), open);
    for (Page& each : whole) {
        // Pages come whole spreads at a time, but page 1 and the last may lack their partners.
        const Page* left = &each - (each.number % 2 == 1 && each.number > 1 ? 1 : 0);
        const Page* right = &each + (each.number % 2 == 0 && &each != &whole.back() ? 1 : 0);
        furnish(each, range_of({left, right + 1}));
        for (auto first = each.strips.begin(); first != each.strips.end() && each.numbered;) {
            const auto end =
                std::find_if(first, each.strips.end(), [&](const PlacedStrip& placed) { return placed.x != first->x; });
            level_foot({std::exchange(first, end), end}, measures_);
        }
    }
    return whole;
}

void PageMaker::furnish(Page& page, const std::string& range) {
    const double em = body_.em();
    const auto put = [&](const Strip& line, double baseline) {
        page.furniture.overlay(line, 0, baseline - line.baseline);
    };
    const auto line = [&](const std::string& words, const Column& column) {
        return set_paragraph(compositor_, only(text_node(words)), column, {}).front();
    };
    Column folio = body_.scaled(0.75).aligned(Alignment::centre);
    folio.look.font.italic = true;
    std::vector<std::string> foot;
    if (job_.book.settings.proof) foot.push_back(job_.wording.text("proof"));
    if (page.numbered && measures_.bottom >= (foot_room + 0.5) * em)
        foot.push_back(job_.wording.fill("page-number", {{"number", cat(page.number)}}));
    if (!foot.empty())
        put(line(join(foot, " · "), folio),
            body_.height + std::min((foot_room - 0.25) * em, measures_.bottom - 0.25 * em));

    if (!page.numbered || measures_.top < (head_room + 0.5) * em) return;
    const double baseline = (0.8 - head_room) * em;
    if (running_title_.size() == 1 && (has_section(page) || !page.strips.front().opens_chapter()))
        put(running_title_[0], baseline);
    Column corner =
        body_.aligned((page.number % 2 == 0) != compositor_.right_to_left() ? Alignment::left : Alignment::right);
    corner.look.font.bold = true;
    if (has_section(page)) put(line(range, corner), baseline);
}

} // namespace tabook
