// Any swap can shift every later page break, so no move is local. But nothing shifts an earlier one: the sweep
// settles the book from the front, and what lies behind its window is exact and final.
#include "shuffler/arrangement.hpp"

#include <algorithm>
#include <utility>

namespace tabook {
namespace {

constexpr Cost page_length = 64; // what a link costs for each page that it spans
constexpr Cost spoiler_cost = 4000 * page_length;
constexpr Cost moved_cost = 300 * page_length; // a section that leaves its home
// Related sections that are less than a spread apart are spared only by where the page happens to turn,
// and the author's next edit may undo that.
constexpr Cost fragile_cost = 12 * page_length;
constexpr Cost empty_spread_cost = 200 * page_length; // that a plate or a spanning picture leaves
constexpr std::size_t moves_a_window = 4'000;
constexpr std::size_t most_windows = 600; // beyond this, each gets fewer moves

class Sweep {
  public:
    Sweep(const Search& search, Arrangement& arrangement, Annealer& annealer, const std::vector<std::size_t>* homes)
        : search_(search), arrangement_(arrangement), order_(arrangement.order), annealer_(annealer), homes_(homes),
          count_(order_.size()), placed_(search.books.size(), std::vector<Placed>(count_)), page_(count_),
          memo_(std::size_t{1} << 18U) {}

    void run() {
        set(0, count_);
        std::size_t spreads = SIZE_MAX; // of the shortest language
        for (const std::vector<Placed>& placed : placed_)
            spreads = std::min(spreads, static_cast<std::size_t>(spread_of(placed.back().pages.last) -
                                                                 spread_of(placed.front().pages.first)) +
                                            1);
        const std::size_t step = std::max<std::size_t>(count_ / spreads + 1, 4);
        const std::size_t moves = std::max<std::size_t>(
            moves_a_window * most_windows / std::max(count_ / step, most_windows) * 7 / std::max<std::size_t>(step, 7),
            50);
        // A book that cannot be rid of spoilers must not take long to say so.
        std::size_t retries = 40 + count_ / step / 8;
        for (std::size_t first = 0; first < count_; first += step) {
            search_.progress(0.5 + 0.5 * static_cast<double>(first) / static_cast<double>(count_));
            const std::size_t settled = std::min(first + step, count_);
            set(first, settled);
            if (homes_ == nullptr) anneal(first, 3 * step, step, moves);
            for (std::size_t width = 4; width <= 32 && retries > 0 && has_spoiler(first, settled); width *= 2) {
                retries -= homes_ == nullptr || width > 4 ? 1 : 0;
                const std::size_t back = std::min(first, width * step / 2);
                anneal(first - back, width * step, step, moves * (homes_ == nullptr ? 2 : 1));
            }
        }
    }

  private:
    struct Placed {
        Cursor end{};
        Pages pages{};
        Cost top = 0; // along the whole book
        Cost bottom = 0;
        Cost cost = 0; // of this and all earlier ranks
        int spoilers = 0;
    };

    /// An entry of the memo holds a pair, and in its lowest bit the answer. Pairs that share one push each other out.
    bool related(std::size_t a, std::size_t b) {
        const std::uint64_t pair = (std::uint64_t{a} * count_ + b + 1) * 2;
        std::uint64_t& entry = memo_[(a * 1021 + b) % memo_.size()];
        if ((entry & ~std::uint64_t{1}) != pair) entry = pair | (search_.relations.between(a, b) ? 1U : 0U);
        return (entry & 1U) != 0;
    }

    /// Leafing and homes count once, in the first language.
    void set(std::size_t first, std::size_t end) {
        for (std::size_t i = 0; i < placed_.size(); ++i)
            set(search_.books[i], placed_[i], i == 0 ? homes_ : nullptr, first, end);
        for (std::size_t rank = first; rank < end; ++rank) page_[order_[rank]] = placed_[0][rank].pages.first;
    }

    /// Paginates the ranks from `first` to `end`, and prices what each shares a spread with.
    void set(const MeasuredBook& book, std::vector<Placed>& placed, const std::vector<std::size_t>* homes,
             std::size_t first, std::size_t end) {
        const Cost spread = Cost{2} * book.frame.columns * book.frame.height;
        for (std::size_t rank = first; rank < end; ++rank) {
            Placed& here = placed[rank] = rank == 0 ? start_ : placed[rank - 1];
            const std::size_t section = order_[rank];
            for (const Galley& galley : book.between[rank]) place(galley, book.frame, here.end);
            here.top = along(here.end, book.frame);
            here.pages = place(book.sections[section], book.frame, here.end);
            const Cost gap = std::max<Cost>(0, along({here.pages.first}, book.frame) - here.top);
            if (book.sections[section].plate) here.cost += empty_spread_cost * gap / spread;
            if (const Cost lost = std::exchange(here.end.lost, 0); lost > 0)
                here.cost += empty_spread_cost * lost / spread;
            here.top += gap;
            here.bottom = along(here.end, book.frame);
            for (std::size_t earlier = rank; earlier-- > 0 && here.top - placed[earlier].bottom < spread;) {
                if (!related(section, order_[earlier])) continue;
                const bool spoils = spread_of(placed[earlier].pages.last) == spread_of(here.pages.first);
                here.spoilers += spoils ? 1 : 0;
                here.cost += (spoils ? spoiler_cost : 0) + fragile_cost -
                             fragile_cost * (here.top - placed[earlier].bottom) / spread;
            }
            if (homes != nullptr && (*homes)[section] < count_ && (*homes)[section] != rank) here.cost += moved_cost;
        }
    }

    [[nodiscard]] bool has_spoiler(std::size_t first, std::size_t end) const {
        return std::ranges::any_of(placed_, [&](const std::vector<Placed>& placed) {
            return placed[end - 1].spoilers > (first == 0 ? 0 : placed[first - 1].spoilers);
        });
    }

    /// What the pages of all languages cost up to `end`.
    [[nodiscard]] Cost pages_cost(std::size_t end) const {
        Cost sum = 0;
        for (const std::vector<Placed>& placed : placed_) sum += placed[end - 1].cost;
        return sum;
    }

    /// The cost of the book up to `end`, but for a part that no move between `first` and `end` changes.
    [[nodiscard]] Cost cost(std::size_t first, std::size_t end) const {
        constexpr std::size_t most_links = 64; // a hub's leafing is beyond help
        Cost twice = 0;
        for (std::size_t rank = first; rank < end; ++rank) {
            const std::vector<std::size_t>& joined = search_.relations.joined(order_[rank]);
            for (std::size_t i = 0; i < std::min(joined.size(), most_links); ++i)
                twice +=
                    leafing_cost(std::abs(page_[order_[rank]] - page_[joined[i]]) * page_length, 24 * page_length) *
                    (inside_[joined[i]] != 0 ? 1 : 2);
        }
        return pages_cost(end) + twice / 2;
    }

    /// Swaps among `width` ranks from `first`, judged up to `margin` ranks beyond them.
    void anneal(std::size_t first, std::size_t width, std::size_t margin, std::size_t moves) {
        width = std::min(width, count_ - first);
        const std::size_t end = std::min(first + width + margin, count_);
        const auto window = order_.begin() + static_cast<std::ptrdiff_t>(first);
        for (std::size_t rank = first; rank < end; ++rank) inside_[order_[rank]] = 1;
        set(first, end);
        Cost now = cost(first, end);
        Cost least = now;
        std::vector<std::size_t> best(window, window + static_cast<std::ptrdiff_t>(width));
        const Cost hottest = homes_ != nullptr ? moved_cost / 6 : 3 * page_length;
        std::size_t stale = end; // the first rank whose place is that of a move that was taken back
        for (std::size_t move = 0; move < moves; ++move) {
            const auto [a, b] = std::minmax({first + annealer_.below(width), first + annealer_.below(width)});
            if (!arrangement_.may_swap(a, b)) continue;
            std::swap(order_[a], order_[b]);
            set(std::min(a, stale), end);
            const Cost limit =
                now + annealer_.allowance(hottest * static_cast<Cost>(moves - move) / static_cast<Cost>(moves));
            const Cost tried = pages_cost(end) > limit ? limit + 1 : cost(first, end);
            stale = tried > limit ? a : end;
            if (tried > limit) {
                std::swap(order_[a], order_[b]);
                continue;
            }
            now = tried;
            if (now < least) {
                least = now;
                std::copy_n(window, width, best.begin());
            }
        }
        std::ranges::copy(best, window);
        set(first, end);
        for (std::size_t rank = first; rank < end; ++rank) inside_[order_[rank]] = 0;
    }

    const Search& search_;
    Arrangement& arrangement_;
    std::vector<std::size_t>& order_;
    Annealer& annealer_;
    const std::vector<std::size_t>* homes_;
    std::size_t count_;
    Placed start_;
    std::vector<std::vector<Placed>> placed_;              // by language and rank
    std::vector<int> page_;                                // by section
    std::vector<char> inside_ = std::vector<char>(count_); // by section: whether the window in hand judges it
    std::vector<std::uint64_t> memo_;
};

} // namespace

void sweep_pages(const Search& search, Arrangement& arrangement, Annealer& annealer,
                 const std::vector<std::size_t>* homes) {
    Sweep(search, arrangement, annealer, homes).run();
}

} // namespace tabook
