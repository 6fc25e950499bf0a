// Which chapters stand on which page of the site, and which pages are sealed.
#pragma once

#include "formats/compose/chapter.hpp"
#include "formats/site/file_names.hpp"

namespace tabook {

struct SitePage {
    std::vector<Chapter> chapters{}; // a section, after any matter that opens its part; or back matter
    bool ending = false;
    bool sealed = false;
};

class SitePlan {
  public:
    SitePlan(const Job& job, const FileNames& names);

    /// Where a link leads.
    [[nodiscard]] std::string page_of(const Target& target) const;

    [[nodiscard]] bool is_sealed(const Target& target) const;
    /// By section, whether its page is not sealed.
    [[nodiscard]] std::vector<bool> open_sections() const;

    std::vector<Chapter> front; // on the entry page
    std::map<std::string, SitePage> pages;
    std::vector<Listed> back_matter; // which the endings link to

  private:
    /// Where a chapter is read in the course of the story.
    [[nodiscard]] std::string home_of(const Target& target) const;
    [[nodiscard]] std::vector<Target> targets_in(const Chapter& chapter) const;
    void find_guarded_parts(const std::vector<Chapter>& chapters);
    void seal_what_riddles_guard();

    const Book& book_;
    const FileNames& names_;
    Worder worded_;
    std::set<std::size_t> apart_; // matter that also has a page of its own
};

} // namespace tabook
