// How an element of a web page shows its text.
#pragma once

#include "importers/typed/reading/counting.hpp"
#include "importers/typed/reading/line.hpp"
#include "importers/typed/web/css.hpp"

namespace tabook {

/// What text takes from the elements that it stands in.
struct HtmlLook {
    TextLook text{};
    int heading = 0;
    bool keeps_lines = false;
};

HtmlLook look_within(Xml element, const CssStyle& style, HtmlLook outer);
bool is_hidden_element(Xml element, const CssStyle& style);
/// Whether it begins and ends a paragraph.
bool is_block_element(Xml element, const CssStyle& style);
/// Of the items of a list; 0 for bullets, and a space for no mark.
char digits_of_list(Xml list, const CssStyle& style);

} // namespace tabook
