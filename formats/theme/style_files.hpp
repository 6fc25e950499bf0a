// The fonts, pictures and other style sheets that an author's CSS names, which travel with each edition.
#pragma once

#include "filter/assets/resolver.hpp"

#include <functional>

namespace tabook {

/// CSS that stands at `place`, with the style sheets that it imports, and with a marker for each file, which is put on
/// the book's assets.
std::string gather_style_files(Place place, AssetResolver& resolver, Sources& sources, Diagnostics& diagnostics);

/// A `url()` with the marker for an asset.
std::string asset_url(std::size_t asset, std::string_view fragment = "");

/// What an edition calls an asset.
using AssetAddress = std::function<std::string(std::size_t asset)>;
std::string with_addresses(std::string_view css, const AssetAddress& address);
/// Browsers heed an `@import` from the web only at the top.
std::string with_imports_first(std::string_view css);
/// For an EPUB: without what is on the web, or was not found.
std::string without_outside_files(std::string_view css);

} // namespace tabook
