#include "shuffler/paginate.hpp"

namespace tabook {
namespace {

void next_page(Spot& at) { at = {at.page + (at.plate == at.page + 1 ? 2 : 1), 0, 0, at.plate}; }

void turn_page(Spot& at) {
    if (at.y > 0 || at.column > 0) next_page(at);
}

Pages place_lines(const Galley& galley, const Frame& frame, Spot& at, std::vector<Spot>* tops) {
    Pages pages{at.page, at.page};
    for (const Slab& slab : galley.slabs) {
        if (slab.new_page) turn_page(at);
        if (at.y > 0 && at.y + slab.gap + slab.height > frame.height) {
            if (galley.wide || at.column + 1 == frame.columns)
                next_page(at);
            else
                at = {at.page, at.column + 1, 0, at.plate};
        }
        at.y += at.y > 0 ? slab.gap : slab.repeat;
        if (tops != nullptr) tops->push_back(at);
        if (&slab == galley.slabs.data()) pages.first = at.page;
        pages.last = at.page;
        at.y += slab.height;
    }
    return pages;
}

/// A plate takes the page after its galley's first. That faces the galley's start on a left-hand page, and its rest if
/// it runs over from a right-hand one. Where it would face neither, or might face another plate, the galley waits for
/// the next left-hand page. Only a page that was left empty can take a plate before its galley.
void make_room_for_plate(const Galley& galley, const Frame& frame, Spot& at) {
    if (at.faces_blank && at.y == 0 && at.plate != at.page - 1) {
        at.plate = at.page - 1;
        return;
    }
    Spot end = at;
    const Pages pages = place_lines(galley, frame, end, nullptr);
    const bool left = pages.first % 2 == 0;
    if (left ? at.plate == pages.first + 1 : pages.last == pages.first || galley.more_plates) {
        const int page = pages.first + (left ? 2 : 1);
        at = {page, 0, 0, page + 1};
        return;
    }
    if (pages.first != at.page) at = {pages.first};
    at.plate = pages.first + 1;
}

} // namespace

Pages place(const Galley& galley, const Frame& frame, Spot& at, std::vector<Spot>* tops) {
    if (galley.start != Galley::Start::flow) turn_page(at);
    while (galley.start == Galley::Start::right_page && at.page % 2 == 0) {
        next_page(at);
        at.faces_blank = true;
    }
    if (galley.plate) make_room_for_plate(galley, frame, at);
    return place_lines(galley, frame, at, tops);
}

} // namespace tabook
