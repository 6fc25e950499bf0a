#include "filter/resolve/brackets.hpp"

#include "filter/assets/resolver.hpp"
#include "filter/base/text.hpp"
#include "filter/draft/attributes.hpp"
#include "filter/draft/pairing.hpp"
#include "filter/model/heading_names.hpp"

#include <algorithm>

namespace tabook::draft {
namespace {

/// Cuts inlines in two at the first or last `separator` in their own text.
std::optional<std::pair<Nodes, Nodes>> cut(const Nodes& nodes, std::string_view separator, bool last) {
    std::optional<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t i = 0; i < nodes.size() && (last || !found); ++i)
        if (const auto* text = nodes[i].as<Text>(); text != nullptr && contains(text->text, separator))
            found = {i, last ? text->text.rfind(separator) : text->text.find(separator)};
    if (!found) return std::nullopt;
    const auto at = nodes.begin() + static_cast<std::ptrdiff_t>(found->first);
    const Text& text = *at->as<Text>();
    std::pair halves{Nodes(nodes.begin(), at), only({text.part(found->second + separator.size()), {}, at->place})};
    push(halves.first, {text.part(0, found->second), {}, at->place});
    push_all(halves.second, Nodes(at + 1, nodes.end()));
    trim_ends(halves.first);
    trim_ends(halves.second);
    return halves;
}

Place place_of_name(Nodes name) {
    trim_ends(name);
    return place_of_text(name);
}

Node link_to(const Nodes& target, Nodes label, Place place) {
    const std::string name = name_in(target);
    const bool outside = contains(name, "://");
    return {Link{.url = outside ? name : "#" + replace_all(name, "%", "%25"), .address = place_of_name(target)},
            std::move(label), place};
}

/// Takes `{...}` from the start of a text.
std::optional<Attributes> take_attributes(Text& text) {
    const std::size_t size = text.text.starts_with('{') ? text.text.find('}') + 1 : 0;
    auto attributes = parse_attributes(std::string_view(text.text).substr(0, size));
    if (attributes) text = text.part(size);
    return attributes;
}

void drop_last_sign(Text& text) { text = text.part(0, text.text.size() - 1); }

class BracketReader {
  public:
    BracketReader(LinkTargets& targets, Target from, bool in_link, Diagnostics& diagnostics)
        : targets_(targets), from_(from), in_link_(in_link), diagnostics_(diagnostics) {}

    Nodes read(Nodes nodes) {
        Nodes out;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            Node* next = i + 1 < nodes.size() ? &nodes[i + 1] : nullptr;
            if (!nodes[i].is<Brackets>()) {
                push(out, std::move(nodes[i]));
                continue;
            }
            const Editions editions = nodes[i].editions;
            Nodes made;
            if (next != nullptr && next->is<Brackets>() && read_reference(nodes[i], *next, made))
                ++i;
            else if (next != nullptr && next->is<Braces>() && !is_wiki(nodes[i]))
                read_ruled(std::move(nodes[i]), *next, made);
            else if (next == nullptr || !next->is<Text>() || !read_suffix(nodes[i], *next->as<Text>(), made))
                read_alone(std::move(nodes[i]), out, made);
            // The attributes of `[Go in][cave]` and `[[Go in->cave]]`.
            auto* after = i + 1 < nodes.size() ? nodes[i + 1].as<Text>() : nullptr;
            if (made.size() == 1 && made[0].is<Link>() && after != nullptr)
                if (auto attributes = take_attributes(*after))
                    made = with_attributes(std::move(made[0]), std::move(*attributes), diagnostics_);
            restrict_to(editions, made);
            push_all(out, std::move(made));
        }
        return out;
    }

  private:
    const LinkTargets::Entry* find(const Node& brackets) const {
        // Emphasis inside the brackets is fine, but not a link or a note.
        const bool words = std::ranges::all_of(
            brackets.children, [](const Node& n) { return n.is<Text>() || n.is<Styled>() || n.is<Code>(); });
        return words && !in_link_ ? targets_.find(name_in(brackets.children), from_) : nullptr;
    }

    /// By its very name, not by its title.
    [[nodiscard]] bool names_section(const Node& brackets) const {
        return find(brackets) != nullptr && targets_.has_section_named(name_in(brackets.children));
    }

    static bool is_wiki(const Node& brackets) {
        return brackets.children.size() == 1 && brackets.children[0].is<Brackets>();
    }

    /// `[Go in][cave]` and `[cave][]`.
    bool read_reference(Node& label, const Node& name, Nodes& out) {
        const Place place = label.place.part(0, label.place.length + name.place.length);
        if (name.children.empty() && find(label) != nullptr) {
            out.push_back(link_by_name(label, place));
            return true;
        }
        if (find(name) == nullptr || is_wiki(label)) return false;
        const std::string text = name_in(label.children);
        const std::string target = name_in(name.children);
        if (const auto* other = find(label);
            other != nullptr && other->is_section() && other != find(name) && is_bare_name(text))
            diagnostics_.add(Problem::ambiguous_link, place,
                             cat("this is one link, to ", target, ", with the label ", quote(text)),
                             cat("for two links put a space between them; for one write [", text, "](#", target, ")"));
        out.push_back(link_to(name.children, std::move(label.children), place));
        return true;
    }

    /// `[cave]`, or `[Shop]` for a heading that is no section.
    [[nodiscard]] Node link_by_name(const Node& brackets, Place place) const {
        return link_to(brackets.children, find(brackets)->is_section() ? Nodes{} : brackets.children, place);
    }

    /// Twine's forms. Note-taking tools put the name before the bar, which serves where only that can be meant.
    [[nodiscard]] std::optional<Node> wiki_link(const Nodes& inside, Place place) const {
        for (const std::string_view arrow : {"->", "–>", "→", "<-", "|"})
            if (auto halves = cut(inside, arrow, arrow != "<-")) {
                const auto known = [&](const Nodes& half) {
                    return targets_.find(name_in(half), from_) != nullptr || contains(name_in(half), "://");
                };
                if (arrow == "<-" || (arrow == "|" && !known(halves->second) && known(halves->first)))
                    std::swap(halves->first, halves->second);
                return link_to(halves->second, std::move(halves->first), place);
            }
        return std::nullopt;
    }

    /// `[cave]{if key}` is a choice. Other brackets hold the author's words for the rule, or a foe's name.
    void read_ruled(Node brackets, Node& braces, Nodes& out) const {
        const bool scores = parse_attributes(cat('{', braces.as<Braces>()->text, '}')).has_value();
        if (!scores && names_section(brackets)) return out.push_back(link_by_name(brackets, brackets.place));
        braces.as<Braces>()->has_words = true;
        braces.children = std::move(brackets.children);
    }

    /// `[text]{.class}`; and `[Go in](#cave)` inside HTML, where cmark reads no Markdown.
    bool read_suffix(Node& brackets, Text& after, Nodes& out) {
        if (const std::size_t end = after.text.starts_with("(#") ? after.text.find(')') : npos;
            end != npos && !in_link_) {
            const Text url = after.part(1, end - 1);
            out.push_back(
                {Link{.url = url.text, .address = url.place()}, std::move(brackets.children), brackets.place});
            after = after.part(end + 1);
            return true;
        }
        auto attributes = is_wiki(brackets) && !in_link_ ? std::nullopt : take_attributes(after);
        if (!attributes) return false;
        if (attributes->has_class("number") && read_number(brackets, out)) return true;
        // These say how a word is set, so the word is meant, even if a section has it for its name.
        const bool small_caps = std::erase(attributes->classes, "smallcaps") > 0;
        const bool underline = std::erase(attributes->classes, "underline") > 0;
        const bool word =
            small_caps || underline || find_value(attributes->pairs, "lang") != nullptr || !attributes->id.empty();
        const Place place = brackets.place;
        if (!word && names_section(brackets)) {
            push_all(out, with_attributes(link_by_name(brackets, place), std::move(*attributes), diagnostics_));
            return true;
        }
        if (small_caps) brackets.children = only({Styled{Style::small_caps}, std::move(brackets.children), place});
        if (underline) brackets.children = only({Styled{Style::underline}, std::move(brackets.children), place});
        for (Node& node : with_attributes({Element{"span"}, std::move(brackets.children), place},
                                          std::move(*attributes), diagnostics_)) {
            const bool adds_nothing =
                (small_caps || underline) && node.is<Element>() && node.as<Element>()->attributes.empty();
            push_all(out, adds_nothing ? std::move(node.children) : only(std::move(node)));
        }
        return true;
    }

    /// `[vault]{.number}`, which may stand in a link's label too.
    bool read_number(const Node& brackets, Nodes& out) {
        const std::string name = name_in(brackets.children);
        const auto* entry = targets_.find(name, from_);
        if (entry == nullptr || !entry->is_section()) {
            if (!is_pin(name)) warn(brackets);
            return false;
        }
        targets_.note_use(entry, name, place_of_name(brackets.children));
        out.push_back({Link{.form = Link::Form::number, .target = entry->target}, {}, brackets.place});
        return true;
    }

    /// `before` is what stands before the brackets, which loses the `^` of a note.
    void read_alone(Node brackets, Nodes& before, Nodes& out) {
        const bool wiki = is_wiki(brackets);
        const Place place = brackets.place;
        Node& inner = wiki ? brackets.children[0] : brackets;
        const std::string file(split(name_in(inner.children), '|')[0]);
        auto* text = before.empty() ? nullptr : before.back().as<Text>();
        if (wiki && text != nullptr && text->text.ends_with('!') && names_image(file)) {
            drop_last_sign(*text); // a note-taking tool's way to show a picture
            return out.push_back(
                {Image{.url = file, .address = place_of_name(inner.children).part(0, file.size())}, {}, place});
        }
        if (auto link = wiki && !in_link_ ? wiki_link(inner.children, place) : std::nullopt)
            return out.push_back(std::move(*link));
        if (find(inner) != nullptr) return out.push_back(link_by_name(inner, place));

        if (text != nullptr && text->text.ends_with('^')) {
            drop_last_sign(*text);
            return out.push_back({Note{}, only({Paragraph{}, std::move(brackets.children), place}), place});
        }
        if (!wiki && !in_link_) warn(brackets);
        brackets.children = read(std::move(brackets.children));
        push_as_text(out, std::move(brackets));
    }

    void warn(const Node& brackets) {
        const std::string name = name_in(brackets.children);
        const Place place = brackets.place;
        if (name.starts_with('^') && !contains(name, " ")) {
            diagnostics_.add(Problem::missing_footnote, place, cat("the footnote [", name, "] is not defined"),
                             cat("add a line that begins [", name, "]: in the same file"));
            return;
        }
        const auto meant = targets_.names().nearest(name);
        if (meant || is_bare_name(name) || is_pin(name))
            diagnostics_
                .add(Problem::unknown_name, place, cat("there is no section ", quote(name), ", so this stays text"),
                     meant ? cat("did you mean ", *meant, "?")
                           : cat("add the section, or write \\[", name, "\\] for plain brackets"))
                .fix = respelling(place_of_name(brackets.children), name, meant);
    }

    LinkTargets& targets_;
    Target from_;
    bool in_link_;
    Diagnostics& diagnostics_;
};

} // namespace

void read_brackets(Nodes& nodes, LinkTargets& targets, Target from, bool in_link, Diagnostics& diagnostics) {
    nodes = BracketReader(targets, from, in_link, diagnostics).read(std::move(nodes));
}

} // namespace tabook::draft
