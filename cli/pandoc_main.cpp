// tabook-pandoc: the Pandoc filter. Pandoc runs it with the name of the format that it is to write.
#include "cli/output/attempt.hpp"
#include "cli/platform/system.hpp"
#include "filter/base/limits.hpp"
#include "formats/project/through_pandoc.hpp"

using namespace tabook;

int main(int count, char** arguments) {
    return run_program([&](Workspace& workspace, Report& /*report*/) {
        const std::string_view format = count > 1 ? arguments[1] : "";
        if (format.starts_with('-') || is_terminal(stdin))
            return write_stream(stdout,
                                "tabook-pandoc " TABOOK_VERSION " numbers and shuffles a gamebook within Pandoc:\n\n"
                                "  pandoc --filter tabook-pandoc book.md -o book.docx\n");
        write_stream(stdout, filter_pandoc(read_file("-", limits::pandoc_json_bytes), format, workspace));
    });
}
