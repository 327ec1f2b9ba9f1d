from azul_engine.rules.state cimport MAX_PLAYERS, State

# Training runs store these bytes.
cdef struct Sample:
    State state
    float win[MAX_PLAYERS]
    float margin[MAX_PLAYERS]
