"""Figures and explorers.

`style`, `stills`, `explorer`, `controls` and `plane` are the toolkit. Every other module holds
the figures of one lecture.
"""
