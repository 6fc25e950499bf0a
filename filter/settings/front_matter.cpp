#include "filter/settings/front_matter.hpp"

#include "filter/base/limits.hpp"
#include "filter/base/saved.hpp"
#include "filter/base/text.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace tabook {
namespace {

/// Whether the colon at `at` is the first on its line, with no quotation mark before it.
bool ends_key(std::string_view yaml, std::size_t at) {
    const std::size_t previous = yaml.substr(0, at).find_last_of(":\n\"'");
    return at > 0 && (previous == npos || yaml[previous] == '\n');
}

/// Gives YAML the plain spaces that it needs where an editor left tabs or no-break spaces. Offsets stay as they are.
std::string mend_spaces(std::string_view yaml) {
    std::string out(yaml);
    bool structural = true; // in a line's indentation, or just after its key
    for (std::size_t at = 0; at < out.size(); ++at) {
        if (structural && out.compare(at, no_break_space.size(), no_break_space) == 0) out[at] = out[at + 1] = ' ';
        if (structural && out[at] == '\t') out[at] = ' ';
        const bool first_colon = out[at] == ':' && ends_key(out, at);
        structural = out[at] == '\n' || first_colon || (structural && (out[at] == ' ' || out[at] == '-'));
    }
    return out;
}

void check_size(std::string_view yaml, Place place) {
    if (yaml.size() > limits::front_matter_bytes)
        refuse_size(place.part(0, 1), cat("the settings are longer than ", limits::front_matter_bytes / 1024, " KB"),
                    "is the closing --- missing?");
    std::size_t aliases = 0;
    std::size_t depth = 0;
    for (std::size_t at = 1; at < yaml.size(); ++at) {
        const std::size_t before = yaml[at] == '*' ? yaml.find_last_not_of(' ', at - 1) : npos;
        if (before != npos && contains(":-,[{", yaml.substr(before, 1))) ++aliases;
        if (aliases > limits::yaml_aliases)
            refuse_size(place.part(at, 1), cat("the settings use more than ", limits::yaml_aliases, " YAML aliases"),
                        "write the values out");
        if ((yaml[at] == ']' || yaml[at] == '}') && depth > 0) --depth;
        if (yaml[at] == '[' || yaml[at] == '{') ++depth;
        if (depth > limits::nesting)
            refuse_size(place.part(at, 1), cat("the settings are nested more than ", limits::nesting, " deep"),
                        "settings need two levels at most");
    }
}

/// A scalar, or the text of a map as Pandoc's EPUB metadata has them: `{role: author, text: Name}`.
std::optional<std::string> text_of(const YAML::Node& node) {
    if (node.IsScalar()) return node.Scalar();
    for (const char* key : {"name", "text"})
        if (node.IsMap() && node[key] && node[key].IsScalar()) return node[key].Scalar();
    return std::nullopt;
}

void read_values(const YAML::Node& node, Assignment& assignment) {
    if (const auto text = text_of(node)) {
        assignment.values.push_back(*text);
    } else if (node.IsSequence()) {
        const bool records = node.size() > 0 && node[0].IsMap() && among(assignment.key, "title identifier");
        assignment.shape = records ? Setting::Shape::one : Setting::Shape::list;
        for (const YAML::Node& item : node)
            if (!records || assignment.values.empty()) assignment.values.push_back(text_of(item).value_or(""));
    } else if (node.IsMap()) {
        assignment.shape = Setting::Shape::map;
        for (const auto& entry : node)
            assignment.values.push_back(cat(entry.first.Scalar(), '=', text_of(entry.second).value_or("")));
    }
}

std::string flow_yaml(const YAML::Node& node) {
    if (node.IsScalar())
        return node.Tag() == "?" && among(node.Scalar(), "true false") ? node.Scalar() : yaml_string(node.Scalar());
    YAML::Emitter out;
    out.SetSeqFormat(YAML::Flow);
    out.SetMapFormat(YAML::Flow);
    out << node;
    return cat("\n  ", replace_all(out.c_str(), "\n", "\n  "));
}

class EntryReader {
  public:
    EntryReader(std::string_view yaml, Place place) : yaml_(yaml), place_(place) {}

    YamlEntry read(const YAML::Node& node, std::size_t depth) {
        YamlEntry entry{.text = node.IsScalar() ? printable(node.Scalar()) : "", .place = place_of(node)};
        ++count_;
        if (count_ > limits::sheet_entries || depth > limits::nesting)
            refuse_size(entry.place,
                        cat("the sheet has more than ", count_of(limits::sheet_entries, "value"), ", or holds itself"),
                        "write it without YAML aliases");
        if (node.IsSequence() || node.IsMap())
            entry.shape = node.IsMap() ? YamlEntry::Shape::map : YamlEntry::Shape::list;
        for (const auto& item : node) {
            YamlEntry& inner = entry.entries.emplace_back(
                read(node.IsMap() ? item.second : static_cast<const YAML::Node&>(item), depth + 1));
            if (!node.IsMap()) continue;
            inner.key = printable(item.first.Scalar());
            inner.key_place = place_of(item.first);
            if (item.second.IsNull()) inner.place = inner.key_place;
        }
        return entry;
    }

  private:
    /// Of a text's own first character, within any quotes or after any `>`.
    [[nodiscard]] Place place_of(const YAML::Node& node) const {
        const std::size_t mark = std::min(static_cast<std::size_t>(std::max(node.Mark().pos, 0)), yaml_.size());
        if (!node.IsScalar() || node.Scalar().empty()) return place_.part(mark, 1);
        const std::size_t start = yaml_.substr(mark, 200).find(node.Scalar()[0]);
        return place_.part(mark + (start == npos ? 0 : start), node.Scalar().size());
    }

    std::string_view yaml_;
    Place place_;
    std::size_t count_ = 0;
};

/// To YAML, `Room #13` ends at the `#`.
void note_comment(std::string_view value, Place place, Diagnostics& diagnostics) {
    const std::size_t at = value.find(" #");
    if (at != npos && at + 2 < value.size() && value[at + 2] != ' ')
        diagnostics.add(Problem::ignored, place.part(at + 1, value.size() - at - 1),
                        "the # begins a comment, so this is no part of the value", "put the whole value in quotes");
}

/// Whether a line is a key and its colon, as front matter begins and prose does not.
bool looks_like_key(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon != npos && find_setting(trim(line.substr(0, colon))) != nullptr;
}

/// Where the quotation opens that runs to the end. No other mark of its kind can follow it, but for escaped ones.
std::size_t unclosed_quote(std::string_view yaml) {
    std::string plain = replace_all(replace_all(replace_all(yaml, "\\\\", "  "), "\\\"", "  "), "''", "  ");
    std::size_t first = npos;
    for (const char mark : {'"', '\''}) {
        const std::size_t at = plain.rfind(mark);
        const std::string_view before = trim(std::string_view(plain).substr(0, at));
        if (at != npos && (before.empty() || contains(":-,[{", before.substr(before.size() - 1))))
            first = std::min(first, at);
    }
    return first;
}

/// Where a quotation opens that runs on into the next setting. YAML would let a later value's mark close it.
std::size_t overrunning_quote(std::string_view yaml) {
    const auto lines = split(yaml, '\n');
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        const std::string_view next = lines[i + 1];
        if (!looks_like_key(next) || is_space(next[0]) || lines[i].empty() || is_space(lines[i][0])) continue;
        const std::size_t open = unclosed_quote(lines[i]);
        if (open != npos && trim(lines[i].substr(0, open)).size() == lines[i].find(':') + 1)
            return offset_within(yaml, lines[i]) + open;
    }
    return npos;
}

void report_open_quote(Place place, Diagnostics& diagnostics) {
    diagnostics.add(Problem::bad_setting, place, "this quotation mark is never closed",
                    "end the value with the same mark");
}

/// The keys of a YAML map that stands at `place`. Nothing if it is sound YAML but no map.
std::optional<std::vector<Assignment>> read_yaml_map(std::string_view yaml, Place place, Diagnostics& diagnostics) {
    check_size(yaml, place);
    const auto place_of = [&](const YAML::Mark& mark) {
        const std::size_t at = std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), yaml.size());
        return place.part(at, trim(yaml.substr(at, yaml.find('\n', at) - at)).size());
    };
    std::vector<Assignment> assignments;
    if (const std::size_t open = overrunning_quote(yaml); open != npos) {
        report_open_quote(place.part(open, 1), diagnostics);
        return assignments;
    }
    try {
        // Only at the mark that ends a document does yaml-cpp notice a quotation that is still open.
        const YAML::Node root = YAML::Load(mend_spaces(yaml) + "...\n");
        if (!root.IsMap() && !root.IsNull()) return std::nullopt;
        for (const auto& entry : root) {
            Assignment& assignment = assignments.emplace_back();
            assignment.key = trim(entry.first.Scalar());
            assignment.place = place_of(entry.first.Mark()).part(0, assignment.key.size());
            assignment.value_place = place_of(entry.second.Mark());
            read_values(entry.second, assignment);
            if (assignment.shape == Setting::Shape::map)
                for (const auto& item : entry.second)
                    assignment.key_places.push_back(place_of(item.first.Mark()).part(0, item.first.Scalar().size()));
            if (assignment.key == "sheet" && entry.second.IsMap())
                assignment.entry = EntryReader(yaml, place).read(entry.second, 0);
            else
                assignment.yaml = flow_yaml(entry.second);
            if (entry.second.IsNull() || (entry.second.IsScalar() && entry.second.Tag() == "?")) {
                const Place line = place_of((entry.second.IsNull() ? entry.first : entry.second).Mark());
                note_comment(yaml.substr(line.offset - place.offset, line.length), line, diagnostics);
            }
        }
    } catch (const YAML::Exception& error) {
        if (const std::size_t open = unclosed_quote(yaml); open != npos && error.msg == YAML::ErrorMsg::DOC_IN_SCALAR)
            report_open_quote(place.part(open, 1), diagnostics);
        else
            diagnostics.add(
                Problem::bad_setting, place_of(error.mark).part(0, 1), cat("this is not valid YAML: ", error.msg),
                contains(error.msg, "end of map")
                    ? "indent the keys of one list alike, and further than the key above them"
                    : "write `key: value`, and put a value in quotes if it holds a colon or begins with a sign");
    }
    return assignments;
}

} // namespace

FrontMatter read_front_matter(const Sources& sources, Place whole, Diagnostics& diagnostics) {
    const std::string_view text = sources[whole.file].text();
    const auto line_at = [&](std::size_t at) { return text.substr(at, text.find('\n', at) - at); };
    const auto after = [&](std::size_t at) { return std::min(at + line_at(at).size() + 1, text.size()); };

    std::size_t open = 0;
    while (open < text.size() && trim(line_at(open)).empty()) open = after(open);
    if (trim(line_at(open)) != "---") return {{}, whole};
    const std::size_t start = after(open);
    std::size_t close = start;
    bool has_setting = false;
    for (; close < text.size() && !among(trim(line_at(close)), "--- ..."); close = after(close))
        has_setting = has_setting || looks_like_key(line_at(close));

    if (close == text.size() && has_setting)
        throw Refusal{{Problem::bad_setting, whole.part(open, 3), "the front matter is never closed",
                       "end the settings with a line of three dashes, ---"}};
    // Without a setting of ours, only a block that is plainly YAML is more than a scene break and prose.
    if (!has_setting && (close == text.size() || trim(line_at(start)).empty())) return {{}, whole};
    Diagnostics complaints;
    auto assignments = read_yaml_map(text.substr(start, close - start), whole.part(start, 0), complaints);
    if (!has_setting && (!assignments || complaints.has_errors())) return {{}, whole};
    for (Diagnostic& complaint : complaints.sorted()) {
        // Read without its settings, a book would seem full of other mistakes.
        if (severity_of(complaint.problem) == Severity::error) throw Refusal{std::move(complaint)};
        diagnostics.add(std::move(complaint));
    }
    if (!assignments)
        diagnostics.add(Problem::bad_setting, whole.part(start, line_at(start).size()),
                        "this is not a list of settings", "write each as `key: value`, with a space after the colon");
    return {assignments.value_or(std::vector<Assignment>{}), whole.part(after(close), text.size() - after(close))};
}

std::string yaml_string(std::string_view text) {
    YAML::Emitter out;
    out << YAML::DoubleQuoted << std::string(text);
    return out.c_str();
}

} // namespace tabook
