"""The version of lexiphy."""

__version__ = "0.1.0"
