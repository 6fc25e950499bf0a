#include "filter/import/twine/passage.hpp"

#include "filter/base/text.hpp"
#include "filter/html/elements.hpp"
#include "filter/import/twine/draft.hpp"
#include "filter/import/twine/macros.hpp"

#include <algorithm>

namespace tabook {
namespace {

constexpr std::size_t reach = 2000; // the furthest that a link's, a tag's or an emphasis's end is looked for

/// The label and target of what stands between `[[` and `]]`.
std::pair<std::string_view, std::string_view> split_link(std::string_view inside) {
    inside = inside.substr(0, inside.find("]["));
    if (const std::size_t at = inside.rfind("->"); at != npos)
        return {inside.substr(0, at), trim(inside.substr(at + 2))};
    if (const std::size_t at = inside.find("<-"); at != npos)
        return {inside.substr(at + 2), trim(inside.substr(0, at))};
    if (const std::size_t at = inside.rfind('|'); at != npos)
        return {inside.substr(0, at), trim(inside.substr(at + 1))};
    return {inside, trim(inside)};
}

std::string attribute_in(std::string_view tag, std::string_view name) {
    const std::size_t at = tag.find(cat(' ', name, '='));
    if (at == npos) return {};
    const std::string_view value = tag.substr(at + name.size() + 2);
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    return std::string(quoted ? value.substr(1, value.find(value[0], 1) - 1)
                              : value.substr(0, value.find_first_of(" >")));
}

std::string address(std::string_view url) {
    return replace_all(replace_all(replace_all(url, " ", "%20"), "(", "%28"), ")", "%29");
}

class PassageReader {
  public:
    PassageReader(std::string_view text, const TwinePassage& passage, const ImportContext& context,
                  Diagnostics& diagnostics)
        : rest_(text), passage_(passage), context_(context), diagnostics_(diagnostics),
          harlowe_(context.format == StoryFormat::harlowe), wiki_(context.format == StoryFormat::sugarcube),
          draft_((harlowe_ || wiki_) && !among("nobr", passage.tags)) {}

    std::string run() {
        while (!rest_.empty())
            if (!(line_start_ && take_marker()) && !take_link() && !take_macro() && !take_aside() && !take_tag() &&
                !take_emphasis() && !take_hook())
                take_character();
        return draft_.markdown();
    }

    void take_variables() {
        const std::size_t end = context_.format == StoryFormat::chapbook ? rest_.find("\n--\n") : npos;
        if (end == npos) return;
        for (const std::string_view line : split(rest_.substr(0, end), '\n')) {
            draft_.add_comment(line);
            draft_.end_line();
        }
        draft_.end_line();
        macros.emplace_back("variables");
        rest_.remove_prefix(end + 4);
    }

    std::vector<std::string> macros;

  private:
    /// What begins here with `open`, up to and with its `close`; or nothing.
    [[nodiscard]] std::string_view span(std::string_view open, std::string_view close, std::size_t most = reach) const {
        const std::size_t end = rest_.starts_with(open) ? rest_.substr(0, most).find(close, open.size()) : npos;
        return end == npos ? std::string_view{} : rest_.substr(0, end + close.size());
    }

    bool take(std::size_t size) {
        rest_.remove_prefix(size);
        line_start_ = line_start_ && size == 0;
        return size > 0;
    }

    void lose(std::string_view source, const std::string& what) {
        draft_.add_comment(source);
        diagnostics_.add(Problem::import_loss, passage_.place, cat(quote(passage_.name), " ", what),
                         "it is kept as a comment");
    }

    /// A label's own markup, as Markdown.
    std::string label_of(std::string_view label) {
        const std::string text =
            replace_all(replace_all(replace_all(trim(label), "[[", "[ ["), "\n", " "), "<a ", "<span ");
        PassageReader reader(text, passage_, context_, diagnostics_);
        reader.in_label_ = true;
        reader.line_start_ = false;
        const std::string markdown = reader.run();
        return markdown.starts_with('\\') && markdown.size() > 1 && contains("#>+-=:|%", markdown.substr(1, 1))
                   ? markdown.substr(1)
                   : markdown;
    }

    /// False if there is no such passage.
    bool add_link(std::string_view label, std::string_view target) {
        const auto section = context_.names.find(target);
        if (section == context_.names.end() && !contains(target, "://")) return false;
        const std::string text = label_of(trim(label).empty() ? target : label);
        draft_.add_link(
            cat('[', text, "](", section != context_.names.end() ? '#' + section->second : address(target), ')'));
        return true;
    }

    void add_written_link(std::string_view link) {
        const auto [label, target] = split_link(link.substr(2, link.size() - 4));
        if (contains(link, "]["))
            draft_.add_comment(link.substr(link.find("][") + 2, link.size() - link.find("][") - 4));
        if (add_link(label, target)) return;
        draft_.add(label_of(label));
        const std::vector<std::string_view> candidates = passages_like(target);
        for (const std::string_view& name : candidates) {
            draft_.add(&name == candidates.data() ? " (" : ", ");
            add_link(name, name);
        }
        if (!candidates.empty()) draft_.add(")");
        lose(link,
             cat("links to ", quote(target),
                 candidates.empty() ? ", which is no passage" : ", so every passage that this could mean is offered"));
    }

    /// The passages that a target with a variable or a macro in it, such as `$colour door`, could come to.
    [[nodiscard]] std::vector<std::string_view> passages_like(std::string_view target) const {
        constexpr std::size_t most = 20;
        const std::size_t start = std::min(target.find_first_of("$(<"), target.size());
        const auto macro =
            start < target.size() ? macro_at(target.substr(start), context_.format, false) : std::nullopt;
        if (!macro || macro->text == target) return {};
        const std::string_view before = target.substr(0, start);
        const std::string_view after = target.substr(start + macro->text.size());
        std::vector<std::string_view> names;
        for (const auto& [name, section] : context_.names)
            if (name.starts_with(before) && name.ends_with(after) && names.size() < most) names.emplace_back(name);
        return names;
    }

    bool take_link() {
        if (in_label_) return false;
        if (const std::string_view image = wiki_ ? span("[img[", "]]") : ""; !image.empty()) {
            const std::string_view inside = image.substr(5, image.size() - 7);
            const auto [title, path] = split_link(inside);
            add_image(image, std::string(path), title == path ? "" : title);
            if (contains(inside, "]["))
                add_written_link(cat("[[", split(inside.substr(inside.find("][") + 2), ']')[0], "]]"));
            return take(image.size());
        }
        const std::string_view link = rest_.starts_with("[[[") ? "" : span("[[", "]]");
        if (link.empty() || link.find("[[", 2) != npos) return false;
        add_written_link(link);
        return take(link.size());
    }

    bool take_macro() {
        const auto macro = in_label_ || !contains("(<{[$", rest_.substr(0, 1))
                               ? std::nullopt
                               : macro_at(rest_, context_.format, line_start_);
        if (!macro) return false;
        if (std::ranges::find(macros, macro->name) == macros.end() && macros.size() < 40) macros.push_back(macro->name);
        draft_.add_comment(macro->text);
        const auto& strings = macro->strings;
        // A macro that shows words but names no passage, as <<link "words">>, only looks as if it might lead.
        const bool leads = macro->leads && !strings.empty() && (strings.size() > 1 || !macro->shows || !wiki_);
        if (!(leads && !contains(strings.back(), "://") && add_link(strings.front(), strings.back())) && macro->shows &&
            !contains(macro->text, "[["))
            draft_.add(label_of(strings.front()));
        for (std::string_view inner = macro->text;
             contains(inner, "[[") && contains(inner.substr(inner.find("[[")), "]]");) {
            inner.remove_prefix(inner.find("[["));
            const std::string_view link = inner.substr(0, inner.find("]]") + 2);
            add_written_link(link);
            inner.remove_prefix(link.size());
        }
        return take(macro->text.size());
    }

    /// Comments, verbatim text, and styles that a book has no use for.
    bool take_aside() {
        for (const auto& [open, close] : Pairs{{"<!--", "-->"}, {"/*", "*/"}, {"/%", "%/"}})
            if (const std::string_view comment = wiki_ || open[0] == '<' ? span(open, close, 10 * reach) : "";
                !comment.empty()) {
                draft_.add_comment(comment.substr(open.size(), comment.size() - open.size() - close.size()));
                return take(comment.size());
            }
        if (const std::string_view code = wiki_ ? span("{{{", "}}}") : span("`", "`"); code.size() > 2) {
            const std::size_t marks = wiki_ ? 3 : 1;
            draft_.add(cat("`", replace_all(code.substr(marks, code.size() - 2 * marks), "`", "'"), "`"));
            return take(code.size());
        }
        if (!wiki_ || !rest_.starts_with("@@")) return false;
        const std::string_view styles =
            std::exchange(in_style_, !in_style_) ? "" : rest_.substr(2, rest_.substr(2, 200).find_first_of("@\n[<"));
        return take(2 + (contains(styles, ":") || styles.starts_with('.') || styles.starts_with('#')
                             ? styles.substr(0, 200).rfind(';') + 1
                             : 0));
    }

    void add_image(std::string_view source, const std::string& path, std::string_view description) {
        if (path.starts_with("data:image/") || contains(path, "://") || context_.has_image(path))
            draft_.add(cat("![", label_of(description), "](", address(path), ')'));
        else
            lose(source, cat("shows ", quote(path), ", which is not beside the new book"));
    }

    bool take_tag() {
        const std::string_view tag = span("<", ">", rest_.starts_with("<img") ? npos : reach);
        if (tag.size() < 3 || !is_alpha(tag[tag[1] == '/' ? 2 : 1])) return false;
        const std::size_t start = tag[1] == '/' ? 2 : 1;
        const std::string name = ascii_lower(tag.substr(start, tag.find_first_of(" \n/>", start) - start));
        if (among(name, "script style") && start == 1)
            return take(std::min(rest_.find('>', rest_.find("</" + name)), rest_.size() - 1) + 1);
        if (const std::string target =
                attribute_in(tag, "data-passage") + (name == "a" ? attribute_in(tag, "href") : "");
            !target.empty() && !in_label_)
            if (const std::string_view whole = span(tag, cat("</", name, '>'), tag.size() + reach); !whole.empty()) {
                const std::string_view label = whole.substr(tag.size(), whole.size() - tag.size() - name.size() - 3);
                if (!add_link(label,
                              attribute_in(tag, "data-passage").empty() ? target : attribute_in(tag, "data-passage"))) {
                    draft_.add(label_of(label));
                    lose(tag, cat("links to ", quote(target), ", which is no passage"));
                }
                return take(whole.size());
            }
        if (name == "img")
            add_image(tag, attribute_in(tag, "src"), attribute_in(tag, "alt"));
        else if (name == "br")
            draft_.end_line(true);
        else if (among(name, "i em b strong"))
            draft_.toggle(among(name, "i em") ? Draft::italic : Draft::bold);
        else if (among(name, "u s del sub sup small"))
            draft_.add(cat(start == 1 ? "<" : "</", name, '>'));
        else if (among(name, "p div center blockquote h1 h2 h3 h4 h5 h6 ul ol li table tr hr section"))
            draft_.end_paragraph();
        else if (name == "td" || name == "th")
            draft_.add(" ");
        else if (!draft::is_known_tag(name))
            draft_.add_comment(tag);
        return take(tag.size());
    }

    bool take_emphasis() {
        using enum Draft::Emphasis;
        using Marks = std::initializer_list<std::pair<std::string_view, Draft::Emphasis>>;
        static const Marks common{{"''", bold}, {"//", italic}, {"^^", raised}};
        static const Marks harlowe{{"~~", struck}};
        static const Marks wiki{{"__", underlined}, {"==", struck}, {"~~", lowered}};
        if ((!harlowe_ && !wiki_) || rest_.size() < 2 || rest_[0] != rest_[1] || (rest_[0] == '/' && previous_ == ':'))
            return false;
        for (const Marks& marks : {common, harlowe_ ? harlowe : wiki})
            for (const auto& [mark, emphasis] : marks) {
                const bool open = (open_ & emphasis) != 0;
                if (!rest_.starts_with(mark) || (!open && span(mark, mark).size() <= 4)) continue;
                open_ ^= emphasis;
                draft_.toggle(emphasis);
                return take(2);
            }
        return false;
    }

    /// Harlowe's hooks and braces only group text.
    bool take_hook() {
        if (!harlowe_ || in_label_) return false;
        const auto tag = [&](std::string_view open, std::string_view close) {
            const std::string_view name = span(open, close, 40);
            return name.find_first_of(" \n") == npos ? name.size() : 0;
        };
        if (const std::size_t size = std::max({tag("|", ">["), tag("|", ")["), tag("]<", "|"), tag("](", "|")});
            size > 0)
            return take(size);
        if (rest_[0] == '{' || (rest_[0] == '}' && collapsing_ > 0)) collapsing_ += rest_[0] == '{' ? 1 : -1;
        return take(contains("[]{}", rest_.substr(0, 1)) ? 1 : 0);
    }

    bool take_marker() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        const std::string_view text = trim(line);
        if (text.empty() || collapsing_ > 0 || !draft_.at_line_start()) return false;
        const std::size_t run = std::min(text.find_first_not_of(text[0]), text.size());
        const auto begin = [&](std::string marker, std::size_t size) {
            draft_.set_marker(std::move(marker));
            return take(static_cast<std::size_t>(text.data() - line.data()) + size);
        };
        if (run >= 3 && run == text.size() && contains("-*_", text.substr(0, 1))) return begin("* * *", run);
        if (text[0] == (wiki_ ? '!' : '#') && run <= 6)
            return begin(std::string(std::min<std::size_t>(run + 1, 6), '#') + ' ', run);
        if (const std::size_t digits = text.find_first_not_of("0123456789");
            digits != 0 && digits != npos && !wiki_ && text.substr(digits).starts_with(". "))
            return begin("1. ", digits + 2);
        const bool spaced = text.substr(run).starts_with(' ');
        if (text[0] == '>' && !harlowe_ && (spaced || !wiki_))
            return begin(text.substr(run).starts_with(" [[") || text.substr(run).starts_with("[[") ? "- " : "> ", run);
        return spaced && contains(wiki_ ? "*#-" : "*-", text.substr(0, 1)) && begin(text[0] == '#' ? "1. " : "- ", run);
    }

    void take_character() {
        const char c = rest_[0];
        const char next = rest_.size() > 1 ? rest_[1] : '\n';
        const bool joins = (harlowe_ || wiki_) && ((c == '\\' && next == '\n') || (c == '\n' && next == '\\'));
        if (joins) return static_cast<void>(take(std::min<std::size_t>(2, rest_.size())));
        if (c == '\n' && collapsing_ == 0) {
            draft_.end_line(!harlowe_ && previous_ == ' ' && before_previous_ == ' ');
        } else {
            // Asterisks are Markdown's in all but SugarCube, and so are underscores and backslashes in Chapbook and
            // Snowman.
            const std::string_view special = wiki_ ? "\\[]<`*~$^" : harlowe_ ? "\\[]<`~$^" : "[]<$";
            const bool edge = c == '_' && (harlowe_ || wiki_) && !(is_alpha(previous_) && is_alpha(next));
            draft_.add(
                cat(edge || (contains(special, {&c, 1}) && (harlowe_ || wiki_ || previous_ != '\\')) ? "\\" : "", c));
        }
        before_previous_ = std::exchange(previous_, c);
        take(1);
        line_start_ = c == '\n';
    }

    std::string_view rest_;
    const TwinePassage& passage_;
    const ImportContext& context_;
    Diagnostics& diagnostics_;
    bool harlowe_;
    bool wiki_; // SugarCube's and Twine 1's markup
    Draft draft_;
    unsigned open_ = 0;
    int collapsing_ = 0;
    char previous_ = '\n';
    char before_previous_ = '\n';
    bool line_start_ = true;
    bool in_label_ = false;
    bool in_style_ = false;
};

} // namespace

std::string passage_markdown(const TwinePassage& passage, const ImportContext& context, Diagnostics& diagnostics) {
    PassageReader reader(passage.text, passage, context, diagnostics);
    reader.take_variables();
    std::string markdown = reader.run();
    if (!reader.macros.empty())
        diagnostics.add(Problem::import_macro, passage.place,
                        cat(quote(passage.name), " has ", join(reader.macros, ", ")),
                        "each is kept as a comment, and the text of every branch is shown; rewrite it as choices");
    return markdown;
}

} // namespace tabook
