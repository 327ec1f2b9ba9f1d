from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.state cimport State

cdef struct Sample:
    State state
    Outlook target
