#include "filter/collate/copy.hpp"

#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"

#include <algorithm>

namespace tabook::collate {
namespace {

std::size_t count_letters(const CopyParagraph& paragraph) {
    std::size_t count = 0;
    for (const auto& stretch : paragraph.stretches)
        count += static_cast<std::size_t>(std::ranges::count_if(stretch.text.text, std::not_fn(is_trail_byte)));
    return count;
}

class Flattener {
  public:
    Copy run(std::span<const Node* const> blocks) && {
        for (const Node* block : blocks) add_block(*block, plain_end);
        for (std::size_t i = 0; i < asides_.size(); ++i) {
            if (const Node& aside = *asides_[i]; aside.is<Image>())
                add_paragraph(aside.children, {}, 0);
            else
                add_block(aside, plain_end);
            copy_.push_back({boundary});
        }
        return std::move(copy_);
    }

  private:
    void add_block(const Node& node, Mark end) {
        if (node.is<Paragraph>()) return add_paragraph(node.children, {end, node.place});
        if (node.is<Heading>()) return add_paragraph(node.children, {heading_end, node.place});
        for (const Node& child : node.children) {
            const bool opens_item = node.is<Item>() && &child == node.children.data() && child.is<Paragraph>();
            add_block(child, opens_item ? item_end : node.is<Quote>() ? quote_end : node.is<Cell>() ? plain_end : end);
        }
        if (node.is<Cell>()) copy_.push_back({boundary});
    }

    /// It keeps the emphasis that is `shown`. Word has no mark for small type.
    void add_paragraph(const Nodes& inlines, CopyParagraph paragraph, Emphasis shown = ~bit_for(Style::small)) {
        open_ = std::move(paragraph);
        after_space_ = true;
        add_inlines(inlines, 0, shown, false);
        for (auto& stretches = open_.stretches; !stretches.empty(); stretches.pop_back()) {
            Text& last = stretches.back().text;
            const std::size_t size = last.text.find_last_not_of(cat(' ', static_cast<char>(line_break))) + 1;
            if (size < last.text.size()) last = last.part(0, size);
            if (size > 0) break;
        }
        if (!open_.stretches.empty()) return copy_.push_back(std::move(open_));
        for (auto& comment : open_.comments) {
            if (copy_.empty()) copy_.push_back({boundary});
            copy_.back().comments.push_back({count_letters(copy_.back()), std::move(comment.text)});
        }
    }

    void add_inlines(const Nodes& nodes, Emphasis emphasis, Emphasis shown, bool linked) {
        for (const Node& node : nodes) {
            if (const auto* text = node.as<Text>()) add_text(*text, emphasis & shown, linked);
            if (node.is_one_of<Code, Numeral>()) add_text({verbatim_text({node})}, emphasis & shown, linked);
            if (node.is_one_of<LineBreak, Image, Note>()) add_mark(node);
            if (const auto* anchor = node.as<Anchor>(); anchor != nullptr && anchor->name.starts_with(chapter_bookmark))
                open_.bookmark = anchor->name;
            if (const auto* comment = node.as<Unsafe>()) {
                const std::string_view text = std::string_view(comment->html).substr(std::size("<!--") - 1);
                open_.comments.push_back({count_letters(open_), cat(trim(text.substr(0, text.rfind("-->"))))});
            }
            if (const auto* styled = node.as<Styled>())
                add_inlines(node.children, emphasis | bit_for(styled->style), shown, linked);
            // Word processors underline links as they please.
            if (node.is<Link>()) add_inlines(node.children, emphasis, shown & ~bit_for(Style::underline), true);
        }
    }

    void add_mark(const Node& node) {
        const Mark mark = node.is<Image>() ? picture : node.is<Note>() ? note : line_break;
        open_.stretches.push_back({{utf8(mark)}});
        after_space_ = mark == line_break;
        if (mark == note || !node.children.empty()) asides_.push_back(&node);
    }

    void add_text(Text text, Emphasis emphasis, bool linked) {
        std::ranges::replace_if(text.text, is_space, ' ');
        Text single;
        for (std::size_t at = 0; at < text.text.size();) {
            if (after_space_) at = text.text.find_first_not_of(' ', at);
            if (at == npos) break;
            const std::size_t end = std::min(text.text.find("  ", at), text.text.size() - 1) + 1;
            single.append(text.part(at, end - at));
            after_space_ = single.text.ends_with(' ');
            at = end;
        }
        if (!single.text.empty()) open_.stretches.push_back({std::move(single), emphasis, linked});
    }

    Copy copy_;
    CopyParagraph open_;
    bool after_space_ = true;
    std::vector<const Node*> asides_;
};

class KeyWriter {
  public:
    explicit KeyWriter(Likeness likeness) : likeness_(likeness) {}

    void add(char32_t code, Emphasis emphasis) {
        if (likeness_ == Likeness::as_typed) code = code == U'\u00a0' ? U' ' : code == U'’' ? U'\'' : code;
        if (likeness_ == Likeness::any_numbers && code >= '0' && code <= '9') {
            if (key.ends_with('0')) return;
            code = '0';
        }
        if (code > ' ' && code != U'\u00a0' && emphasis != emphasis_) append(key, '\xFF', emphasis_ = emphasis, '\xFF');
        if (code < 0x80)
            key += static_cast<char>(code);
        else
            key += utf8(code);
    }

    std::string key;

  private:
    Likeness likeness_;
    Emphasis emphasis_ = 0;
};

} // namespace

Copy copy_of(std::span<const Node* const> blocks) { return Flattener().run(blocks); }

Letters letters_in(const Copy& copy, std::size_t from, std::size_t to) {
    Letters letters;
    for (std::size_t paragraph = from; paragraph < to; ++paragraph) {
        for (const auto& [text, emphasis, linked] : copy[paragraph].stretches) {
            auto origin = text.origins.begin();
            for (std::size_t at = 0, end = 0; at < text.text.size(); at = end) {
                Letter& letter =
                    letters.emplace_back(Letter{next_code_point(text.text, end), emphasis, {}, paragraph, linked});
                while (origin != text.origins.end() && origin->at + origin->size <= at) ++origin;
                if (origin == text.origins.end() || origin->at > at) continue;
                letter.place = origin->verbatim ? origin->place.part(at - origin->at, end - at) : origin->place;
                letter.in_html = origin->in_html;
            }
        }
        letters.push_back({.code = copy[paragraph].end, .paragraph = paragraph});
    }
    return letters;
}

std::string key_of(std::span<const Letter> letters, Likeness likeness) {
    KeyWriter writer(likeness);
    for (const Letter& letter : letters) writer.add(letter.code, letter.emphasis);
    return std::move(writer.key);
}

std::string key_of(const CopyParagraph& paragraph, Likeness likeness) {
    KeyWriter writer(likeness);
    for (const auto& stretch : paragraph.stretches)
        for (std::size_t at = 0; at < stretch.text.text.size();)
            writer.add(next_code_point(stretch.text.text, at), stretch.emphasis);
    writer.add(paragraph.end, 0);
    return std::move(writer.key);
}

} // namespace tabook::collate
