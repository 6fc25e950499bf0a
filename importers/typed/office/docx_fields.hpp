// Word's fields. Each has an instruction, and mostly the result that Word last made of it.
#pragma once

#include "importers/typed/reading/line.hpp"
#include "importers/typed/reading/xml_node.hpp"

namespace tabook {

class DocxFields {
  public:
    explicit DocxFields(Losses& losses) : losses_(losses) {}

    /// `form` is what a form's field knows of its box or list.
    void begin(Xml form = Xml());
    void separate();
    /// Adds to the line what Word would make of a field that has no result.
    void end(TypedLine& line, const TextLook& look);
    /// Takes text that belongs to an instruction, and returns whether it does.
    bool takes(std::string_view text);
    void add_instruction(std::string_view text);
    /// Where the result in hand leads, if it is a link.
    [[nodiscard]] std::string link() const;
    /// Reports the fields that never ended, and whose text was therefore not shown.
    Nodes close_all();

  private:
    struct Field {
        Xml form;
        std::string instruction{};
        std::string link{};
        bool in_result = false;
        bool has_result = false;
    };

    void work_out(const Field& field, TypedLine& line, TextLook look);

    Losses& losses_;
    std::vector<Field> open_;
    std::map<std::string, int> counts_;
};

} // namespace tabook
