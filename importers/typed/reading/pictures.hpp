// A manuscript's pictures, as files for the book's folder.
#pragma once

#include "importers/typed/reading/framing.hpp"
#include "importers/typed/reading/losses.hpp"

#include <functional>

namespace tabook {

/// The bytes of a file that a manuscript names; nothing if it is not there, or may not be read.
using FetchFile = std::function<std::optional<std::string>(const std::string& path)>;
/// From the disk, within the current folder or that of one of the `manuscripts`.
FetchFile files_beside(const std::vector<fs::path>& manuscripts);

/// A picture as a manuscript places it.
struct PlacedPicture {
    std::string path{}; // or a `data:` address
    std::string description{};
    Extent width{};    // before it is turned
    double height = 0; // likewise, in points
    Framing framing{};
    bool cropped_in_points = false; // of its natural size, and not in shares
};

class PictureFolder {
  public:
    PictureFolder(FetchFile fetch, std::string folder, Losses& losses)
        : fetch_(std::move(fetch)), folder_(std::move(folder)), losses_(losses) {}

    /// An Image; or a comment and a warning, if no book can show it.
    Node add(PlacedPicture placed);
    /// Whether `add` would find a sound picture there.
    bool can_show(const std::string& path) { return original(path).image.has_value(); }
    /// Each one's path from the book's folder, and its bytes.
    Pairs take() { return std::move(files_); }

  private:
    /// Without its `image` if it is none, and without its `name` if it is not there.
    const Asset& original(const std::string& path);
    /// Empty if it cannot be framed so.
    const std::string& file_for(const Asset& picture, const Framing& framing);

    FetchFile fetch_;
    std::string folder_;
    Losses& losses_;
    std::map<std::string, Asset> originals_;
    std::map<std::pair<const Asset*, std::string>, std::string> paths_; // by picture and framing
    double pixels_framed_ = 0;
    Pairs files_;
};

} // namespace tabook
