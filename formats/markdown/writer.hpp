// A tree as Markdown.
#pragma once

#include "filter/model/tree.hpp"

#include <functional>

namespace tabook {

using AssetPath = std::function<std::string(std::size_t asset)>;
std::string pandoc_markdown(const Nodes& blocks, const AssetPath& path_of);
/// For an author to go on with, as tabook reads it. Unsafe nodes, which are comments and rules, are written as they
/// are.
std::string source_markdown(const Nodes& blocks);

/// `text` with a backslash before whatever Pandoc would take for markup.
std::string escape_markdown(std::string_view text);

} // namespace tabook
