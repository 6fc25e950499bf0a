tabook_library(filter)
tabook_uses(filter libcmark-gfm icu-uc libcrypto libexif libwebp libxml-2.0 yaml-cpp)
find_library(CMARK_EXTENSIONS cmark-gfm-extensions REQUIRED)
target_link_libraries(filter PRIVATE ${CMARK_EXTENSIONS})
