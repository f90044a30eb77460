# It is loaded into compilers and into the scripts around them, so it needs the C library alone.
add_library(optree_tracer MODULE tracer.cpp)
target_include_directories(optree_tracer PRIVATE ..)
target_compile_options(optree_tracer PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(optree_tracer PRIVATE -fno-sanitize=all -Wl,--as-needed -s)
target_link_libraries(optree_tracer PRIVATE ${CMAKE_DL_LIBS})

# The command carries it inside, so that no file has to be installed or found.
set(tracer_file ${CMAKE_CURRENT_BINARY_DIR}/tracer.so)
set_target_properties(optree_tracer PROPERTIES OUTPUT_NAME tracer PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>)
add_library(optree_tracer_image STATIC image.cpp)
add_dependencies(optree_tracer_image optree_tracer)
set_source_files_properties(image.cpp PROPERTIES OBJECT_DEPENDS ${tracer_file})
target_compile_definitions(optree_tracer_image PRIVATE OPTREE_TRACER_FILE="${tracer_file}")
target_compile_options(optree_tracer_image PRIVATE -fno-lto)
target_include_directories(optree_tracer_image PUBLIC ..)
target_link_libraries(optree PRIVATE optree_tracer_image)
