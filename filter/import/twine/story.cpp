#include "filter/import/twine/story.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/xml.hpp"

#include <libxml/HTMLparser.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view special_names =
    "StoryTitle StorySubtitle StoryAuthor StoryData StorySettings StoryIncludes StoryInit StoryMenu StoryCaption "
    "StoryBanner "
    "StoryShare StoryInterface StoryDisplayTitle PassageHeader PassageFooter PassageReady PassageDone";
constexpr std::string_view special_tags =
    "script stylesheet widget init startup header footer debug-startup debug-header "
    "debug-footer annotation Twine.private Twine.image Twine.audio Twine.video Twine.vtt";

[[noreturn]] void refuse(Place place, std::string message, std::string hint) {
    throw Refusal{{Problem::bad_import, place.part(0, 1), std::move(message), std::move(hint)}};
}

struct Raw {
    Story story{};
    std::string format{};
};

/// `:: Name [tags] {"position": ...}`, in which a backslash escapes.
TwinePassage read_header(std::string_view line, Place place) {
    TwinePassage passage{.place = place};
    std::size_t at = 2;
    for (; at < line.size() && line[at] != '[' && line[at] != '{'; ++at)
        passage.name += line[line[at] == '\\' && at + 1 < line.size() ? ++at : at];
    passage.name = trim(passage.name);
    if (at < line.size() && line[at] == '[') passage.tags = line.substr(at + 1, line.find(']', at) - at - 1);
    return passage;
}

void read_story_data(const TwinePassage& passage, Raw& raw, Diagnostics& diagnostics) {
    const bool shallow =
        static_cast<std::size_t>(std::ranges::count_if(passage.text, [](char c) { return c == '[' || c == '{'; })) <
        limits::nesting;
    const auto data = nlohmann::json::parse(shallow ? passage.text : "", nullptr, false);
    if (!data.is_object())
        diagnostics.add(Problem::import_loss, passage.place,
                        "StoryData is not valid JSON, so the start, format and IFID are not known from it",
                        "mend it, and import again");
    for (const auto& [key, into] :
         {std::pair("ifid", &raw.story.ifid), std::pair("start", &raw.story.start), std::pair("format", &raw.format)})
        if (data.is_object() && data.contains(key) && data[key].is_string())
            *into = printable(data[key].get<std::string>());
}

Raw read_twee(std::string_view text, Place whole, Diagnostics& diagnostics) {
    Raw raw;
    auto& passages = raw.story.passages;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("::"))
            passages.push_back(
                read_header(line, whole.part(static_cast<std::size_t>(line.data() - text.data()), line.size())));
        else if (!passages.empty())
            append(passages.back().text, line.substr(line.starts_with("\\::") ? 1 : 0), '\n');
    }
    for (const TwinePassage& passage : passages) {
        if (passage.name == "StoryTitle") raw.story.title = trim(passage.text);
        if (passage.name == "StoryData") read_story_data(passage, raw, diagnostics);
        if (const std::size_t at = passage.text.find("ifid:"); passage.name == "StorySettings" && at != npos)
            raw.story.ifid = trim(std::string_view(passage.text).substr(at + 5, passage.text.find('\n', at) - at - 5));
    }
    return raw;
}

struct Tag {
    Pairs attributes{};
    std::string text{};

    [[nodiscard]] std::string operator[](std::string_view key) const {
        const std::string* value = find_value(attributes, key);
        return value == nullptr ? "" : *value;
    }
};

/// One element that holds only text. Each is read by itself, so that the story format's scripts never are.
Tag read_tag(std::string_view html) {
    const xml::Document document(htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                                                HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                                    HTML_PARSE_NONET | HTML_PARSE_NOIMPLIED));
    const xmlNode* element = document ? xmlDocGetRootElement(document.get()) : nullptr;
    Tag tag;
    if (element == nullptr) return tag;
    for (const xmlAttr* each = element->properties; each != nullptr; each = each->next)
        tag.attributes.emplace_back(xml::view(each->name), printable(xml::value_of(each)));
    for (const xmlNode* child = element->children; child != nullptr; child = child->next)
        tag.text += printable(xml::view(child->content));
    return tag;
}

Raw read_story_element(std::string_view text, std::size_t open, std::size_t close, Place whole) {
    const Tag data = read_tag(text.substr(open, text.find('>', open) + 1 - open));
    Raw raw{{.title = data["name"], .ifid = data["ifid"]}, data["format"]};
    constexpr std::string_view closing = "</tw-passagedata>";
    text = text.substr(0, close);
    for (std::size_t at = text.find("<tw-passagedata ", open); at != npos; at = text.find("<tw-passagedata ", at)) {
        const std::size_t end = text.find(closing, at);
        if (end == npos)
            refuse(whole.part(at, 1), "this passage is never closed", "publish the story again from Twine");
        const Tag tag = read_tag(text.substr(at, end + closing.size() - at));
        raw.story.passages.push_back({tag["name"], tag["tags"], tag.text, whole.part(at, 15)});
        if (tag["pid"] == data["startnode"]) raw.story.start = tag["name"];
        at = end;
    }
    return raw;
}

Raw read_html(std::string_view text, Place whole, std::string_view title) {
    std::vector<Raw> stories;
    constexpr std::string_view closing = "</tw-storydata>";
    // A story format's own script may mention these tags too.
    for (std::size_t from = 0, first = text.find("<tw-passagedata "); first != npos;
         first = text.find("<tw-passagedata ", from)) {
        const std::size_t open = text.substr(from, first - from).rfind("<tw-storydata ");
        const std::size_t close = text.find(closing, first);
        if (close == npos && stories.empty())
            refuse(whole.part(first, 1), "this Twine story is cut short", "publish it again from Twine");
        if (close == npos) break;
        if (open != npos) stories.push_back(read_story_element(text, from + open, close, whole));
        from = open != npos ? close : first + 1;
    }
    if (stories.empty())
        refuse(whole, "this HTML holds no Twine 2 story",
               contains(text, "tiddler=") ? "it is from Twine 1: export it as Twee, and import that"
                                          : "in Twine, choose Build, then Publish to File");
    std::vector<std::string> titles;
    for (Raw& raw : stories) {
        if (stories.size() == 1 || raw.story.title == title) return std::move(raw);
        titles.push_back(quote(raw.story.title));
    }
    refuse(whole, cat("this archive holds ", titles.size(), " stories: ", join(titles, ", ")),
           cat("choose one, as in --title=", titles[0]));
}

StoryFormat format_of(const Raw& raw) {
    const std::string name = ascii_lower(raw.format);
    const auto uses = [&](std::string_view marks) {
        return name.empty() && std::ranges::any_of(split(marks, '|'), [&](std::string_view mark) {
                   return std::ranges::any_of(
                       raw.story.passages, [&](const TwinePassage& passage) { return contains(passage.text, mark); });
               });
    };
    if (name.starts_with("chapbook") || uses("\n--\n|{embed |\n[if ")) return StoryFormat::chapbook;
    if (name.starts_with("harlowe") || uses("(set:|(if:|(link:")) return StoryFormat::harlowe;
    return name.starts_with("snowman") || uses("<%") ? StoryFormat::snowman : StoryFormat::sugarcube;
}

} // namespace

Story read_story(const Sources& sources, Place whole, std::string_view title, Diagnostics& diagnostics) {
    const std::string_view text = sources[whole.file].text();
    const bool twee = (text.starts_with("::") || contains(text, "\n::")) && !contains(text, "<tw-storydata") &&
                      !ascii_lower(text.substr(0, 2000)).starts_with("<!doctype");
    if (!twee && !contains(text, "<"))
        refuse(whole, "this is neither Twee nor a Twine story", "a Twee passage begins with a line such as `:: Start`");
    Raw raw = twee ? read_twee(text, whole, diagnostics) : read_html(text, whole, title);
    Story& story = raw.story;
    std::erase_if(story.passages, [&](const TwinePassage& passage) {
        if (passage.name == "StoryAuthor") story.author = trim(passage.text);
        if (passage.name == "StorySubtitle") story.subtitle = trim(passage.text);
        return among(passage.name, special_names) ||
               std::ranges::any_of(split_words(passage.tags),
                                   [](std::string_view tag) { return among(tag, special_tags); });
    });
    if (story.passages.empty())
        refuse(whole, "this story has no passages to read", "it holds only scripts, styles and special passages");
    if (story.passages.size() > limits::sections)
        refuse_size(whole.part(0, 1), cat("the story has more than ", count_of(limits::sections, "passage")),
                    "split it");
    story.format = format_of(raw);
    return std::move(story);
}

} // namespace tabook
