#include "importers/twine/import.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/model/heading_names.hpp"
#include "importers/twine/pictures.hpp"
#include "importers/twine/prune.hpp"
#include "importers/twine/reader.hpp"
#include "importers/twine/writer.hpp"

#include <algorithm>

namespace tabook::twine {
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

class StoryImporter {
  public:
    StoryImporter(const Story& story, Diagnostics& diagnostics) : story_(story), diagnostics_(diagnostics) {}

    Imported run(const fs::path& folder) {
        read_special_passages();
        read_passages();
        write_out_includes(plot_);
        find_ways(plot_);
        const Ledger ledger = keep_what_is_sure(plot_);
        Writing writing{plot_, ledger, names_, diagnostics_, Pictures(folder), gordian_};
        for (Scene& scene : plot_.scenes)
            if (scene.visited) write(scene, writing);
        for (const Scene& scene : plot_.scenes)
            if (!scene.visited && !writing.written_out.contains(scene.passage->name))
                leave_out(*scene.passage, "is included only where the book shows nothing");

        Imported made;
        made.sections = static_cast<std::size_t>(std::ranges::count_if(parts_[Role::section], [](const Node& block) {
            return block.is<Heading>() && block.as<Heading>()->level == 1;
        }));
        for (const Role role : {Role::skipped, Role::front_matter, Role::section, Role::back_matter})
            push_all(made.blocks, std::move(parts_[role]));
        made.set("title", story_.title);
        made.set("subtitle", story_.subtitle);
        made.set("author", story_.author);
        if (!story_.ifid.empty()) made.set("identifier", "urn:uuid:" + story_.ifid);
        made.set("start", plot_.scenes[0].section);
        if (writing.has_rules || !ledger.empty()) made.front_matter += ledger.sheet();
        writing.untranslated.merge(left_out_);
        writing.untranslated.erase(0);
        if (dialect_.macros > 0)
            made.summary = cat("; ", dialect_.macros - writing.untranslated.size(), " of ",
                               count_of(dialect_.macros, "macro"), " translated");
        return made;
    }

  private:
    void leave_out(const TwinePassage& passage, const std::string& why, Problem problem = Problem::import_loss) {
        parts_[Role::skipped].push_back({Paragraph{}, only(comment_node(cat(passage.name, ": ", passage.text)))});
        diagnostics_.add(problem, passage.place, cat(quote(passage.name), ' ', why), "it is kept as a comment");
    }

    void drop(const TwinePassage& passage, Problem problem, const std::string& what, std::string hint) {
        if (!trim(passage.text).empty())
            diagnostics_.add(problem, passage.place, cat(quote(passage.name), what, ", so it is left out"),
                             std::move(hint));
    }

    void read_special_passages() {
        for (const TwinePassage& passage : story_.scripts) {
            plot_.backstage.push_back({.kind = Kind::unknown, .value = unknown_code(passage.text, story_.format)});
            drop(passage, Problem::import_loss, " is a script, which a book cannot run",
                 "see what it does to the story; the variables that it names are not translated");
        }
        for (const TwinePassage& passage : story_.styles)
            drop(passage, Problem::import_macro, " is a style sheet", "a book's look comes from its design or theme");
        for (const TwinePassage& passage : story_.leftovers)
            drop(passage, Problem::import_loss, " is for debugging, or holds a picture or a sound",
                 "save a picture as a file beside the book, and show it from there");
        for (const TwinePassage& passage : story_.openings) {
            Pieces pieces = PassageReader::read_passage(passage, dialect_);
            if (story_.format != StoryFormat::harlowe) pieces = just({.kind = Kind::silent, .body = std::move(pieces)});
            append_pieces(plot_.opening, std::move(pieces));
        }
        for (const TwinePassage& passage : story_.others) read_other(passage);
    }

    void read_other(const TwinePassage& passage) {
        const bool widgets = among("widget", passage.tags);
        const bool runs = !among("annotation", passage.tags) && !among("Twine.private", passage.tags);
        leave_out(passage,
                  widgets ? "holds widgets, which are written out where they are used"
                  : runs  ? "is shown or run beside the story, and has no place in a book"
                          : "is a note, which no reader sees",
                  widgets || !runs ? Problem::import_macro : Problem::import_loss);
        if (!runs) return;
        for (Piece& piece : PassageReader::read_passage(passage, dialect_)) {
            if (piece.kind == Kind::hidden && dialect_.widgets.contains(piece.name)) {
                plot_.widgets[piece.name] = std::move(piece.body);
                continue;
            }
            left_out_.insert(piece.serial);
            each_piece(piece.body, [&](const Piece& part) { left_out_.insert(part.serial); });
            plot_.backstage.push_back(std::move(piece));
        }
    }

    void read_passages() {
        for (const TwinePassage& passage : story_.passages) {
            const Role role = &passage == story_.passages.data() ? Role::section : role_of(passage, gordian_);
            if (role == Role::skipped) {
                leave_out(passage, "is not to be printed", Problem::import_macro);
                continue;
            }
            const std::string name = role == Role::section ? section_name(names_, passage.name) : "";
            if (!plot_.by_name.emplace(passage.name, plot_.scenes.size()).second)
                diagnostics_.add(Problem::import_loss, passage.place,
                                 cat("two passages are called ", quote(passage.name)),
                                 cat("links lead to the first; this one becomes ", name.empty() ? "matter" : name));
            plot_.scenes.push_back({&passage, name, PassageReader::read_passage(passage, dialect_)});
        }
    }

    /// Those that Gordian Book's tags stand for.
    Attributes attributes_of(const TwinePassage& passage) {
        Attributes attributes;
        if (!gordian_) return attributes;
        for (const std::string_view tag : split_words(passage.tags)) {
            if (among(tag, "death end")) attributes.classes.emplace_back(tag == "end" ? "ending" : "death");
            if (!(is_pin(tag) || tag == "last") || !attributes.pairs.empty()) continue;
            const long long pin = tag == "last" ? 0 : parse_integer(tag).value_or(-1);
            if (pin >= 0 && pin <= limits::section_number && pins_.insert(pin).second)
                attributes.pairs.emplace_back("number", tag);
            else
                diagnostics_.add(Problem::import_loss, passage.place,
                                 cat(quote(passage.name), " cannot have the number ", quote(tag)),
                                 "another passage has it, or it is too high; this one is shuffled");
        }
        return attributes;
    }

    void write(Scene& scene, Writing& writing) {
        const TwinePassage& passage = *scene.passage;
        Nodes& blocks = parts_[scene.section.empty() ? role_of(passage, gordian_) : Role::section];
        blocks.push_back(
            scene.section.empty()
                ? matter_heading(only_text(capitalised(passage.name.substr(passage.name.starts_with("gb-") ? 3 : 0))))
                : section_heading(scene.section, {}, attributes_of(passage)));
        push_all(blocks, write_passage(passage, std::move(scene.pieces), writing));
        push_all(parts_[Role::section], std::exchange(writing.extras, {}));
    }

    const Story& story_;
    Diagnostics& diagnostics_;
    bool gordian_ = std::ranges::any_of(story_.passages, [](const TwinePassage& each) {
        return each.name.starts_with("gb-") || contains(each.text, "urnto->"); // "turnto" or "Turnto"
    });
    Dialect dialect_ = dialect_of(story_);
    Plot plot_{story_.format};
    SectionNames names_;
    std::map<Role, Nodes> parts_;
    std::set<std::size_t> left_out_; // the serials of macros
    std::set<long long> pins_;
};

} // namespace
} // namespace tabook::twine

namespace tabook {

Imported import_story(Story story, const fs::path& folder, Diagnostics& diagnostics) {
    const auto start = std::ranges::find(story.passages, story.start, &TwinePassage::name);
    if (start != story.passages.end())
        std::rotate(story.passages.begin(), start, start + 1);
    else
        diagnostics.add(Problem::import_loss, story.passages[0].place,
                        cat("there is no start passage ", quote(story.start), ", so the story starts here"),
                        "change `start` in the new book if that is wrong");
    return twine::StoryImporter(story, diagnostics).run(folder);
}

} // namespace tabook
