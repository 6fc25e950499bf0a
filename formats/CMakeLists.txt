tabook_library(formats)
tabook_uses(formats fontconfig gmodule-no-export-2.0 harfbuzz harfbuzz-subset icu-uc lcms2 nettle libdeflate libpng
  libturbojpeg libzip)
tabook_loads(formats TABOOK_RSVG_LIBRARY librsvg-2.0 rsvg-2)
tabook_loads(formats TABOOK_QPDF_LIBRARY libqpdf qpdf)
find_library(HYPHEN hyphen REQUIRED)
target_link_libraries(formats PUBLIC filter shuffler templates PRIVATE ${HYPHEN})
