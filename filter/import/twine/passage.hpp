// One Twine passage as Markdown.
#pragma once

#include "filter/import/twine/story.hpp"

#include <functional>
#include <map>

namespace tabook {

struct ImportContext {
    StoryFormat format{};
    std::map<std::string, std::string, std::less<>> names{}; // each passage's section
    std::function<bool(const std::string& path)> has_image{};
};

/// Macros become comments, and are listed in a note; so are links and images that lead nowhere, in warnings.
std::string passage_markdown(const TwinePassage& passage, const ImportContext& context, Diagnostics& diagnostics);

} // namespace tabook
