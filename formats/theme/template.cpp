// Kainjow's library parses. Its renderer is not used, as it wants a copy of the values and writes a word at a time.
#include "formats/theme/template.hpp"

#include "filter/base/text.hpp"

#include <kainjow/mustache.hpp>

#include <algorithm>

namespace tabook {
namespace {

namespace mustache = kainjow::mustache;
using Part = Template::Part;

std::vector<Part> parts_of(const mustache::component<std::string>& parent) {
    using Tag = mustache::tag_type;
    using Kind = Part::Kind;
    std::vector<Part> parts;
    for (const auto& child : parent.children) {
        const auto add_tag = [&](Kind kind) { parts.push_back({kind, child.tag.name, parts_of(child)}); };
        switch (child.tag.type) {
        case Tag::text:
            if (child.is_newline())
                parts.push_back({Kind::line_end, child.text});
            else if (parts.empty() || parts.back().kind != Kind::text)
                parts.push_back({Kind::text, child.text});
            else
                parts.back().text += child.text;
            break;
        case Tag::variable: add_tag(Kind::escaped); break;
        case Tag::unescaped_variable: add_tag(Kind::raw); break;
        case Tag::section_begin: add_tag(Kind::section); break;
        case Tag::section_begin_inverted: add_tag(Kind::inverted); break;
        case Tag::partial: add_tag(Kind::partial); break;
        case Tag::section_end:
        case Tag::comment:
        case Tag::set_delimiter: break;
        }
    }
    return parts;
}

const Value* value_in(const Values* values, std::string_view key) {
    if (values == nullptr) return nullptr;
    const auto found = std::ranges::find(*values, key, &Values::value_type::first);
    return found == values->end() ? nullptr : &found->second;
}

bool is_true(const Value* value) {
    if (const auto* flag = std::get_if<bool>(value)) return *flag;
    if (const auto* text = std::get_if<std::string>(value)) return !text->empty();
    if (const auto* list = std::get_if<std::vector<Values>>(value)) return !list->empty();
    return value != nullptr;
}

class Filler {
  public:
    Filler(const Values& shared, const Values& own) : scopes_{&shared, &own} {}

    Template::Filled run(const std::vector<Part>& parts) && {
        for (const Part& part : parts) write(part);
        end_line("");
        return std::move(filled_);
    }

  private:
    void write(const Part& part) {
        switch (part.kind) {
        case Part::Kind::text: filled_.text += part.text; break;
        case Part::Kind::line_end: end_line(part.text); break;
        case Part::Kind::escaped: filled_.text += escape_html(text_of(part.text)); break;
        case Part::Kind::raw: filled_.text += text_of(part.text); break;
        case Part::Kind::section: write_section(part, find(part.text)); break;
        case Part::Kind::inverted:
            if (!is_true(find(part.text))) write_within(part, nullptr);
            break;
        case Part::Kind::partial: miss(part.text); break;
        }
    }

    void write_section(const Part& section, const Value* value) {
        if (const auto* list = std::get_if<std::vector<Values>>(value))
            for (const Values& item : *list) write_within(section, &item);
        else if (is_true(value))
            write_within(section, std::get_if<Values>(value));
    }

    void write_within(const Part& section, const Values* scope) {
        scopes_.push_back(scope);
        line_has_section_ = true;
        for (const Part& part : section.parts) write(part);
        line_has_section_ = true;
        scopes_.pop_back();
    }

    /// A line with nothing on it but the tags of a section that is shown is left out.
    void end_line(std::string_view ending) {
        if (std::exchange(line_has_section_, false) && filled_.text.find_first_not_of(" \t", line_start_) == npos)
            filled_.text.resize(line_start_);
        else
            filled_.text += ending;
        line_start_ = filled_.text.size();
    }

    const Value* find(std::string_view name) {
        const std::size_t dot = name.find('.');
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            const Value* value = value_in(*scope, name.substr(0, dot));
            if (dot != npos) value = value_in(std::get_if<Values>(value), name.substr(dot + 1));
            if (value != nullptr) return value;
        }
        miss(name);
        return nullptr;
    }

    std::string_view text_of(std::string_view name) {
        const auto* text = std::get_if<std::string>(find(name));
        return text != nullptr ? std::string_view(*text) : "";
    }

    void miss(std::string_view name) {
        if (filled_.missing.empty()) filled_.missing = name;
    }

    std::vector<const Values*> scopes_; // null for a section that brings no names
    Template::Filled filled_;
    std::size_t line_start_ = 0;
    bool line_has_section_ = false;
};

} // namespace

Template::Template(std::string_view text) {
    mustache::context<std::string> no_values;
    mustache::context_internal<std::string> delimiters(no_values);
    mustache::component<std::string> root;
    const mustache::parser<std::string> parser(std::string(text), delimiters, root, fault_);
    if (fault_.empty()) parts_ = parts_of(root);
}

Template::Filled Template::fill(const Values& shared, const Values& own) const {
    return Filler(shared, own).run(parts_);
}

} // namespace tabook
