#include "importers/twine/story.hpp"

#include "filter/base/attributes.hpp"
#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"
#include "importers/imported.hpp"
#include "importers/twine/scan.hpp"
#include "importers/twine/tags.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tabook {
namespace {

constexpr std::string_view facts = "StoryTitle StorySubtitle StoryAuthor StoryData StorySettings StoryIncludes";
constexpr std::string_view leftover_tags =
    "debug-startup debug-header debug-footer Twine.image Twine.audio Twine.video Twine.vtt";
constexpr std::string_view other_names = "StoryMenu StoryCaption StoryBanner StoryShare StoryInterface "
                                         "StoryDisplayTitle PassageHeader PassageFooter PassageReady PassageDone";

/// Where an opening tag next stands; a line may end after its name.
std::size_t find_tag(std::string_view text, std::string_view opening, std::size_t from) {
    for (std::size_t at = from; (at = text.find(opening, at)) != npos; ++at)
        if (at + opening.size() < text.size() &&
            (is_space(text[at + opening.size()]) || text[at + opening.size()] == '>'))
            return at;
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
            passages.push_back(read_header(line, whole.part(offset_within(text, line), line.size())));
        else if (!passages.empty())
            append(passages.back().text, line.substr(line.starts_with("\\::") ? 1 : 0), '\n');
    }
    if (const std::string_view before = text.starts_with("::") ? "" : trim(text.substr(0, text.find("\n::")));
        !before.empty())
        diagnostics.add(Problem::import_loss, whole.part(offset_within(text, before), 1),
                        "this text belongs to no passage, so it is left out", "Twine does not show it either");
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
    story.scripts.push_back({"Story JavaScript", "", field(data, "script"), whole.part(0, 1)});
    story.styles.push_back({"Story Stylesheet", "", field(data, "style"), whole.part(0, 1)});
    for (const auto& each : data["passages"]) {
        TwinePassage& passage =
            story.passages.emplace_back(TwinePassage{field(each, "name"), "", field(each, "text"), whole.part(0, 1)});
        for (const auto& tag : each.is_object() ? each.value("tags", nlohmann::json()) : nlohmann::json())
            if (tag.is_string()) append(passage.tags, printable(tag.get<std::string>()), ' ');
    }
    return story;
}

/// One element that holds only text.
struct Tag {
    Pairs attributes{};
    std::string_view content{};
    Place place{};

    [[nodiscard]] std::string operator[](std::string_view key) const {
        return printable(twine::value_in(attributes, key));
    }
};

/// The tag that opens at `at`, and all up to the end.
Tag read_tag(std::string_view text, std::size_t at, Place whole) {
    const std::size_t length = twine::tag_length(text.substr(at));
    if (length == 0) refuse_import(whole.part(at, 1), "this tag is never closed", "publish the story again from Twine");
    return {twine::attributes_of_tag(text.substr(at, length)), text.substr(at + length),
            whole.part(at, 1 + twine::name_at(text.substr(at + 1), "-").size())};
}

/// Those of this name that stand after `from`.
std::vector<Tag> elements_in(std::string_view text, std::size_t from, std::string_view name, Place whole) {
    std::vector<Tag> elements;
    while ((from = find_tag(text, cat('<', name), from)) != npos) {
        Tag& tag = elements.emplace_back(read_tag(text, from, whole));
        const std::size_t end = tag.content.find(cat("</", name, '>'));
        if (end == npos)
            refuse_import(tag.place, name == "tw-passagedata" ? "this passage is never closed" : "this is never closed",
                          "publish the story again from Twine");
        tag.content = tag.content.substr(0, end);
        from = static_cast<std::size_t>(tag.content.end() - text.begin());
    }
    return elements;
}

Story read_story_element(std::string_view text, std::size_t open, std::size_t close, Place whole) {
    text = text.substr(0, close);
    const Tag data = read_tag(text, open, whole);
    Story story{.title = data["name"], .ifid = data["ifid"], .format_name = data["format"]};
    for (const Tag& tag : elements_in(text, open, "tw-passagedata", whole)) {
        story.passages.push_back(
            {tag["name"], tag["tags"], printable(twine::without_entities(tag.content)), tag.place});
        if (tag["pid"] == data["startnode"]) story.start = tag["name"];
    }
    for (const Tag& tag : elements_in(text, open, "script", whole))
        story.scripts.push_back({"Story JavaScript", "", std::string(tag.content), tag.place});
    for (const Tag& tag : elements_in(text, open, "style", whole))
        story.styles.push_back({"Story Stylesheet", "", std::string(tag.content), tag.place});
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

/// Sorts the passages that open a story. SugarCube runs StoryInit last; Harlowe goes by names, with 2 before 10.
std::string turn_of(const TwinePassage& opening, StoryFormat format) {
    constexpr std::size_t widest = 20;
    if (format != StoryFormat::harlowe) return opening.name == "StoryInit" ? "last" : "";
    std::string key;
    for (std::string_view rest = opening.name; !rest.empty();) {
        const std::size_t digits = std::min({rest.find_first_not_of("0123456789"), rest.size(), widest});
        append(key, std::string(digits == 0 ? 0 : widest - digits, '0'),
               rest.substr(0, std::max<std::size_t>(digits, 1)));
        rest.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return ascii_lower(key);
}

/// A name or a tag that is special in one format is ordinary in another.
std::vector<TwinePassage>& place_of(const TwinePassage& passage, Story& story) {
    const auto has_tag = [&](std::string_view tags) {
        return std::ranges::any_of(split_words(passage.tags), [&](std::string_view tag) { return among(tag, tags); });
    };
    const bool harlowe = story.format == StoryFormat::harlowe;
    const bool wiki = story.format == StoryFormat::sugarcube;
    if (has_tag("script")) return story.scripts;
    if (has_tag("stylesheet")) return story.styles;
    if (has_tag(leftover_tags)) return story.leftovers;
    if (has_tag("annotation Twine.private")) return story.others;
    if (harlowe ? has_tag("startup") : wiki && (passage.name == "StoryInit" || has_tag("init"))) return story.openings;
    if (harlowe ? has_tag("header footer") : wiki && (among(passage.name, other_names) || has_tag("widget")))
        return story.others;
    return story.passages;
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
    if (story.format == StoryFormat::markdown && !story.format_name.empty() &&
        !ascii_lower(story.format_name).starts_with("snowman"))
        diagnostics.add(Problem::import_loss, whole.part(0, 1),
                        cat("tabook does not know the story format ", quote(story.format_name),
                            ", so it reads the passages as Markdown"),
                        "look through the book for macros and notes, which have become text");
    if (!title.empty()) story.title = title;
    for (TwinePassage& passage : std::exchange(story.passages, {})) {
        if (passage.name == "StoryAuthor") story.author = trim(passage.text);
        if (passage.name == "StorySubtitle") story.subtitle = trim(passage.text);
        if (!among(passage.name, facts)) place_of(passage, story).push_back(std::move(passage));
    }
    std::stable_sort(story.openings.begin(), story.openings.end(), [&](const auto& one, const auto& other) {
        return turn_of(one, story.format) < turn_of(other, story.format);
    });
    if (story.passages.empty())
        refuse_import(whole, "this story has no passages to read",
                      "it holds only scripts, styles and special passages");
    if (story.passages.size() > limits::sections)
        refuse_size(whole.part(0, 1), cat("the story has more than ", count_of(limits::sections, "passage")),
                    "split it");
    return story;
}

} // namespace tabook
