# A CDCL solver with faults to switch on, for `nq-sat validate` to find. It shares no code with src/.

add_library(faulty_core OBJECT
  analyze.c clauses.c eliminate.c faults.c list.c minimize.c order.c proof.c propagate.c reduce.c
  search.c solver.c subsume.c)
add_executable(faulty-solver count.c enumerate.c main.c model.c number.c parse.c)
add_library(faulty-ipasir MODULE ipasir.c)

target_link_libraries(faulty_core PUBLIC nq_settings)
target_link_libraries(faulty-solver PRIVATE faulty_core)
target_link_libraries(faulty-ipasir PRIVATE faulty_core)
set_target_properties(faulty_core faulty-ipasir PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
