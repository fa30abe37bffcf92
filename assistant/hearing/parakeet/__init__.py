"""The large engine: NVIDIA's Parakeet TDT, on ONNX Runtime."""
