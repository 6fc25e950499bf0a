// Colours as a screen or a press wants them, by Little CMS.
#pragma once

#include "filter/assets/bitmap.hpp"
#include "formats/page/printers.hpp"

#include <memory>

namespace tabook {

/// Pixels of one (grey), three (red, green, blue) or four (inks) bytes each.
struct Samples {
    std::string bytes{};
    std::size_t channels = 0;
    bool limited = false; // some had more ink than the press takes
};

/// The colour profile in a PNG or a JPEG; nothing if it has none, or that of sRGB.
std::string profile_in(const Asset& asset);

class Colours {
  public:
    /// `ink_limit` is that of all four inks together, each counted from 0 to 1.
    Colours(Inks inks, double ink_limit, const std::vector<fs::path>& data_folders);
    static Colours of_screen() { return {Inks::rgb, 0, {}}; }

    /// What has no colour comes as grey, and so is printed in black ink alone. `profile` is the pixels' own, if any.
    /// Inks stay as they are for a press in CMYK, but for the limit.
    [[nodiscard]] Samples convert(const Bitmap& pixels, std::string_view profile = {}) const;
    [[nodiscard]] Inks inks() const { return inks_; }

  private:
    [[nodiscard]] Samples from_light(std::span<const Pixel> pixels, void* profile) const;
    [[nodiscard]] Samples from_inks(std::span<const Pixel> pixels, void* profile) const;

    Inks inks_;
    double ink_limit_;
    std::shared_ptr<void> output_;    // the profile
    std::shared_ptr<void> from_srgb_; // the transform to it
};

} // namespace tabook
