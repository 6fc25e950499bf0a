// What a book knows of the others in its series.
#pragma once

#include "filter/base/source.hpp"
#include "rules/variable.hpp"

#include <map>
#include <memory>
#include <optional>

namespace tabook {

struct OtherBook {
    /// A section that a link may lead to.
    struct Landing {
        std::string number{};
        std::string mark{}; // by which its site knows it
        bool is_entry = false;
        bool is_locked = false;
    };

    /// Something that its hero may hold.
    struct Holding {
        rules::Variable variable{};
        std::string id{}; // on its site
        std::vector<std::string> kinds{};
    };

    /// Why it cannot be read, if it cannot.
    struct Fault {
        std::string message{};
        std::string hint{};
        bool is_missing = false;
    };

    std::optional<Fault> fault{};
    /// False where this book is itself read for another. So a series is never read round in a circle.
    bool is_read = false;
    std::string title{};
    std::string url{};
    std::string mark{}; // by which its heroes are known
    bool has_sheet = false;
    bool follows_any = false;
    bool follows_this = false;
    std::map<std::string, Landing, std::less<>> sections{}; // by name, and by first name
    std::vector<Holding> holdings{};
};

/// A link into another book.
struct Crossing {
    std::shared_ptr<const OtherBook> book{};
    OtherBook::Landing landing{};
    Place place{};
};

/// A book from which a hero may come.
struct Predecessor {
    std::shared_ptr<const OtherBook> book{};
    std::map<std::string, int> carried{}; // this book's variables, by that book's ids
};

} // namespace tabook
