# The constants that compiled code reads. parameters.py explains them, and gives their values.
cdef struct SearchParams:
    float futile_depth
    float ahead_margin
    float ahead_margin_per_ply
    float behind_margin
    float behind_margin_per_ply
    float evaluated_depth
    float guessed_moves
    float guessed_moves_per_ply
    float unreduced_guesses
    float reduction_per_point
    float reduction_per_move
    float reduction_per_ply
    float root_reduction
    float root_reduction_per_move
    float root_reduction_per_ply
    float aspiration
    float listing_share

    float spare_plies
    float sampling_ratio
    float passes_per_depth
    float contenders
    float contender_window
    float first_deals
    float deal_growth
    float ends_per_search
    float evaluation_deals
    float evaluation_growth
    float row_share
    float margin_deals
    float probe_spread

    float exploration
    float prior_temperature
    float prior_floor
    float fading
    float doubt
    float shortlist
    float shortlist_window
    float guess_rate
    float widening_visits
    float batch_share
    float sampling_visits
    float deal_widening
    float tree_evaluation_deals
    float solver_effort
