// qpdf, for copying a drawn SVG into the PDF.
#pragma once

#include "filter/late/late.hpp"

#include <qpdf/qpdf-c.h>

namespace tabook {

TABOOK_LATE(TABOOK_QPDF, qpdf_cleanup);
TABOOK_LATE(TABOOK_QPDF, qpdf_get_num_pages);
TABOOK_LATE(TABOOK_QPDF, qpdf_get_page_n);
TABOOK_LATE(TABOOK_QPDF, qpdf_init);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_begin_dict_key_iter);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_dict_more_keys);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_dict_next_key);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_array_item);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_array_n_items);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_dict);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_key);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_numeric_value);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_object_id);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_page_content_data);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_get_stream_data);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_has_key);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_is_array);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_is_dictionary);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_is_indirect);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_is_stream);
TABOOK_LATE(TABOOK_QPDF, qpdf_oh_unparse_resolved);
TABOOK_LATE(TABOOK_QPDF, qpdf_read_memory);
TABOOK_LATE(TABOOK_QPDF, qpdf_set_suppress_warnings);
TABOOK_LATE(TABOOK_QPDF, qpdf_silence_errors);

} // namespace tabook
