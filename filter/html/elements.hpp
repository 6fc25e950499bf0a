// What HTML elements mean in the tree.
#pragma once

#include "filter/base/diagnostic.hpp"
#include "filter/draft/tree.hpp"

namespace tabook::draft {

struct HtmlTag {
    std::string name{};
    Pairs attributes{};
    Place place{};
    Place address{}; // of its `href` or `src`
};

bool is_known_tag(std::string_view name);

/// The editions that its classes leave.
Editions editions_of(const HtmlTag& tag, Diagnostics& diagnostics);
/// The nodes for an element. One that is not known gives just its children.
Nodes convert_element(const HtmlTag& tag, Nodes children, Diagnostics& diagnostics);

} // namespace tabook::draft
