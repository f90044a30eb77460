# optree_export(TARGET [OPTION...]) compiles a target's C and C++ with the plugin.
# An option is one of the plugin's, such as embed or scope=all.
function(optree_export target)
  list(TRANSFORM ARGN PREPEND -fplugin-arg-optree- OUTPUT_VARIABLE options)
  foreach(flag -fplugin=$<TARGET_FILE:optree::plugin> ${options})
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${flag}>")
  endforeach()
  # Ninja lets a compile start before the libraries that its target depends on, but not before a custom target.
  if(NOT TARGET optree_plugin_ready)
    add_custom_target(optree_plugin_ready)
    add_dependencies(optree_plugin_ready optree::plugin)
  endif()
  add_dependencies(${target} optree_plugin_ready)
endfunction()
