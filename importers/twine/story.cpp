#include "importers/twine/story.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/decode.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/xml.hpp"
#include "importers/imported.hpp"

#include <libxml/HTMLparser.h>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view facts = "StoryTitle StorySubtitle StoryAuthor StoryData StorySettings StoryIncludes";
constexpr std::string_view code_tags =
    "script stylesheet debug-startup debug-header debug-footer Twine.image Twine.audio Twine.video Twine.vtt";
constexpr std::string_view other_names = "StoryMenu StoryCaption StoryBanner StoryShare StoryInterface "
                                         "StoryDisplayTitle PassageHeader PassageFooter PassageReady PassageDone";
constexpr std::string_view other_tags = "widget header footer annotation Twine.private";

/// Where an opening tag next stands; a line may end after its name.
std::size_t find_tag(std::string_view text, std::string_view opening, std::size_t from) {
    for (std::size_t at = from; (at = text.find(opening, at)) != npos; ++at)
        if (at + opening.size() < text.size() && is_space(text[at + opening.size()])) return at;
    return npos;
}

bool is_twee(std::string_view text) {
    return text.starts_with("::") ? !text.starts_with(":::") : contains(text, "\n:: ") && !trim(text).starts_with('<');
}

std::string field(const nlohmann::json& object, const char* key, const std::string& otherwise = "") {
    return object.contains(key) && object[key].is_string() ? printable(object[key].get<std::string>()) : otherwise;
}

/// `:: Name [tags] {"position": ...}`, in which a backslash escapes.
TwinePassage read_header(std::string_view line, Place place) {
    TwinePassage passage{.place = place};
    std::size_t at = 2;
    for (; at < line.size() && line[at] != '[' && line[at] != '{'; ++at) {
        if (line[at] == '\\' && at + 1 < line.size()) ++at;
        passage.name += line[at];
    }
    passage.name = trim(passage.name);
    if (at < line.size() && line[at] == '[') passage.tags = line.substr(at + 1, line.find(']', at) - at - 1);
    return passage;
}

void read_story_data(const TwinePassage& passage, Story& story, Diagnostics& diagnostics) {
    const bool shallow =
        static_cast<std::size_t>(std::ranges::count_if(passage.text, [](char c) { return c == '[' || c == '{'; })) <
        limits::nesting;
    const auto data = nlohmann::json::parse(shallow ? passage.text : "", nullptr, false);
    if (!data.is_object())
        diagnostics.add(Problem::import_loss, passage.place,
                        "StoryData is not valid JSON, so the start, format and IFID are not known from it",
                        "mend it, and import again");
    story.ifid = field(data, "ifid", story.ifid);
    story.start = field(data, "start", story.start);
    story.format_name = field(data, "format", story.format_name);
}

void read_twee(std::string_view text, Place whole, Story& story, Diagnostics& diagnostics) {
    std::vector<TwinePassage> passages;
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with("::"))
            passages.push_back(
                read_header(line, whole.part(static_cast<std::size_t>(line.data() - text.data()), line.size())));
        else if (!passages.empty())
            append(passages.back().text, line.substr(line.starts_with("\\::") ? 1 : 0), '\n');
    }
    for (const TwinePassage& passage : passages) {
        if (passage.name == "StoryTitle") story.title = trim(passage.text);
        if (passage.name == "StoryData") read_story_data(passage, story, diagnostics);
        if (const std::size_t at = passage.text.find("ifid:"); passage.name == "StorySettings" && at != npos)
            story.ifid = trim(std::string_view(passage.text).substr(at + 5, passage.text.find('\n', at) - at - 5));
    }
    story.passages.insert(story.passages.end(), passages.begin(), passages.end());
}

Story read_json(std::string_view text, Place whole) {
    const auto is_shallow = [](int depth, auto /*event*/, auto& /*value*/) { return depth < 6; };
    const auto data = nlohmann::json::parse(text, is_shallow, false);
    if (!data.is_object() || !data.contains("passages") || !data["passages"].is_array())
        refuse_import(whole, "this JSON holds no Twine story",
                      "it needs a list of `passages`, each with a `name` and a `text`");
    Story story{.title = field(data, "name"), .ifid = field(data, "ifid"), .format_name = field(data, "format")};
    if (!field(data, "start").empty()) story.start = field(data, "start");
    for (const auto& each : data["passages"]) {
        TwinePassage& passage =
            story.passages.emplace_back(TwinePassage{field(each, "name"), "", field(each, "text"), whole.part(0, 1)});
        for (const auto& tag : each.is_object() ? each.value("tags", nlohmann::json()) : nlohmann::json())
            if (tag.is_string()) append(passage.tags, printable(tag.get<std::string>()), ' ');
    }
    return story;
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

Story read_story_element(std::string_view text, std::size_t open, std::size_t close, Place whole) {
    const Tag data = read_tag(text.substr(open, text.find('>', open) + 1 - open));
    Story story{.title = data["name"], .ifid = data["ifid"], .format_name = data["format"]};
    constexpr std::string_view closing = "</tw-passagedata>";
    text = text.substr(0, close);
    for (std::size_t at = find_tag(text, "<tw-passagedata", open); at != npos;
         at = find_tag(text, "<tw-passagedata", at)) {
        const std::size_t end = text.find(closing, at);
        if (end == npos)
            refuse_import(whole.part(at, 1), "this passage is never closed", "publish the story again from Twine");
        const Tag tag = read_tag(text.substr(at, end + closing.size() - at));
        story.passages.push_back({tag["name"], tag["tags"], tag.text, whole.part(at, 15)});
        if (tag["pid"] == data["startnode"]) story.start = tag["name"];
        at = end;
    }
    return story;
}

Story read_html(std::string_view text, Place whole, std::string_view title) {
    std::vector<Story> stories;
    constexpr std::string_view closing = "</tw-storydata>";
    // A story format's own script may mention these tags too.
    for (std::size_t from = 0, first = find_tag(text, "<tw-passagedata", 0); first != npos;
         first = find_tag(text, "<tw-passagedata", from)) {
        const std::size_t open = text.substr(from, first - from).rfind("<tw-storydata");
        const std::size_t close = text.find(closing, first);
        if (close == npos && stories.empty())
            refuse_import(whole.part(first, 1), "this Twine story is cut short", "publish it again from Twine");
        if (close == npos) break;
        if (open != npos) stories.push_back(read_story_element(text, from + open, close, whole));
        from = open != npos ? close : first + 1;
    }
    if (stories.empty())
        refuse_import(whole, "this HTML holds no Twine 2 story",
                      contains(text, "tiddler=") ? "it is from Twine 1: export it as Twee, and import that"
                                                 : "in Twine, choose Build, then Publish to File");
    std::vector<std::string> titles;
    for (Story& story : stories) {
        if (stories.size() == 1 || story.title == title) return std::move(story);
        titles.push_back(quote(story.title));
    }
    refuse_import(whole, cat("this archive holds ", titles.size(), " stories: ", join(titles, ", ")),
                  cat("choose one, as in --title=", titles[0]));
}

StoryFormat format_of(const Story& story) {
    const std::string name = ascii_lower(story.format_name);
    const auto uses = [&](std::string_view marks) {
        return name.empty() && std::ranges::any_of(split(marks, '|'), [&](std::string_view mark) {
                   return std::ranges::any_of(
                       story.passages, [&](const TwinePassage& passage) { return contains(passage.text, mark); });
               });
    };
    if (name.starts_with("chapbook") || uses("\n--\n|{embed |\n[if ")) return StoryFormat::chapbook;
    if (name.starts_with("harlowe") || uses("(set:|(if:|(link:")) return StoryFormat::harlowe;
    const bool wiki = name.empty() ? !uses("<%") : name.starts_with("sugar") || among(name, "jonah responsive");
    return wiki ? StoryFormat::sugarcube : StoryFormat::markdown;
}

} // namespace

bool names_twee(const fs::path& file) { return among(ascii_lower(file.extension().string()), ".tw .twee .tw2 .twee2"); }

bool is_twine(const fs::path& file, std::string_view text) {
    return names_twee(file) || among(ascii_lower(file.extension().string()), ".html .htm .json") || is_twee(text) ||
           contains(text, "<tw-storydata") || (trim(text).starts_with('{') && contains(text, "\"passages\""));
}

Story read_story(const Sources& sources, const std::vector<Place>& files, std::string_view title,
                 Diagnostics& diagnostics) {
    const Place whole = files[0];
    Story story;
    for (const Place file : files) {
        const std::string_view text = sources[file.file].text();
        if (is_twee(text) || (contains(text, "\n::") && !contains(text, "<tw-passagedata")))
            read_twee(text, file, story, diagnostics);
        else if (files.size() > 1 || !(contains(text, "<") || trim(text).starts_with('{')))
            refuse_import(file, files.size() > 1 ? "this is no Twee" : "this is neither Twee nor a Twine story",
                          "a Twee passage begins with a line such as `:: Start`");
        else
            story = trim(text).starts_with('{') ? read_json(text, file) : read_html(text, file, title);
    }
    story.format = format_of(story);
    if (!title.empty()) story.title = title;
    for (TwinePassage& passage : std::exchange(story.passages, {})) {
        const auto has_tag = [&](std::string_view tags) {
            return std::ranges::any_of(split_words(passage.tags),
                                       [&](std::string_view tag) { return among(tag, tags); });
        };
        if (passage.name == "StoryAuthor") story.author = trim(passage.text);
        if (passage.name == "StorySubtitle") story.subtitle = trim(passage.text);
        if (among(passage.name, facts) || has_tag(code_tags)) continue;
        auto& kind = passage.name == "StoryInit" || has_tag("init startup")    ? story.openings
                     : among(passage.name, other_names) || has_tag(other_tags) ? story.others
                                                                               : story.passages;
        kind.push_back(std::move(passage));
    }
    if (story.passages.empty())
        refuse_import(whole, "this story has no passages to read",
                      "it holds only scripts, styles and special passages");
    if (story.passages.size() > limits::sections)
        refuse_size(whole.part(0, 1), cat("the story has more than ", count_of(limits::sections, "passage")),
                    "split it");
    return story;
}

} // namespace tabook
