tabook_library(formats)
tabook_uses(formats icu-uc libdeflate nettle)
find_library(HYPHEN hyphen REQUIRED)
target_link_libraries(formats PUBLIC filter shuffler templates PRIVATE ${HYPHEN})
