#include "shuffler/paginate.hpp"

namespace tabook {
namespace {

void turn_page(Spot& at) {
    if (at.y > 0 || at.column > 0) at = {at.page + 1};
}

} // namespace

void Galley::add(const Slab& slab) {
    height = slab.new_page || (height == 0 && !slabs.empty()) ? 0 : height + slab.gap + slab.height;
    slabs.push_back(slab);
}

Pages place(const Galley& galley, const Frame& frame, Spot& at, std::vector<Spot>* tops) {
    if (galley.start != Galley::Start::flow) turn_page(at);
    if (galley.start == Galley::Start::right_page && at.page % 2 == 0) ++at.page;
    // Most galleys fit where they begin, and the search asks this millions of times.
    if (tops == nullptr && at.y > 0 && galley.height > 0 && at.y + galley.height <= frame.height) {
        at.y += galley.height;
        return {at.page, at.page};
    }
    Pages pages{at.page, at.page};
    for (const Slab& slab : galley.slabs) {
        if (slab.new_page) turn_page(at);
        if (at.y > 0 && at.y + slab.gap + slab.height > frame.height)
            at = galley.wide || at.column + 1 == frame.columns ? Spot{at.page + 1} : Spot{at.page, at.column + 1};
        at.y += at.y > 0 ? slab.gap : slab.repeat;
        if (tops != nullptr) tops->push_back(at);
        if (&slab == galley.slabs.data()) pages.first = at.page;
        pages.last = at.page;
        at.y += slab.height;
    }
    return pages;
}

} // namespace tabook
