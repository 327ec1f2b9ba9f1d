from azul_engine.rules.state cimport MAX_PLAYERS, State

# Training runs store these bytes.
cdef struct Sample:
    State state
    float win[MAX_PLAYERS]
    float margin[MAX_PLAYERS]
    float placing[MAX_PLAYERS]  # runs before version 4 lack these two
    float lead[MAX_PLAYERS]
