"""Derivations: one typeset line at a time, beside a few samples to drag."""
