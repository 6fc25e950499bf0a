#include "shuffler/paginate.hpp"

#include <limits>

namespace tabook {
namespace {

void begin_page(Cursor& at, int page, int plate) {
    static_cast<Spot&>(at) = {.page = page, .plate = plate};
    at.band.clear();
}

void next_page(Cursor& at) { begin_page(at, at.page + (at.plate == at.page + 1 ? 2 : 1), at.plate); }

void turn_page(Cursor& at) {
    if (at.y > 0 || at.column > 0) next_page(at);
}

/// How many slabs the first of two columns takes, for both to end as high as they can.
std::size_t level_split(const std::vector<const Slab*>& band) {
    int left = band[0]->repeat - band[0]->gap;
    int right = 0;
    for (const Slab* slab : band) right += slab->gap + slab->height;
    std::size_t best = 1;
    int least = std::numeric_limits<int>::max();
    for (std::size_t count = 1; count <= band.size(); ++count) {
        const int moved = band[count - 1]->gap + band[count - 1]->height;
        left += moved;
        right -= moved;
        const int longer = std::max(left, count < band.size() ? right + band[count]->repeat - band[count]->gap : 0);
        if (longer > least) continue;
        least = longer;
        best = count;
    }
    return best;
}

/// Shares what stands in the columns evenly between them, and moves `at` below both.
void level_columns(Cursor& at, std::vector<Spot>* tops) {
    if (at.band.empty()) return;
    const std::size_t split = level_split(at.band);
    int foot = at.top;
    for (std::size_t i = 0; i < at.band.size(); ++i) {
        at.column = i < split ? 0 : 1;
        at.y = i == 0 || i == split ? at.top + at.band[i]->repeat : at.y + at.band[i]->gap;
        if (tops != nullptr) tops->at(tops->size() - at.band.size() + i) = at;
        at.y += at.band[i]->height;
        foot = std::max(foot, at.y);
    }
    at.column = 0;
    at.y = at.top = foot;
    at.band.clear();
}

void next_column(const Frame& frame, Cursor& at) {
    if (at.column + 1 == frame.columns) return next_page(at);
    ++at.column;
    at.y = at.top;
}

/// Whether only a galley's heading and first lines would stand in this column, with a gap below them.
bool leaves_stub(const Galley& galley, const Frame& frame, const Spot& at) {
    constexpr int longest_stub = 8; // lines
    constexpr int bearable_gap = 3;
    int stub = 0;
    for (const Slab& slab : galley.slabs) {
        if (slab.new_page || slab.spans || stub > longest_stub * frame.line) break;
        const int gap = frame.height - at.y - stub;
        if (slab.gap + slab.height > gap)
            return stub > 0 && gap > bearable_gap * frame.line && stub + slab.gap + slab.height <= frame.height;
        stub += slab.gap + slab.height;
    }
    return false;
}

/// Moves `at` to where a slab begins.
void find_room(const Slab& slab, bool one_column, const Frame& frame, Cursor& at) {
    const auto start = [&] { return at.y + (at.y > (slab.spans ? 0 : at.top) ? slab.gap : slab.repeat); };
    while (at.y > 0 && start() + slab.height > frame.height) {
        if (slab.spans) at.lost += std::int64_t{frame.columns} * std::max(0, frame.height - at.y);
        if (one_column || slab.spans)
            next_page(at);
        else
            next_column(frame, at);
    }
    at.y = start();
}

Pages place_lines(const Galley& galley, const Frame& frame, Cursor& at, std::vector<Spot>* tops) {
    if (!galley.wide && at.y > 0 && leaves_stub(galley, frame, at)) next_column(frame, at);
    Pages pages{at.page, at.page};
    for (const Slab& slab : galley.slabs) {
        if (slab.new_page) turn_page(at);
        if (slab.spans) level_columns(at, tops);
        find_room(slab, galley.wide, frame, at);
        if (tops != nullptr) tops->push_back(at);
        if (&slab == galley.slabs.data()) pages.first = at.page;
        pages.last = at.page;
        at.y += slab.height;
        if (slab.spans)
            at.top = at.y;
        else if (frame.spanned)
            at.band.push_back(&slab);
    }
    return pages;
}

/// A plate takes the page after its galley's first. That faces the galley's start on a left-hand page, and its rest if
/// it runs over from a right-hand one. Where it would face neither, or might face another plate, the galley waits for
/// the next left-hand page. Only a page that was left empty can take a plate before its galley.
void make_room_for_plate(const Galley& galley, const Frame& frame, Cursor& at) {
    if (at.faces_blank && at.y == 0 && at.plate != at.page - 1) {
        at.plate = at.page - 1;
        return;
    }
    Cursor end = at;
    const Pages pages = place_lines(galley, frame, end, nullptr);
    const bool left = pages.first % 2 == 0;
    if (left ? at.plate == pages.first + 1 : pages.last == pages.first || galley.more_plates) {
        const int page = pages.first + (left ? 2 : 1);
        begin_page(at, page, page + 1);
        return;
    }
    if (pages.first != at.page) begin_page(at, pages.first, 0);
    at.plate = pages.first + 1;
}

} // namespace

Pages place(const Galley& galley, const Frame& frame, Cursor& at, std::vector<Spot>* tops) {
    if (galley.start != Galley::Start::flow) turn_page(at);
    while (galley.start == Galley::Start::right_page && at.page % 2 == 0) {
        next_page(at);
        at.faces_blank = true;
    }
    if (galley.plate) make_room_for_plate(galley, frame, at);
    return place_lines(galley, frame, at, tops);
}

} // namespace tabook
