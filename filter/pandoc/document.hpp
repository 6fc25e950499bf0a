// Pandoc's JSON as a document tree. What tabook has no need to understand becomes a Foreign node, which keeps
// its JSON with holes where the blocks and inlines inside it were.
#pragma once

#include "filter/draft/tree.hpp"
#include "filter/settings/settings.hpp"

#include <nlohmann/json.hpp>

namespace tabook::draft {

using Json = nlohmann::json;

/// The `t` of one of Pandoc's nodes; empty for any other value.
std::string_view type_of(const Json& node);
enum class Markup { none, as_typed };
/// Metadata or inlines as text.
std::string text_in(const Json& value, Markup markup = Markup::none);
inline Json element(std::string_view type) { return Json::object_t{{"t", type}}; }
Json element(std::string_view type, Json content);

/// A hole is an object with this key, and the index of the Foreign node's child that fills it.
constexpr const char* hole_key = "tabook-hole";

// NOLINTNEXTLINE(bugprone-exception-escape): nlohmann's destructor allocates
struct PandocDocument {
    Json version{};
    Json meta{};
    std::vector<Json> foreign{};
    Nodes blocks{};
    std::vector<Assignment> settings{};
};

/// Pandoc tells no lines, so each heading is added to `sources`, as the place of what stands under it.
/// Throws a Failure if the text is not Pandoc's JSON.
PandocDocument read_pandoc(std::string_view text, Sources& sources, Diagnostics& diagnostics);

} // namespace tabook::draft
