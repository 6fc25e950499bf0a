// The files that a book brings along. A book can reach its own folders, the current one and those that whoever
// builds it allows, and nothing else.
#pragma once

#include "filter/assets/image_info.hpp"
#include "filter/base/diagnostic.hpp"
#include "filter/model/book.hpp"

#include <map>
#include <set>

namespace tabook {

bool names_image(std::string_view path);

class AssetResolver {
  public:
    AssetResolver(std::vector<Asset>& assets, const Sources& sources, const std::vector<fs::path>& resource_paths,
                  std::set<fs::path>* sought, Diagnostics& diagnostics);

    /// The index of an image. Nothing, and an error, if it is missing or unfit.
    std::optional<std::size_t> image(const std::string& url, Place place);
    /// The index of a linked image, sound, film or PDF. Nothing, and a warning, for any other file.
    std::optional<std::size_t> attachment(const std::string& path, Place place);
    /// The index of a font or an image that a style sheet names. Nothing, and a warning, for any other file.
    std::optional<std::size_t> style_file(const std::string& path, Place place);
    /// The index of a font, and of a collection's bold and italic too. Nothing, and an error, if it is missing or may
    /// not go into an edition.
    FontFiles font(const std::string& path, Place place);
    /// The indices of the images in a folder, by their names. An error if there is none.
    std::vector<std::size_t> images_in(const std::string& folder, Place place);
    /// The index of the source that `path` names, if it is one of the book's.
    std::optional<std::uint32_t> source(const std::string& path, Place place);
    /// A file or folder that the book may read. Nothing, and `problem`, if there is none.
    std::optional<fs::path> locate(const std::string& path, Place place, Problem problem, std::string_view what);
    /// Notes that any file in or below a folder would matter.
    void seek_below(const fs::path& folder);
    [[nodiscard]] bool has_found(const fs::path& file) const;

  private:
    [[nodiscard]] fs::path folder_of(Place place) const;
    std::optional<std::size_t> add(const fs::path& path, Place place, bool image, Diagnostics& diagnostics);
    FontFiles add_collected(std::size_t collection);
    std::optional<std::size_t> add_image(Asset asset, Diagnostics& diagnostics);

    std::vector<Asset>& assets_;
    const Sources& sources_;
    std::set<fs::path>* sought_;
    Diagnostics& diagnostics_;
    std::vector<fs::path> searched_; // after the source's own folder
    std::vector<fs::path> allowed_;
    std::map<fs::path, std::optional<std::size_t>> known_;
    std::map<std::size_t, FontFiles> collections_; // by asset
    std::map<std::string, std::uint32_t> source_files_;
    std::set<fs::path> found_;
    std::size_t hints_left_ = 200; // each lists a folder
};

} // namespace tabook
