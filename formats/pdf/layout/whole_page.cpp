#include "formats/pdf/layout/whole_page.hpp"

#include "filter/base/text.hpp"
#include "formats/page/printers.hpp"
#include "formats/pdf/text/pieces.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {

Fixture within(Fixture picture, const Box& box, const Book& book) {
    const Room size = image_size({.width = {100, true}, .asset = std::get<Fixture::Picture>(picture.kind).asset}, book,
                                 {box.width, box.height});
    picture.box = box.centred(size.width, size.height);
    return picture;
}

Fixture filling(Fixture picture, const Box& page, const Box& margins, const Job& job) {
    constexpr double most_cut = 0.12;
    auto& own = std::get<Fixture::Picture>(picture.kind);
    own.plate = true;
    const Asset& asset = job.book.assets[own.asset];
    const double wider = asset.image->width / asset.image->height / (page.width / page.height);
    if (std::min(wider, 1 / wider) >= 1 - most_cut) {
        own.fills = true;
        picture.box = page;
        return picture;
    }
    // With bleed all round, so that it serves for every printer.
    const PageMeasures trim = measure_page(job.book.settings);
    const auto pixels = [](double trimmed, double whole) {
        return decimal(std::ceil(std::max(trimmed + 2 * press_bleed, whole) * press_dpi / inch - 0.01), 0);
    };
    job.diagnostics.add(
        Problem::wrong_shape, own.place,
        cat(quote(asset.name), " is too ", wider > 1 ? "wide" : "narrow", " for its height to fill the page"),
        cat("give it the page's shape, such as ", pixels(trim.width, page.width), " by ",
            pixels(trim.height, page.height), " pixels"));
    return within(std::move(picture), margins, job.book);
}

} // namespace tabook
