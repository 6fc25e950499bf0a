#include "formats/pdf/write/drawings.hpp"

#include "filter/base/handle.hpp"
#include "filter/base/text.hpp"
#include "formats/images/svg.hpp"

#include <qpdf/qpdf-c.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace tabook {
namespace {

void close_document(qpdf_data document) { qpdf_cleanup(&document); }

/// Calls qpdf_NAME on the document. The C++ headers of qpdf 11.3 do not compile as C++20 with Clang.
#define QPDF(name, ...) qpdf_##name(document_.get() __VA_OPT__(, ) __VA_ARGS__)

/// The one page of a PDF that Cairo has written.
class DrawnPage {
  public:
    DrawnPage(const Asset& asset, std::string pdf) : pdf_(std::move(pdf)), document_(qpdf_init()) {
        QPDF(silence_errors);
        QPDF(set_suppress_warnings, QPDF_TRUE);
        QPDF(read_memory, "a drawing", pdf_.data(), pdf_.size(), nullptr);
        if (QPDF(get_num_pages) != 1) refuse_image(asset, "it cannot be drawn");
        page_ = QPDF(get_page_n, 0);
    }

    std::string content() {
        return bytes_from([&](auto data, auto size) { QPDF(oh_get_page_content_data, page_, data, size); });
    }

    /// Whether it has nothing but opaque lines, fills and text.
    bool is_flat() {
        const qpdf_oh resources = QPDF(oh_get_key, page_, "/Resources");
        if (std::ranges::any_of(keys_of(resources),
                                [](const std::string& key) { return among(key, "/XObject /Pattern /Shading"); }))
            return false;
        const qpdf_oh states = QPDF(oh_get_key, resources, "/ExtGState");
        return std::ranges::all_of(keys_of(states), [&](const std::string& name) {
            const qpdf_oh state = QPDF(oh_get_key, states, name.c_str());
            return std::ranges::all_of(keys_of(state), [&](const std::string& key) {
                return among(key, "/ca /CA") && QPDF(oh_get_numeric_value, QPDF(oh_get_key, state, key.c_str())) == 1;
            });
        });
    }

    /// Copies what an entry of the page refers to, and returns the entry.
    std::string copy_entry(const char* key, PdfFile& file) {
        return QPDF(oh_has_key, page_, key) == 0 ? "" : cat(key, ' ', copy(QPDF(oh_get_key, page_, key), file));
    }

  private:
    static std::string bytes_from(const std::function<void(unsigned char**, std::size_t*)>& get) {
        unsigned char* data = nullptr;
        std::size_t size = 0;
        get(&data, &size);
        const Handle<void, std::free> owned(data);
        return size == 0 ? "" : std::string(reinterpret_cast<const char*>(data), size);
    }

    std::vector<std::string> keys_of(qpdf_oh dictionary) {
        std::vector<std::string> keys;
        if (QPDF(oh_is_dictionary, dictionary) == 0) return keys;
        for (QPDF(oh_begin_dict_key_iter, dictionary); QPDF(oh_dict_more_keys) != 0;)
            keys.emplace_back(QPDF(oh_dict_next_key));
        return keys;
    }

    std::string copy_entries(qpdf_oh dictionary, PdfFile& file, std::string_view but = {}) {
        std::string entries;
        for (const std::string& key : keys_of(dictionary))
            if (key != but) append(entries, key, ' ', copy(QPDF(oh_get_key, dictionary, key.c_str()), file));
        return entries;
    }

    std::string copy_value(qpdf_oh object, PdfFile& file) {
        if (QPDF(oh_is_dictionary, object) != 0) return cat("<<", copy_entries(object, file), ">>");
        if (QPDF(oh_is_array, object) == 0) return QPDF(oh_unparse_resolved, object);
        std::string items = "[";
        for (int i = 0; i < QPDF(oh_get_array_n_items, object); ++i)
            append(items, copy(QPDF(oh_get_array_item, object, i), file), ' ');
        return items + ']';
    }

    std::string copy(qpdf_oh object, PdfFile& file) {
        if (QPDF(oh_is_indirect, object) == 0) return copy_value(object, file);
        const auto [copied, fresh] = copies_.try_emplace(QPDF(oh_get_object_id, object));
        if (!fresh) return reference(copied->second);
        const ObjectId id = copied->second = file.reserve();
        if (QPDF(oh_is_stream, object) == 0) return reference(file.put(id, copy_value(object, file)));
        const std::string bytes = bytes_from(
            [&](auto data, auto size) { QPDF(oh_get_stream_data, object, qpdf_dl_none, nullptr, data, size); });
        return reference(file.put_stream(id, copy_entries(QPDF(oh_get_dict, object), file, "/Length"), bytes));
    }

    std::string pdf_;
    Handle<std::remove_pointer_t<qpdf_data>, close_document> document_;
    qpdf_oh page_ = 0;
    std::map<int, ObjectId> copies_;
};

/// The words of a page's content. A string stays within its word, whatever it holds.
std::vector<std::string_view> tokens_of(std::string_view content) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, start = 0, depth = 0; at <= content.size(); ++at) {
        if (at == content.size() || (depth == 0 && is_space(content[at]))) {
            if (at > start) tokens.push_back(content.substr(start, at - start));
            start = at + 1;
        } else if (content[at] == '\\' && at + 1 < content.size()) {
            ++at;
        } else if (content[at] == '(' || (content[at] == ')' && depth > 0)) {
            depth = content[at] == '(' ? depth + 1 : depth - 1;
        }
    }
    return tokens;
}

/// Cairo gives every colour as red, green and blue.
std::string in_press_colours(const std::vector<std::string_view>& tokens, const Colours& colours) {
    std::string out;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i + 3 >= tokens.size() || !among(tokens[i + 3], "rg RG")) {
            append(out, tokens[i], ' ');
            continue;
        }
        Colour colour{};
        for (unsigned char& part : colour)
            part = static_cast<unsigned char>(std::lround(255 * parse_decimal(tokens[i++]).value_or(0)));
        out += colour_command(colours, colour, tokens[i] == "RG");
    }
    return out;
}

} // namespace

std::string colour_command(const Colours& colours, Colour colour, bool stroke) {
    const Samples samples = colours.convert({1, 1, {{colour[0], colour[1], colour[2], 255}}});
    std::string command;
    for (const char part : samples.bytes) command += pdf_numbers({static_cast<unsigned char>(part) / 255.0});
    return cat(command,
               samples.channels == 1   ? (stroke ? "G" : "g")
               : samples.channels == 3 ? (stroke ? "RG" : "rg")
               : stroke                ? "K"
                                       : "k",
               '\n');
}

std::optional<ObjectId> add_drawing(const Asset& asset, const Colours& colours, bool press, PdfFile& file) {
    // What an SVG's filter makes pixels of is as fine as the drawing is large.
    const double scale = 1000 / std::max(asset.image->width, asset.image->height);
    const double width = std::ceil(scale * asset.image->width);
    const double height = std::ceil(scale * asset.image->height);
    DrawnPage page(asset, svg_as_pdf(asset, width, height));
    std::string content = page.content();
    if (press) {
        const std::vector<std::string_view> tokens = tokens_of(content);
        if (!page.is_flat() || std::ranges::find(tokens, "BI") != tokens.end()) return std::nullopt;
        content = in_press_colours(tokens, colours);
    }
    const std::string resources = page.copy_entry("/Resources", file);
    return file.add_compressed(cat("/Type/XObject/Subtype/Form/BBox[", pdf_numbers({0, 0, width, height}), "]/Matrix[",
                                   decimal(1 / width, 9), " 0 0 ", decimal(1 / height, 9), " 0 0]", resources,
                                   press ? "" : page.copy_entry("/Group", file)),
                               content);
}

} // namespace tabook
