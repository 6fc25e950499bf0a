// Which of an author's HTML attributes and styles may be published.
#pragma once

#include "filter/base/attributes.hpp"

namespace tabook {

/// The declarations of a `style` that change only how text looks, and fetch nothing.
Pairs harmless_style(std::string_view style);

/// The attributes that are harmless and valid on any element.
Pairs harmless_attributes(const Pairs& attributes);

} // namespace tabook
