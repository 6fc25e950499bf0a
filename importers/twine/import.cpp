#include "importers/twine/import.hpp"

#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "importers/twine/passage.hpp"

#include <algorithm>

namespace tabook {
namespace {

/// Gordian Book, which prints Twine stories, tells these by a passage's name and tags.
enum class Role { section, front_matter, back_matter, skipped };

Role role_of(const TwinePassage& passage, bool gordian) {
    if (!gordian) return Role::section;
    if (among(passage.name, "gb-introduction gb-rules gb-front-cover") || among("frontmatter", passage.tags))
        return Role::front_matter;
    if (passage.name == "gb-back-cover" || among("backmatter", passage.tags)) return Role::back_matter;
    return passage.name.starts_with("gb-") || among("skip", passage.tags) ? Role::skipped : Role::section;
}

Attributes attributes_of(const TwinePassage& passage, const StoryContext& context) {
    Attributes attributes;
    if (!context.gordian) return attributes;
    for (const std::string_view tag : split_words(passage.tags)) {
        if (among(tag, "death end")) attributes.classes.emplace_back(tag == "end" ? "ending" : "death");
        if ((is_pin(tag) || tag == "last") && attributes.pairs.empty()) attributes.pairs.emplace_back("number", tag);
    }
    return attributes;
}

class StoryImporter {
  public:
    StoryImporter(const Story& story, const fs::path& folder) : story_(story), context_{story} {
        context_.has_image = [folder](const std::string& path) {
            std::error_code unknown;
            return fs::is_regular_file(folder / path, unknown) && lies_within(folder / path, folder);
        };
        context_.gordian = std::ranges::any_of(story.passages, [](const TwinePassage& each) {
            return each.name.starts_with("gb-") || contains(each.text, "urnto->"); // "turnto" or "Turnto"
        });
        for (const TwinePassage& passage : story.passages) {
            size_ += passage.text.size() + 1;
            const std::string& name = names_.emplace_back(giver_.like(passage.name));
            if (role_of(passage, context_.gordian) == Role::section) context_.names.emplace(passage.name, name);
            context_.passages.emplace(passage.name, &passage);
        }
        for (const TwinePassage& passage : story.others) find_widgets(passage.text);
    }

    Imported run(Diagnostics& diagnostics) {
        constexpr int surveys = 3;
        constexpr int most_readings = 20;
        Imported made;
        for (int reading = 1; reading <= most_readings; ++reading) {
            const bool was_surveying = std::exchange(context_.ledger.surveying,
                                                     reading <= surveys && (reading == 1 || context_.ledger.changed));
            context_.ledger.changed = false;
            made = read();
            if (!was_surveying && !context_.ledger.changed) break;
        }
        for (Diagnostic& each : context_.diagnostics.sorted()) diagnostics.add(std::move(each));
        const auto translated = std::ranges::count_if(context_.macros, [](const auto& macro) { return macro.second; });
        if (!context_.macros.empty())
            made.summary = cat("; ", translated, " of ", count_of(context_.macros.size(), "macro"), " translated");
        return made;
    }

  private:
    void find_widgets(std::string_view text) {
        for (std::size_t at = 0; (at = text.find("<<widget ")) != npos;) {
            const auto macro = macro_at(text.substr(at), StoryFormat::sugarcube);
            text.remove_prefix(at + (macro ? macro->text.size() : 1));
            const std::vector<Arm> arms = macro ? take_arms(*macro, text) : std::vector<Arm>();
            const auto name = arms.empty() ? std::nullopt : string_in(macro->arguments);
            if (name) context_.widgets.emplace(word_of(*name), arms[0].body);
        }
    }

    void leave_out(const TwinePassage& passage, const std::string& why, Nodes& blocks) {
        blocks.push_back({Paragraph{}, only(comment_node(cat(passage.name, ": ", passage.text)))});
        context_.diagnostics.add(Problem::import_macro, passage.place, cat(quote(passage.name), ' ', why),
                                 "it is kept as a comment");
    }

    /// Returns the rules that note the codewords that the story starts with.
    std::vector<std::string> read_special_passages(Nodes& blocks) {
        std::vector<std::string> openers;
        for (const TwinePassage& passage : story_.openings) {
            SectionContext section{.story = context_, .passage = passage, .starting = true};
            Draft draft(false);
            PassageReader(section, draft).read_passage(passage.text);
            openers.insert(openers.end(), section.openers.begin(), section.openers.end());
            if (!std::move(draft).blocks().empty())
                leave_out(passage, "runs as the story starts, and not all of it could go onto the sheet", blocks);
        }
        for (const TwinePassage& passage : story_.others) {
            const bool widgets = among("widget", passage.tags);
            if (!widgets && (contains(passage.text, "set ") || contains(passage.text, "set:")))
                context_.ledger.give_up(passage.text);
            leave_out(passage,
                      widgets ? "holds widgets, which are written out where they are used"
                              : "is shown beside the story, and has no place in a book",
                      blocks);
        }
        return openers;
    }

    void add_passage(std::size_t index, const std::vector<std::string>& openers, std::map<Role, Nodes>& parts) {
        const TwinePassage& passage = story_.passages[index];
        const Role role = role_of(passage, context_.gordian);
        Nodes& blocks = parts[role];
        if (role == Role::skipped) return leave_out(passage, "is not to be printed", blocks);
        if (index > 0 && context_.included.contains(passage.name) && context_.referrers[passage.name].empty()) return;
        if (context_.passages.at(passage.name) != &passage)
            context_.diagnostics.add(Problem::import_loss, passage.place,
                                     cat("two passages are called ", quote(passage.name)),
                                     cat("links lead to the first; this one becomes ", names_[index]));
        std::string title = passage.name.substr(passage.name.starts_with("gb-") ? 3 : 0);
        if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
        blocks.push_back(role == Role::section ? section_heading(names_[index], {}, attributes_of(passage, context_))
                                               : matter_heading(only(text_node(title))));
        if (index == 0 && !openers.empty())
            blocks.push_back(
                {Paragraph{}, only({Unsafe{cat('{', context_.referrers[passage.name].empty() ? "" : "if first; ",
                                               join(openers, "; "), '}')}})});
        push_all(blocks, PassageReader::read_section(context_, passage));
        push_all(parts[Role::section], std::exchange(context_.extras, {}));
    }

    Imported read() {
        context_.giver = giver_;
        context_.budget = 20 * size_ + 100'000;
        context_.macros.clear();
        context_.diagnostics = {};
        context_.has_sheet = context_.ledger.has_sheet();
        Imported made;
        std::map<Role, Nodes> parts;
        const std::vector<std::string> openers = read_special_passages(parts[Role::skipped]);
        for (std::size_t i = 0; i < story_.passages.size(); ++i) add_passage(i, openers, parts);
        made.sections = static_cast<std::size_t>(std::ranges::count_if(parts[Role::section], [](const Node& block) {
            return block.is<Heading>() && block.as<Heading>()->level == 1;
        }));
        for (const Role role : {Role::skipped, Role::front_matter, Role::section, Role::back_matter})
            push_all(made.blocks, std::move(parts[role]));
        made.set("title", story_.title);
        made.set("subtitle", story_.subtitle);
        made.set("author", story_.author);
        if (!story_.ifid.empty()) made.set("identifier", "urn:uuid:" + story_.ifid);
        made.set("start", names_[0]);
        made.front_matter += context_.ledger.sheet();
        return made;
    }

    const Story& story_;
    StoryContext context_;
    SectionNames giver_;
    std::vector<std::string> names_; // by passage
    std::size_t size_ = 0;
};

} // namespace

Imported import_story(Story story, const fs::path& folder, Diagnostics& diagnostics) {
    const auto start = std::ranges::find(story.passages, story.start, &TwinePassage::name);
    if (start != story.passages.end())
        std::rotate(story.passages.begin(), start, start + 1);
    else
        diagnostics.add(Problem::import_loss, story.passages[0].place,
                        cat("there is no start passage ", quote(story.start), ", so the story starts here"),
                        "change `start` in the new book if that is wrong");
    return StoryImporter(story, folder).run(diagnostics);
}

} // namespace tabook
