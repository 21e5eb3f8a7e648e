foreach(example juggler persistence wieferich)
  euler_add_search(${example} ${example}.cu)
endforeach()
