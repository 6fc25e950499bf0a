tabook_library(filter)
tabook_uses(filter libcmark-gfm harfbuzz icu-uc nettle libexif libpng libturbojpeg libwebp libwebpdemux libxml-2.0 libzip
  yaml-cpp)
find_library(CMARK_EXTENSIONS cmark-gfm-extensions REQUIRED)
find_library(GIF gif REQUIRED)
target_link_libraries(filter PUBLIC rules PRIVATE ${CMARK_EXTENSIONS} ${GIF})
