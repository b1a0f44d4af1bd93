"""Smooth fits to cost frontiers, and the rates of decline that they imply.

Throughout, `t` is years since the time origin. On the cost side `x` is the logit of accuracy and
the index `z` is log cost; on the accuracy side `x` is log cost and `z` the logit of accuracy.
"""
