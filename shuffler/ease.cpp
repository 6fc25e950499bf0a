#include "shuffler/ease.hpp"

#include <span>

namespace tabook {
namespace {

constexpr int gap_share = 4;   // a gap of one in so many of a page is left as it is
constexpr int cuts_tried = 40; // each shortens the pages by one in so many

class Easer {
  public:
    Easer(std::vector<Turn>& book, const Relations& relations)
        : book_(book), relations_(relations), before_(book.size() + 1), pages_(book.size()) {}

    void run() {
        std::size_t free = 0; // the first galley that may be set anew
        for (std::size_t i = 0; i < book_.size(); ++i) {
            const Galley& galley = *book_[i].galley;
            set(i, i + 1);
            if (!book_[i].section || galley.start != Galley::Start::flow) {
                free = i + 1;
            } else if (galley.plate && free < i && gap_before(i) > book_[i].frame.height / gap_share) {
                ease(free, i);
                free = i;
            }
        }
    }

  private:
    /// From which galley on the pages run short, and by how much.
    struct Cut {
        std::size_t first;
        int height;
    };

    void set(std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            before_[i + 1] = before_[i];
            pages_[i] = place(*book_[i].galley, book_[i].frame, before_[i + 1]);
        }
    }

    void set_with(Cut cut, std::size_t waiting) {
        for (std::size_t i = cut.first; i < waiting; ++i)
            book_[i].frame.height = book_[waiting].frame.height - cut.height;
        set(cut.first, waiting + 1);
    }

    /// In lengths of a page. An earlier plate is no gap.
    [[nodiscard]] std::int64_t gap_before(std::size_t i) const {
        const Spot& end = before_[i];
        const Frame& frame = book_[i].frame;
        const int next = pages_[i].first - (end.plate > end.page ? 1 : 0);
        return (along({next}, frame) - along(end, frame)) / frame.columns;
    }

    /// Of the sections from `first` to `last`, with any earlier one.
    [[nodiscard]] int spoilers(std::size_t first, std::size_t last) const {
        int count = 0;
        for (std::size_t i = first; i <= last; ++i)
            for (std::size_t other = i; other-- > 0 && spread_of(pages_[other].last) == spread_of(pages_[i].first);)
                if (const auto a = book_[other].section, b = book_[i].section; a && b && relations_.between(*a, *b))
                    ++count;
        return count;
    }

    [[nodiscard]] bool same_plates(std::size_t first, std::size_t last, const std::vector<int>& plates) const {
        return std::ranges::equal(std::span(before_).subspan(first + 1, last + 1 - first), plates, {}, &Spot::plate);
    }

    /// Finds the cut that leaves the emptiest page fullest. Of equals, it takes the one that touches the fewest pages.
    void ease(std::size_t free, std::size_t waiting) {
        const int height = book_[waiting].frame.height;
        const int page = pages_[waiting].first;
        Cut best{waiting, 0};
        std::int64_t least = gap_before(waiting);
        for (const int reach : {2, 3, 4, 6, 8}) {
            std::size_t first = waiting - 1;
            while (first > free && pages_[first - 1].last >= page - reach) --first;
            const int allowed = spoilers(first, waiting);
            std::vector<int> plates;
            for (std::size_t i = first; i <= waiting; ++i) plates.push_back(before_[i + 1].plate);
            for (int step = 1; height * step / cuts_tried < std::min<std::int64_t>(least, height * 2 / 3); ++step) {
                const Cut cut{first, height * step / cuts_tried};
                set_with(cut, waiting);
                const std::int64_t worst = std::max<std::int64_t>(cut.height, gap_before(waiting));
                if (worst >= least || pages_[waiting].first != page || before_[waiting].page == page ||
                    !same_plates(first, waiting, plates) || spoilers(first, waiting) > allowed)
                    continue;
                least = worst;
                best = cut;
            }
            set_with({first, 0}, waiting);
            if (least <= height / gap_share / 2) break;
        }
        set_with(best, waiting);
    }

    std::vector<Turn>& book_;
    const Relations& relations_;
    std::vector<Cursor> before_; // each galley, and after the last
    std::vector<Pages> pages_;
};

} // namespace

void ease_gaps(std::vector<Turn>& book, const Relations& relations) {
    if (std::ranges::any_of(book, [](const Turn& turn) { return turn.galley->plate; })) Easer(book, relations).run();
}

} // namespace tabook
