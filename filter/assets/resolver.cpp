#include "filter/assets/resolver.hpp"

#include "filter/assets/font_file.hpp"
#include "filter/assets/svg.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view image_extensions = "png jpg jpeg gif webp svg";
constexpr std::string_view media_extensions = "mp3 m4a aac ogg oga opus wav flac mp4 m4v webm ogv mov pdf";

fs::path real(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, ignored), ignored);
}

bool is_within(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) || fs::is_directory(path, ignored);
}

std::string extension_of(const fs::path& path) {
    const std::string extension = ascii_lower(path.extension().string());
    return extension.empty() ? "" : extension.substr(1);
}

/// The path that `wanted` comes nearest to under `folder`, a step at a time.
std::optional<fs::path> nearest_path(const fs::path& folder, const fs::path& wanted) {
    fs::path found;
    for (const fs::path& step : wanted) {
        std::vector<std::string> names{"..", "."};
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder / found, ignored))
            names.push_back(entry.path().filename().string());
        std::ranges::sort(names);
        const auto name = Suggester(std::move(names)).nearest(step.string());
        if (!name) return std::nullopt;
        found /= *name;
    }
    return found;
}

std::string data_of(std::string_view url) {
    const std::size_t comma = std::min(url.find(','), url.size() - 1);
    std::string text = percent_decode(url.substr(comma + 1));
    if (!url.substr(0, comma).ends_with(";base64")) return text;
    std::erase_if(text, [](char c) { return is_space(c) || c == '='; });
    const std::size_t size = text.size() * 3 / 4;
    text.resize((text.size() + 3) / 4 * 4, '='); // the padding is often left out
    std::string bytes(text.size() / 4 * 3, '\0');
    const bool sound = EVP_DecodeBlock(bytes_out(bytes), bytes_in(text), static_cast<int>(text.size())) >= 0;
    bytes.resize(sound ? size : 0);
    return bytes;
}

std::string font_extension(std::string_view bytes) { return bytes.starts_with("OTTO") ? "otf" : "ttf"; }

} // namespace

bool names_image(std::string_view path) { return among(extension_of(path), image_extensions); }

AssetResolver::AssetResolver(std::vector<Asset>& assets, const Sources& sources,
                             const std::vector<fs::path>& resource_paths, std::set<fs::path>* sought,
                             Diagnostics& diagnostics)
    : assets_(assets), sources_(sources), sought_(sought), diagnostics_(diagnostics), searched_{real(".")} {
    for (const fs::path& folder : resource_paths) searched_.push_back(real(folder));
    allowed_ = searched_;
    for (const Source& source : sources)
        if (allowed_.back() != real(source.path().parent_path())) allowed_.push_back(real(source.path().parent_path()));
}

fs::path AssetResolver::folder_of(Place place) const {
    return place.known() ? real(sources_[place.file].path().parent_path()) : searched_[0];
}

std::optional<fs::path> AssetResolver::locate(const std::string& path, Place place, Problem problem,
                                              std::string_view what) {
    std::vector<fs::path> folders{folder_of(place)};
    folders.insert(folders.end(), searched_.begin(), searched_.end());
    if (!sources_.empty()) folders.push_back(folder_of(Place{0}));
    const auto is_allowed = [&](const fs::path& file) {
        return std::ranges::any_of(allowed_, [&](const fs::path& folder) { return is_within(file, folder); });
    };
    bool outside = false;
    for (const fs::path& folder : folders)
        for (const std::string& spelling : {path, nfd(path), replace_all(path, "\\", "/")}) {
            const fs::path file = real(folder / spelling);
            if (sought_ != nullptr && is_allowed(file)) sought_->insert(file);
            if (is_allowed(file) && is_there(file)) return *found_.insert(file).first;
            outside = outside || (!file.empty() && !is_allowed(file) && folder == folders[0]);
        }
    if (outside) {
        diagnostics_.add(problem, place, cat("the ", what, " ", quote(path), " is outside the book's folder"),
                         "move it beside the source, or allow its folder with --resource-path");
        return std::nullopt;
    }
    std::string hint = "it is looked for beside the source, then from the current folder";
    if (const auto meant = hints_left_ > 0 ? nearest_path(folders[0], path) : std::nullopt; meant && *meant != path)
        hint = cat("did you mean ", meant->string(), "?",
                   lower_case(meant->string()) == lower_case(path) ? " Letter case matters" : "");
    if (hints_left_ > 0) --hints_left_;
    diagnostics_.add(problem, place, cat("there is no ", what, " ", quote(path)), hint);
    return std::nullopt;
}

void AssetResolver::seek_below(const fs::path& folder) {
    if (sought_ != nullptr) sought_->merge(folders_below(folder));
}

bool AssetResolver::has_found(const fs::path& file) const { return found_.contains(real(file)); }

std::optional<std::size_t> AssetResolver::image(const std::string& url, Place place) {
    if (url.starts_with("data:"))
        return add_image({cat("data ", assets_.size()), {}, data_of(url), {}, {}, place}, diagnostics_);
    const std::string path =
        is_there(folder_of(place) / url) ? url : percent_decode(url.substr(0, url.find_first_of("?#")));
    const auto file = locate(path, place, Problem::missing_image, "image");
    return file ? add(*file, place, true, diagnostics_) : std::nullopt;
}

std::optional<std::size_t> AssetResolver::attachment(const std::string& path, Place place) {
    const bool image = names_image(path);
    if (image || among(extension_of(path), media_extensions)) {
        const auto file = locate(path, place, Problem::outside_link, "file");
        // The name that counts is the file's own: a symbolic link must not pass a source off as a film.
        if (!file || image || among(extension_of(*file), media_extensions))
            return file ? add(*file, place, image, diagnostics_) : std::nullopt;
    }
    diagnostics_.add(
        Problem::outside_link, place, cat(quote(path), " is not part of the book, so only the link's label is kept"),
        path.starts_with("www.")
            ? cat("did you mean https://", path, "?")
            : "a link can lead to a section, the web, or an image, sound, film or PDF in the book's folder");
    return std::nullopt;
}

std::optional<std::size_t> AssetResolver::style_file(const std::string& path, Place place) {
    const auto file = locate(path, place, Problem::outside_link, "file");
    if (!file) return std::nullopt;
    if (among(extension_of(*file), "ttf otf woff woff2")) return add(*file, place, false, diagnostics_);
    // A book must not fail for a picture that only decorates it.
    Diagnostics complaints;
    const auto image = names_image(file->string()) ? add(*file, place, true, complaints) : std::nullopt;
    if (image)
        for (Diagnostic& complaint : complaints.sorted()) diagnostics_.add(std::move(complaint));
    else
        diagnostics_.add(Problem::outside_link, place,
                         cat(quote(path), " is no picture or font that tabook reads, so it is left out"),
                         "it takes PNG, JPEG, GIF, WebP and SVG, and WOFF2, WOFF, OTF and TTF");
    return image;
}

/// Few browsers and e-readers take a collection, so each of its fonts becomes a file.
FontFiles AssetResolver::add_collected(std::size_t collection) {
    const auto [entry, fresh] = collections_.try_emplace(collection);
    if (!fresh) return entry->second;
    const Asset whole = assets_[collection];
    const auto parts = split_collection(whole.bytes);
    for (std::size_t style = 0; style < parts.size(); ++style) {
        const std::string& bytes = parts.at(style);
        if (style > 0 && bytes.empty()) continue;
        entry->second.at(style) = assets_.size();
        assets_.push_back({cat(whole.name, std::array{"", " (bold)", " (italic)", " (bold italic)"}.at(style)),
                           whole.path,
                           bytes,
                           font_extension(bytes),
                           {},
                           whole.place});
    }
    return entry->second;
}

FontFiles AssetResolver::font(const std::string& path, Place place) {
    const auto file = locate(path, place, Problem::bad_font, "font");
    FontFiles fonts{file ? add(*file, place, false, diagnostics_) : std::nullopt};
    if (!fonts[0]) return {};
    if (Asset& given = assets_[*fonts[0]]; given.bytes.starts_with("ttcf"))
        fonts = add_collected(*fonts[0]);
    else if (!among(given.extension, "ttf otf"))
        given.extension = font_extension(given.bytes);
    for (const std::optional<std::size_t> asset : fonts)
        if (const std::string fault = asset ? font_fault(assets_[*asset].bytes) : ""; !fault.empty()) {
            diagnostics_.add(Problem::bad_font, place, cat(quote(assets_[*asset].name), ' ', fault),
                             "use a .ttf or .otf file whose licence allows embedding");
            return {};
        }
    return fonts;
}

std::vector<std::size_t> AssetResolver::images_in(const std::string& folder, Place place) {
    const auto found = locate(folder, place, Problem::missing_image, "folder");
    if (!found) return {};
    seek_below(*found);
    std::set<fs::path> files;
    std::error_code no_folder;
    for (const auto& entry : fs::directory_iterator(*found, no_folder))
        if (names_image(entry.path().string()) && !entry.path().filename().string().starts_with('.'))
            files.insert(entry.path());
    if (files.empty())
        diagnostics_.add(Problem::missing_image, place, cat(quote(folder), " is no folder with pictures in it"),
                         "put PNG, JPEG, GIF, WebP or SVG files there");
    std::vector<std::size_t> images;
    for (const fs::path& file : files)
        if (const auto asset = image(file.string(), place)) images.push_back(*asset);
    return images;
}

std::optional<std::uint32_t> AssetResolver::source(const std::string& path, Place place) {
    if (source_files_.empty())
        for (std::uint32_t i = 0; i < sources_.size(); ++i)
            source_files_.emplace(nfc(real(sources_[i].path()).string()), i);
    const auto found = source_files_.find(nfc(real(folder_of(place) / replace_all(path, "\\", "/")).string()));
    return found == source_files_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> AssetResolver::add(const fs::path& path, Place place, bool image, Diagnostics& diagnostics) {
    const auto [entry, fresh] = known_.try_emplace(path);
    if (!fresh && (!image || !entry->second || assets_[*entry->second].image)) return entry->second;
    const fs::path home = folder_of(sources_.empty() ? Place{} : Place{0});
    Asset asset{nfc(path.lexically_relative(home).generic_string()), path, {}, extension_of(path), {}, place};
    if (!fs::is_directory(path) && fs::file_size(path) > limits::asset_bytes)
        refuse_size(place, cat(quote(asset.name), " is larger than ", limits::asset_bytes / limits::megabyte, " MB"),
                    "make it smaller");
    if (!fs::is_directory(path)) asset.bytes = read_file(path, limits::asset_bytes);
    if (image) return entry->second = add_image(std::move(asset), diagnostics);
    assets_.push_back(std::move(asset));
    return entry->second = assets_.size() - 1;
}

std::optional<std::size_t> AssetResolver::add_image(Asset asset, Diagnostics& diagnostics) {
    try {
        asset.image = read_bitmap_info(asset);
        if (!asset.image) {
            CleanSvg svg = clean_svg(asset);
            if (!svg.dropped.empty())
                diagnostics.add(Problem::unsafe_html, asset.place,
                                cat(svg.dropped, " is dropped from ", quote(asset.name)),
                                "an illustration can neither run scripts nor load other files");
            asset.bytes = std::move(svg.bytes);
            asset.image = svg.info;
        }
    } catch (const Refusal& refusal) {
        if (refusal.diagnostic.problem == Problem::too_large) throw;
        diagnostics.add(refusal.diagnostic);
        return std::nullopt;
    }
    asset.extension = extension_for(asset.image->format);
    assets_.push_back(std::move(asset));
    return assets_.size() - 1;
}

} // namespace tabook
