#include "filter/revise/rename.hpp"

#include "filter/base/suggest.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/game/tokens.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/revise/definitions.hpp"

#include <algorithm>

namespace tabook {
namespace {

using draft::foe_prefix;
using draft::without_foe_prefix;

std::vector<Mention> definitions_of(const Book& book) {
    std::vector<Mention> all = book.mentions.all();
    std::erase_if(all, [](const Mention& each) { return !each.defines; });
    return all;
}

bool is_on_sheet(const Mention& mention) {
    return mention.kind != Mention::Kind::section && mention.kind != Mention::Kind::heading;
}

Mention find_definition(const Book& book, const std::string& typed) {
    const std::size_t colon = typed.find(':');
    const std::string realm = colon == npos ? "" : typed.substr(0, colon);
    std::string name = nfc(typed.substr(among(realm, "section sheet") ? colon + 1 : 0));
    if (name.starts_with('#')) name.erase(0, 1);
    std::vector<std::string> names;
    std::map<bool, Mention> found; // by whether it is on the sheet
    for (const Mention& each : definitions_of(book)) {
        if (realm == (is_on_sheet(each) ? "section" : "sheet")) continue;
        names.push_back(each.name);
        if (each.name == name) found.emplace(is_on_sheet(each), each);
    }
    if (const auto renamed = std::ranges::find(book.sections, name, &Section::was);
        found.empty() && !name.empty() && renamed != book.sections.end())
        throw Failure(cat(quote(name), " has been renamed\ngive its name of today, ", renamed->name));
    if (found.empty())
        throw Failure(
            cat("nothing in the book is named ", quote(typed), '\n',
                Suggester(names).hint(name, "give the name that links and rules use, not a title or a number")));
    if (found.contains(false) && found[false].kind == Mention::Kind::heading && found.size() == 2) found.erase(false);
    if (found.size() > 1)
        throw Failure(
            cat(quote(name), " is both a section and on the sheet\nwrite section:", name, " or sheet:", name));
    return found.begin()->second;
}

[[noreturn]] void refuse_taken(const std::string& name, const std::string& renamed = "") {
    throw Failure(renamed.empty() ? cat("the name ", quote(name), " is taken\nchoose another")
                                  : cat("the name ", quote(name), " is taken, as it is the first name of ",
                                        quote(renamed), "\nreaders' saves still know that one by it; choose another"));
}

void check_section_name(const Book& book, const Renaming& renaming) {
    if (!is_bare_name(renaming.to))
        throw Failure(
            cat(quote(renaming.to),
                " cannot be a section's name\nuse lower-case letters, digits, - and _, and more than a number"));
    for (const Section& section : book.sections) {
        if (section.name == renaming.from && section.whole_file)
            throw Failure(cat("the section ", quote(section.name),
                              " is named by its file\nrename the file and the links to it, and add {was=",
                              section.first_name(), "} to its heading"));
        if (section.name != renaming.from && section.was == renaming.to) refuse_taken(renaming.to, section.name);
    }
}

void check_sheet_name(const Book& book, const Renaming& renaming) {
    if (!draft::is_rule_name(without_foe_prefix(renaming.to)))
        throw Failure(cat(quote(without_foe_prefix(renaming.to)),
                          " cannot be a name in a rule\nuse lower-case letters, digits "
                          "and _, and no word that rules have a use for"));
    for (const rules::Variable& variable : book.game->program.variables)
        if (variable.key != renaming.from && variable.was == renaming.to) refuse_taken(renaming.to, variable.key);
    for (const NamedRule& rule : book.game->named)
        if (std::ranges::count(rule.parameters, renaming.to) > 0) refuse_taken(renaming.to);
}

/// Whether a link calls a section by its name, and not by its title, its number or an anchor in it.
bool calls_by_name(std::string_view written, const Section& section) {
    const std::string name = percent_decode(written);
    return name == section.name || (github_anchor(name) == github_anchor(section.name) &&
                                    lower_case(name) != lower_case(plain_text(section.title)));
}

} // namespace

Renaming plan_renaming(const Book& book, const std::string& from, const std::string& to, bool keeps_first) {
    const Mention old = find_definition(book, from);
    if (old.kind == Mention::Kind::heading)
        throw Failure(cat(quote(old.name),
                          " is a heading, but no section\nchange it and the links to it by hand; if it has a page of "
                          "its own, add {was=",
                          old.name, "} to it"));
    const std::string name = nfc(to.substr(to.starts_with('#') ? 1 : 0));
    const Renaming renaming{old.kind, old.name,
                            old.name.starts_with(foe_prefix) ? cat(foe_prefix, without_foe_prefix(name)) : name,
                            keeps_first};
    if (renaming.to == renaming.from) throw Failure(cat(quote(renaming.from), " has that name already"));
    for (const Mention& each : definitions_of(book))
        if (each.name == renaming.to && is_on_sheet(each) == is_on_sheet(old)) refuse_taken(renaming.to);
    if (is_on_sheet(old))
        check_sheet_name(book, renaming);
    else
        check_section_name(book, renaming);
    return renaming;
}

Edit renaming_edit(const Book& book, const Sources& sources, const Renaming& renaming) {
    const auto section = std::ranges::find(book.sections, renaming.from, &Section::name);
    const bool is_section = renaming.kind == Mention::Kind::section;
    Edit edit;
    for (const Mention& each : book.mentions.all()) {
        if (each.kind != renaming.kind || each.name != renaming.from) continue;
        Edit own{{each.place, without_foe_prefix(renaming.to)}};
        if (is_section && each.defines)
            own = renamed_heading(book, *section, renaming.to, renaming.keeps_first, sources);
        else if (is_section && !calls_by_name(sources.text_at(each.place), *section))
            continue;
        else if ((each.kind == Mention::Kind::entry || each.kind == Mention::Kind::kind) && each.defines)
            own = renamed_entry(*book.settings.sheet, each.place, without_foe_prefix(renaming.to),
                                renaming.keeps_first && each.kind == Mention::Kind::entry, sources);
        edit.insert(edit.end(), own.begin(), own.end());
    }
    return edit;
}

} // namespace tabook
