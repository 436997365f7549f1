# Which Box2D to use. Rewind's own build and its installed package both ask here.

# rwd_own_box2d(RESULT): the game's target for Box2D, or nothing if it has none.
function(rwd_own_box2d result)
  if(RWD_BOX2D_TARGET AND NOT TARGET ${RWD_BOX2D_TARGET})
    message(FATAL_ERROR "RWD_BOX2D_TARGET is \"${RWD_BOX2D_TARGET}\", and there is no such target. "
                        "Define it before you add Rewind.")
  endif()
  set(${result} "" PARENT_SCOPE)
  foreach(name IN ITEMS ${RWD_BOX2D_TARGET} box2d::box2d box2d Box2D)
    if(TARGET ${name})
      rwd_behind_alias(${name} name)
      set(${result} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(rwd_behind_alias name result)
  get_property(aliased TARGET ${name} PROPERTY ALIASED_TARGET)
  if(aliased)
    set(name ${aliased})
  endif()
  set(${result} ${name} PARENT_SCOPE)
endfunction()
