// Pictures that span a page's columns, or have text flow round them.
#pragma once

#include "filter/model/tree.hpp"

namespace tabook {

/// How the picture that is alone in this block is placed. Any other block stands in its turn.
inline Image::Placing placing_of(const Node& block) {
    const Node* image = figure_of(block);
    return image != nullptr ? image->as<Image>()->placing : Image::Placing::in_turn;
}

inline bool is_wrapped_figure(const Node& block) {
    return placing_of(block) == Image::Placing::left || placing_of(block) == Image::Placing::right;
}

} // namespace tabook
