# Each folder of converter/ is a layer: a build target that may include only itself and the layers that it uses.

# The build of `target` fails if one of `files` includes a header of ours that is not among `allowed`.
function(check_includes target files allowed)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} VERBATIM COMMENT "Checking the includes of ${target}"
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" "-Dallowed=${allowed}" -Dconverter=${PROJECT_SOURCE_DIR}/converter -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# What may be included along with these layers: their folders and public headers, and those of all below them.
function(includes_of result)
  foreach(layer ${ARGN})
    get_target_property(below optree_${layer} OPTREE_INCLUDES)
    list(APPEND includes ${below})
  endforeach()
  list(REMOVE_DUPLICATES includes)
  set(${result} ${includes} PARENT_SCOPE)
endfunction()

# add_layer(FOLDER [USES layer...] [PUBLIC header...] [LIBRARIES library...])
# PUBLIC names the layer's files in include/optree.
function(add_layer folder)
  cmake_parse_arguments(layer "" "" "USES;PUBLIC;LIBRARIES" ${ARGN})
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(optree_${folder} OBJECT ${files})
  target_link_libraries(optree_${folder} PRIVATE optree_headers ${layer_LIBRARIES})
  list(TRANSFORM layer_PUBLIC PREPEND optree/)
  includes_of(allowed ${layer_USES})
  list(APPEND allowed ${folder}/ ${layer_PUBLIC})
  set_target_properties(optree_${folder} PROPERTIES OPTREE_INCLUDES "${allowed}")
  list(TRANSFORM layer_PUBLIC PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/include/)
  check_includes(optree_${folder} "${files};${layer_PUBLIC}" "${allowed}")
  set(layers ${layers} ${folder} PARENT_SCOPE)
endfunction()
