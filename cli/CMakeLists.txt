tabook_library(cli)
tabook_uses(cli icu-uc)
find_package(Boost REQUIRED COMPONENTS program_options)
target_link_libraries(cli PUBLIC formats PRIVATE Boost::program_options)

add_executable(tabook main.cpp)
target_link_libraries(tabook PRIVATE cli)
target_compile_definitions(tabook PRIVATE TABOOK_VERSION="${PROJECT_VERSION}")
