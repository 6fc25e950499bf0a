tabook_library(filter)
tabook_uses(filter libcmark-gfm icu-uc libcrypto libxml-2.0 yaml-cpp
            harfbuzz libexif libpng16 libturbojpeg libwebp libwebpdemux)
find_library(CMARK_EXTENSIONS cmark-gfm-extensions REQUIRED)
find_package(GIF REQUIRED)
target_link_libraries(filter PUBLIC rules PRIVATE ${CMARK_EXTENSIONS} GIF::GIF)
