#include "importers/typed/finding/links.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "filter/model/address.hpp"
#include "filter/model/turn_phrases.hpp"
#include "importers/typed/finding/named_sections.hpp"
#include "importers/typed/reading/flat.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr const char* all_digits = "0123456789";

/// A number in a label that can only be a section's or a page's, as the "3" of "3 doors" cannot.
struct LabelNumber {
    int number = 0;
    std::size_t start = 0;
    std::size_t end = 0;
    bool after_phrase = false;
};

/// `own` is the number of the section that the link leads to.
LabelNumber number_in_label(const Nodes& label, int own = 0) {
    const std::string flat = flat_text(label);
    const std::string_view text = flat;
    LabelNumber found;
    for (std::size_t start = 0, end = 0; (start = text.find_first_of(all_digits, end)) != npos;) {
        end = std::min(text.find_first_not_of(all_digits, start), text.size());
        const std::string_view before = trim(text.substr(0, start));
        const LabelNumber each{number_in_heading(text.substr(start, end - start)), start, end,
                               turn_before(before).has_value()};
        const bool bare = start < 20 && (letters_of(before).empty() || is_word_for_section(before));
        if (each.number != 0 && (each.after_phrase || ((bare || each.number == own) && ends_number(text.substr(end)))))
            found = each;
        if (found.after_phrase) break;
    }
    return found;
}

/// A typist may have linked only some digits of a number.
void take_in_digits(Nodes& nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        Nodes& label = nodes[i].children;
        const std::string text = nodes[i].is<Link>() ? flat_text(label) : "";
        if (text.empty()) continue;
        if (auto* after = i + 1 < nodes.size() ? nodes[i + 1].as<Text>() : nullptr;
            after != nullptr && is_digit(text.back())) {
            const std::size_t length = std::min(after->text.find_first_not_of(all_digits), after->text.size());
            push(label, text_node(after->text.substr(0, length)));
            after->text.erase(0, length);
        }
        if (auto* before = i > 0 ? nodes[i - 1].as<Text>() : nullptr; before != nullptr && is_digit(text[0])) {
            const std::size_t start = before->text.find_last_not_of(all_digits) + 1;
            if (start < before->text.size()) label.insert(label.begin(), text_node(before->text.substr(start)));
            before->text.erase(start);
        }
    }
}

class LinkFollower {
  public:
    explicit LinkFollower(ManuscriptParts& parts) : parts_(parts) {}

    std::set<int> run(Diagnostics& diagnostics) && {
        for (ManuscriptPart& part : parts_.all)
            walk(part.body, [&](Node& node) {
                take_in_digits(node.children);
                if (node.is<Link>()) survey(node);
            });
        for (ManuscriptPart& part : parts_.all) {
            here_ = &part;
            for (Nodes* nodes : {&part.title, &part.body}) follow(*nodes);
        }
        const auto doubt = [&](const char* what, const std::vector<std::string>& items, const char* hint) {
            report_list(Problem::import_doubt, what, items, hint, diagnostics);
        };
        doubt("these links show one number, but led to another section", disagreeing_,
              "the likelier was taken; where it is wrong, write the other's name in the brackets");
        doubt("these links lead to no section, so only their words are kept", dead_,
              "for each that is a choice, write its section's name in brackets");
        doubt("links that show a section's number lead there, and no longer to", {addresses_.begin(), addresses_.end()},
              "where one was meant for the web, write it as [words](address)");
        return std::move(linked_);
    }

  private:
    static std::string site_of(const std::string& url) {
        return url.substr(0, std::min(url.find_first_of("#?"), url.rfind('/')));
    }

    [[nodiscard]] const Bookmark* bookmark_of(const std::string& url) const {
        for (const std::string& name : bookmarks_meant_by(url))
            if (const auto found = parts_.bookmarks.find(name); found != parts_.bookmarks.end()) return &found->second;
        return nullptr;
    }

    [[nodiscard]] const ManuscriptPart* numbered(int number) const {
        return parts_.numbered.contains(number) ? &parts_.all[parts_.numbered.at(number)] : nullptr;
    }

    /// What the links that are beyond doubt say of the book.
    void survey(const Node& link) {
        const std::string& url = link.as<Link>()->url;
        const int typed = number_in_label(link.children).number;
        if (const Bookmark* bookmark = bookmark_of(url);
            bookmark != nullptr && (typed == 0 || typed == parts_.all[bookmark->part].number))
            surely_reached_.insert(&parts_.all[bookmark->part]);
        if (numbered(typed) != nullptr && !url.starts_with('#')) numbers_by_site_[site_of(url)].insert(typed);
    }

    /// Readers on paper have followed the typed number. But it may be out of date where a word processor counts.
    const ManuscriptPart* likelier(const ManuscriptPart& marked, const Bookmark& bookmark, int number,
                                   const std::string& url) {
        const ManuscriptPart* typed = numbered(number);
        const bool outdated =
            typed == nullptr || url.ends_with(number_field) ||
            (bookmark.at_top &&
             (marked.counted || (!surely_reached_.contains(&marked) && surely_reached_.contains(typed))));
        const ManuscriptPart* taken = outdated ? &marked : typed;
        disagreeing_.push_back(
            cat(number, " in ", here_->called(), " led to ", marked.number, ", and now leads to ", taken->called()));
        return taken;
    }

    /// A book that was on the web has its own address in its links.
    const ManuscriptPart* section_behind_address(const Node& link, bool after_phrase) {
        const std::string& url = link.as<Link>()->url;
        const LabelNumber typed = number_in_label(link.children);
        const ManuscriptPart* section = numbered(typed.number);
        if (section == nullptr || !(after_phrase || typed.after_phrase || bookmark_of(url) != nullptr ||
                                    numbers_by_site_[site_of(url)].size() > 2))
            return nullptr;
        addresses_.insert(url.substr(0, url.find_first_of("#?")));
        return section;
    }

    const ManuscriptPart* section_for(const Node& link, bool after_phrase) {
        const std::string& url = link.as<Link>()->url;
        const Bookmark* bookmark = scheme_of(url).empty() ? bookmark_of(url) : nullptr;
        if (bookmark == nullptr && !url.starts_with('#')) return section_behind_address(link, after_phrase);
        const int typed = url.ends_with(page_field) || is_raised(link) ? 0 : number_in_label(link.children).number;
        if (bookmark == nullptr) {
            const ManuscriptPart* named = numbered(number_in_heading(url.substr(url.rfind('#') + 1)));
            return named == nullptr                       ? numbered(typed)
                   : typed == 0 || typed == named->number ? named
                                                          : likelier(*named, {0, true}, typed, url);
        }
        const ManuscriptPart& marked = parts_.all[bookmark->part];
        if (!marked.is_section) return nullptr;
        return typed == 0 || marked.number == 0 || typed == marked.number ? &marked
                                                                          : likelier(marked, *bookmark, typed, url);
    }

    /// As the mark of a note is.
    static bool is_raised(const Node& link) {
        return std::ranges::any_of(link.children, [](const Node& node) {
            return node.is<Styled>() && node.as<Styled>()->style == Style::superscript;
        });
    }

    /// A number in its label gives way to the section's own.
    Nodes link_to(const ManuscriptPart& section, Nodes label) {
        linked_.insert(section.number);
        if (std::ranges::none_of(label, is_visible)) {
            label.push_back(bare_link(section.name));
            return label;
        }
        const LabelNumber typed = section.number == 0 ? LabelNumber{} : number_in_label(label, section.number);
        if (typed.number == 0) return only({Link{'#' + section.name}, std::move(label)});
        replace_text(label, {{typed.start, typed.end, only(bare_link(section.name))}});
        return label;
    }

    Nodes followed(Node link, bool after_phrase) {
        const std::string& url = link.as<Link>()->url;
        if (const ManuscriptPart* section = section_for(link, after_phrase))
            return link_to(*section, std::move(link.children));
        const std::string scheme = scheme_of(url);
        if (!scheme.empty() && is_common_scheme(scheme) && is_address(url, scheme) &&
            std::ranges::any_of(link.children, is_visible))
            return only(std::move(link));
        if (const std::string words(trim(plain_text(link.children)));
            dead_labels_.insert(words + url).second && (!words.empty() || bookmark_of(url) == nullptr))
            dead_.push_back(cat(quote(words), " in ", here_->called(),
                                bookmark_of(url) != nullptr
                                    ? ", to the matter"
                                    : ", to " + quote(url.substr(url.starts_with('#') ? 1 : 0))));
        return std::move(link.children);
    }

    /// As in "[Open the door](#hall) (turn to 12)", where both are kept.
    void compare_with_number_after(const Node& link, std::string_view text) {
        const std::size_t start = text.find_first_of(all_digits);
        const auto turn = start == npos ? std::nullopt : turn_before(text.substr(0, start));
        if (!turn || !letters_of(text.substr(0, turn->start)).empty() || contains(text.substr(0, turn->start), "."))
            return;
        const int number = number_in_heading(text.substr(start, text.find_first_not_of(all_digits, start) - start));
        const std::string& url = link.as<Link>()->url;
        if (const ManuscriptPart* typed = numbered(number);
            typed != nullptr && url.starts_with('#') && url != '#' + typed->name)
            disagreeing_.push_back(cat(number, " in ", here_->called(), " stands beside a link to ", url.substr(1),
                                       ", and both are kept"));
    }

    void follow(Nodes& nodes) {
        for (Node& node : std::exchange(nodes, {})) {
            follow(node.children);
            if (node.is<Link>()) {
                const bool after_phrase =
                    !nodes.empty() && nodes.back().is<Text>() && turn_before(nodes.back().as<Text>()->text);
                for (Node& made : followed(std::move(node), after_phrase)) push_joined(nodes, std::move(made));
            } else if (node.is<Styled>() && node.children.size() == 1 && node.children[0].is<Link>() &&
                       node.children[0].children.empty()) {
                push_all(nodes, std::move(node.children));
            } else if (!node.is<Anchor>()) {
                if (node.is<Text>() && !nodes.empty() && nodes.back().is<Link>() && !nodes.back().children.empty())
                    compare_with_number_after(nodes.back(), node.as<Text>()->text);
                push_joined(nodes, std::move(node));
            }
        }
    }

    ManuscriptParts& parts_;
    const ManuscriptPart* here_ = nullptr;
    std::set<const ManuscriptPart*> surely_reached_;
    std::map<std::string, std::set<int>> numbers_by_site_;
    std::set<int> linked_;
    std::vector<std::string> disagreeing_;
    std::vector<std::string> dead_;
    std::set<std::string> dead_labels_;
    std::set<std::string> addresses_;
};

} // namespace

std::set<int> follow_links(ManuscriptParts& parts, Diagnostics& diagnostics) {
    return LinkFollower(parts).run(diagnostics);
}

} // namespace tabook
