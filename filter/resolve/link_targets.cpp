#include "filter/resolve/link_targets.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/heading_names.hpp"

namespace tabook::draft {
namespace {

/// The key of a subheading among those of its own passage.
std::string local_key(std::string_view title, Target passage) {
    return cat(static_cast<int>(passage.kind), ' ', passage.index, '\n', title);
}

void report_twice(Problem problem, Place place, Place first, std::string message, std::string hint,
                  Diagnostics& diagnostics) {
    diagnostics.add(problem, place, std::move(message), std::move(hint)).point_to(first, "the first is here");
}

void check_pins(const Book& book, Diagnostics& diagnostics) {
    std::unordered_map<std::string, const Section*> pinned;
    for (const Section& section : book.sections) {
        if (section.pin == 0 && !section.last) continue;
        const auto [first, fresh] =
            pinned.emplace(section.last ? cat("last of ", section.part) : cat(section.pin), &section);
        if (!fresh)
            report_twice(Problem::duplicate_pin, section.place, first->second->place,
                         section.last ? "two sections are to be the last"
                                      : cat("two sections have the number ", section.pin),
                         "give one of them another number, or none", diagnostics);
    }
}

/// A first name stays taken, as pages and saves go by it.
void check_first_names(const Book& book, Diagnostics& diagnostics) {
    std::map<std::pair<Target::Kind, std::string>, const Passage*> taken;
    each_passage(book, [&](const Passage& passage, Target self) {
        const Place was = passage.attributes.place_of("was").whole;
        if (was.known() && (passage.was.empty() || passage.was.find_first_of(" \t,") != npos))
            diagnostics.add(Problem::bad_attribute, was, "`was` takes one name",
                            "give the first that it had, as in was=well");
        const Passage& first = *taken.try_emplace({self.kind, passage.first_name()}, &passage).first->second;
        if (&first == &passage || (passage.was.empty() && first.was.empty())) return;
        const bool is_renamed = !passage.was.empty() && first.was.empty();
        const Passage& renamed = is_renamed ? passage : first;
        diagnostics
            .add(Problem::duplicate_name, (is_renamed ? first : passage).place,
                 cat("the name ", quote(renamed.was), " is taken, as it is the first name of ", quote(renamed.name)),
                 "readers' saves and links still know that one by it; choose another name")
            .point_to(renamed.place, "it is here");
    });
}

} // namespace

LinkTargets::LinkTargets(Outline& outline, const Sources& sources, Diagnostics& diagnostics)
    : book_(outline.book), sources_(sources) {
    Book& book = outline.book;
    check_pins(book, diagnostics);
    check_first_names(book, diagnostics);
    for (std::size_t i = 0; i < book.sections.size(); ++i)
        add_name(book.sections[i].name, {{Target::Kind::section, i}, {}, book.sections[i].place}, diagnostics);
    each_passage(book, [&](Passage& passage, Target target) {
        const Entry entry{target, {}, passage.place};
        book.mentions.add({entry.is_section() ? Mention::Kind::section : Mention::Kind::heading, passage.name,
                           passage.name_place.known() ? passage.name_place : passage.place.part(0, 0), true});
        if (target.kind == Target::Kind::section) {
            if (const int pin = book.sections[target.index].pin; pin != 0) by_name_.emplace(cat(pin), entry);
        } else if (passage.attributes.id.empty()) {
            suggestions_.push_back(passage.name);
        } else {
            add_name(passage.name, entry, diagnostics);
        }
        add_title(passage.name, entry);
        if (book.from_folder) add_title(passage.name.substr(passage.name.rfind('/') + 1), entry);
    });
    outline.each([&](Passage& passage, Target target, PassageText& text) {
        add_title(plain_text(text.title), {target, {}, passage.place});
    });
    add_other_names(outline);
    outline.each([&](Passage&, Target target, PassageText& text) { add_anchors(text.body, {target}, diagnostics); });
    names_ = Suggester(std::move(suggestions_));
}

void LinkTargets::add_other_names(Outline& outline) {
    const auto is_anchor = [](const Node& node) { return node.is<Anchor>() || is_blank(node); };
    Nodes* before = nullptr;
    int wordless = 0;
    outline.each([&](Passage& passage, Target target, PassageText& text) {
        Nodes* previous = std::exchange(before, &text.body);
        if (target.kind != Target::Kind::section) return;
        Nodes anchors = text.title;
        while (previous != nullptr && !previous->empty() &&
               (previous->back().is<Anchor>() ||
                (previous->back().is<Paragraph>() && std::ranges::all_of(previous->back().children, is_anchor)))) {
            anchors.push_back(std::move(previous->back()));
            previous->pop_back();
        }
        walk(anchors, [&](const Node& node) {
            if (const auto* anchor = node.as<Anchor>()) add_title(anchor->name, {target, {}, passage.place});
        });
        if (!is_pin(passage.name)) return;
        add_title(wordless == 0 ? "section" : cat("section-", wordless), {target, {}, passage.place});
        ++wordless;
    });
}

void LinkTargets::add_name(const std::string& name, const Entry& entry, Diagnostics& diagnostics) {
    const auto [first, fresh] = by_name_.emplace(name, entry);
    if (fresh) suggestions_.push_back(name);
    if (!fresh && !is_pin(name))
        report_twice(Problem::duplicate_name, entry.place, first->second.place,
                     cat("the name ", quote(name), " is used twice"), "rename one of them", diagnostics);
}

void LinkTargets::add_title(std::string_view title, const Entry& entry) {
    if (title.empty()) return;
    for (const std::string& key : {lower_case(title), github_anchor(title)}) {
        if (!by_title_.emplace(key, entry).second) by_title_.emplace(cat("file ", entry.place.file, '\n', key), entry);
        if (entry.target.anchor != 0) by_title_.emplace(local_key(key, entry.target), entry);
    }
}

void LinkTargets::add_anchors(Nodes& nodes, Entry within, Diagnostics& diagnostics) {
    for (Node& node : nodes) {
        Entry entry{within.target, within.editions & node.editions, node.place};
        const auto* heading = node.as<Heading>();
        const auto* div = node.as<Div>();
        add_anchors(node.children, entry, diagnostics);
        if (auto* anchor = node.as<Anchor>()) {
            entry.target.anchor = anchor->number = ++book_.anchors;
            add_title(anchor->name, entry);
        }
        const std::string id = heading != nullptr ? heading->attributes.id : div != nullptr ? div->attributes.id : "";
        if (heading == nullptr && id.empty()) continue;
        entry.target.anchor = ++book_.anchors;
        if (!id.empty()) {
            add_name(id, entry, diagnostics);
            const Place written =
                heading != nullptr ? heading->attributes.place_of("#").value : sources_.find_word(node.place, id);
            book_.mentions.add({Mention::Kind::heading, id, written, true});
        }
        if (heading != nullptr) add_title(plain_text(node.children), entry);
        if (heading != nullptr && id.empty()) suggestions_.push_back(github_anchor(plain_text(node.children)));
        node.children.insert(node.children.begin(), {Anchor{id, entry.target.anchor}});
    }
}

const LinkTargets::Entry* LinkTargets::find(std::string_view name, Target from) const {
    if (const auto found = by_name_.find(std::string(name)); found != by_name_.end()) return &found->second;
    const std::string folded = lower_case(nfc(name));
    for (const std::string& key : {local_key(folded, from), folded, replace_all(folded, " ", "-")})
        if (const auto found = by_title_.find(key); found != by_title_.end()) return &found->second;
    return nullptr;
}

const LinkTargets::Entry* LinkTargets::find_in_file(std::string_view name, std::uint32_t file) const {
    for (const std::string& key : {lower_case(name), cat("file ", file, '\n', lower_case(name))})
        if (const auto found = by_title_.find(key); found != by_title_.end() && found->second.place.file == file)
            return &found->second;
    return nullptr;
}

bool LinkTargets::has_section_named(const std::string& name) const {
    return by_name_.contains(name) && by_name_.at(name).is_section();
}

std::optional<std::size_t> LinkTargets::section(std::string_view name, Place place, Problem problem,
                                                Diagnostics& diagnostics, Place written) {
    const Entry* entry = find(name);
    written = sources_.find_word(written.known() ? written : place, name);
    note_use(entry, name, written);
    if (entry != nullptr && entry->is_section()) return entry->target.index;
    diagnostics
        .add(problem, place, cat("there is no section ", quote(name)),
             entry != nullptr
                 ? "that heading is not a section; give it a {#name} at the sections' level to make it one"
                 : names_.hint(name, contains(name, " ") ? "a section's name has no spaces; a reply needs quotes"
                                                         : cat("add the heading # ", name)))
        .fix = respelling(written, name, entry != nullptr ? std::nullopt : names_.nearest(name));
    return std::nullopt;
}

void LinkTargets::note_use(const Entry* entry, std::string_view name, Place written) {
    Mention use{Mention::Kind::section, std::string(name), written};
    if (entry != nullptr && entry->is_section()) {
        use.name = book_.sections[entry->target.index].name;
    } else if (entry != nullptr) {
        use.kind = Mention::Kind::heading;
        if (entry->target.anchor == 0) use.name = book_.matter[entry->target.index].name;
    }
    book_.mentions.add(std::move(use));
}

} // namespace tabook::draft
