from azul_engine.rules.state cimport Move, State


cdef class GameState:
    cdef State state

    cdef Move legal(self, long code) except? 0xFFFF


cdef GameState wrap_state(const State* state)
