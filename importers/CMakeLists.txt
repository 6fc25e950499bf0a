tabook_library(importers)
tabook_uses(importers icu-uc libxml-2.0 libzip yaml-cpp)
target_link_libraries(importers PUBLIC filter)
