# The tutorial's code is the compiled examples, word for word.
file(READ "${root}/docs/your-own-search.md" page)
foreach(example wieferich persistence)
  file(READ "${root}/examples/${example}.cu" code)
  string(FIND "${page}" "```cpp\n${code}```" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "docs/your-own-search.md does not quote examples/${example}.cu as it is")
  endif()
endforeach()
