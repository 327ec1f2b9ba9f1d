from azul_engine.rules.state cimport State, Tiles


cdef Tiles pack_tiles(str letters) except? 0xFFFFFFFF
cdef int pack_state(object fields, State* state) except -1
cdef object unpack_state(const State* state)
