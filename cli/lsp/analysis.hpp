// A book as it stands in the editor, read anew after each change. It always has a result, with errors beside it.
#pragma once

#include "formats/project/project.hpp"

namespace tabook::lsp {

struct Analysis {
    /// `before` is the last analysis of the same book, if any.
    Analysis(ProjectRequest request, const FileLayer& unsaved, const Analysis* before);

    [[nodiscard]] const Sources& sources() const { return workspace.sources; }
    [[nodiscard]] std::optional<std::uint32_t> file_of(const fs::path& path) const;
    /// The one that the cursor is in, or right after.
    [[nodiscard]] const Mention* mention_at(Place cursor) const;
    [[nodiscard]] const Mention* definition_of(const Mention& use) const;
    /// Each with the stretch from its heading to the next one's.
    [[nodiscard]] std::vector<std::pair<const Passage*, Place>> passages() const;
    [[nodiscard]] const Section* section_named(const std::string& name) const;
    /// Empty if it has had none yet.
    [[nodiscard]] std::string number_of(const std::string& section) const;

    ProjectRequest request;
    Workspace workspace;
    std::optional<Project> project{}; // none if the book could not be read to its end
    std::vector<Diagnostic> diagnostics{};
    std::string failure{};
    std::vector<Mention> mentions{};
    // Half-typed text often takes these away, so then they are as they last were.
    std::map<std::string, int> numbers{};
    std::vector<Mention> definitions{}; // without places
};

} // namespace tabook::lsp
