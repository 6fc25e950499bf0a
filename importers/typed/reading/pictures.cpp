#include "importers/typed/reading/pictures.hpp"

#include "filter/assets/resolver.hpp"
#include "filter/assets/svg.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/model/address.hpp"

#include <algorithm>
#include <cmath>

namespace tabook {
namespace {

Asset picture_in_address(const std::string& address) {
    Workspace trial;
    std::vector<Asset> assets;
    AssetResolver(assets, trial.sources, {}, nullptr, trial.diagnostics).image(address, {});
    return assets.empty() ? Asset{.name = "data"} : assets[0];
}

Asset picture_in_bytes(const std::string& name, std::string bytes) {
    Asset asset{.name = name, .bytes = std::move(bytes)};
    try {
        asset.image = read_bitmap_info(asset);
        if (!asset.image) asset.image = clean_svg(asset).info;
    } catch (const Refusal& refusal) {
        if (refusal.diagnostic.problem == Problem::too_large) throw;
    }
    return asset;
}

Framing in_shares(Framing framing, const Asset& picture) {
    const auto [width, height] = natural_size(picture);
    for (double* side : {&framing.left, &framing.right}) *side /= std::max(width, 1.0);
    for (double* side : {&framing.top, &framing.bottom}) *side /= std::max(height, 1.0);
    return framing;
}

} // namespace

FetchFile files_beside(const std::vector<fs::path>& manuscripts) {
    std::set<fs::path> folders{"."};
    for (const fs::path& file : manuscripts) folders.insert(file.parent_path() / ".");
    return [folders](const std::string& path) -> std::optional<std::string> {
        std::error_code unknown;
        if (!fs::is_regular_file(path, unknown) ||
            std::ranges::none_of(folders, [&](const fs::path& folder) { return lies_within(path, folder); }))
            return std::nullopt;
        return read_file(path, limits::asset_bytes);
    };
}

const Asset& PictureFolder::original(const std::string& path) {
    const auto [entry, fresh] = originals_.try_emplace(path);
    if (fresh && path.starts_with("data:"))
        entry->second = picture_in_address(path);
    else if (auto bytes = fresh ? fetch_(path) : std::nullopt)
        entry->second = picture_in_bytes(path, std::move(*bytes));
    return entry->second;
}

const std::string& PictureFolder::file_for(const Asset& picture, const Framing& framing) {
    constexpr double most_pixels = 20.0 * limits::image_pixels;
    const bool as_it_is = !framing.crops() && !framing.mirrored && !framing.upended && framing.quarters() == 0;
    std::string key = cat(framing.mirrored, framing.upended, framing.quarters());
    for (const double side : {framing.left, framing.top, framing.right, framing.bottom})
        append(key, ' ', decimal(side, 5));
    const auto [entry, fresh] = paths_.try_emplace({&picture, as_it_is ? "" : key});
    if (!fresh) return entry->second;
    const ImageInfo& info = picture.image.value();
    if (!as_it_is) pixels_framed_ += info.width * info.height;
    if (!as_it_is && pixels_framed_ > most_pixels)
        refuse_size({}, "the manuscript's cropped and turned pictures have more than 2,000 million pixels",
                    "make them smaller");
    std::string bytes = as_it_is ? picture.bytes : framed_picture(picture, framing);
    if (bytes.empty()) return entry->second;
    const ImageFormat format = as_it_is || info.format == ImageFormat::jpeg ? info.format : ImageFormat::png;
    entry->second = cat(folder_, '/', files_.size() + 1, '.', extension_for(format));
    files_.emplace_back(entry->second, std::move(bytes));
    return entry->second;
}

Node PictureFolder::add(PlacedPicture placed) {
    Nodes description = trim(placed.description).empty() ? Nodes{} : only_text(single_spaced(placed.description));
    if (among(scheme_of(placed.path), "http https")) return {Image{.url = placed.path}, std::move(description)};
    const Asset& picture = original(placed.path);
    const std::string called = "a picture, " + quote(placed.path);
    if (!picture.image)
        return losses_.leave_out(called + (picture.name.empty()
                                               ? ", that cannot be found"
                                               : ", that is damaged or in a format that no edition can show"),
                                 placed.description);
    if (placed.cropped_in_points) placed.framing = in_shares(placed.framing, picture);
    const Framing& framing = placed.framing;
    std::string path = file_for(picture, framing);
    // What was cropped away is not to be published.
    if (path.empty() && framing.crops())
        return losses_.leave_out(cat(called, ", that tabook cannot crop; it is saved whole as ", file_for(picture, {})),
                                 placed.description);
    if (path.empty() || std::abs(std::remainder(framing.degrees, 90)) > 1)
        losses_.doubt(called + ", that is turned or mirrored in a way that tabook cannot follow",
                      "turn it in a program for pictures");
    if (path.empty())
        path = file_for(picture, {});
    else if (framing.quarters() % 2 == 1)
        placed.width = {placed.height};
    placed.width.value = std::max(placed.width.value, 0.0);
    return {Image{.url = path, .width = placed.width}, std::move(description)};
}

} // namespace tabook
