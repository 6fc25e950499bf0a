#include "filter/resolve/brackets.hpp"

#include "filter/base/text.hpp"
#include "filter/model/harmless.hpp"
#include "filter/model/heading_names.hpp"

#include <algorithm>

namespace tabook {
namespace {

void push_as_text(Nodes& out, Node brackets) {
    push(out, text_node("[", brackets.place));
    push_all(out, std::move(brackets.children));
    push(out, text_node("]", brackets.place));
}

/// Cuts inlines in two at the first or last `separator` in their own text.
std::optional<std::pair<Nodes, Nodes>> cut(const Nodes& nodes, std::string_view separator, bool last) {
    std::optional<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t i = 0; i < nodes.size() && (last || !found); ++i)
        if (const auto* text = nodes[i].as<Text>(); text != nullptr && contains(text->text, separator))
            found = {i, last ? text->text.rfind(separator) : text->text.find(separator)};
    if (!found) return std::nullopt;
    const auto at = nodes.begin() + static_cast<std::ptrdiff_t>(found->first);
    const std::string& text = at->as<Text>()->text;
    std::pair halves{Nodes(nodes.begin(), at),
                     only(text_node(text.substr(found->second + separator.size()), at->place))};
    push(halves.first, text_node(text.substr(0, found->second), at->place));
    push_all(halves.second, Nodes(at + 1, nodes.end()));
    trim_ends(halves.first);
    trim_ends(halves.second);
    return halves;
}

Node link_to(const std::string& name, Nodes label, Place place) {
    const bool outside = contains(name, "://");
    return {Link{outside ? name : "#" + replace_all(name, "%", "%25")}, std::move(label), place};
}

/// Twine's forms.
std::optional<Node> wiki_link(const Nodes& inside, Place place) {
    for (const std::string_view arrow : {"->", "–>", "→", "<-", "|"})
        if (auto halves = cut(inside, arrow, arrow != "<-")) {
            if (arrow == "<-") std::swap(halves->first, halves->second);
            return link_to(name_in(halves->second), std::move(halves->first), place);
        }
    return std::nullopt;
}

Node span_of(const Attributes& attributes, Node brackets) {
    Pairs pairs = attributes.pairs;
    pairs.emplace_back("class", join(attributes.classes, " "));
    brackets.kind = Element{"span", harmless_attributes(pairs)};
    if (attributes.has_class("smallcaps")) brackets.kind = Styled{Style::small_caps};
    if (attributes.has_class("underline")) brackets.kind = Styled{Style::underline};
    if (!attributes.id.empty()) brackets.children.insert(brackets.children.begin(), {Anchor{attributes.id}});
    return brackets;
}

class BracketReader {
  public:
    BracketReader(LinkTargets& targets, Target from, Diagnostics& diagnostics)
        : targets_(targets), from_(from), diagnostics_(diagnostics) {}

    Nodes read(Nodes nodes) {
        Nodes out;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            Node* next = i + 1 < nodes.size() ? &nodes[i + 1] : nullptr;
            if (!nodes[i].is<Brackets>())
                push(out, std::move(nodes[i]));
            else if (next != nullptr && next->is<Brackets>() && read_reference(nodes[i], *next, out))
                ++i;
            else if (next == nullptr || !next->is<Text>() || !read_suffix(nodes[i], next->as<Text>()->text, out))
                read_alone(std::move(nodes[i]), out);
        }
        return out;
    }

  private:
    const LinkTargets::Entry* find(const Node& brackets) const {
        // Emphasis inside the brackets is fine, but not a link or a note.
        const bool words = std::ranges::all_of(
            brackets.children, [](const Node& n) { return n.is<Text>() || n.is<Styled>() || n.is<Code>(); });
        return words ? targets_.find(name_in(brackets.children), from_) : nullptr;
    }

    static bool is_wiki(const Node& brackets) {
        return brackets.children.size() == 1 && brackets.children[0].is<Brackets>();
    }

    /// `[Go in][cave]` and `[cave][]`.
    bool read_reference(Node& label, const Node& name, Nodes& out) {
        const Place place = label.place.part(0, label.place.length + name.place.length);
        if (name.children.empty() && find(label) != nullptr) {
            read_alone(std::move(label), out);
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
        out.push_back(link_to(target, std::move(label.children), place));
        return true;
    }

    /// `[text]{.class}`; and `[Go in](#cave)` inside HTML, where cmark reads no Markdown.
    bool read_suffix(Node& brackets, std::string& after, Nodes& out) {
        const std::size_t end = after.starts_with('{')    ? after.find('}')
                                : after.starts_with("(#") ? after.find(')')
                                                          : npos;
        if (end == npos) return false;
        if (after[0] == '(') {
            out.push_back({Link{after.substr(1, end - 1)}, std::move(brackets.children), brackets.place});
        } else {
            const auto attributes = parse_attributes(after.substr(0, end + 1));
            if (!attributes) return false;
            out.push_back(span_of(*attributes, std::move(brackets)));
        }
        after.erase(0, end + 1);
        return true;
    }

    void read_alone(Node brackets, Nodes& out) {
        const bool wiki = is_wiki(brackets);
        Node& inner = wiki ? brackets.children[0] : brackets;
        if (auto link = wiki ? wiki_link(inner.children, brackets.place) : std::nullopt)
            return out.push_back(std::move(*link));
        const std::string name = name_in(inner.children);
        if (const auto* entry = find(inner))
            return out.push_back(
                link_to(name, entry->is_section() ? Nodes{} : std::move(inner.children), brackets.place));
        if (auto* before = out.empty() ? nullptr : out.back().as<Text>();
            before != nullptr && before->text.ends_with('^')) {
            before->text.pop_back();
            return out.push_back(
                {Note{}, only({Paragraph{}, std::move(brackets.children), brackets.place}), brackets.place});
        }
        if (!wiki) warn(name, brackets.place);
        brackets.children = read(std::move(brackets.children));
        push_as_text(out, std::move(brackets));
    }

    void warn(const std::string& name, Place place) {
        if (name.starts_with('^') && !contains(name, " ")) {
            diagnostics_.add(Problem::missing_footnote, place, cat("the footnote [", name, "] is not defined"),
                             cat("add a line that begins [", name, "]: in the same file"));
            return;
        }
        const auto meant = targets_.names().nearest(name);
        if (meant || is_bare_name(name) || is_pin(name))
            diagnostics_.add(Problem::unknown_name, place,
                             cat("there is no section ", quote(name), ", so this stays text"),
                             meant ? cat("did you mean ", *meant, "?")
                                   : cat("add the section, or write \\[", name, "\\] for plain brackets"));
    }

    LinkTargets& targets_;
    Target from_;
    Diagnostics& diagnostics_;
};

} // namespace

void read_brackets(Nodes& nodes, LinkTargets& targets, Target from, Diagnostics& diagnostics) {
    if (std::ranges::any_of(nodes, &Node::is<Brackets>))
        nodes = BracketReader(targets, from, diagnostics).read(std::move(nodes));
}

void flatten_brackets(Nodes& nodes) {
    if (std::ranges::none_of(nodes, &Node::is<Brackets>)) return;
    for (Node& node : std::exchange(nodes, {})) {
        if (node.is<Brackets>()) flatten_brackets(node.children);
        if (node.is<Brackets>())
            push_as_text(nodes, std::move(node));
        else
            push(nodes, std::move(node));
    }
}

} // namespace tabook
