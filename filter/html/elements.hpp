// What HTML elements mean in the tree.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

struct HtmlTag {
    std::string name{};
    Pairs attributes{};
    Place place{};
};

bool is_known_tag(std::string_view name);

/// The nodes for an element. One that is not known gives just its children.
Nodes convert_element(const HtmlTag& tag, Nodes children);

} // namespace tabook
