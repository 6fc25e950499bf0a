#include "importers/typed/office/docx_drawings.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

constexpr double emus_per_point = 12'700;

/// A property in the `style` of a shape of the older form.
std::string shape_style(Xml shape, std::string_view property) {
    const std::string style = replace_all(shape["style"], " ", "");
    for (const std::string_view each : split(style, ';'))
        if (each.starts_with(cat(property, ':'))) return std::string(each.substr(property.size() + 1));
    return {};
}

/// Such as "0.25", or "16384f" in 65,536ths.
double shape_fraction(const std::string& text) {
    const std::size_t end = text.find('f');
    return parse_decimal(text.starts_with('.') ? '0' + text.substr(0, end) : text.substr(0, end)).value_or(0) /
           (end == npos ? 1 : 65'536);
}

class DrawingReader {
  public:
    DrawingReader(const OfficeFile& file, const DocxRelations& relations, std::string link, TypedLine& line)
        : file_(file), relations_(relations), link_(std::move(link)), line_(line) {}

    void read(Xml node) {
        const std::string_view name = node.name();
        if (is_hidden(node)) return line_.add(file_.losses.hide("a drawing " + words_in(node)));
        if (name == "inline" || name == "anchor") return read_frame(node);
        if (name == "pic") return read_picture(node);
        if (name == "AlternateContent") return read_within(chosen_form(node));
        if (among(name, "drawing pict object graphic graphicData wgp grpSp wpc group lockedCanvas"))
            return read_within(node);
        if (among(name, "wsp sp cxnSp shape rect roundrect oval line polyline curve arc image"))
            return read_shape(node);
        if (name == "chart") return leave_out("a chart", file_.package.xml(relations_.target(node["id"])));
        if (name == "relIds") return leave_out("a diagram", file_.package.xml(relations_.target(node["dm"])));
        if (name == "OLEObject") return leave_out("an object of another program, " + quote(node["ProgID"]), Xml());
        if (!name.empty() && !name.ends_with("Pr") && !among(name, "shapetype lock wrap anchorlock bg whole extLst"))
            leave_out(cat("a drawing that tabook does not know, <", name, '>'), node);
    }

    std::vector<Xml> boxes;

  private:
    static bool is_hidden(Xml node) {
        for (const Xml properties : {node.child("docPr"), node.child("cNvPr"), node.child("nvPicPr").child("cNvPr")})
            if (among(properties["hidden"], "1 true")) return true;
        return shape_style(node, "visibility") == "hidden";
    }

    /// A drawing also holds numbers that place it, which are no words.
    static std::string words_in(Xml node) {
        if (node.name() == "p" || node.name() == "v") return node.text() + ' ';
        std::string words;
        for (const Xml each : node.children()) words += words_in(each);
        return words;
    }

    void leave_out(const std::string& what, Xml with_words) {
        line_.add(file_.losses.leave_out(what, words_in(with_words)));
    }

    void read_within(Xml node) {
        for (const Xml each : node.children()) read(each);
    }

    void read_frame(Xml frame) {
        frame_ = frame;
        if (const Xml click = frame.child("docPr").child("hlinkClick")) link_ = relations_.target(click["id"]);
        read(frame.child("graphic") ? frame.child("graphic") : frame.find("pic"));
        if (!frame.child("graphic") && !frame.find("pic")) read_picture(frame);
    }

    /// `holder` is a picture, or a shape that is filled with one.
    void read_picture(Xml holder) {
        constexpr double crop_units = 100'000;
        constexpr double units_per_degree = 60'000;
        const Xml blip =
            holder.find("blip").has("embed") || !holder.find("svgBlip") ? holder.find("blip") : holder.find("svgBlip");
        const Xml crop = holder.find("srcRect");
        const Xml turn = holder.find("xfrm");
        const Xml size = turn.child("ext") ? turn.child("ext") : frame_.child("extent");
        const std::string description = holder.find("cNvPr")["descr"];
        const bool alone = holder.parent().name() == "graphicData" || description.empty();
        line_.add(file_.pictures.add({relations_.target(blip[blip.has("embed") ? "embed" : "link"]),
                                      alone ? frame_.child("docPr")["descr"] : description,
                                      {size.number("cx", 0) / emus_per_point},
                                      size.number("cy", 0) / emus_per_point,
                                      {crop.number("l", 0) / crop_units, crop.number("t", 0) / crop_units,
                                       crop.number("r", 0) / crop_units, crop.number("b", 0) / crop_units,
                                       among(turn["flipH"], "1 true"), among(turn["flipV"], "1 true"),
                                       turn.number("rot", 0) / units_per_degree}}),
                  link_);
    }

    void read_older_picture(Xml shape, Xml image) {
        const auto points = [&](const char* side) { return parse_length(shape_style(shape, side)).value_or(0); };
        const std::string flip = shape_style(shape, "flip");
        line_.add(file_.pictures.add(
                      {relations_.target(image["id"]),
                       shape["alt"],
                       {points("width")},
                       points("height"),
                       {shape_fraction(image["cropleft"]), shape_fraction(image["croptop"]),
                        shape_fraction(image["cropright"]), shape_fraction(image["cropbottom"]), contains(flip, "x"),
                        contains(flip, "y"), shape_fraction(shape_style(shape, "rotation"))}}),
                  link_);
    }

    void read_shape(Xml shape) {
        const Xml box = shape.find("txbxContent");
        const Xml fill = shape.child("spPr").child("blipFill");
        const std::string lettering = shape.child("textpath")["string"];
        if (shape["hr"] == "t") return line_.after.push_back({{SceneBreak{}}});
        if (box) boxes.push_back(box);
        if (fill) read_picture(shape.child("spPr"));
        if (shape.child("imagedata").has("id"))
            read_older_picture(shape, shape.child("imagedata"));
        else if (!lettering.empty())
            line_.add_text(lettering, {});
        else if (!box && !fill)
            leave_out("a drawn shape", shape);
    }

    const OfficeFile& file_;
    const DocxRelations& relations_;
    std::string link_;
    TypedLine& line_;
    Xml frame_; // that places the drawing in its paragraph
};

} // namespace

std::vector<Xml> read_docx_drawing(Xml drawing, const OfficeFile& file, const DocxRelations& relations,
                                   const std::string& link, TypedLine& line) {
    DrawingReader reader(file, relations, link, line);
    reader.read(drawing);
    return std::move(reader.boxes);
}

} // namespace tabook
