tabook_library(formats APART pdf)
tabook_uses(formats icu-uc libcrypto libxml-2.0 libzip yaml-cpp zlib
            fontconfig harfbuzz harfbuzz-subset lcms2 libpng16 libqpdf librsvg-2.0 libturbojpeg)
find_library(HYPHEN hyphen REQUIRED)
target_link_libraries(formats PUBLIC filter shuffler templates PRIVATE ${HYPHEN})
