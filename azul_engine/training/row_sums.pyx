"""Sums of weight rows, and their gradient."""

from libc.stdint cimport int16_t


cdef extern from "row_sums.h":
    ctypedef struct Floats "AzulFloats":
        pass

    ctypedef struct Bags "AzulBags":
        const int16_t* indexes
        size_t count, slots, width
        bint rectified

    void gather "azul_gather_rows"(Bags bags, const Floats* table, Floats* sums)
    void scatter "azul_scatter_rows"(
        Bags bags, Floats* table, const Floats* sums, const Floats* gradients
    )


cdef Bags bags_of(const int16_t[:, ::1] indexes, size_t columns, bint rectified) except *:
    if columns * sizeof(float) % (2 * sizeof(Floats)):
        raise ValueError("a row must be a multiple of 16 wide")
    return Bags(
        &indexes[0, 0], indexes.shape[0], indexes.shape[1],
        columns * sizeof(float) // sizeof(Floats), rectified,
    )


def gather_rows(const float[:, ::1] table, indexes, rectified, float[:, ::1] sums):
    gather(
        bags_of(indexes, table.shape[1], rectified), <const Floats*>&table[0, 0],
        <Floats*>&sums[0, 0],
    )


def scatter_rows(
    float[:, ::1] table, indexes, rectified, const float[:, ::1] sums, const float[:, ::1] gradients
):
    scatter(
        bags_of(indexes, table.shape[1], rectified), <Floats*>&table[0, 0],
        <const Floats*>&sums[0, 0], <const Floats*>&gradients[0, 0],
    )
