#include "formats/project/new_edition.hpp"

#include "filter/base/text.hpp"
#include "filter/revise/comparison.hpp"
#include "filter/revise/definitions.hpp"
#include "filter/revise/likeness.hpp"
#include "formats/compose/metadata.hpp"
#include "formats/site/file_names.hpp"

#include <algorithm>

namespace tabook {
namespace {

class EditionComparer {
  public:
    EditionComparer(Project& old, Project& project, Workspace& workspace)
        : old_(old.book), book_(project.book), old_numbers_(old.numbers), numbers_(project.numbers),
          sources_(workspace.sources), diagnostics_(workspace.diagnostics) {}

    void run() {
        // What seems to be renamed gets its `was` here, so that it is reported once and not at each use.
        for (const Gone& gone : gone_sections(old_, book_)) report_section(gone);
        for (const Gone& gone : gone_entries(old_, book_)) report_entry(gone);
        std::map<std::string, std::size_t> by_name;
        for (std::size_t i = 0; i < old_.sections.size(); ++i) by_name.emplace(old_.sections[i].first_name(), i);
        for (std::size_t i = 0; i < book_.sections.size(); ++i)
            if (const auto found = by_name.find(book_.sections[i].first_name()); found != by_name.end())
                kept_.push_back({found->second, i});
        report_matter();
        report_pages();
        report_numbers();
        report_play(play_of_sheet(old_), play_of_sheet(book_), book_.settings.place_of("sheet"));
        for (const Kept& each : kept_)
            report_play(play_of(old_, old_.sections[each.before]), play_of(book_, book_.sections[each.now]),
                        book_.sections[each.now].place);
    }

  private:
    struct Kept {
        std::size_t before;
        std::size_t now;
    };

    Diagnostic& warn(Place place, std::string message, std::string hint) {
        return diagnostics_.add(Problem::edition_loss, place, std::move(message), std::move(hint));
    }

    void report_section(const Gone& gone) {
        const Section& old = old_.sections[gone.old];
        const std::string loss = "readers who are there are sent back, and links to its page fail";
        if (!gone.like) {
            warn({}, cat("the section ", quote(old.name), " is gone: ", loss),
                 cat("if another takes its place, add {was=", old.first_name(), "} to that heading"));
            return;
        }
        Section& like = book_.sections[*gone.like];
        const std::string was = "was=" + old.first_name();
        Diagnostic& warning = warn(
            like.place, cat("the section ", quote(old.name), " is gone, and ", quote(like.name), " is like it: ", loss),
            cat("if it is the same section, give it {", was, '}'));
        if (like.was.empty() && sources_.text_at(like.place).starts_with('#'))
            warning.fix = Fix{cat("add ", was, " to ", like.name), {with_attributes(like, was, sources_)}, gone.sure};
        like.was = old.first_name();
    }

    void report_entry(const Gone& gone) {
        const rules::Variable& old = old_.game->program.variables[gone.old];
        const std::string what = cat("the ", rules::traits_of(old.kind).word, ' ', quote(old.key), " is gone");
        if (!gone.like) {
            warn(book_.settings.place_of("sheet"), what + ": readers who have it lose it",
                 cat("if another takes its place, give that one was: ", old.first_key()));
            return;
        }
        rules::Variable& like = book_.game->program.variables[*gone.like];
        const Place place = book_.game->entries[*gone.like].place;
        Diagnostic& warning = warn(
            place, cat(what, ", and ", quote(like.key), " is like it: readers who have the one will lack the other"),
            cat("if it is the same thing, give it was: ", old.first_key()));
        if (like.was.empty())
            warning.fix = Fix{cat("add was: ", old.first_key(), " to ", like.key),
                              with_keys(*book_.settings.sheet, place, {{"was", old.first_key()}}, sources_), gone.sure};
        like.was = old.first_key();
        if (like.kind == rules::Variable::Kind::score)
            rules::item(book_.game->program.variables, rules::start_of(static_cast<int>(*gone.like))).was =
                like.was + ".start";
    }

    void report_matter() {
        for (const Matter& old : old_.matter)
            if (old_.is_back(old) && old.editions.has(Edition::site) &&
                std::ranges::count(book_.matter, old.first_name(), &Matter::first_name) == 0)
                warn({}, cat("the page ", quote(plain_text(old.title)), " is gone, so links to it fail"),
                     cat("if it has a new title, add {was=", old.first_name(), "} to its heading"));
    }

    void report_pages() {
        if (identifier_of(old_.settings) != identifier_of(book_.settings))
            warn(book_.settings.place_of(book_.settings.identifier.empty() ? "title" : "identifier"),
                 "the book's identifier has changed, so browsers take it for another book, and readers' saves are not "
                 "found",
                 cat("keep the old one with the setting identifier: ", identifier_of(old_.settings)));
        // The rounds do not bear on the names of sections' pages.
        old_.settings.seal_rounds = book_.settings.seal_rounds = 1;
        const FileNames before(old_);
        const FileNames now(book_);
        for (const auto& [setting, differs] : {std::pair{"prefix", old_.settings.prefix != book_.settings.prefix},
                                               std::pair{"secret", before.mark("", "") != now.mark("", "")}})
            if (differs) {
                warn(book_.settings.place_of(setting), "all pages have new names, so readers' saves and links fail",
                     cat("keep the old edition's ", setting,
                         old_.settings.secret.empty()
                             ? "; without a secret, the names follow the title and all riddles' answers"
                             : ""));
                return;
            }
        for (const Kept& each : kept_)
            if (const Section& section = book_.sections[each.now]; before.section(each.before) != now.section(each.now))
                warn(section.place,
                     cat("the page of ", quote(section.name),
                         " has a new name: readers who are there are sent back, and links to it fail"),
                     "an answer names the page that it leads to; keep the riddle's first answer and its salt, and "
                     "`seal` as it was");
    }

    void report_numbers() {
        constexpr std::size_t most_listed = 10;
        std::vector<Kept> moved = kept_;
        std::erase_if(moved, [&](const Kept& each) { return old_numbers_[each.before] == numbers_[each.now]; });
        for (std::size_t i = 0; i < moved.size() && i < most_listed; ++i) {
            const Section& section = book_.sections[moved[i].now];
            warn(section.place,
                 cat(quote(section.name), " moves from ", old_numbers_[moved[i].before], " to ", numbers_[moved[i].now],
                     i + 1 == most_listed && moved.size() > most_listed
                         ? cat(", and ", moved.size() - most_listed, " more sections move too")
                         : "",
                     ": a number that a reader has noted leads elsewhere"),
                 "the old edition's lock keeps its numbers");
        }
    }

    void report_play(const std::vector<Play>& before, const std::vector<Play>& now, Place whole) {
        for (const auto& [old, own] : contrasts(before, now))
            diagnostics_.add(Problem::edition_change, own ? own->place : whole,
                             !own                       ? old->shown + " is gone"
                             : !old                     ? own->shown + " is new"
                             : old->shown == own->shown ? "there is a change in " + own->shown
                                                        : cat(own->shown, " takes the place of ", old->shown),
                             "");
    }

    Book& old_;
    Book& book_;
    const Numbers& old_numbers_;
    const Numbers& numbers_;
    const Sources& sources_;
    Diagnostics& diagnostics_;
    std::vector<Kept> kept_;
};

} // namespace

void compare_editions(Project old, Project project, Workspace& workspace) {
    EditionComparer(old, project, workspace).run();
}

} // namespace tabook
