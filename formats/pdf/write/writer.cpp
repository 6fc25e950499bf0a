#include "formats/pdf/write/writer.hpp"

#include "filter/base/text.hpp"
#include "filter/model/address.hpp"
#include "formats/bytes/digest.hpp"
#include "formats/compose/chapter.hpp"
#include "formats/pdf/write/catalog.hpp"
#include "formats/pdf/write/drawings.hpp"
#include "formats/pdf/write/pictures.hpp"
#include "formats/pdf/write/structure.hpp"
#include "formats/pdf/write/typefaces.hpp"

#include <algorithm>

namespace tabook {
namespace {

class Writer {
  public:
    Writer(const Job& job, const Document& document, const Tags& tags)
        : job_(job), document_(document), screen_(document.use == Document::Use::screen),
          press_(document.use == Document::Use::press), printer_(press_ ? printer_of(job.book.settings) : Printer{}),
          file_(is_pdf_x(job, document) ? "1.3"
                : press_                ? "1.4"
                                        : "1.7"),
          colours_(document.inks, printer_.ink_limit, job.data_folders), pictures_(job, colours_, press_, file_),
          structure_(tags, file_) {}

    std::string run() && {
        const ObjectId tree = file_.reserve();
        const ObjectId resources = file_.reserve();
        std::vector<ObjectId> pages;
        std::string kids;
        for (const Sheet& sheet : document_.sheets)
            append(kids,
                   reference(pages.emplace_back(
                       add_page(sheet, cat("/Parent ", reference(tree), "/Resources ", reference(resources))))),
                   '\n');
        file_.put(tree, cat("<</Type/Pages/Count ", pages.size(), "/Kids[", kids, "]>>"));
        file_.put(resources, cat("<</Font<<", typefaces_.embed(file_), ">>/XObject<<", pictures_.entries(), ">>>>"));
        std::string catalog =
            cat("<</Type/Catalog/Pages ", reference(tree), catalog_entries(job_, document_, pages, file_));
        if (screen_) append(catalog, "/MarkInfo<</Marked true>>/StructTreeRoot ", reference(structure_.write()));
        // PDF/UA forbids the box that stands for a missing character.
        if (screen_ && !typefaces_.lacks_glyphs()) catalog += pdf_ua_entry(job_, file_);
        const ObjectId root = file_.add(catalog + ">>");
        const std::string info = info_entry(job_, document_, file_);
        return std::move(file_).finish(cat("/Root ", reference(root), info));
    }

  private:
    /// A PDF's y runs upwards.
    [[nodiscard]] std::string rectangle(const Box& box) const {
        return cat('[', pdf_numbers({box.x, height_ - box.y - box.height, box.x + box.width, height_ - box.y}), ']');
    }

    ObjectId add_page(const Sheet& sheet, std::string entries) {
        const ObjectId page = file_.reserve();
        height_ = sheet.height;
        if (screen_) append(entries, "/Tabs/S/StructParents ", structure_.begin_page(page));
        content_ = pdf_numbers({1, 0, 0, -1, 0, height_}) + "cm\n";
        colour_ = {};
        links_.clear();
        for (const Impression& impression : sheet.strips) paint(impression);
        end_marking();
        const std::string whole = rectangle({0, 0, sheet.width, sheet.height});
        if (press_) append(entries, "/BleedBox", whole, "/TrimBox", rectangle(sheet.trim));
        if (!links_.empty()) append(entries, "/Annots[", links_, ']');
        return file_.put(page, cat("<</Type/Page/MediaBox", whole, entries, "/Contents ",
                                   reference(file_.add_compressed("", content_)), ">>"));
    }

    /// What follows is content of this tag, or else decoration.
    void mark(const Tag* tag) {
        if (!screen_ || marked_ == tag) return;
        end_marking();
        marked_ = tag;
        content_ += tag != nullptr ? structure_.open(*tag) : "/Artifact BMC\n";
    }

    void end_marking() {
        if (marked_) content_ += "EMC\n";
        marked_.reset();
    }

    void take_colour(Colour colour) {
        if (colour != colour_) content_ += colour_command(colours_, colour);
        colour_ = colour;
    }

    /// The inks lie under the words.
    void paint(const Impression& at) {
        const Strip& strip = *at.strip;
        const auto tag_of = [&](const auto& thing) { return at.repeated ? nullptr : thing.tag; };
        const auto box_of = [&](const Fixture& fixture) {
            return Box{at.x + fixture.box.x, at.y + fixture.box.y, fixture.box.width, fixture.box.height};
        };
        for (const Fixture& fixture : strip.fixtures)
            if (const auto* ink = std::get_if<Fixture::Ink>(&fixture.kind); ink != nullptr && ink->round)
                dot(box_of(fixture), ink->colour.value_or(at.colour));
            else if (ink != nullptr)
                fill(box_of(fixture), ink->colour.value_or(at.colour));
        take_colour(at.colour);
        if (at.turned) append(content_, "q ", pdf_numbers({0, 1, -1, 0, at.x + at.y, at.y - at.x}), "cm\n");
        for (auto first = strip.words.begin(); first != strip.words.end();) {
            const auto end =
                std::find_if(first, strip.words.end(), [&](const Word& word) { return word.tag != first->tag; });
            mark(tag_of(*first));
            typefaces_.show({first, end}, at.x, at.y, content_);
            first = end;
        }
        if (at.turned) content_ += "Q\n";
        for (const Fixture& fixture : strip.fixtures) {
            if (const auto* picture = std::get_if<Fixture::Picture>(&fixture.kind)) {
                if (screen_ && fixture.tag == nullptr && !picture->ornament) note_undescribed(*picture);
                mark(tag_of(fixture));
                pictures_.show(*picture, box_of(fixture), content_);
            }
            if (const auto* link = std::get_if<Link>(&fixture.kind); link != nullptr && fixture.tag != nullptr)
                add_link(*link, box_of(fixture), *fixture.tag);
        }
    }

    /// Four Bézier curves.
    void dot(const Box& box, Colour colour) {
        constexpr double handle = 0.5523;
        const double x = box.x + box.width / 2;
        const double y = box.y + box.height / 2;
        double across = box.width / 2;
        double down = 0;
        mark(nullptr);
        take_colour(colour);
        append(content_, pdf_numbers({x + across, y}), "m\n");
        for (int quarter = 0; quarter < 4; ++quarter) {
            append(content_,
                   pdf_numbers({x + across - handle * down, y + down + handle * across, x - down + handle * across,
                                y + across + handle * down, x - down, y + across}),
                   "c\n");
            across = -std::exchange(down, across);
        }
        content_ += "f\n";
    }

    void fill(const Box& box, Colour colour) {
        if (box.width <= 0 || box.height <= 0) return;
        const double width = std::max(box.width, printer_.thinnest_line);
        const double height = std::max(box.height, printer_.thinnest_line);
        mark(nullptr);
        take_colour(colour);
        append(content_,
               pdf_numbers({box.x - (width - box.width) / 2, box.y - (height - box.height) / 2, width, height}),
               "re f\n");
    }

    void note_undescribed(const Fixture::Picture& picture) const {
        job_.diagnostics.add(Problem::no_description, picture.place,
                             cat(quote(job_.book.assets[picture.asset].name),
                                 " has no description, so readers who cannot see it are told nothing"),
                             "say what it shows between the square brackets, as in ![A troll on a bridge](troll.png)");
    }

    void add_link(const Link& link, const Box& box, const Tag& tag) {
        const bool outside = link.target.kind == Target::Kind::outside;
        const std::string target = outside ? encode_url(link.url) : fragment_of(link.target, job_.numbers);
        const ObjectId id = file_.reserve();
        file_.put(id, cat("<</Type/Annot/Subtype/Link/Border[0 0 0]/F 4/Rect", rectangle(box), "/Contents",
                          pdf_text(tag.description.empty() ? target : tag.description),
                          outside ? cat("/A<</S/URI/URI<", hex(target), ">>>") : "/Dest" + pdf_text(target),
                          "/StructParent ", structure_.add_link(tag, id), ">>"));
        append(links_, reference(id), ' ');
    }

    const Job& job_;
    const Document& document_;
    bool screen_;
    bool press_;
    Printer printer_;
    PdfFile file_;
    Colours colours_;
    Typefaces typefaces_;
    Pictures pictures_;
    Structure structure_;
    // Of the page in hand.
    double height_ = 0;
    std::string content_;
    std::string links_;
    Colour colour_{};
    std::optional<const Tag*> marked_;
};

} // namespace

std::string write_pdf(const Job& job, const Document& document, const Tags& tags) {
    return Writer(job, document, tags).run();
}

} // namespace tabook
