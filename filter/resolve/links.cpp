#include "filter/resolve/links.hpp"

#include "filter/assets/resolver.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/markdown/markdown.hpp"
#include "filter/model/address.hpp"
#include "filter/model/heading_names.hpp"
#include "filter/model/turn_phrases.hpp"
#include "filter/resolve/blurb.hpp"
#include "filter/resolve/brackets.hpp"
#include "filter/resolve/crossing.hpp"
#include "filter/resolve/design_assets.hpp"
#include "filter/resolve/folder_start.hpp"
#include "filter/resolve/forms.hpp"
#include "filter/resolve/matter.hpp"
#include "filter/resolve/near_miss.hpp"
#include "filter/resolve/placing.hpp"
#include "filter/resolve/relations.hpp"
#include "filter/resolve/riddle_block.hpp"
#include "filter/resolve/setting_names.hpp"
#include "filter/resolve/slips.hpp"

#include <algorithm>
#include <set>

namespace tabook::draft {
namespace {

/// A code block's language as a class, with the other attributes that it may have.
Attributes attributes_of(const CodeBlock& code) {
    const std::size_t brace = std::min(code.info.find('{'), code.info.size());
    Attributes attributes = parse_attributes(code.info.substr(brace)).value_or(Attributes{});
    if (const std::string language =
            ascii_lower(code.info == "{riddle}" ? "riddle" : trim(std::string_view(code.info).substr(0, brace)));
        !language.empty())
        attributes.classes.push_back(language);
    return attributes;
}

class Resolver {
  public:
    Resolver(Outline& outline, const Sources& sources, const ReadOptions& options, const LastPass& last_pass,
             Diagnostics& diagnostics)
        : last_pass_(last_pass), outline_(outline), book_(outline.book), sources_(sources), options_(options),
          diagnostics_(diagnostics), targets_(outline, sources, diagnostics),
          resolver_(book_.assets, sources, options.resource_paths, options.sought, diagnostics) {}

    void run() {
        prepare_matter(outline_, options_, diagnostics_);
        each_passage(book_, [&](Passage& passage, Target target) {
            if (passage.place.known())
                file_starts_.try_emplace(passage.place.file, LinkTargets::Entry{target, {}, passage.place});
        });
        outline_.each([&](Passage& passage, Target target, PassageText& text) {
            passage_ = &passage;
            from_ = target;
            resolve(text.title, {}, true);
            other_way_.reset();
            resolve(text.body, {}, false);
            place_pictures(text.body, diagnostics_);
            if (target.kind == Target::Kind::section) check_way_on(book_.sections[target.index]);
        });
        for (std::size_t i = 0; i < book_.sections.size(); ++i) read_relations(book_, i, targets_, diagnostics_);
        find_start();
        note_settings(book_, targets_, sources_);
        last_pass_(outline_, targets_);
        outline_.each([&](Passage& passage, Target target, PassageText& text) {
            drop_unused_anchors(text.title);
            drop_unused_anchors(text.body);
            passage.title = settle(std::move(text.title));
            passage.body = settle(std::move(text.body));
            if (target.kind == Target::Kind::matter)
                check_matter(book_.matter[target.index], book_, linked_matter_.contains(target.index), diagnostics_);
        });
        check_salts(book_, diagnostics_);
        read_design_assets(book_, resolver_);
        read_blurb_and_rights(book_, options_.quotes);
    }

  private:
    /// `in_link` says that nothing here may become a link.
    void resolve(Nodes& nodes, Editions outer, bool in_link) {
        read_brackets(nodes, targets_, from_, in_link, diagnostics_);
        bool unwrap = false;
        for (Node& node : nodes) {
            const Editions editions = outer & node.editions;
            const bool label = node.is<Link>() || node.is<Image>();
            if (node.is<Image>()) resolve_image(node);
            if (read_form(node, book_.settings.sheet.has_value(), diagnostics_)) book_.has_forms = true;
            resolve(node.children, editions, !node.is<Note>() && (in_link || label));
            check_near_misses(node, targets_, diagnostics_);
            check_plates(node, diagnostics_);
            if (node.is<Heading>()) check_subheading(node, &node != &nodes.back(), options_, diagnostics_);
            if (node.is<CodeBlock>()) resolve_code(node, editions);
            if (!node.is<Link>() || node.as<Link>()->form == Link::Form::number) continue;
            const bool stays_link = !in_link && resolve_link(node, editions);
            if (stays_link) continue;
            node.kind = Brackets{}; // none is left by now, so this marks what is to be unwrapped
            unwrap = true;
        }
        if (!unwrap) return;
        for (Node& node : std::exchange(nodes, {}))
            push_all(nodes, node.is<Brackets>() ? std::move(node.children) : only(std::move(node)));
    }

    void resolve_image(Node& node) {
        Image& image = *node.as<Image>();
        if (const std::string scheme = scheme_of(image.url); scheme == "http" || scheme == "https") {
            diagnostics_.add(Problem::outside_link, node.place, "this image is on the web, so it becomes a link",
                             "a book fetches nothing from elsewhere; save the image beside the source");
            if (plain_text(node.children).empty()) node.children = only(draft_text(image.url, node.place));
            node.kind = Link{std::string(image.url)};
        } else {
            book_.mentions.add({Mention::Kind::file, image.url, image.address});
            image.asset = resolver_.image(image.url, node.place).value_or(0);
        }
    }

    /// False if only the label is to stay.
    bool resolve_link(Node& node, Editions editions) {
        Link& link = *node.as<Link>();
        const std::string scheme = scheme_of(link.url);
        if (among(scheme, "javascript vbscript data file")) return keep_unsafe(node, scheme);
        if (link.url.starts_with("//")) link.url.insert(0, "https:");
        if (!scheme.empty()) return check_address(node, scheme, editions);

        const std::size_t hash = std::min(link.url.find('#'), link.url.size());
        const std::string path = percent_decode(link.url.substr(0, hash));
        const std::string name = percent_decode(link.url.substr(std::min(hash + 1, link.url.size())));
        // Brackets hold only a name, and no url.
        const bool whole = sources_.text_at(link.address) == link.url;
        Place written = whole && !name.empty() ? link.address.part(hash + 1, link.url.size() - hash - 1) : link.address;
        const LinkTargets::Entry* entry = nullptr;
        if (!path.empty()) {
            const auto file = resolver_.source(path, node.place);
            entry = !file && name.empty() && !contains(path, ".") ? targets_.find(path) : nullptr;
            const bool names_section = entry != nullptr && entry->is_section();
            if (whole && !names_section) book_.mentions.add({Mention::Kind::file, path, link.address.part(0, hash)});
            if (!file && !names_section)
                return name.empty() ? link_to_file(node, path) : link_to_book(node, path, name, editions);
            if (file && name.empty()) written = {};
            if (const auto start = file ? file_starts_.find(*file) : file_starts_.end(); start != file_starts_.end())
                entry = &start->second;
        }
        // A link to a file that is one section is a choice, whatever place in it the fragment names.
        if (!name.empty() &&
            (entry == nullptr || !entry->is_section() || !book_.sections[entry->target.index].whole_file))
            entry = find_in_file(name, entry);
        targets_.note_use(entry, name, written);
        if (entry == nullptr) {
            const std::string remedy = contains(name, " ")
                                           ? cat("a section's name has no spaces; write #", github_anchor(name))
                                           : cat("add the heading # ", name);
            diagnostics_
                .add(Problem::dead_link, node.place,
                     name.empty() ? "this link leads nowhere" : cat("there is no section ", quote(name)),
                     name.empty() ? "name a section, as in [go](#cave)" : targets_.names().hint(name, remedy))
                .fix = respelling(written, name, targets_.names().nearest(name));
            return false;
        }
        lead(node, *entry, editions);
        return !entry->is_section() || !free_label(node, book_.sections[entry->target.index].pin);
    }

    /// A label such as "turn to 3" has its own wording. It becomes text, with the link in the place of the number.
    [[nodiscard]] bool free_label(Node& node, int pin) const {
        const auto* label = node.children.size() == 1 ? node.children[0].as<Text>() : nullptr;
        const std::size_t at = label != nullptr && pin != 0 ? label->text.rfind(cat(pin)) : npos;
        if (at == npos) return false;
        const Text before = label->part(0, at);
        const Text after = label->part(at + cat(pin).size());
        if (!(turn_before(before.text) || is_word_for_section(trim(before.text))) ||
            after.text.find_first_not_of(".!") != npos || (book_.settings.sheet && !after.text.empty()))
            return false;
        Node link{node.kind, {}, node.place};
        link.as<Link>()->form = Link::Form::bare;
        node.children = {{before, {}, node.place}, std::move(link), {after, {}, node.place}};
        restrict_to(node.editions, node.children);
        return true;
    }

    /// `file` is the start of the file that the link names, if it names one.
    [[nodiscard]] const LinkTargets::Entry* find_in_file(const std::string& name,
                                                         const LinkTargets::Entry* file) const {
        const LinkTargets::Entry* own = file != nullptr ? targets_.find_in_file(name, file->place.file) : nullptr;
        return own != nullptr ? own : targets_.find(name, from_);
    }

    void lead(Node& node, const LinkTargets::Entry& entry, Editions editions) {
        Link& link = *node.as<Link>();
        link.target = entry.target;
        link.url.clear();
        if (entry.target.kind == Target::Kind::matter && entry.target.anchor == 0 &&
            from_.kind == Target::Kind::section)
            linked_matter_.insert(entry.target.index);
        if (!entry.is_section()) {
            used_anchors_.insert(link.target.anchor);
            const Matter* matter =
                entry.target.kind == Target::Kind::matter ? &book_.matter[entry.target.index] : nullptr;
            link.leads_in = entry.editions & (matter != nullptr ? matter->editions : Editions{});
            if (const Editions lacking = editions - link.leads_in; !lacking.empty())
                diagnostics_
                    .add(Problem::hidden_target, node.place,
                         cat("what this link leads to is left out", in_editions(lacking),
                             ", so only its label is shown there"),
                         "give the link the same class as its target, as in [Tips](#tips){.only-site}")
                    .point_to(entry.place, "it leads here");
            if (matter == nullptr || (!book_.is_front(*matter) && !matter->attributes.has_class("unnumbered")))
                other_way_ = {node.place, entry.place};
            return;
        }
        const Section& section = book_.sections[entry.target.index];
        const std::string label = plain_text(node.children);
        const bool just_text = std::ranges::none_of(node.children, &Node::is<Image>);
        if (just_text &&
            ((section.pin != 0 && label == cat(section.pin)) || (options_.from_pandoc && label == section.name)))
            node.children.clear();
        link.form = node.children.empty() ? Link::Form::bare : Link::Form::labelled;
        passage_->choices.push_back({entry.target.index, editions, Choice::Way::link, node.place});
    }

    bool check_address(Node& node, const std::string& scheme, Editions editions) {
        const std::string& url = node.as<Link>()->url;
        if (!is_address(url, scheme)) {
            diagnostics_.add(Problem::outside_link, node.place,
                             cat(quote(url), " is no address, so only the link's label is kept"),
                             "write it in full, as in https://example.org/page");
            return false;
        }
        if (!is_common_scheme(scheme) && editions.has(Edition::epub)) {
            node.as<Link>()->leads_in = Editions{} - Edition::epub;
            diagnostics_.add(Problem::ignored, node.place,
                             cat("stores refuse a link to ", scheme, ":, so the EPUB shows only its label"),
                             "give the address as text too, or use one that begins with https://");
        }
        return true;
    }

    bool keep_unsafe(Node& node, const std::string& scheme) {
        if (options_.unsafe_html) {
            node.children.insert(node.children.begin(),
                                 {Unsafe{cat("<a href=\"", escape_html(node.as<Link>()->url), "\">")}});
            node.children.push_back({Unsafe{"</a>"}});
        } else {
            diagnostics_.add(Problem::unsafe_html, node.place,
                             cat("a link to ", scheme, ": is dropped, and only its label kept"),
                             "--unsafe-html keeps it on the site");
        }
        return false;
    }

    bool link_to_book(Node& node, const std::string& path, const std::string& name, Editions editions) {
        const auto other = options_.other_book && may_name_book(path) ? options_.other_book(path, node.place) : nullptr;
        if (!other || (other->fault && other->fault->is_missing && book_.from_folder)) return link_to_file(node, path);
        if (!cross_to(other, path, name, node, book_, diagnostics_)) return options_.from_pandoc;
        if (from_.kind == Target::Kind::section)
            book_.sections[from_.index].crosses = book_.sections[from_.index].crosses | editions;
        return true;
    }

    bool link_to_file(Node& node, const std::string& path) {
        if (const auto* entry = targets_.find(path); entry != nullptr && entry->is_section()) {
            diagnostics_.add(Problem::dead_link, node.place, cat("there is no file ", quote(path)),
                             cat("did you mean #", path, "?"));
            return false;
        }
        if (book_.from_folder && ascii_lower(path).ends_with(".md") &&
            !resolver_.locate(path, node.place, Problem::dead_link, "file"))
            return false;
        const auto asset = resolver_.attachment(path, node.place);
        if (asset) node.as<Link>()->target = {Target::Kind::asset, *asset};
        return asset.has_value();
    }

    void resolve_code(Node& node, Editions editions) {
        const Attributes attributes = attributes_of(*node.as<CodeBlock>());
        node.editions = node.editions & editions_of(attributes, node.place.part(0, 3), diagnostics_);
        editions = editions & node.editions;
        if (!attributes.has_class("riddle")) {
            if (const std::string& info = node.as<CodeBlock>()->info;
                suggest_among("riddle").nearest(info.substr(0, info.find(' '))))
                diagnostics_
                    .add(Problem::bad_riddle, node.place.part(0, 3),
                         cat("a block marked ", quote(info), " would be printed, answers and all"),
                         "did you mean riddle?")
                    .fix = respelling(sources_.find_word(node.place, info), info, "riddle");
            return;
        }
        Riddle riddle = parse_riddle(node, sources_, diagnostics_);
        riddle.editions = editions;
        node.kind = RiddleBlock{};
        if (from_.kind != Target::Kind::section) {
            diagnostics_.add(Problem::bad_riddle, riddle.place, "a riddle must stand in a section",
                             "give the heading above it a {#name}");
            return;
        }
        for (Answer& answer : std::exchange(riddle.answers, {})) {
            if (!answer.reply) {
                const auto target =
                    targets_.section(answer.target_name, answer.target_place, Problem::dead_link, diagnostics_);
                if (!target) continue;
                answer.target = *target;
                passage_->choices.push_back({*target, editions, Choice::Way::riddle, answer.target_place});
            }
            riddle.answers.push_back(std::move(answer));
        }
        for (Remark& hint : riddle.hints) resolve_remark(hint, editions);
        for (Answer& answer : riddle.answers)
            if (answer.reply) resolve_remark(*answer.reply, editions & Edition::site);

        std::vector<Riddle>& riddles = book_.sections[from_.index].riddles;
        for (const Riddle& earlier : riddles)
            if (earlier.editions.has(editions))
                return diagnostics_
                    .add(Problem::bad_riddle, riddle.place,
                         "this section has a riddle already" + in_editions(earlier.editions & editions),
                         "put all the answers in one block, or give this riddle a section of its own")
                    .point_to(earlier.place, "the first is here");
        node.kind = RiddleBlock{riddles.size()};
        riddles.push_back(std::move(riddle));
    }

    void resolve_remark(Remark& remark, Editions editions) {
        Nodes inlines = read_line(remark.markdown, remark.place, options_.quotes, diagnostics_);
        resolve(inlines, editions, false);
        drop_unused_anchors(inlines);
        walk(inlines, [](Node& node) { // it has no page whose foot could hold a note
            if (!node.is<Note>()) return;
            node.kind = Element{"span"};
            node.children = as_inlines(std::move(node.children));
            node.children.insert(node.children.begin(), draft_text(" ("));
            node.children.push_back(draft_text(")"));
        });
        remark.inlines = settle(std::move(inlines));
    }

    void drop_unused_anchors(Nodes& nodes) {
        std::erase_if(nodes, [&](const Node& node) {
            return node.is<Anchor>() &&
                   (node.as<Anchor>()->number == 0 || !used_anchors_.contains(node.as<Anchor>()->number));
        });
        for (Node& node : nodes) drop_unused_anchors(node.children);
    }

    /// A capital or one # too many makes a heading no section, and the one before it an ending, without a word.
    void check_way_on(const Section& section) {
        if (!other_way_ || !section.choices.empty() || book_.marks_endings) return;
        diagnostics_
            .add(Problem::looks_like_section, other_way_->first,
                 cat("the only way on from ", quote(section.name), " is to a heading that is no section"),
                 "give that heading a {#name} at the sections' level, or mark this section {.ending}")
            .point_to(other_way_->second, "the heading is here");
    }

    void find_start() {
        const Settings& settings = book_.settings;
        const std::string_view name = std::string_view(settings.start).substr(settings.start.starts_with('#') ? 1 : 0);
        if (!name.empty())
            book_.start =
                targets_.section(name, settings.place_of("start"), Problem::bad_setting, diagnostics_).value_or(0);
        if (const auto first = std::ranges::find(book_.sections, 1, &Section::pin); first != book_.sections.end())
            book_.start = static_cast<std::size_t>(first - book_.sections.begin());
        else if (name.empty() && book_.from_folder)
            book_.start = find_folder_start(book_);
    }

    const LastPass& last_pass_;
    Outline& outline_;
    Book& book_;
    const Sources& sources_;
    const ReadOptions& options_;
    Diagnostics& diagnostics_;
    LinkTargets targets_;
    AssetResolver resolver_;
    std::map<std::uint32_t, LinkTargets::Entry> file_starts_;
    std::set<int> used_anchors_;
    std::set<std::size_t> linked_matter_;
    std::optional<std::pair<Place, Place>> other_way_; // a link to what is no section, and where it leads
    Passage* passage_ = nullptr;
    Target from_;
};

} // namespace

Book resolve_links(Outline outline, const Sources& sources, const ReadOptions& options, const LastPass& last_pass,
                   Diagnostics& diagnostics) {
    Resolver(outline, sources, options, last_pass, diagnostics).run();
    return std::move(outline.book);
}

} // namespace tabook::draft
