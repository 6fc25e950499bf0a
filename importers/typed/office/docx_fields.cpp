#include "importers/typed/office/docx_fields.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/text.hpp"
#include "filter/base/unicode.hpp"
#include "importers/typed/office/docx_parts.hpp"

#include <algorithm>
#include <cstdlib>

namespace tabook {
namespace {

/// These show nothing, even if they have a result.
constexpr std::string_view unseen_fields = "xe tc ta rd set ask private";

/// Such as `HYPERLINK "https://example.org" \l "top"`.
class Instruction {
  public:
    explicit Instruction(std::string_view text) {
        bool quoted = false;
        for (const std::string_view piece : split(text, '"')) {
            for (const std::string_view word : quoted ? std::vector{piece} : split_words(piece))
                words_.emplace_back(word);
            quoted = !quoted;
        }
    }

    [[nodiscard]] std::string name() const { return words_.empty() ? "" : ascii_lower(words_[0]); }
    [[nodiscard]] std::string argument() const {
        return words_.size() < 2 || words_[1].starts_with('\\') ? "" : words_[1];
    }
    [[nodiscard]] bool has(std::string_view flag) const { return std::ranges::count(words_, flag) > 0; }
    [[nodiscard]] std::string after(std::string_view flag) const {
        const auto found = std::ranges::find(words_, flag);
        return words_.end() - found < 2 ? "" : found[1];
    }
    /// The words after the argument.
    [[nodiscard]] std::string rest() const {
        return words_.size() < 3 ? "" : join({words_.begin() + 2, words_.end()}, " ");
    }

    [[nodiscard]] std::string link() const {
        if (name() == "hyperlink") return cat(argument(), has("\\l") ? '#' + after("\\l") : "");
        if (name() == "gotobutton") return '#' + argument();
        if (name() == "ref" || name() == "pageref")
            return cat('#', argument(), name() == "ref" ? number_field : page_field);
        return {};
    }

  private:
    std::vector<std::string> words_;
};

std::string shown_by_form(Xml form) {
    if (const Xml box = form.child("checkBox"))
        return is_on(box.child("checked") ? box.child("checked") : box.child("default")) ? "☒" : "☐";
    int skipped = form.child("ddList").child("result").number("val", 0);
    for (const Xml each : form.child("ddList").children())
        if (each.name() == "listEntry" && skipped-- == 0) return each["val"];
    return {};
}

} // namespace

void DocxFields::begin(Xml form) {
    if (open_.size() >= limits::nesting)
        refuse_size({}, cat("fields are nested more than ", limits::nesting, " deep"),
                    "open the file in your word processor, and save it again");
    open_.push_back({form});
}

void DocxFields::separate() {
    if (open_.empty() || open_.back().in_result) return;
    const Instruction instruction(open_.back().instruction);
    open_.back().in_result = !among(instruction.name(), unseen_fields);
    open_.back().link = instruction.link();
}

void DocxFields::add_instruction(std::string_view text) {
    if (!open_.empty() && !open_.back().in_result) open_.back().instruction += text;
}

bool DocxFields::takes(std::string_view text) {
    for (auto each = open_.rbegin(); each != open_.rend(); ++each) {
        each->has_result = each->in_result;
        if (each->in_result) continue;
        each->instruction += text;
        return true;
    }
    return false;
}

std::string DocxFields::link() const {
    for (auto each = open_.rbegin(); each != open_.rend(); ++each)
        if (!each->link.empty()) return each->link;
    return {};
}

void DocxFields::end(TypedLine& line, const TextLook& look) {
    if (open_.empty()) return;
    const Field field = std::move(open_.back());
    open_.pop_back();
    // A sequence that has a result still counts, for those after it that have none.
    if (const Instruction instruction(field.instruction); instruction.name() == "seq") {
        int& count = counts_[instruction.argument()];
        const long long next =
            parse_integer(instruction.after("\\r")).value_or(count + (instruction.has("\\c") ? 0 : 1));
        count = static_cast<int>(std::clamp<long long>(next, 0, limits::rule_number));
    }
    if (!field.has_result && !takes("")) work_out(field, line, look);
}

void DocxFields::work_out(const Field& field, TypedLine& line, TextLook look) {
    const Instruction instruction(field.instruction);
    const std::string name = instruction.name();
    if (name.empty() || among(name, unseen_fields) || among(name, "advance addin toc index formtext hyperlink")) return;
    if (name == "gotobutton") look.link = instruction.link();
    if (name == "symbol") look.font = instruction.after("\\f");

    if (among(name, "autonum autonumlgl autonumout listnum"))
        line.add_text(cat(++counts_[cat(' ', name == "listnum" ? instruction.argument() : "")], ". "), look);
    else if (name == "seq")
        line.add_text(instruction.has("\\h") ? "" : cat(counts_[instruction.argument()]), look);
    else if (name == "symbol")
        line.add_text(
            printable(utf8(static_cast<char32_t>(std::strtoul(instruction.argument().c_str(), nullptr, 0) & 0xFFFFU))),
            look);
    else if (name == "macrobutton" || name == "gotobutton")
        line.add_text(instruction.rest(), look);
    else if (name == "formcheckbox" || name == "formdropdown")
        line.add_text(shown_by_form(field.form), look);
    else if (look.hidden)
        line.add_text(field.instruction, look);
    else if (name == "ref" || name == "pageref")
        line.add_empty_link(instruction.link());
    else if (!field.in_result)
        line.add(losses_.leave_out("a field that tabook cannot work out", field.instruction));
}

Nodes DocxFields::close_all() {
    Nodes comments;
    for (const Field& field : std::exchange(open_, {}))
        if (!field.in_result) comments.push_back(losses_.leave_out("a field that never ends", field.instruction));
    return comments;
}

} // namespace tabook
