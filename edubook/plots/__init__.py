"""The plots that several chapters draw.

Data may be tensors on any device, arrays or lists. A function that takes
``ax`` draws there, or else on a new figure.
"""
