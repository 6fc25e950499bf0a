// probe index BOOK | probe bounds BOOK | probe plays BOOK COUNT [best]
#include "tests/probe/probe.hpp"

#include <iostream>

int main(int count, char** arguments) try {
    using namespace tabook;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    Workspace workspace;
    const Project project = load_project({.paths = {words.at(1)}}, workspace);
    if (words[0] == "index")
        probe::print_index(project.book, workspace.sources);
    else if (words[0] == "bounds")
        probe::print_bounds(project.book);
    else
        probe::print_plays(project.book, std::stoul(words.at(2)), words.size() > 3);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
