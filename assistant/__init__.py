"""Arbitre, an offline voice referee for party games."""

import os

# NumPy's spare threads spin after each small product, which doubled the processor time of hearing.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Otherwise ONNX Runtime reports its use to its publisher, over the Internet.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
