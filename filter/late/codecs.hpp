// The libraries that read and write bitmaps.
#pragma once

#include "filter/late/late.hpp"

#include <gif_lib.h>
#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/demux.h>

namespace tabook {

TABOOK_LATE(TABOOK_EXIF, exif_content_get_entry);
TABOOK_LATE(TABOOK_EXIF, exif_data_get_byte_order);
TABOOK_LATE(TABOOK_EXIF, exif_data_new_from_data);
TABOOK_LATE(TABOOK_EXIF, exif_data_unref);
TABOOK_LATE(TABOOK_EXIF, exif_get_short);

TABOOK_LATE(TABOOK_GIF, DGifCloseFile);
TABOOK_LATE(TABOOK_GIF, DGifExtensionToGCB);
TABOOK_LATE(TABOOK_GIF, DGifGetExtension);
TABOOK_LATE(TABOOK_GIF, DGifGetExtensionNext);
TABOOK_LATE(TABOOK_GIF, DGifGetImageDesc);
TABOOK_LATE(TABOOK_GIF, DGifGetLine);
TABOOK_LATE(TABOOK_GIF, DGifGetRecordType);
TABOOK_LATE(TABOOK_GIF, DGifOpen);

TABOOK_LATE(TABOOK_JPEG, tjBufSize);
TABOOK_LATE(TABOOK_JPEG, tjCompress2);
TABOOK_LATE(TABOOK_JPEG, tjDecompress2);
TABOOK_LATE(TABOOK_JPEG, tjDecompressHeader3);
TABOOK_LATE(TABOOK_JPEG, tjDestroy);
TABOOK_LATE(TABOOK_JPEG, tjGetErrorCode);
TABOOK_LATE(TABOOK_JPEG, tjGetErrorStr2);
TABOOK_LATE(TABOOK_JPEG, tjInitCompress);
TABOOK_LATE(TABOOK_JPEG, tjInitDecompress);

TABOOK_LATE(TABOOK_PNG, png_create_info_struct);
TABOOK_LATE(TABOOK_PNG, png_create_read_struct);
TABOOK_LATE(TABOOK_PNG, png_destroy_read_struct);
TABOOK_LATE(TABOOK_PNG, png_error);
TABOOK_LATE(TABOOK_PNG, png_get_image_height);
TABOOK_LATE(TABOOK_PNG, png_get_io_ptr);
TABOOK_LATE(TABOOK_PNG, png_image_begin_read_from_memory);
TABOOK_LATE(TABOOK_PNG, png_image_finish_read);
TABOOK_LATE(TABOOK_PNG, png_image_free);
TABOOK_LATE(TABOOK_PNG, png_image_write_to_memory);
TABOOK_LATE(TABOOK_PNG, png_longjmp);
TABOOK_LATE(TABOOK_PNG, png_read_info);
TABOOK_LATE(TABOOK_PNG, png_read_row);
TABOOK_LATE(TABOOK_PNG, png_set_interlace_handling);
TABOOK_LATE(TABOOK_PNG, png_set_longjmp_fn);
TABOOK_LATE(TABOOK_PNG, png_set_read_fn);

TABOOK_LATE(TABOOK_WEBP, WebPAnimDecoderDelete);
TABOOK_LATE(TABOOK_WEBP, WebPAnimDecoderGetInfo);
TABOOK_LATE(TABOOK_WEBP, WebPAnimDecoderGetNext);
TABOOK_LATE(TABOOK_WEBP, WebPAnimDecoderNewInternal);
TABOOK_LATE(TABOOK_WEBP, WebPGetInfo);

} // namespace tabook
