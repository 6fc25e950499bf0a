// libzip, for the EPUB, a zipped site and a word processor's file.
#pragma once

#include "filter/late/late.hpp"

#include <zip.h>

namespace tabook {

TABOOK_LATE(TABOOK_LIBZIP, zip_close);
TABOOK_LATE(TABOOK_LIBZIP, zip_discard);
TABOOK_LATE(TABOOK_LIBZIP, zip_fclose);
TABOOK_LATE(TABOOK_LIBZIP, zip_file_add);
TABOOK_LATE(TABOOK_LIBZIP, zip_file_set_dostime);
TABOOK_LATE(TABOOK_LIBZIP, zip_file_set_external_attributes);
TABOOK_LATE(TABOOK_LIBZIP, zip_fopen_index);
TABOOK_LATE(TABOOK_LIBZIP, zip_fread);
TABOOK_LATE(TABOOK_LIBZIP, zip_get_num_entries);
TABOOK_LATE(TABOOK_LIBZIP, zip_name_locate);
TABOOK_LATE(TABOOK_LIBZIP, zip_open_from_source);
TABOOK_LATE(TABOOK_LIBZIP, zip_set_file_compression);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_buffer);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_buffer_create);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_close);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_free);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_keep);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_open);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_read);
TABOOK_LATE(TABOOK_LIBZIP, zip_source_stat);
TABOOK_LATE(TABOOK_LIBZIP, zip_stat);
TABOOK_LATE(TABOOK_LIBZIP, zip_stat_index);

} // namespace tabook
