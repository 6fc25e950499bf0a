// Pictures as objects of the PDF, each once.
#pragma once

#include "formats/compose/job.hpp"
#include "formats/images/colours.hpp"
#include "formats/pdf/text/strip.hpp"
#include "formats/pdf/write/objects.hpp"

namespace tabook {

class Pictures {
  public:
    /// For the press there is no transparency, and a picture must be sharp.
    Pictures(const Job& job, const Colours& colours, bool press, PdfFile& file)
        : job_(job), colours_(colours), press_(press), file_(file) {}

    /// Appends what paints it, in a space whose y runs downwards.
    void show(const Fixture::Picture& picture, const Box& box, std::string& out);
    /// Their entries for a dictionary of resources.
    [[nodiscard]] std::string entries() const;

  private:
    ObjectId add(const Asset& asset, double longest);
    ObjectId add_pixels(const Asset& asset, Bitmap pixels, const std::string& profile);
    void check_sharpness(const Fixture::Picture& picture, double width) const;

    const Job& job_;
    const Colours& colours_;
    bool press_;
    PdfFile& file_;
    std::map<std::size_t, ObjectId> objects_; // by asset
};

} // namespace tabook
