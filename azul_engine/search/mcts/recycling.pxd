from azul_engine.rules.random cimport Random
from azul_engine.search.mcts.tree cimport FreeList, Pool


# Makes room in a full pool by cutting a small subtree back to its top node, which keeps its value.
cdef void prune_a_subtree(Pool* pool, FreeList* free, Random* random) noexcept nogil
